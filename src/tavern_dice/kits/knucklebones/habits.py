"""How the regulars play Knucklebones by rule of thumb."""

import random

from tavern_dice.core.events import Event
from tavern_dice.core.limits import MAX_AMOUNT
from tavern_dice.core.steps import Dice, Step
from tavern_dice.games.knucklebones.events import Declared, Raised, Showdown, WentOut
from tavern_dice.games.knucklebones.game import Knucklebones
from tavern_dice.games.knucklebones.hands import CATEGORIES, WILD, rank_hand
from tavern_dice.npcs.habits import Habits, Moment

_TWO_PAIR = CATEGORIES.index("two-pair")
_MOMENTS: dict[type[Event], Moment] = {Declared: "dares", Raised: "raises", WentOut: "yields"}
_BREAD_BASKET = CATEGORIES.index("bread-basket")


class KnucklebonesHabits(Habits[Knucklebones]):
    def choose(self, style: str, game: Knucklebones, rng: random.Random) -> Step:
        holding, first = game.round.lap[game.round.at], game.pending().options[0]
        if game.phase == "ante":
            # With no highest ante, the most would be someone's whole purse.
            most = min(10 * first.least, first.most) if game.rules.max_ante == MAX_AMOUNT else first.most
            return Step("antes", holding.player, amount=most if style == "reckless" else first.least)
        if game.phase == "keep":
            return Step("keeps", holding.player, tuple(sorted(_keep(style, holding.dice))))
        verb, antes = _bet(style, game, rng)
        raises = game.pending().option("raises")
        if raises and antes:
            return Step("raises", holding.player, amount=min(raises.most, antes * game.round.ante))
        return Step(game.pending().options[-1].verb if verb == "out" else verb, holding.player)

    def owed_anyway(self, game: Knucklebones) -> int:
        return game.round.ante or game.buy_in

    def helpful_face(self, game: Knucklebones) -> int | None:
        # A wild is worth most in the deal, where it guides the betting too.
        return {"deal": WILD, "count-off": game.sides}.get(game.phase)

    def moment(self, name: str, event: Event) -> Moment | None:
        if isinstance(event, Showdown):
            runner_up, hand = event.hands[1]
            was_strong = CATEGORIES.index(hand.category) >= CATEGORIES.index("bread-basket")
            return "beaten" if name == runner_up and was_strong and len(event.best) == 1 else None
        return _MOMENTS.get(type(event)) if getattr(event, "player", None) == name else None


def _rank(dice: Dice) -> int:
    return CATEGORIES.index(rank_hand(dice).category)


def _bet(style: str, game: Knucklebones, rng: random.Random) -> tuple[str, int]:
    """A verb, and by how many antes they would rather raise if they may."""
    round_ = game.round
    holding = round_.lap[round_.at]
    rank, leading = _rank(holding.dice), holding.player in game.leaders()
    cost = game.pending().options[0].cost
    if style == "reckless":
        return "stays", rng.randint(1, 3) if leading or rng.random() < 0.7 else 0
    if style == "timid":
        if game.phase == "answer":
            return "stays" if leading or round_.lap[round_.declarer].dice.count(WILD) < 2 else "out", 0
        return "stays" if not cost or leading or (rank >= _TWO_PAIR and 4 * cost <= game.pot) else "out", 0
    if style == "deathly" and game.pending().option("declares"):
        return "declares", 0
    if holding.declared or leading:
        return "stays", int(rank >= _TWO_PAIR and rng.random() < 0.7)
    hopeless = rank < _BREAD_BASKET < max(_rank(other.dice) for other in round_.lap if other.still_in)
    return "stays" if not cost or (not hopeless and 8 * cost <= game.pot * (1 + rank)) else "out", 0


def _keep(style: str, dice: Dice) -> Dice:
    wilds = (WILD,) * dice.count(WILD)
    if style == "deathly" and wilds:
        return wilds
    # The timid one stands on two pair, where the others roll for more.
    if _rank(dice) >= (_TWO_PAIR if style == "timid" else _BREAD_BASKET):
        return dice
    matched = [face for face in dice if face != WILD and dice.count(face) > 1]
    if style == "reckless" and matched:
        # Nothing less than a Rich Palm will do, so a second pair goes too.
        matched = [face for face in matched if face == max(matched)]
    return (*wilds, *(matched or [max(dice)]))
