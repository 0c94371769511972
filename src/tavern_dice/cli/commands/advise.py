"""`tavern-dice advise`."""

import json
import os
import re
from pathlib import Path

import typer

from tavern_dice.cli.options import JSON, RuleOptions, option, switch, with_rule_options
from tavern_dice.cli.terminal.coaching import show_advice
from tavern_dice.cli.terminal.screen import Screen
from tavern_dice.coach.questions import game_asked_about
from tavern_dice.coach.solver import Question, advise, reason, solver_for
from tavern_dice.core.coins import use_from_now_on
from tavern_dice.core.money import parse_amount
from tavern_dice.core.steps import notation
from tavern_dice.parsing.record_file import load_record

_LIKE_A_PATH = re.compile(r"(?i).*\.[a-z]\w*|[a-z_.~/\\]\S*")


@with_rule_options
def command(
    rule_options: RuleOptions,
    asked: list[str] = typer.Argument(
        metavar="RECORD|QUESTION",
        help='A record file, "3 5 7 5 5 against 9 9 4 4 2", "3 5 7 5 5 then 1 2 9 9 4" or "devil-fives 5 5 6".',
    ),
    players: int | None = option("N", "Devil Fives: players, if not 4."),
    pot: str | None = option("AMOUNT", "Devil Fives: the offering as it stands."),
    bargained: bool = switch("--bargained", "Devil Fives: you have bargained this turn."),
    every: bool = switch("--all", "List every move, not only the best few."),
    as_json: bool = JSON,
) -> None:
    """Weigh the choice at the end of a record, or answer a quick question.

    In a Knucklebones question, hands after "against" are final, and hands after "then" re-roll after you.
    """
    text = " ".join(asked)
    if os.path.lexists(text) or _LIKE_A_PATH.fullmatch(text):
        rule_options.refuse_with(
            (players, pot, bargained or None),
            "A record has its own players and rules. Those options are for a quick question.",
        )
        game = load_record(Path(text)).game
        use_from_now_on(game.coins)
    else:
        kind, dice = game_asked_about(text)
        question = Question(dice, players, None if pot is None else parse_amount(pot), bargained)
        game = solver_for(kind).position(rule_options.of(kind), question)
    advice = advise(game)
    if as_json:
        # Rounded past any real difference, so that equally good moves show as equal.
        moves = [
            {"move": notation(m.step, game.coins), "win": round(m.win, 12), "value": round(m.value, 8) + 0.0}
            for m in advice.moves
        ]
        terms = {"reason": reason(game, advice), "exact": advice.exact, "assumes": advice.assumes}
        print(json.dumps({"player": advice.player, "moves": moves, **terms}))
    else:
        show_advice(Screen(), game, advice, every)
