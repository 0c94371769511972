"""What follows an accusation, as ordinary steps. Each goes only as far as its payer's coin."""

from collections.abc import Iterable, Sequence
from math import gcd

from tavern_dice.core.dealings import find_thing
from tavern_dice.core.events import ChangeGiven, Event, Handed, ValuableGained, ValuableLost, WagerWon
from tavern_dice.core.game import Game
from tavern_dice.core.limits import MAX_AMOUNT
from tavern_dice.core.money import share_out
from tavern_dice.core.player import Valuable
from tavern_dice.core.steps import Step
from tavern_dice.records.ledger import gain, wager_coin
from tavern_dice.scene.cheating import fine
from tavern_dice.scene.state import Accusation, Transfer


class _Steps:
    """Steps that are each legal after the last."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.taken: list[Step] = []

    def take(self, step: Step) -> None:
        self.game, _ = self.game.apply(step)
        self.taken.append(step)

    def pay(self, payer: str, to: str, amount: int) -> int:
        if paid := max(0, min(amount, self.game.player(payer).coin)):
            self.take(Step("pays", payer, amount=paid, other=to))
        return paid

    def give(self, giver: str, to: str, thing: Valuable) -> bool:
        player = self.game.player(giver)
        if all(held.kept(False) != thing for held in player.valuables):
            return False
        if find_thing(player, thing.name).worth == thing.worth:
            self.take(Step.with_thing("gives", giver, thing.name, other=to))
        else:
            # `gives` would hand over a namesake. These steps name the worth too.
            self.take(Step.with_thing("loses", giver, thing.name, thing.worth))
            self.take(Step.with_thing("gains", to, thing.name, thing.worth))
            self.take(Step.with_thing("pockets", to, thing.name))
        return True


def fine_steps(game: Game, payer: str, to: str) -> list[Step]:
    steps = _Steps(game)
    steps.pay(payer, to, fine(game))
    return steps.taken


def caught_steps(
    game: Game,
    before: Game,
    played: Sequence[Step],
    cheat: str,
    accuser: str,
    earlier: Iterable[Accusation] = (),
) -> list[Step]:
    """`played` are the steps of the round in question, which began from `before`. `earlier` are its accusations."""
    steps = _Steps(game)
    (last, after, events) = _replayed(before, played)
    if game.in_round:
        steps.take(Step("abandon"))
    if after.rounds > before.rounds:
        _give_back(steps, before, after, events, cheat)
    else:
        others = [p.name for p in before.players if p.name != cheat and before.was_dealt_in(p.name)]
        paid = min(before.player(cheat).means - last.player(cheat).means, steps.game.player(cheat).coin)
        for other, share in zip(others, _round_shares(game, paid, len(others)), strict=True):
            steps.pay(cheat, other, share)
    for accusation in earlier:
        if accusation.accused == cheat:
            steps.pay(cheat, accusation.accuser, accusation.fine_paid)
    sides = [(w.player, w.other) for w in steps.game.bank.aside.wagers if cheat in (w.player, w.other)]
    for rival in dict.fromkeys(name for pair in sides for name in pair if name != cheat):
        steps.take(Step("concedes", cheat, other=rival))
    steps.pay(cheat, accuser, fine(game))
    if steps.game.player(cheat).in_game:
        steps.take(Step("leaves", cheat))
    return steps.taken


def _round_shares(game: Game, amount: int, among: int) -> list[int]:
    """In the least coin that the stakes use, so that purses do not fill with copper. The first has what is over."""
    rules = game.rules
    stakes = [getattr(rules, name) for name, rule in rules.catalogue().items() if rule.kind == "amount"]
    common = gcd(*(stake for stake in stakes if stake not in (None, MAX_AMOUNT)))
    worths = [coin.worth for coin in game.coins.written if common % coin.worth == 0]
    # One gold piece cannot be shared among three, so it is broken into the next coin down.
    coin = next((worth for worth in worths[:2] if amount >= among * worth), worths[:2][-1])
    coins, over = divmod(amount, coin)
    shares = [share * coin for share in share_out(coins, [coins] * among)]
    return [share + over for share in shares[:1]] + shares[1:]


def transfers_in(game: Game, steps: Iterable[Step]) -> tuple[Transfer, ...]:
    """What a penalty's steps hand from one person to another."""
    transfers = []
    giver = ""
    for step in steps:
        game, events = game.apply(step)
        for event in events:
            match event:
                case Handed(player, to, what):
                    transfers.append(Transfer(player, to, what))
                case WagerWon(winner, loser, won):
                    transfers.append(Transfer(loser, winner, won))
                case ValuableLost(player):
                    giver = player
                case ValuableGained(player, valuable):
                    transfers.append(Transfer(giver, player, valuable))
    return tuple(transfers)


def _replayed(before: Game, played: Sequence[Step]) -> tuple[Game, Game, list[Event]]:
    """The round at its last moment in play, the game after that, and what happened in between."""
    last = before
    after = before
    events: list[Event] = []
    for step in played:
        after, events = after.apply(step)
        if not after.in_round:
            break
        last = after
    return last, after, events


def _give_back(steps: _Steps, before: Game, after: Game, events: list[Event], cheat: str) -> None:
    won, things = gain(before, after, cheat)
    # Change for a valuable of their own is not a winning.
    won -= sum(thing.worth for thing in (-things).elements())
    change = {e.to: e.amount for e in events if isinstance(e, ChangeGiven) and e.player == cheat}
    elsewhere = wager_coin(e for e in events if isinstance(e, WagerWon) and cheat not in (e.player, e.loser))
    losses = {}
    for name in (player.name for player in before.players):
        coin, own = gain(before, after, name)
        losses[name] = elsewhere[name] - coin
        for thing in (-own & things).elements():
            things[thing] -= 1
            if steps.give(cheat, name, thing):
                # Nobody keeps both their valuable and the change for it.
                returned = steps.pay(name, cheat, min(change.pop(name, 0), -losses[name]))
                won = won + returned
                losses[name] = losses[name] + returned
    for name, loss in losses.items():
        if name != cheat:
            won -= steps.pay(cheat, name, min(won, loss))
