"""Purses, the pot, the temple and what is held aside. Only this code moves coin into a pot or out of it."""

from bisect import bisect_left
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.core.contest import Contest
from tavern_dice.core.events import ChangeGiven, CreditLapsed, Event, Ousted, Paid, Staked, Won
from tavern_dice.core.names import name_key
from tavern_dice.core.player import Player, Prize, Stake, Valuable, worth_of


class Wager(Struct, frozen=True):
    player: str
    stake: Stake
    other: str
    counter: Stake
    """What `other` put up."""
    on: str | None = None
    """Who `player` says will win the next round. None is head to head."""


class Aside(Struct, frozen=True):
    prizes: tuple[Prize, ...] = ()
    wagers: tuple[Wager, ...] = ()
    contest: Contest | None = None

    def stakes(self) -> list[tuple[str, Stake]]:
        """Each thing and sum with whoever put it up, in the order in which they would be handed back."""
        sides = [side for w in self.wagers for side in ((w.player, w.stake), (w.other, w.counter))]
        prizes = [(prize.player, prize.valuable) for prize in self.prizes]
        return [*prizes, *sides, *(self.contest.stakes() if self.contest else ())]

    def of(self, name: str) -> list[Stake]:
        return [stake for owner, stake in self.stakes() if owner == name]

    @property
    def worth(self) -> int:
        return sum(worth_of(stake) for _, stake in self.stakes())


class Debt(Struct, frozen=True):
    debtor: str
    creditor: str
    amount: int


class Bank(Struct, frozen=True):
    players: tuple[Player, ...] = ()
    pot: int = 0
    """The sum of this round's payments, which credit may make differ from what lies in the pot."""
    pot_coin: int = 0
    pot_valuables: tuple[Valuable, ...] = ()
    temple: int = 0
    seated: tuple[int, ...] = ()
    """The seats of those in the game, so that a step need not look at everyone who has ever left."""
    aside: Aside = Aside()
    debts: tuple[Debt, ...] = ()
    """In the order in which they arose. They are no part of anyone's means."""

    @property
    def worth(self) -> int:
        """Everything on the table. No step within a round changes it."""
        return sum(p.worth for p in self.players) + self.pot_worth + self.temple + self.aside.worth

    @property
    def pot_worth(self) -> int:
        return self.pot_coin + sum(v.worth for v in self.pot_valuables)

    def seat_of(self, name: str) -> int | None:
        for seat in self.seated:
            if self.players[seat].name == name:
                return seat
        for seat, player in enumerate(self.players):
            if player.name == name:
                return seat
        key = name_key(name)
        return next((seat for seat, p in enumerate(self.players) if name_key(p.name) == key), None)

    def lap(self, start: int = 0) -> list[int]:
        """The seats of those in the game, from this seat round the table."""
        first = bisect_left(self.seated, start)
        return [*self.seated[first:], *self.seated[:first]]

    def with_player(self, seat: int, player: Player) -> "Bank":
        """The bank with this player in this seat, which may be a new one after the last."""
        players, seated = list(self.players), self.seated
        players[seat : seat + 1] = [player]
        if player.in_game != (seat in seated):
            seated = tuple(sorted({*seated} ^ {seat}))
        return replace(self, players=tuple(players), seated=seated)

    def with_players(self, players: Sequence[Player]) -> "Bank":
        seated = tuple([seat for seat, player in enumerate(players) if player.in_game])
        return replace(self, players=tuple(players), seated=seated)

    def oust(self, seat: int, owed: int, due: str, events: list[Event]) -> "Bank":
        events.append(Ousted(self.players[seat].name, owed, due))
        return self.with_player(seat, replace(self.players[seat], in_game=False))

    def pay(self, seat: int, amount: int, events: list[Event]) -> "Bank":
        """Pay into the pot. The caller has checked the player's means."""
        if not amount:
            return self
        payer = self.players[seat]
        staked = self.pot_valuables
        if amount > payer.credit + payer.coin:
            going = payer.would_stake(amount)
            events.extend(Staked(payer.name, valuable) for valuable in going)
            staked += going
            credit = payer.credit + sum(v.worth for v in going)
            payer = replace(payer, valuables=payer.without(going), credit=credit)
        on_credit = min(payer.credit, amount)
        coin = amount - on_credit
        players = list(self.players)
        players[seat] = replace(payer, coin=payer.coin - coin, credit=payer.credit - on_credit)
        events.append(Paid(payer.name, amount))
        pot, pot_coin = self.pot + amount, self.pot_coin + coin
        return Bank(tuple(players), pot, pot_coin, staked, self.temple, self.seated, self.aside, self.debts)

    def award(self, seat: int, gives_change: bool, events: list[Event]) -> "Bank":
        """The player in this seat takes the pot."""
        players = list(self.players)
        winner = players[seat]
        coin = winner.coin + self.pot_coin
        events.append(Won(winner.name, self.pot, self.pot_valuables, self.pot_coin))
        for other in (*range(seat + 1, len(players)), *range(seat)) if self.pot_valuables else ():
            owed = players[other]
            if not owed.credit:
                continue
            change = min(owed.credit, coin) if gives_change else 0
            if change:
                events.append(ChangeGiven(winner.name, owed.name, change))
            if owed.credit > change:
                events.append(CreditLapsed(owed.name, owed.credit - change))
            coin -= change
            players[other] = replace(owed, coin=owed.coin + change, credit=0)
        players[seat] = replace(winner, coin=coin, credit=0, valuables=winner.valuables + self.pot_valuables)
        return Bank(
            tuple(players), temple=self.temple, seated=self.seated, aside=self.aside, debts=self.debts
        )

    def give_to_temple(self, events: list[Event]) -> "Bank":
        events.extend(CreditLapsed(p.name, p.credit) for p in self.players if p.credit)
        players = tuple([replace(p, credit=0) if p.credit else p for p in self.players])
        return Bank(
            players,
            temple=self.temple + self.pot_worth,
            seated=self.seated,
            aside=self.aside,
            debts=self.debts,
        )
