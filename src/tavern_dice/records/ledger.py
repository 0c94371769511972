"""Who won and lost what. Pots, wagers, contests, payments, loans and the game master's changes are each kept apart."""

from collections import Counter
from collections.abc import Collection, Iterable

from msgspec import Struct, field
from msgspec.structs import replace

from tavern_dice.core import events as report
from tavern_dice.core.bank import Debt
from tavern_dice.core.contest import Contest
from tavern_dice.core.events import Event
from tavern_dice.core.game import Game
from tavern_dice.core.player import Player, Valuable
from tavern_dice.core.steps import DEALINGS
from tavern_dice.records.record import Record

PLAYERS_OWN = "# The next change is from the player's own card."
"""Such a step says what a player came with, and is no gift of the game master's."""


class Winnings(Struct, frozen=True):
    """What one player took from one round."""

    round: int
    coin: int
    valuables: tuple[Valuable, ...]
    worth: int


class Account(Struct, frozen=True, kw_only=True):
    """One player's evening. It starts with what they held before their first round or dealing."""

    name: str
    start: int
    """This, `end` and `net` are worth: coin and valuables together."""
    end: int
    net: int
    start_coin: int
    coin_won: int
    """In pots. This and the next three are below zero where more went than came."""
    coin_wagered: int
    coin_paid: int
    """By other players."""
    coin_given: int
    """By the game master."""
    coin_aside: int
    """In wagers that still stand."""
    coin: int
    brought: tuple[Valuable, ...]
    won: tuple[Valuable, ...]
    lost: tuple[Valuable, ...]
    received: tuple[Valuable, ...]
    gave: tuple[Valuable, ...]
    given: tuple[Valuable, ...]
    taken: tuple[Valuable, ...]
    aside: tuple[Valuable, ...]
    valuables: tuple[Valuable, ...]
    drinks: int
    in_game: bool
    coin_won_by_round: tuple[tuple[int, int], ...]
    """The number of each round that they played, and their winnings in coin as they stood afterwards."""
    best: Winnings | None
    coin_loaned: int = 0
    """Above zero for what they borrowed or were repaid, and below for what they lent or repaid."""
    coin_between: int = 0
    """In a campaign, how far what they came with differs from what they last left with."""
    gained_between: tuple[Valuable, ...] = ()
    lost_between: tuple[Valuable, ...] = ()
    coin_contested: int = 0
    """From the stakes of contests, and bets on them."""
    contests_won: tuple[str, ...] = ()


class Ledger(Struct, frozen=True):
    """As of the last finished round."""

    accounts: tuple[Account, ...]
    temple: int
    rounds: int
    temple_coin: int
    temple_valuables: tuple[Valuable, ...]
    debts: tuple[Debt, ...] = ()


class _Tally(Struct):
    first: Player
    since: int = 0
    """How many rounds had been played by then."""
    coin: int = 0
    wagered: int = 0
    paid: int = 0
    loaned: int = 0
    contested: int = 0
    contests_won: list[str] = []
    valuables: Counter[Valuable] = field(default_factory=Counter)
    gifts: Counter[Valuable] = field(default_factory=Counter)
    by_round: list[tuple[int, int]] = []
    best: Winnings | None = None


class _Books(Struct):
    """Each name is looked up only when something befalls it, so the many who have left cost nothing."""

    forfeited: Collection[tuple[str, int]]
    tallies: dict[str, _Tally] = {}

    def of(self, name: str, before: Game) -> _Tally:
        if name not in self.tallies:
            self.tallies[name] = _Tally(before.player(name), before.rounds)
        return self.tallies[name]

    def note_change(self, before: Game, after: Game, name: str, is_own: bool) -> None:
        """Until a round has gone by, a change to a purse only says what its owner came with."""
        tally = self.tallies.get(name)
        if tally is None or (tally.since < after.rounds and not is_own):
            return
        coin, things = gain(before, after, name)
        things.update(valuable.kept(False) for valuable in tally.first.valuables)
        if tally.first.coin + coin >= 0 and not -things:
            tally.first = replace(
                tally.first, coin=tally.first.coin + coin, valuables=tuple(things.elements())
            )

    def note_dealing(self, before: Game, event: Event) -> None:
        match event:
            case report.Handed(player, to, what):
                for name, sign in ((player, -1), (to, 1)):
                    if isinstance(what, int):
                        self.of(name, before).paid += sign * what
                    else:
                        self.of(name, before).gifts[what.kept(False)] += sign
            case report.Lent(player, to, amount) | report.Repaid(player, to, amount):
                self.of(player, before).loaned -= amount
                self.of(to, before).loaned += amount
            case report.Wagered(player, _, other):
                self.of(player, before), self.of(other, before)
            case report.PrizeStaked(player):
                self.of(player, before)

    def note_contest(self, before: Game, after: Game, contest: Contest) -> None:
        for name in {name for name, _ in contest.stakes()} | {
            e.name for e in contest.entrants if not e.runner
        }:
            tally = self.of(name, before)
            coin, things = gain(before, after, name)
            tally.contested += coin
            tally.valuables.update(things)
            if name == contest.winner:
                tally.contests_won.append(contest.name)

    def note_winnings(self, before: Game, after: Game, names: set[str], events: list[Event]) -> None:
        """Of a finished round, or of a concession."""
        played, wagered = set(names), wager_coin(events)
        names |= {event.owner for event in events if isinstance(event, report.PrizeWon)} | wagered.keys()
        for name in names:
            tally, (coin, things) = self.of(name, before), gain(before, after, name)
            tally.coin += coin - wagered[name]
            tally.wagered += wagered[name]
            tally.valuables.update(things)
            if after.rounds > before.rounds and (name in played or coin):
                tally.by_round.append((after.rounds, tally.coin + tally.wagered))
            haul = Winnings(after.rounds, coin, tuple(things.elements()), coin + _worth(things))
            is_kept = (name, after.rounds) not in self.forfeited
            if is_kept and haul.worth > (tally.best.worth if tally.best else 0):
                tally.best = haul


def ledger(
    record: Record, forfeited: Collection[tuple[str, int]] = (), left_with: Iterable[Player] = ()
) -> Ledger:
    """`forfeited` holds each player and round that cannot be their best, since they were caught cheating in it.

    `left_with` holds those whom a campaign remembers, as their last evening left them.
    """
    books = _Books(forfeited)
    last = record.opening
    payers = set[str]()
    own_steps = {at for at, comment in record.comments if comment == PLAYERS_OWN}
    for at, (step, game, events) in enumerate(record.replay()):
        if step.verb == "round":
            payers = set()
        payers.update(event.player for event in events if isinstance(event, report.Paid))
        if game.rounds > last.rounds or step.verb == "concedes":
            books.note_winnings(last.before or last, game, payers if last.in_round else set(), events)
        elif last.contest:
            for ended in (event.ending for event in events if isinstance(event, report.ContestEnded)):
                books.note_contest(last.before or last, game, ended)
        elif step.verb in DEALINGS and events:
            books.note_dealing(last, events[0])
        elif step.verb in ("purse", "gains", "loses") and step.player:
            books.note_change(last, game, game.player(step.player).name, at in own_steps)
        last = game
    rest = last.before or last
    accounts = tuple(_account(rest, p, books.tallies.get(p.name) or _Tally(p)) for p in rest.players)
    earlier = {player.name: player for player in left_with}
    accounts = tuple(_since(earlier.get(account.name), account) for account in accounts)
    unclaimed: Counter[Valuable] = Counter()
    for tally in books.tallies.values():
        unclaimed.subtract(tally.valuables)
    coin = -sum(account.coin_won for account in accounts)
    return Ledger(accounts, rest.bank.temple, rest.rounds, coin, tuple(unclaimed.elements()), rest.bank.debts)


def _since(was: Player | None, account: Account) -> Account:
    if was is None:
        return account
    had = Counter(thing.kept(False) for thing in was.valuables)
    brought = Counter(thing.kept(False) for thing in account.brought)
    return replace(
        account,
        coin_between=account.start_coin - was.coin,
        gained_between=tuple((brought - had).elements()),
        lost_between=tuple((had - brought).elements()),
    )


def gain(before: Game, after: Game, name: str) -> tuple[int, Counter[Valuable]]:
    """How a player's coin and things have changed. What they have put aside still counts as theirs."""
    (coin_was, had), (coin, things) = (estate(game, game.player(name)) for game in (before, after))
    things.subtract(had)
    return coin - coin_was, things


def wager_coin(events: Iterable[Event]) -> Counter[str]:
    """For both sides of every wager that was settled, the coin that they won or lost by it."""
    coin: Counter[str] = Counter()
    for event in events:
        if isinstance(event, report.WagerWon):
            won = event.won if isinstance(event.won, int) else 0
            coin.update({event.player: won, event.loser: -won})
    return coin


def estate(game: Game, player: Player) -> tuple[int, Counter[Valuable]]:
    """Their coin and their things, with what they have put aside."""
    held = [*player.valuables, *game.bank.aside.of(player.name)]
    coin = player.coin + sum(stake for stake in held if isinstance(stake, int))
    return coin, Counter(stake.kept(False) for stake in held if isinstance(stake, Valuable))


def _worth(things: Counter[Valuable]) -> int:
    return sum(valuable.worth * count for valuable, count in things.items())


def worth_by_round(record: Record) -> dict[str, list[int | None]]:
    """Each player's worth before the first round and after each; None before they first sat down."""
    history: dict[str, list[int | None]] = {}
    last = record.opening
    for _, game, _ in record.replay():
        if game.rounds > last.rounds and last.before:
            for was, now in zip(last.before.players, game.players, strict=True):
                if was.name not in history:
                    history[was.name] = [*[None] * last.rounds, was.worth]
                history[was.name].append(now.worth)
        last = game
    return history


def _account(game: Game, player: Player, tally: _Tally) -> Account:
    first, (coin, things) = tally.first, estate(game, player)
    aside = things - Counter(valuable.kept(False) for valuable in player.valuables)
    changed = things.copy()
    for known in (
        Counter(valuable.kept(False) for valuable in first.valuables),
        tally.valuables,
        tally.gifts,
    ):
        changed.subtract(known)
    return Account(
        name=player.name,
        start=first.worth,
        end=coin + _worth(things),
        net=tally.coin + tally.wagered + tally.contested + _worth(tally.valuables),
        start_coin=first.coin,
        coin_won=tally.coin,
        coin_wagered=tally.wagered,
        coin_paid=tally.paid,
        coin_given=coin
        - first.coin
        - tally.coin
        - tally.wagered
        - tally.paid
        - tally.loaned
        - tally.contested,
        coin_aside=coin - player.coin,
        coin=player.coin,
        brought=first.valuables,
        won=tuple(tally.valuables.elements()),
        lost=tuple((-tally.valuables).elements()),
        received=tuple(tally.gifts.elements()),
        gave=tuple((-tally.gifts).elements()),
        given=tuple(changed.elements()),
        taken=tuple((-changed).elements()),
        aside=tuple(aside.elements()),
        valuables=player.valuables,
        drinks=player.drinks,
        in_game=player.in_game,
        coin_won_by_round=tuple(tally.by_round),
        best=tally.best,
        coin_loaned=tally.loaned,
        coin_contested=tally.contested,
        contests_won=tuple(tally.contests_won),
    )
