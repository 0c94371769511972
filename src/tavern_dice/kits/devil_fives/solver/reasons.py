"""Why the best move is best."""

from tavern_dice.coach.answers import NOISE, Advice
from tavern_dice.coach.wording import about, percent
from tavern_dice.core.money import format_amount
from tavern_dice.games.devil_fives.game import DevilFives
from tavern_dice.games.devil_fives.gods import FIVE


def reason(game: DevilFives, advice: Advice) -> str:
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
        pick = "picking up a five and " if step.dice == (FIVE,) else f"picking up a spare {step.dice[0]} and "
    if best.win > 1 - NOISE:
        return f"{pick}rolling on cannot lose from here, and your pittances come back with the offering"
    return (
        f"{pick}paying {format_amount(game.pending().cost(step))} lifts your chance at the offering from "
        f"{percent(passing.win)} to {percent(best.win)}, which beats passing by "
        f"{about(best.value - passing.value)} on average"
    )
