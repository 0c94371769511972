"""Who won and lost what. Only rounds count as winnings: coin that a game master hands out does not."""

from collections import Counter

from msgspec import Struct, field

from tavern_dice.core.game import Game
from tavern_dice.core.player import Valuable
from tavern_dice.records.record import Record


class Account(Struct, frozen=True):
    """One player's evening. Amounts are worth, coin and valuables together."""

    name: str
    start: int
    """What they brought, with all that was added or taken away between rounds."""
    end: int
    net: int
    won: tuple[Valuable, ...]
    lost: tuple[Valuable, ...]
    drinks: int
    in_game: bool


class Ledger(Struct, frozen=True):
    """As of the last finished round."""

    accounts: tuple[Account, ...]
    temple: int
    rounds: int
    history: dict[str, list[int | None]]
    """Each player's worth before the first round and after each; None before they first sat down."""


class _Tally(Struct):
    net: int = 0
    valuables: Counter[Valuable] = field(default_factory=Counter)
    history: list[int | None] = []


def ledger(record: Record) -> Ledger:
    tallies: dict[str, _Tally] = {}
    last = record.opening
    for _, game, _ in record.replay():
        if game.rounds > last.rounds:
            _count_round(tallies, last.before or last, game)
        last = game
    rest = last.before or last
    accounts = []
    for player in rest.players:
        tally = tallies.get(player.name, _Tally())
        won, lost = tuple((+tally.valuables).elements()), tuple((-tally.valuables).elements())
        start = player.worth - tally.net
        accounts.append(
            Account(player.name, start, player.worth, tally.net, won, lost, player.drinks, player.in_game)
        )
    return Ledger(tuple(accounts), rest.bank.temple, rest.rounds, {n: t.history for n, t in tallies.items()})


def _count_round(tallies: dict[str, _Tally], before: Game, after: Game) -> None:
    for was, now in zip(before.players, after.players, strict=True):
        if was.name not in tallies:
            tallies[was.name] = _Tally(history=[*[None] * before.rounds, was.worth])
        tally = tallies[was.name]
        tally.net += now.worth - was.worth
        tally.valuables.update(now.valuables)
        tally.valuables.subtract(was.valuables)
        tally.history.append(now.worth)
