"""Why the best move is best."""

from tavern_dice.coach.answers import NOISE, Advice
from tavern_dice.coach.wording import about, percent
from tavern_dice.core.money import format_amount
from tavern_dice.games.knucklebones.game import Knucklebones
from tavern_dice.kits.knucklebones.solver.advice import win_chances
from tavern_dice.kits.knucklebones.words import KnucklebonesWords

doing = KnucklebonesWords().doing
_WAYS_OUT = ("out", "full out")


def reason(game: Knucklebones, advice: Advice) -> str:
    return _keeping(advice) if game.phase == "keep" else _betting(game, advice)


def beside_chances(game: Knucklebones, advice: Advice) -> str:
    if game.phase in ("ante", "keep"):
        return ""
    showdown = percent(win_chances(game).chances[advice.player])
    hinted = percent(advice.best_of("stays").win if advice.best.step.verb in _WAYS_OUT else advice.best.win)
    if hinted == showdown or hinted not in _betting(game, advice):
        return ""
    figure = "this figure" if advice.exact else "this estimate"
    return f"Your chance is {showdown} if everyone stays to the showdown; {figure} allows for the betting to come."


def _keeping(advice: Advice) -> str:
    best, second = advice.moves[:2]
    likeliest = max(advice.moves, key=lambda move: move.win)
    if likeliest.win < NOISE:
        return f"no re-roll can win from here, so nothing does better than {doing(best.step)}"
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
            return f"{doing(step)} risks the least, and the Roller has no edge before the dice are rolled"
        return f"{doing(step)} pays, since the Roller's seat does a little better than the others here"
    staying, chance = advice.best_of("stays"), percent(best.win)
    cost = game.pending().cost(staying.step)
    if step.verb in _WAYS_OUT:
        if staying.value > -0.5:
            return f"{doing(step)} is best, since staying would gain you nothing on average"
        declared = "with a Hand of Death declared, staying"
        price = f"staying costs {format_amount(cost)} and" if cost else declared
        loss = f"which loses {about(staying.value)} on average"
        return f"{doing(step)} is best: {price} wins {percent(staying.win)} of the time, {loss}"
    if step.verb == "stays":
        if cost:
            paying = f"staying costs {format_amount(cost)} and wins {chance} of the time"
            return f"{paying}, which beats going out by {about(best.value)} on average"
        if best.win < NOISE:
            return "staying is free for now, though you should go out if anyone raises"
        if game.phase == "answer":
            return f"staying is free for now and wins {chance} of the time, which is worth the risk of a Hand of Death"
        more = ", and raising would gain nothing" if game.pending().option("raises") else ""
        return f"staying is free and wins {chance} of the time{more}"
    if step.verb == "declares":
        plain = advice.best_of("stays", "raises", "out")
        return f"declaring gives a shot at five times the pot, which adds {about(best.value - plain.value)} on average"
    edge = f"which beats staying by {about(best.value - staying.value)} on average"
    if best.win > 1 - NOISE:
        return f"{doing(step)} is too dear for the others' dice, so it should take the pot, {edge}"
    return f"you win {chance} of the time after {doing(step)}, {edge}"
