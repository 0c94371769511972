"""What a prompt offers."""

from rich.text import Text

from tavern_dice.cli.terminal.screen import Screen
from tavern_dice.cli.terminal.show import columns
from tavern_dice.core.game import Game
from tavern_dice.core.pending import Option, keeping
from tavern_dice.narration.prompts import offer
from tavern_dice.narration.words import Verb


def show_options(screen: Screen, game: Game, keep_on: Verb | None = None) -> None:
    rows = []
    for option in game.pending().options:
        words = offer(game, option)
        meaning = Text(words.meaning)
        if words.warning:
            meaning.append(f"\n! {words.warning}", "bold yellow")
        typed = Text(words.name.lower() + _argument(game, option), "bold cyan")
        rows.append([typed, Text(words.price or "free"), meaning])
    if keep_on:
        rows.append([Text(keep_on.name.lower(), "bold cyan"), Text(""), Text(keep_on.meaning)])
    screen.say(columns(rows))


def _argument(game: Game, option: Option) -> str:
    if option.most:
        return " AMOUNT"
    if option is keeping(game.pending()):
        return " DICE"
    return f" {'/'.join(str(pick[0]) for pick in option.picks)}" if option.picks else ""
