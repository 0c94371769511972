"""`tavern-dice advise`."""

import json
import os
import re
from pathlib import Path
from typing import Annotated

import typer

from tavern_dice.cli.options import Json, Preset, RulesFile, house_rules, with_rule_flags
from tavern_dice.cli.terminal.coaching import show_advice
from tavern_dice.cli.terminal.screen import Screen
from tavern_dice.coach.questions import game_asked_about
from tavern_dice.coach.solver import Question, advise, reason, solver_for
from tavern_dice.core.errors import TavernError
from tavern_dice.core.money import parse_amount
from tavern_dice.parsing.record_file import load_record

_LIKE_A_PATH = re.compile(r"(?i).*\.[a-z]\w*|[a-z_.~/\\]\S*")


@with_rule_flags
def command(
    asked: Annotated[
        list[str],
        typer.Argument(
            metavar="RECORD|QUESTION",
            help='A record file, "3 5 7 5 5 against 9 9 4 4 2", "3 5 7 5 5 then 1 2 9 9 4" or "devil-fives 5 5 6".',
        ),
    ],
    players: Annotated[int | None, typer.Option(metavar="N", help="Devil Fives: players, if not 4.")] = None,
    pot: Annotated[
        str | None, typer.Option(metavar="AMOUNT", help="Devil Fives: the offering as it stands.")
    ] = None,
    bargained: Annotated[
        bool, typer.Option("--bargained", help="Devil Fives: you have bargained this turn.")
    ] = False,
    every: Annotated[bool, typer.Option("--all", help="List every move, not only the best few.")] = False,
    as_json: Json = False,
    preset: Preset = None,
    rules_file: RulesFile = None,
    **flags: object,
) -> None:
    """Weigh the choice at the end of a record, or answer a quick question.

    In a Knucklebones question, hands after "against" are final, and hands after "then" re-roll after you.
    """
    text = " ".join(asked)
    if os.path.lexists(text) or _LIKE_A_PATH.fullmatch(text):
        if any(
            given is not None
            for given in (players, pot, bargained or None, preset, rules_file, *flags.values())
        ):
            raise TavernError(
                "A record has its own players and rules. Those options are for a quick question."
            )
        game = load_record(Path(text)).game
    else:
        kind, dice = game_asked_about(text)
        question = Question(dice, players, None if pot is None else parse_amount(pot), bargained)
        empty = kind.new((), house_rules(kind, preset or "friendly", rules_file, flags))
        game = solver_for(kind).position(empty, question)
    advice = advise(game)
    if as_json:
        # Rounded past any real difference, so that equally good moves show as equal.
        moves = [
            {"move": m.step.move, "win": round(m.win, 12), "value": round(m.value, 8) + 0.0}
            for m in advice.moves
        ]
        terms = {"reason": reason(game, advice), "exact": advice.exact, "assumes": advice.assumes}
        print(json.dumps({"player": advice.player, "moves": moves, **terms}))
    else:
        show_advice(Screen(), game, advice, every)
