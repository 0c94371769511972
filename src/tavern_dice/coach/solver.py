"""What a kit's solver answers, and the coach's ways of asking it."""

from typing import Any, Generic, TypeVar

from msgspec import Struct

from tavern_dice.coach.answers import Advice, Chances
from tavern_dice.coach.sheet import Sheet
from tavern_dice.core.errors import TavernError
from tavern_dice.core.game import Game
from tavern_dice.core.steps import Step
from tavern_dice.registry import kit_part

G = TypeVar("G", bound=Game)


class Hint(Struct, frozen=True):
    move: str
    """A step without its name."""
    reason: str
    exact: bool
    assumes: str


class Question(Struct, frozen=True):
    """A position given in a few words, without a record."""

    text: str
    players: int | None = None
    pot: int | None = None
    bargained: bool = False


class Solver(Generic[G]):
    """Its methods import the calculations, so that NumPy loads only when one is wanted."""

    review_assumes: str
    review_is_exact = False
    never_mistakes: tuple[str, ...] = ()
    """The moves that are too roughly weighed to be called a mistake."""

    def advise(self, game: G, also: Step | None) -> Advice:
        raise NotImplementedError

    def reason(self, game: G, advice: Advice) -> str:
        """Why the best move is best, as a clause."""
        raise NotImplementedError

    def chances(self, game: G) -> Chances:
        raise NotImplementedError

    def seat_values(self, game: G) -> dict[str, float]:
        """What each seat can expect to net from the round that has just begun, where that is not zero."""
        return {}

    def odds(self, game: G) -> Sheet:
        raise NotImplementedError

    def strategy(self, game: G, players: int | None) -> Sheet:
        raise NotImplementedError

    def fits(self, question: str) -> bool:
        """Whether a question that names no game could be about this one."""
        raise NotImplementedError

    def position(self, game: G, question: Question) -> G:
        """The moment that a question describes, under the rules of this game."""
        raise NotImplementedError


def has_solver(game: Game | type[Game]) -> bool:
    return type(kit_part(game.name, Solver)) is not Solver


def solver_for(game: Game | type[Game]) -> Solver[Any]:
    if not has_solver(game):
        raise TavernError(f"The coach does not know {game.title}.")
    return kit_part(game.name, Solver)


def advise(game: Game, also: Step | None = None) -> Advice:
    """Every move of the choice at hand, weighed. `also` adds a legal amount that the solver would skip."""
    if game.pending().kind != "choice":
        raise TavernError(f"Nobody has a choice to make here. {game.pending().possible()}")
    return solver_for(game).advise(game, also)


def reason(game: Game, advice: Advice) -> str:
    words = solver_for(game).reason(game, advice)
    return f"{words[0].upper()}{words[1:]}."


def win_chances(game: Game) -> Chances | None:
    """The chances of those who began this round. None between rounds."""
    return solver_for(game).chances(game) if game.in_round else None


def hint(game: Game) -> Hint | None:
    """The best move and why. None unless a choice is pending."""
    if game.pending().kind != "choice":
        return None
    advice = advise(game)
    return Hint(advice.best.step.move, reason(game, advice), advice.exact, advice.assumes)
