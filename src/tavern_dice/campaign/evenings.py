"""The facts of one evening, from which its story is told. People are named as they were that night.

These are stored, and are exported too, so add optional fields but never rename one or alter its meaning.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct

from tavern_dice.campaign.state import DeedKind
from tavern_dice.core.bank import Debt
from tavern_dice.core.contest import Contest
from tavern_dice.core.debts import owed
from tavern_dice.core.events import ContestEnded, Event, Forgiven, Ousted, PrizeWon, Repaid, WagerWon
from tavern_dice.core.player import Stake, Valuable
from tavern_dice.records.ledger import Account, ledger
from tavern_dice.records.record import Record
from tavern_dice.scene.state import Transfer
from tavern_dice.table.stored.state import Table

_MOST_OF_A_KIND = 20


class Guest(Struct, frozen=True, omit_defaults=True):
    name: str
    npc: bool = False
    won: int = 0
    """Coin, in pots, wagers and contests. A loan is no winning."""


class Feat(Struct, frozen=True, omit_defaults=True):
    name: str
    kind: DeedKind
    by: str | None = None
    prize: Stake | None = None
    contest: str = ""


class Evening(Struct, frozen=True, omit_defaults=True, kw_only=True):
    number: int
    at: float
    table: str = ""
    """Empty if it was played somewhere else."""
    den: str = ""
    game: str
    rounds: int = 0
    guests: tuple[Guest, ...] = ()
    feats: tuple[Feat, ...] = ()
    things: tuple[Transfer, ...] = ()
    """Those that left with someone other than who brought them."""
    debts: tuple[Debt, ...] = ()
    settled: tuple[Debt, ...] = ()
    """Paid off, with the last instalment."""
    forgiven: tuple[Debt, ...] = ()
    was_lost: bool = False
    """Its table was too damaged to read."""


class KeptEvening(Struct, frozen=True, omit_defaults=True):
    facts: Evening
    story: str | None = None
    """The game master's own words, in place of those made from the facts."""
    record: str = ""


def facts_of(table: Table, record: Record, number: int, at: float) -> Evening:
    """Of a table that is closed."""
    accounts = [account for account in ledger(record).accounts if account.name != table.scene.house]
    events = list(_events(record))
    debts = table.game.bank.debts
    guests = [Guest(a.name, bool(table.seat(a.name).npc), _won(table, a)) for a in accounts]
    repaid = [Debt(e.player, e.to, e.amount) for e in events if isinstance(e, Repaid) and not e.debt]
    forgiven = [Debt(e.debtor, e.player, e.amount) for e in events if isinstance(e, Forgiven)]

    def ended(among: list[Debt]) -> tuple[Debt, ...]:
        by_pair = {(debt.debtor, debt.creditor): debt for debt in among}
        return tuple(debt for pair, debt in by_pair.items() if not owed(debts, *pair))[:_MOST_OF_A_KIND]

    return Evening(
        number=number,
        at=at,
        table=table.id,
        den=table.scene.den.name if table.scene.den else "",
        game=table.game.name,
        rounds=table.game.rounds,
        guests=tuple(guests[:_MOST_OF_A_KIND]),
        feats=tuple(dict.fromkeys(_feats(table, accounts, events))),
        things=tuple(_things_moved(accounts))[:_MOST_OF_A_KIND],
        debts=debts[:_MOST_OF_A_KIND],
        settled=ended(repaid),
        forgiven=ended(forgiven),
    )


def _won(table: Table, account: Account) -> int:
    """In a night on the town, what is paid for a try at the prize is a stake like any other."""
    paid = account.coin_paid if table.lone_player else 0
    return account.coin_won + account.coin_wagered + account.coin_contested + paid


def _events(record: Record) -> Iterator[Event]:
    """Being ousted counts only where a round begins, since that is for want of the least stake."""
    for step, _, events in record.replay():
        yield from (event for event in events if step.verb == "round" or not isinstance(event, Ousted))


def _feats(table: Table, accounts: Sequence[Account], events: Sequence[Event]) -> Iterator[Feat]:
    for name, prize in table.scene.champions:
        # In a night on the town, an NPC who wins only keeps what they had.
        if not table.lone_player or name == table.lone_player:
            yield Feat(name, "champion", prize=prize)
    for name, condition in table.scene.conditions.items():
        yield from (Feat(cheat, "caught", name) for cheat in condition.caught)
        if condition.is_under:
            yield Feat(name, "under")
    ousted = {event.player for event in events if isinstance(event, Ousted)}
    for account in accounts:
        yield from (
            Feat(account.name, "contest", contest=name) for name in account.contests_won[-_MOST_OF_A_KIND:]
        )
        is_broke = table.game.player(account.name).means < table.game.buy_in
        if _won(table, account) < 0 and (is_broke or account.name in ousted):
            winner = max(accounts, key=lambda other: other.net)
            yield Feat(
                account.name, "cleaned-out", winner.name if winner.net > 0 and winner is not account else None
            )
    kept = {(account.name, thing.kept(False)) for account in accounts for thing in account.valuables}
    for event in events:
        match event:
            case PrizeWon(str(winner_name), loser, thing) | WagerWon(winner_name, loser, Valuable() as thing):
                if winner_name != loser and (winner_name, thing.kept(False)) in kept:
                    yield Feat(winner_name, "prize", prize=thing.kept(False))
            case ContestEnded(ending=Contest(winner=str(winner_name), prizes=prizes)):
                won = [prize.valuable.kept(False) for prize in prizes if prize.player != winner_name]
                yield from (
                    Feat(winner_name, "prize", prize=each) for each in won if (winner_name, each) in kept
                )


def _things_moved(accounts: Sequence[Account]) -> Iterator[Transfer]:
    changes = {a.name: Counter(a.won + a.received) for a in accounts}
    for account in accounts:
        changes[account.name].subtract(account.lost + account.gave)
    for to, change in changes.items():
        for thing in list(change.elements()):
            if giver := next((name for name, theirs in changes.items() if theirs[thing] < 0), None):
                changes[giver][thing] += 1
                yield Transfer(giver, to, thing)
