"""Why the best move is best."""

from tavern_dice.coach.answers import NOISE, Advice
from tavern_dice.coach.wording import about, percent
from tavern_dice.core.money import format_amount
from tavern_dice.games.knucklebones.game import Knucklebones
from tavern_dice.kits.knucklebones.words import KnucklebonesWords

doing = KnucklebonesWords().doing


def reason(game: Knucklebones, advice: Advice) -> str:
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
        declared = "with a Hand of Death declared, staying"
        price = f"staying costs {format_amount(cost)} and" if cost else declared
        loss = about(staying.value)
        return f"{price} wins {percent(staying.win)} of the time, which loses {loss} on average"
    if step.verb == "stays":
        if cost:
            paying = f"paying {format_amount(cost)} for a {chance} chance at the pot"
            return f"{paying} beats going out by {about(best.value)} on average"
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
