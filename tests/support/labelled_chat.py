"""Scoring the referee's ear against labelled lines: moment, dice, meaning and line, parted by tabs."""

from tavern_dice import new_game, read_step
from tavern_dice.core.errors import TavernError
from tavern_dice.referee.speech import understand
from tests.support.helpers import after


def moment(name, dice):
    """Ada's turn, at a table with Tom and Pip."""
    if name in ("buy", "devil", "drink"):
        faces = sorted(dice.split(), key=lambda face: face == "5")
        game = new_game("devil-fives", ["Tom", "Ada", "Pip"], {"drinking": name == "drink"})
        bought = "".join(f"; Ada: buys; Ada: rolls {face}" for face in faces[2:])
        return after(game, f"round; Tom: spins Ada; Ada: rolls {' '.join(faces[:2])}{bought}")
    names = ["Tom", "Ada", "Pip"] if name in ("facing", "answer") else ["Ada", "Tom", "Pip"]
    game = new_game("knucklebones", names)
    if name == "ante":
        return game
    rolls = "; ".join(f"{who}: rolls {dice if who == 'Ada' else '1 3 4 7 9'}" for who in names)
    then = {"open": "", "facing": "; Tom: raises 1gp", "answer": "; Tom: declares"}
    then["keep"] = "; Ada: stays; Tom: stays; Pip: stays"
    return after(game, f"round; {names[0]}: antes 1gp; {rolls}{then[name]}")


def outcomes(text):
    """For each row: whether it is a move, what became of it, and the row."""
    for row in text.strip().split("\n"):
        name, dice, means, line = row.split("\t")
        game = moment(name, dice)
        try:
            found = understand(line, "Ada", game, {})
            outcome = "shown" if not found.readings else "asked" if found.doubt else "applied"
        except TavernError:
            outcome = "refused"
        if outcome == "applied":
            got = found.readings[0][-1]
            if means == "talk" or got != read_step(
                f"Ada: {means}", game if game.in_round else after(game, "round")
            ):
                outcome, row = "misapplied", f"{row} -> {got}"
        yield means != "talk", outcome, row
