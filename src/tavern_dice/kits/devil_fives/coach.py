"""The coach at Devil Fives: the way to its solver, and the reasons for the solver's moves."""

from contextlib import suppress

from tavern_dice.coach.answers import NOISE, Advice, Chances
from tavern_dice.coach.sheet import Sheet
from tavern_dice.coach.solver import Question, Solver
from tavern_dice.coach.wording import about, percent
from tavern_dice.core.errors import Unreadable
from tavern_dice.core.money import format_amount
from tavern_dice.core.steps import Step
from tavern_dice.games.devil_fives.game import DevilFives
from tavern_dice.games.devil_fives.gods import FIVE
from tavern_dice.kits.devil_fives.positions import rolling
from tavern_dice.parsing.faces import read_faces

_USUAL_PLAYERS = 4


class DevilFivesSolver(Solver[DevilFives]):
    review_assumes, review_is_exact = "no purse runs short in later turns", True

    def advise(self, game: DevilFives, also: Step | None) -> Advice:
        from tavern_dice.kits.devil_fives.solver.advice import advise

        return advise(game)

    def chances(self, game: DevilFives) -> Chances:
        from tavern_dice.kits.devil_fives.solver.advice import win_chances

        return win_chances(game)

    def seat_values(self, game: DevilFives) -> dict[str, float]:
        from tavern_dice.kits.devil_fives.solver.advice import prospects

        return {name: gain - game.rules.offering for name, gain in prospects(game)[1].items()}

    def odds(self, game: DevilFives) -> Sheet:
        from tavern_dice.kits.devil_fives.solver.sheets import odds_sheet

        return odds_sheet(game.rules)

    def strategy(self, game: DevilFives, players: int | None) -> Sheet:
        from tavern_dice.kits.devil_fives.solver.sheets import strategy_sheet

        return strategy_sheet(game.rules, _USUAL_PLAYERS if players is None else players)

    def fits(self, question: str) -> bool:
        with suppress(Unreadable):
            return bool(read_faces(question, DevilFives.sides))
        return False

    def position(self, game: DevilFives, question: Question) -> DevilFives:
        players = _USUAL_PLAYERS if question.players is None else question.players
        return rolling(
            game.rules, read_faces(question.text, game.sides), players, question.pot, question.bargained
        )

    def reason(self, game: DevilFives, advice: Advice) -> str:
        best, step = advice.best, advice.best.step
        if step.verb == "drinks":
            return "refusing would boot your character from the game, and the drink costs no coin"
        if step.verb == "passes":
            paid = advice.best_of("buys", "bargains")
            what = "the bargain" if game.phase == "devil" else "another die"
            return (
                f"{what} costs {format_amount(game.pending().cost(paid.step))} for a {percent(paid.win)} chance at the "
                f"offering, so passing leaves you {about(best.value - paid.value)} better off on average"
            )
        passing = advice.best_of("passes")
        pick = ""
        if step.dice:
            pick = (
                "picking up a five and "
                if step.dice == (FIVE,)
                else f"picking up a spare {step.dice[0]} and "
            )
        if best.win > 1 - NOISE:
            return f"{pick}rolling on cannot lose from here, and your pittances come back with the offering"
        return (
            f"{pick}paying {format_amount(game.pending().cost(step))} lifts your chance at the offering from "
            f"{percent(passing.win)} to {percent(best.win)}, which beats passing by "
            f"{about(best.value - passing.value)} on average"
        )
