"""What each character takes away from an evening, ready to copy to their sheet."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct

from tavern_dice.core.bank import Debt
from tavern_dice.core.coins import coins_in_use
from tavern_dice.core.errors import counted, listed
from tavern_dice.core.money import format_amount, format_net
from tavern_dice.core.player import Player, Valuable
from tavern_dice.narration.story import holdings, valuable_name
from tavern_dice.records.ledger import Account, ledger
from tavern_dice.records.record import Record
from tavern_dice.scene.characters import STATES, Condition
from tavern_dice.scene.state import Scene


class Summary(Struct, frozen=True):
    name: str
    lines: list[tuple[str, str]]
    """Each a heading, and what goes under it."""


def summaries(record: Record, scene: Scene, left_with: Iterable[Player] = ()) -> list[Summary]:
    forfeited = {(name, round_) for name, each in scene.conditions.items() for round_ in each.caught_in}
    book = ledger(record, forfeited, left_with)
    accounts = [account for account in book.accounts if account.name != scene.house]
    return [Summary(account.name, _lines(account, scene, book.debts)) for account in accounts]


def _things(account: Account) -> dict[str, Iterable[Valuable]]:
    """Each valuable stands under one heading, so that copying them all to a sheet gives the right result."""
    won = Counter(account.won)
    received = Counter(account.received + account.given)
    lost = Counter(account.lost)
    parted_with = Counter(account.gave + account.taken)
    passing = (won + received) & (lost + parted_with)
    return {
        "Carrying": account.valuables,
        "Won": (won - passing).elements(),
        "Received": (received - (passing - won)).elements(),
        "Lost": (lost - passing).elements(),
        "Parted with": (parted_with - (passing - lost)).elements(),
        "Came and went": passing.elements(),
    }


def _lines(account: Account, scene: Scene, debts: Sequence[Debt]) -> list[tuple[str, str]]:
    condition = scene.condition(account.name)
    is_champion = any(name == account.name for name, _ in scene.champions)
    counts = coins_in_use().count_out(account.coin)
    change = account.coin + account.coin_aside - account.start_coin - account.coin_loaned
    owes = [f"{format_amount(d.amount)} to {d.creditor}" for d in debts if d.debtor == account.name]
    is_owed = [f"{format_amount(d.amount)} by {d.debtor}" for d in debts if d.creditor == account.name]
    at_stake = account.coin_aside or account.aside
    drinks = counted(account.drinks, "drink")
    if condition.state:
        drinks += f", and {STATES[condition.state]}"
    lines = {
        "Coin": ", ".join(f"{count} {coin.label}" for count, coin in counts),
        "Came with": f"{format_amount(account.start_coin)} ({format_net(change) if change else 'even'})",
        "Between evenings": format_net(account.coin_between) if account.coin_between else "",
        "In loans": format_net(account.coin_loaned) if account.coin_loaned else "",
        "In contests": format_net(account.coin_contested) if account.coin_contested else "",
        "First in": listed(dict.fromkeys(account.contests_won)),
        "Owes": listed(owes),
        "Is owed": listed(is_owed),
        **{heading: listed(map(valuable_name, held)) for heading, held in _things(account).items()},
        "Still at stake": holdings(account.coin_aside, account.aside) if at_stake else "",
        "Drinks": drinks if account.drinks else "",
        "Best moment": "Becoming the champion" if is_champion else _best_moment(account, condition),
    }
    return [(heading, words) for heading, words in lines.items() if words]


def _best_moment(account: Account, condition: Condition) -> str:
    if condition.caught:
        return f"Catching {listed(dict.fromkeys(condition.caught))} cheating"
    if best := account.best:
        when = f" in round {best.round}" if best.round else ""
        return f"Winning {holdings(max(0, best.coin), best.valuables)}{when}"
    return f"Coming first in {account.contests_won[-1]}" if account.contests_won else ""
