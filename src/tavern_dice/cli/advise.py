"""`tavern-dice advise`."""

import json
import os
import re
from pathlib import Path
from typing import Annotated

import typer

from tavern_dice.cli.options import Json, Preset, RulesFile, house_rules, with_rule_flags
from tavern_dice.cli.question import game_asked_about, read_hands
from tavern_dice.core.errors import TavernError
from tavern_dice.core.game import Game
from tavern_dice.core.house_rules import HouseRules
from tavern_dice.core.money import parse_amount
from tavern_dice.games.devil_fives.game import DevilFives
from tavern_dice.games.devil_fives.rules import DevilFivesRules
from tavern_dice.games.knucklebones.rules import KnucklebonesRules
from tavern_dice.odds.coach import advise
from tavern_dice.odds.positions import keeping, rolling
from tavern_dice.odds.reasons import reason
from tavern_dice.records.faces import read_faces
from tavern_dice.records.record import load_record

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
        kind, question = game_asked_about(text)
        game = _position(
            house_rules(kind, preset or "friendly", rules_file, flags), question, players, pot, bargained
        )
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
        from tavern_dice.cli.coaching import show_advice
        from tavern_dice.cli.screen import Screen

        show_advice(Screen(), game, advice, every)


def _position(
    rules: HouseRules, question: str, players: int | None, pot: str | None, bargained: bool
) -> Game:
    if isinstance(rules, DevilFivesRules):
        dice, offering = read_faces(question, DevilFives.sides), None if pot is None else parse_amount(pot)
        return rolling(rules, dice, 4 if players is None else players, offering, bargained)
    assert isinstance(rules, KnucklebonesRules)
    if players is not None or pot is not None or bargained:
        raise TavernError("--players, --pot and --bargained are for Devil Fives only.")
    return keeping(rules, *read_hands(question))
