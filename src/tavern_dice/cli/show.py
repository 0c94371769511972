"""A game, its events and its ledger, laid out for the terminal."""

from collections.abc import Iterable

from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from tavern_dice.cli.dice_art import big_dice, small_dice
from tavern_dice.cli.screen import Screen
from tavern_dice.core import events as both
from tavern_dice.core.errors import listed
from tavern_dice.core.game import Game
from tavern_dice.core.money import format_amount, format_net
from tavern_dice.games.devil_fives import events as devil
from tavern_dice.games.devil_fives.game import DevilFives
from tavern_dice.games.knucklebones import events as bones
from tavern_dice.games.knucklebones.game import Knucklebones
from tavern_dice.games.knucklebones.hands import HAND_SIZE, rank_hand
from tavern_dice.narration.hands import hand_name
from tavern_dice.narration.prompts import gods_wanted
from tavern_dice.narration.story import tell, valuable_name
from tavern_dice.records.ledger import Ledger

_STYLES: dict[type[both.Event], str] = {
    **dict.fromkeys((both.Won, devil.FourGods), "bold green"),
    **dict.fromkeys((both.Ousted, both.Staked, devil.Booted, bones.Fined), "bold yellow"),
    **dict.fromkeys((devil.DevilCame, bones.Declared, bones.DeathPaid, bones.JudgedByTheDead), "bold red"),
    **dict.fromkeys((both.RoundBegan, bones.Showdown, bones.CountOffCalled), "bold"),
}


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


def show_events(screen: Screen, game: Game, events: Iterable[both.Event]) -> None:
    for event in events:
        if isinstance(event, both.RoundBegan | bones.Showdown):
            screen.say()
        if isinstance(event, bones.Showdown):
            assert isinstance(game, Knucklebones)
            _show_hands(screen, game)
        if line := tell(event):
            text = Text(line, _STYLES.get(type(event), ""))
            if isinstance(event, devil.DiceRolled):
                text += Text("  ") + small_dice(event.showing, game.sides)
            screen.say(text)


def show_position(screen: Screen, game: Game) -> None:
    """The dice that the choice at hand is about."""
    if isinstance(game, DevilFives) and game.turn.dice:
        screen.say(big_dice(game.turn.dice, game.sides, screen.unicode))
        screen.say(f"  {gods_wanted(game)}")
    elif isinstance(game, Knucklebones) and game.round.lap[game.round.at].dice:
        _show_hands(screen, game)
        dice = game.round.lap[game.round.at].dice
        if len(dice) == HAND_SIZE:
            screen.say(big_dice(dice, game.sides, screen.unicode, rank_hand(dice).wilds))


def _show_hands(screen: Screen, game: Knucklebones) -> None:
    leaders = game.leaders()
    rows: list[list[str | Text]] = []
    for holding in game.round.lap:
        notes = [hand_name(rank_hand(holding.dice))] if len(holding.dice) == HAND_SIZE else []
        notes += ["(declared)"] * holding.declared + ["(best)"] * (holding.player in leaders)
        dice = small_dice(holding.dice, game.sides) if holding.still_in else Text("out", "dim")
        rows.append([holding.player, dice, " ".join(notes) if holding.still_in else ""])
    screen.say(columns(rows))


def show_purses(screen: Screen, game: Game) -> None:
    rows = []
    for player in game.players:
        notes = list(map(valuable_name, player.valuables))
        notes += [f"{format_amount(player.credit)} of credit"] * bool(player.credit)
        notes += [_drinks(player.drinks)] * bool(player.drinks) + ["out of the game"] * (not player.in_game)
        rows.append([player.name, format_amount(player.coin), ", ".join(notes)])
    if game.in_round:
        rows.append(
            ["The pot", format_amount(game.pot), ", ".join(map(valuable_name, game.bank.pot_valuables))]
        )
    screen.say(columns(rows, amounts=[1]))


def show_ledger(screen: Screen, ledger: Ledger) -> None:
    screen.say(f"After {ledger.rounds} round{'s' * (ledger.rounds != 1)}:", "bold")
    rows = []
    for account in ledger.accounts:
        notes = [f"won {listed(map(valuable_name, account.won))}"] * bool(account.won)
        notes += [f"lost {listed(map(valuable_name, account.lost))}"] * bool(account.lost)
        notes += [_drinks(account.drinks)] * bool(account.drinks) + ["out of the game"] * (
            not account.in_game
        )
        net = Text(format_net(account.net) if account.net else "even", "green" if account.net >= 0 else "red")
        rows.append(
            [Text(account.name), net, Text(f"has {format_amount(account.end)}"), Text("; ".join(notes))]
        )
    if ledger.temple:
        rows.append([Text("The temple"), Text(format_net(ledger.temple)), Text(), Text()])
    screen.say(columns(rows, amounts=[1]))


def _drinks(count: int) -> str:
    return f"{count} drink{'s' * (count != 1)}"
