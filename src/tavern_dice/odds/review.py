"""A finished round looked back on: each player's costliest mistake, and how much was luck.

Every choice moves what each player can expect. Whatever of the result those moves and the seat do not explain
was the dice and the dagger.
"""

from collections.abc import Sequence

from msgspec import Struct

from tavern_dice.core.game import Game
from tavern_dice.core.money import format_amount
from tavern_dice.core.steps import Step
from tavern_dice.games.devil_fives.game import DevilFives
from tavern_dice.games.knucklebones.game import Knucklebones
from tavern_dice.odds.answers import Advice, Move
from tavern_dice.odds.coach import advise
from tavern_dice.odds.wording import about, doing

_WORTH_NAMING = 1.0
"""In copper. Anything less is not called a mistake."""


class Mistake(Struct, frozen=True):
    made: Step
    better: Step
    cost: float


class PlayerReview(Struct, frozen=True):
    name: str
    net: int
    luck: int
    """The part of `net` that came from the dice and the dagger."""
    mistake: Mistake | None
    summary: str


class Review(Struct, frozen=True):
    players: tuple[PlayerReview, ...]
    """Empty for a round that was abandoned or never got under way."""
    exact: bool
    assumes: str


def review_round(before: Game, steps: Sequence[Step]) -> Review:
    """`before` is the game just before the `round` step, and `steps` run from that step to the round's end."""
    games = [before]
    for step in steps:
        games.append(games[-1].apply(step)[0])
    if games[-1].rounds == before.rounds:
        return Review((), True, "The round was not played to its end.")
    names = [player.name for player in games[1].players if player.in_game]
    expected = _at_the_start(games[1], names)
    worst: dict[str, Mistake] = {}
    weighed: list[Advice] = []
    for game, step in zip(games, steps, strict=False):
        if game.asked.kind != "choice":
            continue
        weighed.append(advice := advise(game, step))
        made, best = _find(advice, step), advice.best
        for name in names:
            expected[name] += made.values[name] - best.values[name]
        cost, known = best.value - made.value, worst.get(advice.player)
        if step.verb != "antes" and cost >= (known.cost if known else _WORTH_NAMING):
            worst[advice.player] = Mistake(step, best.step, cost)
    players = []
    for name in names:
        net = games[-1].player(name).worth - before.player(name).worth
        luck, mistake = round(net - expected[name]), worst.get(name)
        players.append(PlayerReview(name, net, luck, mistake, _summary(name, net, luck, mistake)))
    # What a seat is worth before a Knucklebones deal is only ever estimated.
    exact = isinstance(before, DevilFives) and all(advice.exact for advice in weighed)
    assumes = "Everyone plays perfectly after each move"
    if isinstance(before, Knucklebones):
        return Review(tuple(players), exact, f"{assumes}, and every seat is even before the deal.")
    return Review(tuple(players), exact, f"{assumes}, and no purse runs short in later turns.")


def _at_the_start(game: Game, names: list[str]) -> dict[str, float]:
    if not isinstance(game, DevilFives):
        return dict.fromkeys(names, 0.0)
    from tavern_dice.odds.devil_fives.advice import prospects

    gains = prospects(game)[1]
    return {name: gains[name] - game.rules.offering for name in names}


def _find(advice: Advice, step: Step) -> Move:
    made = Step(step.verb, step.player, tuple(sorted(step.dice)), step.amount)
    return next(move for move in advice.moves if move.step == made)


def _summary(name: str, net: int, luck: int, mistake: Mistake | None) -> str:
    result = f"{'won' if net > 0 else 'lost'} {format_amount(abs(net))}" if net else "broke even"
    fortune = (
        f"{format_amount(abs(luck))} of {'good' if luck > 0 else 'bad'} luck"
        if luck
        else "no luck either way"
    )
    if mistake is None:
        return f"{name} {result}, with {fortune} and no mistakes."
    return (
        f"{name} {result}, with {fortune}; the costliest mistake was {doing(mistake.made)}, "
        f"{about(mistake.cost)} worse on average than {doing(mistake.better)}."
    )
