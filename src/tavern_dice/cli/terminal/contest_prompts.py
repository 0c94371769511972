"""A contest at the terminal: how it stands, and what to type."""

from rich.text import Text

from tavern_dice.cli.terminal.screen import Screen
from tavern_dice.cli.terminal.show import columns, show_commands
from tavern_dice.core.errors import listed
from tavern_dice.core.money import format_amount
from tavern_dice.table.stored.state import Table
from tavern_dice.table.views.contest import ContestView, EntrantView, pastime_views

_ENTRIES = [
    ("NAME: enters", "pay the stake, and take part"),
    ("NAME: backs WHO with 1gp", "bet on an entrant"),
    ("NAME: stakes THING", "put up a prize"),
    ("abandon", "call it off"),
]


def show_pastimes(screen: Screen, table: Table) -> None:
    rows = [(f"contest {each.name.lower()}", each.about) for each in pastime_views(table)]
    screen.say(columns([*rows, ("contest called named NAME", "Anything else. You name the winner.")]), "dim")


def introduce(screen: Screen, table: Table, contest: ContestView) -> str:
    """Show what is being asked, and return the prompt for it."""
    asked = table.game.pending()
    if asked.kind == "entries":
        screen.say(columns(_as_a_row(contest, entrant) for entrant in contest.entrants))
        return "Enter or bet, or press Enter to begin >" if asked.options else "Who enters? >"
    if asked.kind == "winner":
        return f"Who won: {listed(asked.targets, 'or')}? >"
    screen.say(contest.standing, "bold")
    if asked.kind == "dare":
        screen.say(
            columns([Text(dare.move, "bold cyan"), dare.label, dare.meaning] for dare in contest.dares)
        )
        return f"{asked.player} >"
    modifier = next(entrant.modifier for entrant in contest.entrants if entrant.name == asked.player)
    needed = f" for {contest.mark}" if contest.mark else ""
    if contest.by_hand:
        return f"{asked.player}, roll d20{modifier:+}{needed}. The total, or Enter to have it thrown >"
    return f"{asked.player}, press Enter to roll d20{modifier:+}{needed} >"


def show_help(screen: Screen, contest: ContestView) -> None:
    screen.say(contest.about, "italic")
    show_commands(screen, [row for row in _ENTRIES if contest.phase == "open" or row[0] == "abandon"])


def _as_a_row(contest: ContestView, entrant: EntrantView) -> list[str]:
    amount, paid = entrant.pays[0]
    skill = (
        ""
        if contest.shape == "called"
        else f"{'form' if entrant.runner else contest.skill} {entrant.modifier:+}"
    )
    odds = f"{format_amount(amount)} would pay {format_amount(paid)}" if paid > amount else ""
    return [entrant.name, skill, odds]
