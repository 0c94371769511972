"""A record: the opening of a game and every step since, as TOML."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from tavern_dice.core import events as common
from tavern_dice.core.coinage import entries_of
from tavern_dice.core.coins import STANDARD, using
from tavern_dice.core.contests import play as contests
from tavern_dice.core.dealings import with_exact_names
from tavern_dice.core.errors import TavernError, printable
from tavern_dice.core.events import Event
from tavern_dice.core.game import Game
from tavern_dice.core.money import format_amount
from tavern_dice.core.player import Player
from tavern_dice.core.steps import CONTEST_STEPS, DEALINGS, DEBTS, Step
from tavern_dice.records.files import write_atomically
from tavern_dice.records.lines import line_of
from tavern_dice.registry import rule_named

FORMAT = 3
"""The newest. A record is written in the oldest format that can hold it."""
LAST_LINE = "'''\n"
RANDOMNESS = r"^[0-9a-f]{32}\Z"
_Hex256 = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]


class Seal(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    round: Annotated[int, Meta(ge=0)] = 0
    """Which round it covers, counting from 1 every round that began, abandoned ones too. 0: none yet."""
    first_throw: Annotated[int, Meta(ge=1)] = 1
    """The round's throw that is number 1 under this seal. Past 1 only where a round was taken up again."""
    hash: _Hex256
    secret: _Hex256 | None = None
    randomness: tuple[Annotated[str, Meta(pattern=RANDOMNESS)], ...] = ()


class Record(Struct, frozen=True, kw_only=True):
    """A whole game. Make one with `Record.begin`, `read_record` or `load_record`."""

    opening: Game
    steps: tuple[Step, ...] = ()
    game: Game
    """The game after the last step."""
    npcs: Mapping[str, str] = {}
    """The players whom the program plays, each with the style that they play in."""
    seals: tuple[Seal, ...] = ()
    """What lets thrown dice be checked."""
    comments: tuple[tuple[int, str], ...] = ()
    """Each `#` line, with how many steps come before it; -1 for one outside the steps."""

    @classmethod
    def begin(cls, game: Game, npcs: Mapping[str, str] | None = None) -> "Record":
        if game != type(game).new(game.players, game.rules, game.dice_kind, game.coins):
            raise TavernError("A record begins before the first round, and this game is under way.")
        return cls(opening=game, game=game, npcs=dict(npcs or {}))

    @property
    def format(self) -> int:
        pocketed = any(valuable.pocketed for player in self.opening.players for valuable in player.valuables)
        for_the_players = 3 if self.opening.coins != STANDARD else 2 if pocketed else 1
        return max(for_the_players, _format_of_rules(self.opening.rules.recorded), format_for(self.steps))

    def apply(self, step: Step) -> tuple["Record", list[Event]]:
        """As `Game.apply`, with the step written down."""
        game, events = self.game.apply(step)
        if step.verb in DEALINGS:
            taken = with_exact_names(self.game.bank, step)
        elif step.verb in CONTEST_STEPS:
            taken = contests.with_exact_names(self.game.bank, step)
        else:
            taken = _as_taken(step, events)
        return replace(self, steps=(*self.steps, taken), game=game), events

    def replay(self) -> Iterator[tuple[Step, Game, list[Event]]]:
        """Each step, the game after it, and what happened."""
        game = self.opening
        for step in self.steps:
            game, events = game.apply(step)
            yield step, game, events

    def rewound(self, count: int) -> "Record":
        """The record with only its first `count` steps."""
        steps, game, begun = self.steps[:count], self.opening, 0
        for step in steps:
            game, _ = game.apply(step)
            begun += step.verb == "round" and game.in_round
        # Dice thrown from here on will not come from the seal of a round that is taken up again.
        seals = tuple(seal for seal in self.seals if seal.round <= begun - game.in_round)
        comments = tuple((min(at, count), comment) for at, comment in self.comments)
        return replace(self, steps=steps, game=game, seals=seals, comments=comments)

    def save(self, path: str | PathLike[str]) -> None:
        write_atomically(Path(path), self.to_toml())

    def to_toml(self) -> str:
        with using(self.opening.coins):
            return self._as_toml()

    def _as_toml(self) -> str:
        opening = self.opening
        comments: dict[int, list[str]] = {}
        for at, comment in self.comments:
            comments.setdefault(at, []).append(printable(comment).replace("'''", "' ' '"))
        lines = [*comments.get(-1, []), f"format = {self.format}", f"game = {_toml(opening.name)}"]
        if opening.dice_kind != "thrown":
            lines.append(f"dice = {_toml(opening.dice_kind)}")
        if opening.coins != STANDARD:
            lines += ["coins = [", *(f"  {_toml(entry)}," for entry in entries_of(opening.coins)), "]"]
        lines += ["players = [", *(f"  {_player_toml(player)}," for player in opening.players), "]"]
        written = opening.rules.written()
        lines.append(f"rules = {_toml({name: written[name] for name in opening.rules.recorded})}")
        if self.npcs:
            lines.append(f"npcs = {_toml({_toml(name): style for name, style in self.npcs.items()})}")
        if self.seals:
            lines += ["seals = [", *(f"  {_seal_toml(seal)}," for seal in self.seals), "]"]
        lines.append("steps = '''")
        for at, step in enumerate(self.steps):
            lines += [*comments.get(at, []), line_of(step)]
        return "\n".join([*lines, *comments.get(len(self.steps), []), LAST_LINE])


def format_for(steps: Sequence[Step]) -> int:
    verbs = {step.verb for step in steps}
    for_the_verbs = 3 if verbs & {*DEBTS, *CONTEST_STEPS} else 2 if verbs & {*DEALINGS, "game"} else 1
    return max(for_the_verbs, _format_of_rules({name for step in steps for name, _ in step.rules}))


def _format_of_rules(names: Iterable[str]) -> int:
    return max((rule_named(name).about.since_format for name in names), default=1)


def _as_taken(step: Step, events: list[Event]) -> Step:
    """The step in the game's own spelling. Between rounds the game forgives one that would not read back."""
    match events:
        case [common.ValuableGained(player, valuable) | common.ValuableLost(player, valuable)]:
            priced = step.amount is not None or re.search(r"(?i)\sworth\s", valuable.name)
            return Step.with_thing(step.verb, player, valuable.name, valuable.worth if priced else None)
        case [
            common.Joined(player) | common.Left(player) | common.PurseSet(player) | common.SeatTaken(player)
        ]:
            return replace(step, player=player)
        case [common.RulesChanged(rules)]:
            return replace(step, rules=rules)
    return step


def _player_toml(player: Player) -> str:
    valuables = [
        {"name": v.name, "worth": format_amount(v.worth), **({"pocketed": True} if v.pocketed else {})}
        for v in player.valuables
    ]
    held = {"valuables": valuables} if valuables else {}
    return _toml({"name": player.name, "purse": format_amount(player.coin), **held})


def _seal_toml(seal: Seal) -> str:
    first = {"first_throw": seal.first_throw} if seal.first_throw > 1 else {}
    secret = {"secret": seal.secret} if seal.secret else {}
    return _toml({"round": seal.round, **first, "hash": seal.hash, **secret, "randomness": seal.randomness})


def _toml(value: object) -> str:
    """A value that holds no control characters, as TOML."""
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{key} = {_toml(part)}" for key, part in value.items()) + " }"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value, ensure_ascii=False)
