"""The coach at the terminal: win chances, hints, advice and the review of a round."""

from rich.live import Live
from rich.text import Text

from tavern_dice.cli.terminal.screen import Screen
from tavern_dice.cli.terminal.show import columns, show_position
from tavern_dice.coach.answers import Advice
from tavern_dice.coach.review import reviewing
from tavern_dice.coach.solver import hint, reason, win_chances
from tavern_dice.coach.wording import percent
from tavern_dice.core.game import Game
from tavern_dice.core.money import format_amount, format_average
from tavern_dice.narration.steps import show_move
from tavern_dice.table.stored.state import Table

_BEST_FEW = 8


def _terms(exact: bool, assumes: str) -> str:
    return f"{'Exact' if exact else 'An estimate'}, assuming that {assumes[0].lower()}{assumes[1:]}"


def show_advice(screen: Screen, game: Game, advice: Advice, every: bool) -> None:
    show_position(screen, game)
    screen.say(f"{advice.player} to choose, with {format_amount(game.pot)} in the pot.", "bold")
    shown = advice.moves if every else advice.moves[:_BEST_FEW]
    rows = [[Text(heading, "dim") for heading in ("Move", "Wins", "Gain from here")]]
    for move in shown:
        cells = (show_move(move.step), percent(move.win, 2), format_average(move.value, signed=True))
        rows.append([Text(cell, "bold cyan" if move is advice.best else "") for cell in cells])
    screen.say(columns(rows, amounts=(1, 2)))
    if hidden := len(advice.moves) - len(shown):
        screen.say(f"  --all lists {hidden} more.", "dim")
    screen.say(reason(game, advice))
    screen.say(_terms(advice.exact, advice.assumes), "dim")


def show_chances(screen: Screen, game: Game) -> None:
    if found := win_chances(game):
        chances = ", ".join(f"{name} {percent(chance)}" for name, chance in found.chances.items() if chance)
        screen.say(f"{'Chances' if found.exact else 'Rough chances'}: {chances}.", "cyan")


def show_hint(screen: Screen, game: Game) -> None:
    found = hint(game)
    if found is None:
        screen.say("There is no choice to make just now.")
        return
    screen.say(Text.assemble((f"Hint: {found.move}. ", "bold cyan"), found.reason))
    screen.say(_terms(found.exact, found.assumes), "dim")


def show_review(screen: Screen, table: Table) -> None:
    screen.say("\nLooking back", "bold")
    with Live(console=screen.console, transient=True) as live:
        for review in reviewing(table.base, table.round_steps):
            if progress := review.progress:
                count = f"Choices weighed: {progress.weighed} of {progress.choices}."
                live.update(columns([line] for line in (count, *progress.mistakes)))
    screen.say(columns([player.summary] for player in review.players))
    screen.say(columns([[review.luck_means], [_terms(review.exact, review.assumes)]]), "dim")
