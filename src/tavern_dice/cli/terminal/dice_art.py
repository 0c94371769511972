"""Dice drawn in text. Special faces carry a word or a sign, so colour is never the only mark."""

from rich.text import Text

from tavern_dice.core.game import Game
from tavern_dice.core.steps import Dice
from tavern_dice.narration.board import Mark, board_for

_UNMARKED = Mark("")
_PIPS = {
    1: ("   ", " o ", "   "),
    2: ("o  ", "   ", "  o"),
    3: ("o  ", " o ", "  o"),
    4: ("o o", "   ", "o o"),
    5: ("o o", " o ", "o o"),
    6: ("o o", "o o", "o o"),
}
_FINE_LINES = str.maketrans("o|-<>[]", "●│─╭╮╰╯")


def small_dice(game: Game, dice: Dice) -> Text:
    """On one line: [2] [5!] [6*], or <7> <1*> for d10."""
    left, right = "[]" if game.sides == 6 else "<>"
    marks = [(face, board_for(game).marks.get(face, _UNMARKED)) for face in dice]
    drawn = (Text(f"{left}{face}{mark.sign}{right}", f"bold {mark.colour}") for face, mark in marks)
    return Text(" ").join(drawn)


def big_dice(game: Game | type[Game], dice: Dice, unicode: bool, wilds: Dice = ()) -> Text:
    """Side by side, each over its caption. `wilds` is what each marked die plays as."""
    plays_as = list(wilds)
    columns = []
    for face in dice:
        mark = board_for(game).marks.get(face, _UNMARKED)
        if game.sides == 6:
            rows = [*_d6(face, unicode), f"{face} {mark.word}".strip().center(9)]
        else:
            caption = f"{mark.word}={plays_as.pop(0)}" if mark.word and plays_as else mark.word
            rows = ["   /\\   ", "  /  \\  ", f" < {face:>2} > ", "  \\__/  ", caption.center(8)]
        columns.append([Text(row, mark.colour and f"bold {mark.colour}") for row in rows])
    lines = [Text("  ") + Text(" ").join(row) for row in zip(*columns, strict=True)]
    for line in lines:
        line.rstrip()
    return Text("\n").join(line for line in lines if line)


def _d6(face: int, unicode: bool) -> list[str]:
    middle = [f"| {' '.join(row)} |" for row in _PIPS[face]]
    if unicode:
        return [row.translate(_FINE_LINES) for row in ("<------->", *middle, "[-------]")]
    return ["+-------+", *middle, "+-------+"]
