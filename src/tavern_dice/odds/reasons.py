"""Why the best move is best, in one sentence."""

from tavern_dice.core.game import Game
from tavern_dice.core.money import format_amount
from tavern_dice.games.devil_fives.game import DevilFives
from tavern_dice.games.devil_fives.gods import FIVE
from tavern_dice.games.knucklebones.game import Knucklebones
from tavern_dice.odds.answers import NOISE, Advice, Move
from tavern_dice.odds.wording import about, doing, percent


def reason(game: Game, advice: Advice) -> str:
    if isinstance(game, DevilFives):
        words = _devil_fives(game, advice)
    else:
        assert isinstance(game, Knucklebones)
        words = _keeping(advice) if game.phase == "keep" else _betting(game, advice)
    return f"{words[0].upper()}{words[1:]}."


def _other(advice: Advice, *verbs: str) -> Move:
    return next(move for move in advice.moves if move.step.verb in verbs)


def _devil_fives(game: DevilFives, advice: Advice) -> str:
    best, step = advice.best, advice.best.step
    if step.verb == "drinks":
        return "refusing would boot your character from the game, and the drink costs no coin"
    if step.verb == "passes":
        paid = _other(advice, "buys", "bargains")
        what = "the bargain" if game.phase == "devil" else "another die"
        return (
            f"{what} costs {format_amount(game.asked.cost(paid.step))} for a {percent(paid.win)} chance at the "
            f"offering, so passing leaves you {about(best.value - paid.value)} better off on average"
        )
    passing = _other(advice, "passes")
    pick = ""
    if step.dice:
        pick = "picking up a five and " if step.dice == (FIVE,) else f"picking up a spare {step.dice[0]} and "
    if best.win > 1 - NOISE:
        return f"{pick}rolling on cannot lose from here, and your pittances come back with the offering"
    return (
        f"{pick}paying {format_amount(game.asked.cost(step))} lifts your chance at the offering from "
        f"{percent(passing.win)} to {percent(best.win)}, which beats passing by "
        f"{about(best.value - passing.value)} on average"
    )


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
    staying, chance = _other(advice, "stays"), percent(best.win)
    cost = game.asked.cost(staying.step)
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
        more = ", and raising would gain nothing" * bool(game.asked.option("raises"))
        return f"staying is free and wins {chance} of the time{more}"
    if step.verb == "declares":
        plain = _other(advice, "stays", "raises", "out")
        return f"the shot at five times the pot adds {about(best.value - plain.value)} on average to plain betting"
    edge = f"which beats staying by {about(best.value - staying.value)} on average"
    if best.win > 1 - NOISE:
        return f"{doing(step)} is too dear for the others' dice, so it should take the pot, {edge}"
    return f"you win {chance} of the time after {doing(step)}, {edge}"
