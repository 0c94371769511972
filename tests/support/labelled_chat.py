"""Scoring the referee's ear against labelled lines: moment, dice, meaning and line, parted by tabs."""

from collections import Counter
from functools import cache

from tavern_dice import new_game, read_step
from tavern_dice.core.errors import TavernError
from tavern_dice.referee.hearing.speech import interpret, opened
from tests.support.helpers import after

IN_GOLD = {"number": 100}
"""The Roller has said once that a bare number is gold."""
_BEFORE_ADA = {
    "open": ("Ada Tom Pip", ""),
    "checked": ("Tom Ada Pip", "; Tom: stays"),
    "facing": ("Tom Ada Pip", "; Tom: raises {}"),
    "called": ("Tom Pip Ada", "; Tom: raises {}; Pip: stays"),
    "folded": ("Tom Pip Ada", "; Tom: raises {}; Pip: out"),
    "answer": ("Tom Ada Pip", "; Tom: declares"),
    "keep": ("Ada Tom Pip", "; Ada: stays; Tom: stays; Pip: stays"),
}


@cache
def moment(name, dice):
    """Ada's turn, at a table with Tom and Pip. A raise that she faces is 1gp, unless the name gives another."""
    name, _, raised = name.partition(" ")
    if name in ("buy", "devil", "drink"):
        faces = sorted(dice.split(), key=lambda face: face in "56")
        game = new_game("devil-fives", ["Tom", "Ada", "Pip"], {"drinking": name == "drink"})
        bought = "".join(f"; Ada: buys; Ada: rolls {face}" for face in faces[2:])
        return after(game, f"round; Tom: spins Ada; Ada: rolls {' '.join(faces[:2])}{bought}")
    if name == "ante":
        return new_game("knucklebones", ["Ada", "Tom", "Pip"])
    order, then = _BEFORE_ADA[name]
    names = order.split()
    rolls = "; ".join(f"{who}: rolls {dice if who == 'Ada' else '1 3 4 7 9'}" for who in names)
    return after(
        new_game("knucklebones", names),
        f"round; {names[0]}: antes 1gp; {rolls}{then.format(raised or '1gp')}",
    )


def outcome(game, line, means="talk", coins=IN_GOLD):
    """What the referee does with Ada's line, and the steps that it offers. A wrong offer is as good as none."""
    try:
        found = interpret(line, "Ada", game, coins)
    except TavernError:
        return "refused", []
    steps = [reading.steps[-1] for reading in found.readings]
    right = None if means == "talk" else read_step(f"Ada: {means}", opened(game)[0])
    if steps and not found.why:
        return "applied" if steps[0] == right else "misapplied", steps
    if steps and (right is None or right in steps):
        return "suggested" if found.may_be_talk else "asked", steps
    return "missed" if right else "ignored", steps


def outcomes(text, coins=IN_GOLD):
    """For each row: whether it is a move, what became of it, and the row."""
    for row in text.strip().split("\n"):
        name, dice, means, line = row.split("\t")
        became, steps = outcome(moment(name, dice), line, means, coins)
        yield means != "talk", became, f"{row} -> {'; '.join(step.move for step in steps)}"


def tally(text, coins=IN_GOLD):
    """What became of the moves, and of the talk."""
    rows = list(outcomes(text, coins))
    return [Counter(became for is_move, became, _ in rows if is_move == wanted) for wanted in (True, False)]
