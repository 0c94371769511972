"""A den in other coins than its own."""

from fractions import Fraction

from msgspec.structs import replace

from tavern_dice.core.coins import Coins, using
from tavern_dice.core.limits import MAX_AMOUNT
from tavern_dice.core.player import Valuable
from tavern_dice.scene.chapter import Chapter
from tavern_dice.scene.den import Den, Person


def in_coins(den: Den, coins: Coins) -> Den:
    """So many of its own usual coin become as many of the other's."""
    if coins == den.coins:
        return den
    stakes = _stakes(den)
    rate = Fraction(coins.usual.worth, den.coins.usual.worth)
    # Rounding a stake up to the least coin would make the game dearer, so everything is made larger instead.
    while rate * min(stakes.values(), default=MAX_AMOUNT) < 1:
        rate *= 10
    catalogue = den.empty_game().rules.catalogue()
    with using(coins):
        rules = {name: catalogue[name].write(_scaled(amount, rate)) for name, amount in stakes.items()}
    return replace(
        den,
        coins=coins,
        rules=den.rules | rules,
        purse=_scaled(den.purse, rate),
        npcs=tuple(_person(npc, rate) for npc in den.npcs),
        party=tuple(_person(player, rate) for player in den.party),
        contests=tuple(
            replace(each, stake=each.stake and _scaled(each.stake, rate)) for each in den.contests
        ),
        night=den.night and _chapter(den.night, rate),
    )


def _stakes(den: Den) -> dict[str, int]:
    """With those that the den leaves unsaid, unless they only follow from the others."""
    rules = den.empty_game().rules
    defaults = type(rules)()
    amounts = {
        name: getattr(rules, name) for name, rule in rules.catalogue().items() if rule.kind == "amount"
    }
    return {
        name: amount
        for name, amount in amounts.items()
        if amount not in (None, MAX_AMOUNT) and (name in den.rules or getattr(defaults, name))
    }


def _scaled(amount: int, rate: Fraction) -> int:
    """Something never becomes nothing."""
    return min(max(round(amount * rate), 1), MAX_AMOUNT) if amount else 0


def _chapter(was: Chapter, rate: Fraction) -> Chapter:
    return replace(
        was, price=_scaled(was.price, rate), purse=_scaled(was.purse, rate), reward=_scaled(was.reward, rate)
    )


def _things(valuables: tuple[Valuable, ...], rate: Fraction) -> tuple[Valuable, ...]:
    return tuple(replace(thing, worth=_scaled(thing.worth, rate)) for thing in valuables)


def _person(was: Person, rate: Fraction) -> Person:
    return replace(
        was,
        purse=None if was.purse is None else _scaled(was.purse, rate),
        valuables=_things(was.valuables, rate),
        character=replace(was.character, hidden=_things(was.character.hidden, rate)),
    )
