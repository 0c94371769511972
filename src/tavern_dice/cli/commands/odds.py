"""`tavern-dice odds`."""

import json
from collections.abc import Sequence
from typing import Annotated

import typer
from rich.text import Text

from tavern_dice.cli.options import GameName, Json, Preset, RulesFile, house_rules, with_rule_flags
from tavern_dice.cli.terminal.screen import Screen
from tavern_dice.cli.terminal.show import columns
from tavern_dice.coach.sheet import Sheet
from tavern_dice.coach.solver import solver_for
from tavern_dice.core.errors import TavernError
from tavern_dice.registry import find_game


@with_rule_flags
def command(
    game: GameName,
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
    if players is not None and not strategy:
        raise TavernError("--players is for the strategy of Devil Fives only.")
    solver, empty = solver_for(kind), kind.new((), rules)
    sheet = solver.strategy(empty, players) if strategy else solver.odds(empty)
    if as_json:
        print(json.dumps({"game": kind.name, "rules": rules.written(), **sheet.figures}))
    elif markdown:
        print(sheet.markdown(), end="")
    else:
        _show(sheet)


def _show(sheet: Sheet) -> None:
    screen = Screen()
    screen.say(sheet.title, "bold underline")
    for section in sheet.sections:
        screen.say(f"\n{section.title}", "bold")
        screen.say(section.text.replace("`", '"'))
        if section.rows:
            head, *body = section.rows
            rows: list[Sequence[str | Text]] = [[Text(cell, "dim") for cell in head], *body]
            screen.say(columns(rows, range(1, len(head)) if sheet.figures else ()))
