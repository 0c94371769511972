"""`tavern-dice rules`."""

import json

import msgspec
from rich.markdown import Markdown

from tavern_dice.cli.options import GameName, switch
from tavern_dice.cli.terminal.screen import Screen
from tavern_dice.narration.rulebook import rules_page, rules_table
from tavern_dice.registry import find_game


def command(
    game: GameName,
    as_json: bool = switch("--json", "Print the house rules as JSON."),
    markdown: bool = switch("--markdown", "Print the page as Markdown."),
) -> None:
    """Show how to play a game, our rulings, and its house rules."""
    kind = find_game(" ".join(game))
    if as_json:
        print(json.dumps({"game": kind.name, "rules": msgspec.to_builtins(rules_table(kind))}))
    elif markdown:
        print(rules_page(kind), end="")
    else:
        screen = Screen()
        with screen.console.capture() as page:
            screen.say(Markdown(rules_page(kind)))
        print(page.get() if screen.unicode else page.get().translate(str.maketrans("•─━", "*--")), end="")
