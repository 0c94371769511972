"""What a kit's solver answers, and the coach's ways of asking it."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, Generic

from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.coach.answers import Advice, Chances, Sheet
from tavern_dice.coach.wording import settled
from tavern_dice.core.errors import TavernError
from tavern_dice.core.game import G, Game
from tavern_dice.core.steps import Dice, Step
from tavern_dice.narration.steps import show_move
from tavern_dice.registry import games, kit_of


class Hint(Struct, frozen=True):
    move: str
    """A step without its name."""
    reason: str
    exact: bool
    assumes: str
    dice: Dice
    """Those that the move keeps or picks up."""


class Question(Struct, frozen=True):
    """A position given in a few words, without a record."""

    text: str
    players: int | None = None
    pot: int | None = None
    bargained: bool = False


class Solver(Struct, Generic[G], frozen=True):
    """What a kit's solver module holds as `SOLVER`."""

    advise: Callable[[G, Step | None], Advice]
    reason: Callable[[G, Advice], str]
    """Why the best move is best, as a clause that names the move, since the page shows nothing else."""
    chances: Callable[[G], Chances]
    odds: Callable[[Any], Sheet]
    """For some house rules."""
    strategy: Callable[[Any, int | None], Sheet]
    """For some house rules and, if given, so many players."""
    fits: Callable[[str], bool]
    """Whether a question that names no game could be about this one."""
    position: Callable[[Any, Question], G]
    review_assumes: str
    seat_values: Callable[[G], dict[str, float]] | None = None
    """What each seat can expect to net from a round just begun. Without it, a review is an estimate."""
    never_mistakes: tuple[str, ...] = ()
    """The moves that are too roughly weighed to be called a mistake."""
    beside_chances: Callable[[G, Advice], str] = lambda game, advice: ""
    """A sentence for a hint whose reason gives another percentage than `chances` does."""


def solver_for(game: Game | type[Game]) -> Solver[Any]:
    must_have_solver(game)
    solver: Solver[Any] = import_module(kit_of(game.name).solver).SOLVER
    return solver


def load_solvers() -> None:
    """Import every game's solver, which takes longer than most questions do."""
    for game in filter(has_solver, games().values()):
        solver_for(game)


def has_solver(game: Game | type[Game]) -> bool:
    return bool(kit_of(game.name).solver)


def must_have_solver(game: Game | type[Game]) -> None:
    if not has_solver(game):
        raise TavernError(f"The coach does not know {game.title}.")


def advise(game: Game, also: Step | None = None) -> Advice:
    """Every move of the choice at hand, weighed. `also` adds a legal amount that the solver would skip."""
    if game.pending().kind != "choice":
        raise TavernError(f"Nobody has a choice to make here. {game.pending().possible()}")
    advice = solver_for(game).advise(game, also)
    return replace(advice, assumes=advice.assumes + what_is_left_out(game))


def reason(game: Game, advice: Advice) -> str:
    words = solver_for(game).reason(game, advice)
    return f"{words[0].upper()}{words[1:]}."


def win_chances(game: Game) -> Chances | None:
    """The chances of those who began this round. None between rounds."""
    if not game.in_round:
        return None
    found = solver_for(game).chances(game)
    chances = {name: settled(chance) for name, chance in found.chances.items()}
    return replace(found, chances=chances, assumes=found.assumes + what_is_left_out(game))


def what_is_left_out(game: Game) -> str:
    """A sentence to follow an answer's assumptions, at a table where there may be more to it."""
    more = game.bank.aside.stakes() or game.dice_kind == "loadable"
    return " It leaves out wagers, prizes and cheating." if more else ""


def hint(game: Game) -> Hint | None:
    """The best move and why. None unless a choice is pending."""
    if game.pending().kind != "choice":
        return None
    advice = advise(game)
    why = f"{reason(game, advice)} {solver_for(game).beside_chances(game, advice)}".strip()
    best = advice.best.step
    return Hint(show_move(best), why, advice.exact, advice.assumes, best.dice)
