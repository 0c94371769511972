"""What each character takes away from an evening, ready to copy to their sheet."""

from msgspec import Struct

from tavern_dice.core.coins import coins_in_use
from tavern_dice.core.errors import counted, listed
from tavern_dice.core.money import format_amount, format_net
from tavern_dice.narration.story import holdings, valuable_name
from tavern_dice.records.ledger import Account, Ledger
from tavern_dice.scene.characters import STATES, Condition
from tavern_dice.scene.state import Scene


class Summary(Struct, frozen=True):
    name: str
    lines: list[tuple[str, str]]
    """Each a heading, and what goes under it."""


def summaries(ledger: Ledger, scene: Scene) -> list[Summary]:
    return [Summary(a.name, _lines(a, scene.condition(a.name))) for a in ledger.accounts]


def _lines(account: Account, condition: Condition) -> list[tuple[str, str]]:
    counts = coins_in_use().count_out(account.coin)
    change = account.coin - account.start_coin
    things = {
        "Carrying": account.valuables,
        "Won": account.won,
        "Received": account.received + account.given,
        "Lost": account.lost,
        "Parted with": account.gave + account.taken,
    }
    at_stake = account.coin_aside or account.aside
    drinks = counted(account.drinks, "drink")
    if condition.state:
        drinks += f", and {STATES[condition.state]}"
    lines = {
        "Coin": ", ".join(f"{count} {coin.short}" for count, coin in counts),
        "Came with": f"{format_amount(account.start_coin)} ({format_net(change) if change else 'even'})",
        **{heading: listed(map(valuable_name, held)) for heading, held in things.items()},
        "Still at stake": holdings(account.coin_aside, account.aside) if at_stake else "",
        "Drinks": drinks if account.drinks else "",
        "Best moment": _best_moment(account, condition),
    }
    return [(heading, words) for heading, words in lines.items() if words]


def _best_moment(account: Account, condition: Condition) -> str:
    if condition.caught:
        return f"Catching {listed(dict.fromkeys(condition.caught))} cheating"
    if best := account.best:
        when = f" in round {best.round}" if best.round else ""
        return f"Winning {holdings(max(0, best.coin), best.valuables)}{when}"
    return ""
