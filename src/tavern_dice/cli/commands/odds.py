"""`tavern-dice odds`."""

import json
from collections.abc import Sequence

from rich.text import Text

from tavern_dice.cli.options import JSON, GameName, RuleOptions, option, switch, with_rule_options
from tavern_dice.cli.terminal.screen import Screen
from tavern_dice.cli.terminal.show import columns
from tavern_dice.coach.answers import Sheet
from tavern_dice.coach.solver import solver_for
from tavern_dice.core.errors import TavernError
from tavern_dice.registry import find_game


@with_rule_options
def command(
    rule_options: RuleOptions,
    game: GameName,
    strategy: bool = switch("--strategy", "Show how to play well instead."),
    players: int | None = option("N", "For the Devil Fives strategy, if not 4."),
    as_json: bool = JSON,
    markdown: bool = switch("--markdown", "Print Markdown."),
) -> None:
    """Print a game's exact odds or its strategy, under the friendly preset unless told otherwise."""
    kind = find_game(" ".join(game))
    rules = rule_options.of(kind)
    if as_json and (strategy or markdown):
        raise TavernError("--json gives the odds tables, and goes with neither --strategy nor --markdown.")
    if players is not None and not strategy:
        raise TavernError("--players is for the strategy of Devil Fives only.")
    solver = solver_for(kind)
    sheet = solver.strategy(rules, players) if strategy else solver.odds(rules)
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
