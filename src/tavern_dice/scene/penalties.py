"""What follows an accusation, as ordinary steps. Each goes only as far as its payer's coin."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from tavern_dice.core.events import Event, WagerWon
from tavern_dice.core.game import Game
from tavern_dice.core.money import share_out
from tavern_dice.core.steps import Step
from tavern_dice.records.ledger import gain, wager_coin
from tavern_dice.scene.cheating import fine


def fine_steps(game: Game, payer: str, to: str) -> list[Step]:
    return _within_means(game, [Step("pays", payer, amount=fine(game), other=to)])


def caught_steps(game: Game, before: Game, played: Sequence[Step], cheat: str, accuser: str) -> list[Step]:
    """`played` are the steps of the round in question, which began from `before`."""
    if game.in_round:
        others = [p.name for p in before.players if p.name != cheat and before.was_dealt_in(p.name)]
        paid = before.player(cheat).means - game.player(cheat).means
        shares = share_out(min(paid, before.player(cheat).coin), [paid] * len(others))
        steps = [
            Step("abandon"),
            *(Step("pays", cheat, amount=n, other=o) for n, o in zip(shares, others, strict=True)),
        ]
    else:
        steps = list(_repayments(before, played, cheat))
    rivals = [
        w.other if w.player == cheat else w.player
        for w in game.bank.aside.wagers
        if cheat in (w.player, w.other)
    ]
    steps += [Step("concedes", cheat, other=rival) for rival in dict.fromkeys(rivals)]
    return _within_means(
        game, [*steps, Step("pays", cheat, amount=fine(game), other=accuser), Step("leaves", cheat)]
    )


def _repayments(before: Game, played: Sequence[Step], cheat: str) -> Iterator[Step]:
    after, events = before, list[Event]()
    for step in played:
        after, events = after.apply(step)
        if not after.in_round:
            break
    coin, things = gain(before, after, cheat)
    # Change for a valuable of their own is not a winning.
    coin -= sum(thing.worth for thing in (-things).elements())
    among_others = wager_coin(
        e for e in events if isinstance(e, WagerWon) and cheat not in (e.player, e.loser)
    )
    for player in before.players:
        own_coin, own_things = gain(before, after, player.name)
        if (repaid := min(coin, among_others[player.name] - own_coin)) > 0:
            coin -= repaid
            yield Step("pays", cheat, amount=repaid, other=player.name)
        for thing in (-own_things & things).elements():
            things[thing] -= 1
            yield Step("gives", cheat, target=thing.name, other=player.name)


def _within_means(game: Game, steps: list[Step]) -> list[Step]:
    taken = []
    for step in steps:
        if step.player:
            payer = game.player(step.player)
            if step.amount is not None:
                step = replace(step, amount=min(step.amount, payer.coin))
            gone = step.target is not None and all(thing.name != step.target for thing in payer.valuables)
            if step.amount == 0 or gone or (step.verb == "leaves" and not payer.in_game):
                continue
        game, _ = game.apply(step)
        taken.append(step)
    return taken
