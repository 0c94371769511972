"""Refereeing a log of 100,000 lines, against one of 10,000."""

import random
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from benchmarks.timing import cpu_seconds, verdict
from tavern_dice import Player, Record, Step, new_game, npc_step, throw
from tavern_dice.cli.terminal.saves import Save
from tavern_dice.referee.notes import Notes
from tavern_dice.referee.recorded_game import RecordedGame
from tavern_dice.referee.transcripts.logs import read_transcript

_COMPANY = [Player(name, 10**9) for name in ("Ada", "Tom", "Wren")]
OPENING = replace(new_game("knucklebones", _COMPANY), dice_kind="real")


def log_text(length: int) -> tuple[str, int]:
    """Play, with as much talk again, and how many rounds it holds."""
    game, rng, lines = OPENING, random.Random(1), list[str]()
    while len(lines) < length:
        asked = game.pending()
        step = npc_step("steady", game, rng) if asked.kind == "choice" else Step("round")
        step = throw(asked, rng) if asked.kind == "roll" else step
        dice = f"Roll {len(step.dice)}d10: {' + '.join(map(str, step.dice))} = Total: {sum(step.dice)}"
        if step.player:
            lines.append(f"{step.player}: {dice if asked.kind == 'roll' else f'*{step.move}*'}")
            lines.append(f"{rng.choice(['Ada', 'Olm'])}: *yawns* That is the {len(lines)}th tale tonight.")
        game, _ = game.apply(step)
    return "\n".join(f"[CHAT WINDOW TEXT] [Fri Mar  7 21:14:05] {line}" for line in lines), game.rounds


def seconds_for(length: int) -> float:
    text, rounds = log_text(length)
    with TemporaryDirectory() as folder, (save := Save(Path(folder, "game.toml"))).held():
        referee = RecordedGame(Record.begin(OPENING), Notes(), save, lambda *_: None)
        taken = cpu_seconds(lambda: referee.listen(read_transcript(text, {}, ["Ada", "Tom", "Wren"])))
    if referee.game.rounds != rounds:
        raise AssertionError(f"The referee found {referee.game.rounds} rounds of {rounds}.")
    return taken


def run() -> bool:
    seconds_for(1000)
    short, long = seconds_for(10_000), seconds_for(100_000)
    return verdict("A log ten times as long", f"{long:.1f} s against {short:.1f} s", long / short, most=15)
