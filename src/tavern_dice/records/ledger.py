"""Who won and lost what. What rounds moved is kept apart from what the game master gave or took."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct, field

from tavern_dice.core.events import Paid, RoundBegan
from tavern_dice.core.game import Game
from tavern_dice.core.player import Player, Valuable
from tavern_dice.records.record import Record


class Account(Struct, frozen=True, kw_only=True):
    """One player's evening. It starts with what they held when they were first dealt in."""

    name: str
    start: int
    """This, `end` and `net` are worth: coin and valuables together."""
    end: int
    net: int
    start_coin: int
    coin_won: int
    coin_given: int
    """Between rounds. Below zero, more was taken away than given."""
    coin: int
    brought: tuple[Valuable, ...]
    won: tuple[Valuable, ...]
    lost: tuple[Valuable, ...]
    given: tuple[Valuable, ...]
    taken: tuple[Valuable, ...]
    valuables: tuple[Valuable, ...]
    drinks: int
    in_game: bool
    coin_won_by_round: tuple[tuple[int, int], ...]
    """The number of each round that they played, and `coin_won` as it stood afterwards."""


class Ledger(Struct, frozen=True):
    """As of the last finished round."""

    accounts: tuple[Account, ...]
    temple: int
    rounds: int
    temple_coin: int
    temple_valuables: tuple[Valuable, ...]


class _Tally(Struct):
    first: Player
    coin: int = 0
    valuables: Counter[Valuable] = field(default_factory=Counter)
    by_round: list[tuple[int, int]] = []


def ledger(record: Record) -> Ledger:
    tallies: dict[str, _Tally] = {}
    for number, was, now in _rounds_played(record):
        tally = tallies.get(was.name) or tallies.setdefault(was.name, _Tally(was))
        tally.coin += now.coin - was.coin
        if now.valuables != was.valuables:
            tally.valuables.update(now.valuables)
            tally.valuables.subtract(was.valuables)
        tally.by_round.append((number, tally.coin))
    rest = record.game.before or record.game
    accounts = tuple(_account(player, tallies.get(player.name, _Tally(player))) for player in rest.players)
    unclaimed: Counter[Valuable] = Counter()
    for tally in tallies.values():
        unclaimed.subtract(tally.valuables)
    coin = -sum(account.coin_won for account in accounts)
    return Ledger(accounts, rest.bank.temple, rest.rounds, coin, tuple(unclaimed.elements()))


def worth_by_round(record: Record) -> dict[str, list[int | None]]:
    """Each player's worth before the first round and after each; None before they first sat down."""
    history: dict[str, list[int | None]] = {}
    for before, after, _ in _rounds(record):
        for was, now in zip(before.players, after.players, strict=True):
            if was.name not in history:
                history[was.name] = [*[None] * before.rounds, was.worth]
            history[was.name].append(now.worth)
    return history


def _rounds(record: Record) -> Iterator[tuple[Game, Game, set[str]]]:
    """The game before and after each finished round, and who paid into it."""
    last = before = record.opening
    payers: set[str] = set()
    for _, game, events in record.replay():
        for event in events:
            if isinstance(event, RoundBegan):
                before, payers = last, set()
            elif isinstance(event, Paid):
                payers.add(event.player)
        if game.rounds > last.rounds:
            yield before, game, payers
        last = game


def _rounds_played(record: Record) -> Iterator[tuple[int, Player, Player]]:
    """Each player before and after each round that they were in. The many who have left cost nothing."""
    seats: dict[str, int] = {}
    for before, after, payers in _rounds(record):
        for name in payers:
            if name not in seats or after.players[seats[name]].name != name:
                seats[name] = after.players.index(after.player(name))
            yield after.rounds, before.players[seats[name]], after.players[seats[name]]


def _account(player: Player, tally: _Tally) -> Account:
    first, changed = tally.first, Counter(player.valuables)
    changed.subtract(first.valuables)
    changed.subtract(tally.valuables)
    return Account(
        name=player.name,
        start=first.worth,
        end=player.worth,
        net=tally.coin + sum(valuable.worth * count for valuable, count in tally.valuables.items()),
        start_coin=first.coin,
        coin_won=tally.coin,
        coin_given=player.coin - first.coin - tally.coin,
        coin=player.coin,
        brought=first.valuables,
        won=tuple(tally.valuables.elements()),
        lost=tuple((-tally.valuables).elements()),
        given=tuple(changed.elements()),
        taken=tuple((-changed).elements()),
        valuables=player.valuables,
        drinks=player.drinks,
        in_game=player.in_game,
        coin_won_by_round=tuple(tally.by_round),
    )
