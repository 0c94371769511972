"""A game, its events and its ledger, laid out for the terminal."""

from collections.abc import Iterable

from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from tavern_dice.cli.terminal.dice_art import big_dice, small_dice
from tavern_dice.cli.terminal.screen import Screen
from tavern_dice.core.bank import Debt
from tavern_dice.core.errors import counted, listed
from tavern_dice.core.events import (
    ContestEnded,
    ContestOpened,
    DiceRolled,
    Event,
    Ousted,
    RoundBegan,
    Staked,
    Won,
)
from tavern_dice.core.game import Game
from tavern_dice.core.money import format_amount, format_net, with_own_coins
from tavern_dice.core.player import Player
from tavern_dice.narration.board import board_for
from tavern_dice.narration.story import holdings, owing, terms, valuable_name
from tavern_dice.narration.words import Tone, words_for
from tavern_dice.records.ledger import Account, Ledger
from tavern_dice.scene.state import Scene
from tavern_dice.table.stored.log import Happening, Talk
from tavern_dice.table.views.log import as_a_line

_TONES: dict[type[Event], Tone] = {
    RoundBegan: "heading",
    ContestOpened: "heading",
    ContestEnded: "good",
    Won: "good",
    Ousted: "warning",
    Staked: "warning",
}
_STYLES = {
    "heading": "bold",
    "showdown": "bold",
    "good": "bold green",
    "warning": "bold yellow",
    "dread": "bold red",
}


def show_commands(screen: Screen, commands: Iterable[tuple[str, str]]) -> None:
    """What can be typed, and what each does."""
    screen.say(columns(map(with_own_coins, command) for command in commands), "dim")


def columns(rows: Iterable[Iterable[str | Text]], amounts: Iterable[int] = ()) -> Padding:
    """Indented rows that fold to fit. The columns named in `amounts` align right."""
    cells = [[Text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
    grid = Table.grid(padding=(0, 2))
    for column in range(len(cells[0]) if cells else 0):
        width = max(row[column].cell_len for row in cells)
        justify_right = column in amounts
        grid.add_column(overflow="fold", justify="right" if justify_right else "left", no_wrap=width <= 16)
    for row in cells:
        grid.add_row(*row)
    return Padding(grid, (0, 0, 0, 2), expand=False)


def show_happenings(screen: Screen, game: Game, happenings: Iterable[Happening], scene: Scene) -> None:
    tones: dict[type, Tone] = {**_TONES, **words_for(game).tones}
    for happening in happenings:
        tone, line = tones.get(type(happening), ""), as_a_line(happening, scene)
        if isinstance(happening, RoundBegan | ContestOpened) or tone == "showdown":
            screen.say()
        if tone == "showdown":
            _show_places(screen, game)
        if isinstance(happening, Talk):
            screen.say(f"  {line}", "italic magenta")
        elif isinstance(happening, DiceRolled):
            screen.say(Text(f"{line}  ") + small_dice(game, happening.showing))
        elif line:
            screen.say(line, _STYLES.get(tone, ""))


def show_position(screen: Screen, game: Game) -> None:
    """The dice that the choice at hand is about."""
    spread = board_for(game).spread(game)
    if any(place.dice for place in spread.places):
        _show_places(screen, game)
    if spread.dice:
        screen.say(big_dice(game, spread.dice, screen.unicode, spread.wilds))
    if spread.caption:
        screen.say(f"  {spread.caption}")


def _show_places(screen: Screen, game: Game) -> None:
    rows: list[list[str | Text]] = []
    for place in board_for(game).spread(game).places:
        notes = ", ".join(place.notes) + (" (best)" if place.leads else "")
        shown = (small_dice(game, place.dice), notes) if place.still_in else (Text("out", "dim"), "")
        rows.append([place.player, *shown])
    screen.say(columns(rows))


def show_purses(screen: Screen, game: Game) -> None:
    rows = []
    for player in game.players:
        credit = f"{format_amount(player.credit)} of credit" if player.credit else ""
        things = (f"{valuable_name(v)}{' pocketed' if v.pocketed else ''}" for v in player.valuables)
        notes = [*things, credit, *_standing(player)]
        rows.append([player.name, format_amount(player.coin), ", ".join(filter(None, notes))])
    if game.in_round:
        staked = ", ".join(map(valuable_name, game.bank.pot_valuables))
        rows.append(["The pot", format_amount(game.bank.pot_coin), staked])
    screen.say(columns(rows, amounts=[1]))
    for prize in game.bank.aside.prizes:
        screen.say(f"  For the winner: {valuable_name(prize.valuable)}.")
    for wager in game.bank.aside.wagers:
        screen.say(f"  {terms(wager)}.")
    _show_debts(screen, game.bank.debts)


def _show_debts(screen: Screen, debts: Iterable[Debt]) -> None:
    for debt in debts:
        screen.say(f"  {owing(debt)}.")


def show_ledger(screen: Screen, ledger: Ledger) -> None:
    screen.say(f"After {counted(ledger.rounds, 'round')}:", "bold")
    rows: list[list[str | Text]] = []
    for account in ledger.accounts:
        goods = {
            "won": account.won,
            "lost": account.lost,
            "was given": account.received,
            "gave": account.gave,
        }
        notes = [f"{how} {listed(map(valuable_name, things))}" for how, things in goods.items() if things]
        sums = {
            "in wagers": account.coin_wagered,
            "in contests": account.coin_contested,
            "in payments": account.coin_paid,
            "in loans": account.coin_loaned,
            "from the game master": account.coin_given,
        }
        notes += [f"{format_net(amount)} {how}" for how, amount in sums.items() if amount]
        if account.coin_aside or account.aside:
            notes.append(f"{holdings(account.coin_aside, account.aside)} still at stake")
        won = account.coin_won
        net = Text(format_net(won) if won else "even", "green" if won >= 0 else "red")
        remarks = "; ".join(notes + _standing(account))
        rows.append([account.name, net, f"has {holdings(account.coin, account.valuables)}", remarks])
    if ledger.temple:
        tithe = holdings(ledger.temple_coin, ledger.temple_valuables)
        rows.append(["The temple", format_net(ledger.temple_coin), f"has {tithe}", ""])
    screen.say(columns(rows, amounts=[1]))
    _show_debts(screen, ledger.debts)


def _standing(player: Player | Account) -> list[str]:
    drinks = [counted(player.drinks, "drink")] if player.drinks else []
    return drinks if player.in_game else [*drinks, "out of the game"]
