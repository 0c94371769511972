"""Sensible play by rules of thumb."""

import random
from collections import Counter

from tavern_dice.core.game import Game
from tavern_dice.core.steps import Dice, Step
from tavern_dice.games.devil_fives.game import DevilFives
from tavern_dice.games.devil_fives.gods import EMPEROR, FIVE, gods_needed
from tavern_dice.games.knucklebones.game import Knucklebones
from tavern_dice.games.knucklebones.hands import CATEGORIES, WILD, rank_hand


def steady(game: Game, rng: random.Random) -> Step:
    if isinstance(game, DevilFives):
        return _devil_fives(game)
    assert isinstance(game, Knucklebones)
    return _knucklebones(game, rng)


def _devil_fives(game: DevilFives) -> Step:
    name, dice = game.turn.player, game.turn.dice
    if game.phase == "drink":
        return Step("drinks", name)
    option = game.asked.options[0]
    if game.phase == "devil" and (gods_needed(dice) > 1 or 4 * option.cost > game.player(name).coin):
        return Step("passes", name)
    spare = max(dice, key=lambda face: (face == FIVE, face != EMPEROR, dice.count(face)))
    return Step(option.verb, name, (spare,) if option.picks else ())


def _knucklebones(game: Knucklebones, rng: random.Random) -> Step:
    holding, asked = game.round.lap[game.round.at], game.asked
    name = holding.player
    if game.phase == "ante":
        return Step("antes", name, amount=game.rules.ante)
    if game.phase == "keep":
        return Step("keeps", name, _keep(holding.dice))
    rank = CATEGORIES.index(rank_hand(holding.dice).category)
    raises = asked.option("raises")
    if raises and name in game.leaders() and rank > 2 and rng.random() < 0.7:
        return Step("raises", name, amount=min(raises.most, game.round.ante))
    if asked.options[0].cost * 8 <= game.pot * (1 + rank) or name in game.leaders():
        return Step("stays", name)
    return Step(asked.options[-1].verb, name)


def _keep(dice: Dice) -> Dice:
    if CATEGORIES.index(rank_hand(dice).category) >= CATEGORIES.index("bread-basket"):
        return tuple(sorted(dice))
    counts = Counter(dice)
    kept = [face for face in dice if face == WILD or counts[face] > 1]
    return tuple(sorted(kept if set(kept) - {WILD} else [*kept, max(dice)]))
