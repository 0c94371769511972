"""Advice, win chances and hints for either game. A solver, and NumPy with it, loads on first use."""

from msgspec import Struct

from tavern_dice.core.errors import TavernError
from tavern_dice.core.game import Game
from tavern_dice.core.steps import Step
from tavern_dice.games.devil_fives.game import DevilFives
from tavern_dice.games.knucklebones.game import Knucklebones
from tavern_dice.odds.answers import Advice, Chances
from tavern_dice.odds.reasons import reason

__all__ = ["Advice", "Chances", "Hint", "advise", "hint", "win_chances"]


class Hint(Struct, frozen=True):
    move: str
    """A step without its name."""
    reason: str
    exact: bool
    assumes: str


def advise(game: Game, also: Step | None = None) -> Advice:
    """Every move of the choice at hand, weighed. `also` adds a legal amount that the solver would skip."""
    if game.asked.kind != "choice":
        raise TavernError(f"Nobody has a choice to make here. {game.asked.possible()}")
    if isinstance(game, DevilFives):
        from tavern_dice.odds.devil_fives import advice as devil_fives

        return devil_fives.advise(game)
    from tavern_dice.odds.knucklebones import advice as knucklebones

    assert isinstance(game, Knucklebones)
    return knucklebones.advise(game, also)


def win_chances(game: Game) -> Chances | None:
    """The chances of those who began this round. None between rounds."""
    if game.before is None:
        return None
    if isinstance(game, DevilFives):
        from tavern_dice.odds.devil_fives import advice as devil_fives

        found = devil_fives.win_chances(game)
        began = {p.name: found.chances[p.name] for p in game.before.players if p.in_game}
        return Chances(began, found.exact, found.assumes)
    from tavern_dice.odds.knucklebones import advice as knucklebones

    assert isinstance(game, Knucklebones)
    return knucklebones.win_chances(game)


def hint(game: Game) -> Hint | None:
    """The best move and why. None unless a choice is pending."""
    if game.asked.kind != "choice":
        return None
    advice = advise(game)
    return Hint(advice.best.step.move, reason(game, advice), advice.exact, advice.assumes)
