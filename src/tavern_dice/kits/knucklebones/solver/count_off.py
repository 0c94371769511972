"""Who wins a Count Off."""

from functools import cache
from itertools import combinations

from tavern_dice.games.knucklebones.hands import HAND_SIZE, SIDES, WILD
from tavern_dice.games.knucklebones.round import Round


@cache
def count_off(players: int, dice_left: int = HAND_SIZE) -> tuple[float, ...]:
    """Each tied player's chance, in the order that they roll. The rest is the temple's."""
    if players == 1:
        return (1.0,)
    if not dice_left:
        return (0.0,) * players
    return tuple(_one_die((), players, dice_left))


def count_off_now(round_: Round) -> dict[int, float]:
    """The chances, by place, in a Count Off that is under way."""
    faces = tuple(round_.lap[place].count_off[-1] for place in round_.tied if place < round_.at)
    dice_left = HAND_SIZE - len(round_.lap[round_.at].count_off)
    return dict(zip(round_.tied, _one_die(faces, len(round_.tied), dice_left), strict=True))


def _one_die(faces: tuple[int, ...], players: int, dice_left: int) -> list[float]:
    """The chances when the first players have rolled these faces, none of them a 1."""
    top, waiting = max(faces, default=WILD), range(len(faces), players)
    leaders = tuple(at for at, face in enumerate(faces) if face == top)
    chances = [0.0] * players

    def go_on(tied: tuple[int, ...], chance: float) -> None:
        for at, share in zip(tied, count_off(len(tied), dice_left - 1), strict=True):
            chances[at] += chance * share

    for count in range(len(waiting) + 1):
        # In how many ways `count` given players roll a face while the others roll under it.
        ways = [(face - 1) ** (len(waiting) - count) for face in range(top, SIDES + 1)]
        for these in combinations(waiting, count):
            if these:
                go_on(these, sum(ways[1:]) / SIDES ** len(waiting))
            if leaders:
                go_on(leaders + these, ways[0] / SIDES ** len(waiting))
    if not leaders:
        # When all the others roll 1s, the last wins without rolling, so their own 1 never comes.
        chances[-1] += SIDES**-players
    return chances
