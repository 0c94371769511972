"""The coach at Knucklebones: the way to its solver, and the reasons for the solver's moves."""

from contextlib import suppress

from tavern_dice.coach.answers import NOISE, Advice, Chances
from tavern_dice.coach.sheet import Sheet
from tavern_dice.coach.solver import Question, Solver
from tavern_dice.coach.wording import about, percent
from tavern_dice.core.errors import TavernError, Unreadable
from tavern_dice.core.money import format_amount
from tavern_dice.core.steps import Step
from tavern_dice.games.knucklebones.game import Knucklebones
from tavern_dice.games.knucklebones.hands import HAND_SIZE
from tavern_dice.kits.knucklebones.positions import RIVALS, read_hands, rerolling
from tavern_dice.kits.knucklebones.words import KnucklebonesWords
from tavern_dice.parsing.faces import read_faces

doing = KnucklebonesWords().doing
_HIGHEST_ON_A_D6 = 6


class KnucklebonesSolver(Solver[Knucklebones]):
    review_assumes, never_mistakes = "every seat is even before the deal", ("antes",)

    def advise(self, game: Knucklebones, also: Step | None) -> Advice:
        from tavern_dice.kits.knucklebones.solver.advice import advise

        return advise(game, also)

    def chances(self, game: Knucklebones) -> Chances:
        from tavern_dice.kits.knucklebones.solver.advice import win_chances

        return win_chances(game)

    def odds(self, game: Knucklebones) -> Sheet:
        from tavern_dice.kits.knucklebones.solver.sheets import odds_sheet

        return odds_sheet(game.rules)

    def strategy(self, game: Knucklebones, players: int | None) -> Sheet:
        from tavern_dice.kits.knucklebones.solver.sheets import strategy_sheet

        if players is not None:
            raise TavernError("--players is for the strategy of Devil Fives only.")
        return strategy_sheet(game.rules)

    def fits(self, question: str) -> bool:
        with suppress(Unreadable):
            dice = () if RIVALS.search(question) else read_faces(question, Knucklebones.sides)
            return not dice or len(dice) >= HAND_SIZE or max(dice) > _HIGHEST_ON_A_D6
        return False

    def position(self, game: Knucklebones, question: Question) -> Knucklebones:
        if question != Question(question.text):
            raise TavernError("--players, --pot and --bargained are for Devil Fives only.")
        return rerolling(game.rules, *read_hands(question.text))

    def reason(self, game: Knucklebones, advice: Advice) -> str:
        return _keeping(advice) if game.phase == "keep" else _betting(game, advice)


def _keeping(advice: Advice) -> str:
    best, second = advice.moves[:2]
    likeliest = max(advice.moves, key=lambda move: move.win)
    if likeliest.win < NOISE:
        return "no re-roll can win from here, so you may as well keep what you have"
    if likeliest.win > best.win + 1e-9:
        return (
            f"{doing(likeliest.step)} wins a little more often, but with a Hand of Death declared, "
            f"{doing(best.step)} leaves you {about(best.value - likeliest.value)} better off on average"
        )
    if best.win - second.win < 1e-9:
        return f"{doing(best.step)} wins {percent(best.win)} of the time, and no other keep does better"
    ours, theirs = percent(best.win), percent(second.win)
    against = f"just ahead of {doing(second.step)}" if ours == theirs else f"and the next best keep {theirs}"
    return f"{doing(best.step)} wins {ours} of the time, {against}"


def _betting(game: Knucklebones, advice: Advice) -> str:
    best, step = advice.best, advice.best.step
    if step.verb == "antes":
        if step.amount == game.rules.ante:
            return "nobody has an edge before the dice are rolled, least of all the Roller, so risk the least"
        return "the Roller's seat does a little better than the others here, so play for more"
    staying, chance = advice.best_of("stays"), percent(best.win)
    cost = game.pending().cost(staying.step)
    if step.verb in ("out", "full out"):
        if staying.value > -0.5:
            return "staying would gain you nothing on average, so keep your coin"
        price = (
            f"staying costs {format_amount(cost)} and" if cost else "with a Hand of Death declared, staying"
        )
        return (
            f"{price} wins {percent(staying.win)} of the time, which loses {about(staying.value)} on average"
        )
    if step.verb == "stays":
        if cost:
            return (
                f"paying {format_amount(cost)} for a {chance} chance at the pot beats going out by "
                f"{about(best.value)} on average"
            )
        if best.win < NOISE:
            return "staying is free for now, though you should go out if anyone raises"
        if game.phase == "answer":
            return f"staying is free for now, and your {chance} chance is worth the risk of a Hand of Death"
        more = ", and raising would gain nothing" if game.pending().option("raises") else ""
        return f"staying is free and wins {chance} of the time{more}"
    if step.verb == "declares":
        plain = advice.best_of("stays", "raises", "out")
        return f"the shot at five times the pot adds {about(best.value - plain.value)} on average to plain betting"
    edge = f"which beats staying by {about(best.value - staying.value)} on average"
    if best.win > 1 - NOISE:
        return f"{doing(step)} is too dear for the others' dice, so it should take the pot, {edge}"
    return f"you win {chance} of the time after {doing(step)}, {edge}"
