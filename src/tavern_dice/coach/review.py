"""A finished round looked back on: each player's costliest mistake, and how much was luck.

Every choice moves what each player can expect. Whatever of the result those moves and the seat do not explain
was the dice and the dagger.
"""

from collections.abc import Sequence

from msgspec import Struct

from tavern_dice.coach.answers import Advice, Move
from tavern_dice.coach.solver import advise, solver_for
from tavern_dice.coach.wording import about
from tavern_dice.core.game import Game
from tavern_dice.core.money import format_amount
from tavern_dice.core.steps import Step
from tavern_dice.narration.words import words_for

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
    solver = solver_for(before)
    expected = dict.fromkeys(names, 0.0) | (solver.seat_values(games[1]) if solver.seat_values else {})
    worst: dict[str, Mistake] = {}
    weighed: list[Advice] = []
    for game, step in zip(games, steps, strict=False):
        if game.pending().kind != "choice":
            continue
        weighed.append(advice := advise(game, step))
        made, best = _find(advice, step), advice.best
        for name in names:
            expected[name] += made.values[name] - best.values[name]
        cost, known = best.value - made.value, worst.get(advice.player)
        if step.verb not in solver.never_mistakes and cost >= (known.cost if known else _WORTH_NAMING):
            worst[advice.player] = Mistake(step, best.step, cost)
    players = []
    for name in names:
        net = games[-1].player(name).worth - before.player(name).worth
        luck, mistake = round(net - expected[name]), worst.get(name)
        players.append(PlayerReview(name, net, luck, mistake, _summary(before, name, net, luck, mistake)))
    exact = solver.seat_values is not None and all(advice.exact for advice in weighed)
    assumes = f"Everyone plays perfectly after each move, and {solver.review_assumes}."
    return Review(tuple(players), exact, assumes)


def _find(advice: Advice, step: Step) -> Move:
    made = Step(step.verb, step.player, tuple(sorted(step.dice)), step.amount)
    return next(move for move in advice.moves if move.step == made)


def _summary(game: Game, name: str, net: int, luck: int, mistake: Mistake | None) -> str:
    result = f"{'won' if net > 0 else 'lost'} {format_amount(abs(net))}" if net else "broke even"
    kind = "good" if luck > 0 else "bad"
    fortune = f"{format_amount(abs(luck))} of {kind} luck" if luck else "no luck either way"
    if mistake is None:
        return f"{name} {result}, with {fortune} and no mistakes."
    doing = words_for(game).doing
    return (
        f"{name} {result}, with {fortune}; the costliest mistake was {doing(mistake.made)}, "
        f"{about(mistake.cost)} worse on average than {doing(mistake.better)}."
    )
