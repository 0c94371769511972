"""`tavern-dice odds`."""

import json
from typing import Annotated

import typer

from tavern_dice.cli.options import Json, Preset, RulesFile, house_rules, with_rule_flags
from tavern_dice.core.errors import TavernError
from tavern_dice.core.house_rules import HouseRules
from tavern_dice.games import find_game
from tavern_dice.games.devil_fives.rules import DevilFivesRules
from tavern_dice.games.knucklebones.rules import KnucklebonesRules
from tavern_dice.odds.sheet import Sheet


@with_rule_flags
def command(
    game: Annotated[list[str], typer.Argument(metavar="GAME", help="devil-fives or knucklebones.")],
    strategy: Annotated[bool, typer.Option("--strategy", help="Show how to play well instead.")] = False,
    players: Annotated[
        int | None, typer.Option(metavar="N", help="For the Devil Fives strategy, if not 4.")
    ] = None,
    as_json: Json = False,
    markdown: Annotated[bool, typer.Option("--markdown", help="Print Markdown.")] = False,
    preset: Preset = None,
    rules_file: RulesFile = None,
    **flags: object,
) -> None:
    """Print a game's exact odds or its strategy, under the friendly preset unless told otherwise."""
    kind = find_game(" ".join(game))
    rules = house_rules(kind, preset or "friendly", rules_file, flags)
    if as_json and (strategy or markdown):
        raise TavernError("--json gives the odds tables, and goes with neither --strategy nor --markdown.")
    if players is not None and not (strategy and isinstance(rules, DevilFivesRules)):
        raise TavernError("--players is for the strategy of Devil Fives only.")
    sheet = _sheet(rules, strategy, 4 if players is None else players)
    if as_json:
        print(json.dumps({"game": kind.name, "rules": rules.written(), **sheet.figures}))
    elif markdown:
        print(sheet.markdown(), end="")
    else:
        _show(sheet)


def _sheet(rules: HouseRules, strategy: bool, players: int) -> Sheet:
    from tavern_dice.odds.devil_fives import sheets as devil
    from tavern_dice.odds.knucklebones import sheets as bones

    if isinstance(rules, DevilFivesRules):
        return devil.strategy_sheet(rules, players) if strategy else devil.odds_sheet(rules)
    assert isinstance(rules, KnucklebonesRules)
    return bones.strategy_sheet(rules) if strategy else bones.odds_sheet(rules)


def _show(sheet: Sheet) -> None:
    from rich.text import Text

    from tavern_dice.cli.screen import Screen
    from tavern_dice.cli.show import columns

    screen = Screen()
    screen.say(sheet.title, "bold underline")
    for section in sheet.sections:
        screen.say(f"\n{section.title}", "bold")
        screen.say(section.text.replace("`", '"'))
        if section.rows:
            head, *body = section.rows
            screen.say(
                columns(
                    [[Text(cell, "dim") for cell in head], *body],
                    range(1, len(head)) if sheet.figures else (),
                )
            )
