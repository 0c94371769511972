"""What a turn can still come to, reckoned as a player at the table would."""

from itertools import accumulate

from tavern_dice.games.devil_fives.game import DevilFives
from tavern_dice.games.devil_fives.gods import gods_needed

_FAR_ENOUGH = 6


def prices_ahead(game: DevilFives) -> list[int]:
    """Of the next few dice, for as many as the rules allow and the roller could pay for."""
    turn, most = game.turn, game.rules.most_bought
    dice = _FAR_ENOUGH if most is None else most - turn.bought
    later = (game.rules.die_price(turn.bought + n) for n in range(1, min(dice, _FAR_ENOUGH)))
    prices = [game.pending().options[0].cost, *later]
    means = game.players[game.seat].means
    return [price for price, paid in zip(prices, accumulate(prices), strict=True) if paid <= means]


def is_hopeless(game: DevilFives) -> bool:
    """There is a die to buy, but too few can follow to find every god."""
    return game.phase in ("buy", "devil") and gods_needed(game.turn.dice) > len(prices_ahead(game))


def rough_gain(game: DevilFives, caution: float) -> float:
    """From buying on while that pays, with no thought for fives. Each price weighs `caution` times over."""

    def gain(needed: int, pot: int, prices: list[int]) -> float:
        if not needed:
            return pot
        if needed > len(prices):
            return 0
        price, *later = prices
        # An emperor does as well as any god that is lacking.
        hits = (needed + 1) / game.sides
        found = gain(needed - 1, pot + price, later)
        missed = gain(needed, pot + price, later)
        return max(0, hits * found + (1 - hits) * missed - caution * price)

    return gain(gods_needed(game.turn.dice), game.pot, prices_ahead(game))
