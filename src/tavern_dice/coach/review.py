"""A finished round looked back on: each player's costliest mistake, and how much was luck.

Every choice moves what each player can expect. Whatever of the result those moves and the seat do not explain
was the dice and the dagger. A review is worked out a choice at a time, so that it can be shown as it grows.
"""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.coach.answers import Advice, Move
from tavern_dice.coach.solver import advise, solver_for, what_is_left_out
from tavern_dice.coach.wording import about
from tavern_dice.core.bank import Aside
from tavern_dice.core.game import Game
from tavern_dice.core.money import format_amount
from tavern_dice.core.steps import BETWEEN_ROUNDS, CHANCE, Step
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


class Progress(Struct, frozen=True):
    weighed: int
    choices: int
    mistakes: tuple[str, ...]
    """A sentence for each player who has made one so far."""


class Review(Struct, frozen=True):
    players: tuple[PlayerReview, ...]
    """Empty until the review is done, and for a round that was abandoned or never got under way."""
    exact: bool
    assumes: str
    luck_means: str = ""
    progress: Progress | None = None
    """None once the review is done."""


class Weighing(Struct, frozen=True):
    """A review as far as it has come."""

    before: Game
    """The game just before the `round` step."""
    game: Game
    expected: dict[str, float] = {}
    worst: dict[str, Mistake] = {}
    exact: bool = True
    left_out: str = ""

    @classmethod
    def of(cls, before: Game) -> "Weighing":
        """With nothing held aside, so that a wager is not taken for luck."""
        plain = replace(before, bank=replace(before.bank, aside=Aside()))
        return cls(plain, plain, left_out=what_is_left_out(before))


def pieces(steps: Sequence[Step]) -> list[list[Step]]:
    """A round's steps, cut before each choice. So the first piece has no choice, and every other has one."""
    cut: list[list[Step]] = [[]]
    for step in steps:
        # A later `round` is one that found too few players, and is no part of this round.
        if step.verb == "round" and cut[0]:
            break
        if step.verb not in CHANCE | BETWEEN_ROUNDS | {"abandon"}:
            cut.append([])
        cut[-1].append(step)
    return cut


def weigh(so_far: Weighing, piece: Sequence[Step]) -> Weighing:
    solver = solver_for(so_far.before)
    for step in piece:
        if so_far.game.pending().kind == "choice" and step.verb != "abandon":
            so_far = _choice(so_far, step)
        game, _ = so_far.game.apply(step)
        so_far = replace(so_far, game=game)
        if step.verb == "round" and game.in_round:
            seats = solver.seat_values(game) if solver.seat_values else {}
            expected = {p.name: seats.get(p.name, 0.0) for p in game.players if p.in_game}
            so_far = replace(so_far, expected=expected, exact=solver.seat_values is not None)
    return so_far


def under_way(so_far: Weighing, weighed: int, choices: int) -> Review:
    mistakes = tuple(
        f"{name}'s costliest mistake so far was {_blunder(so_far.before, mistake)}."
        for name, mistake in so_far.worst.items()
    )
    return Review((), False, "The review is not done yet.", progress=Progress(weighed, choices, mistakes))


def concluded(weighing: Weighing) -> Review:
    before, after = weighing.before, weighing.game
    if after.rounds == before.rounds:
        return Review((), True, "The round was not played to its end.")
    players = []
    for name, expected in weighing.expected.items():
        net = after.player(name).worth - before.player(name).worth
        luck, mistake = round(net - expected), weighing.worst.get(name)
        players.append(PlayerReview(name, net, luck, mistake, _summary(before, name, net, luck, mistake)))
    assumes = f"Everyone plays perfectly after each move, and {solver_for(before).review_assumes}."
    luck_means = (
        f"Luck is what the dice{' and the dagger' if before.has_dagger else ''} gave or took: a player's result, "
        "less what the same choices would have brought them on average."
    )
    return Review(tuple(players), weighing.exact, assumes + weighing.left_out, luck_means)


def reviewing(before: Game, steps: Sequence[Step]) -> Iterator[Review]:
    """The review after each choice, and last the whole. `steps` run from the `round` step to the round's end."""
    so_far, cut = Weighing.of(before), pieces(steps)
    for weighed, piece in enumerate(cut):
        so_far = weigh(so_far, piece)
        yield under_way(so_far, weighed, len(cut) - 1)
    yield concluded(so_far)


def _choice(so_far: Weighing, step: Step) -> Weighing:
    advice = advise(so_far.game, step)
    made, best, worst = _find(advice, step), advice.best, so_far.worst
    expected = {name: was + made.values[name] - best.values[name] for name, was in so_far.expected.items()}
    cost, known = best.value - made.value, worst.get(advice.player)
    if step.verb not in solver_for(so_far.game).never_mistakes and cost >= (
        known.cost if known else _WORTH_NAMING
    ):
        worst = {**worst, advice.player: Mistake(step, best.step, cost)}
    return replace(so_far, expected=expected, worst=worst, exact=so_far.exact and advice.exact)


def _find(advice: Advice, step: Step) -> Move:
    made = Step(step.verb, step.player, tuple(sorted(step.dice)), step.amount)
    return next(move for move in advice.moves if move.step == made)


def _summary(game: Game, name: str, net: int, luck: int, mistake: Mistake | None) -> str:
    result = f"{'won' if net > 0 else 'lost'} {format_amount(abs(net))}" if net else "broke even"
    kind = "good" if luck > 0 else "bad"
    fortune = f"{format_amount(abs(luck))} of {kind} luck" if luck else "no luck either way"
    if mistake is None:
        return f"{name} {result}, with {fortune} and no mistakes."
    return f"{name} {result}, with {fortune}; the costliest mistake was {_blunder(game, mistake)}."


def _blunder(game: Game, mistake: Mistake) -> str:
    doing = words_for(game).doing
    return f"{doing(mistake.made)}, {about(mistake.cost)} worse on average than {doing(mistake.better)}"
