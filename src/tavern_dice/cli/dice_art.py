"""Dice drawn in text. Special faces carry a word or a sign, so colour is never the only mark."""

from rich.text import Text

from tavern_dice.core.steps import Dice

# Sides and face, to its word, its sign and its colour.
_SPECIAL = {
    (6, 5): ("FIVE", "!", "bold red"),
    (6, 6): ("emperor", "*", "bold yellow"),
    (10, 1): ("wild", "*", "bold magenta"),
}
_PIPS = {
    1: ("   ", " o ", "   "),
    2: ("o  ", "   ", "  o"),
    3: ("o  ", " o ", "  o"),
    4: ("o o", "   ", "o o"),
    5: ("o o", " o ", "o o"),
    6: ("o o", "o o", "o o"),
}
_FINE_LINES = str.maketrans("o|-<>[]", "●│─╭╮╰╯")


def small_dice(dice: Dice, sides: int) -> Text:
    """On one line: [2] [5!] [6*], or <7> <1*> for d10."""
    left, right = "[]" if sides == 6 else "<>"
    marks = [_SPECIAL.get((sides, face), ("", "", "bold")) for face in dice]
    return Text(" ").join(
        Text(f"{left}{face}{sign}{right}", style) for face, (_, sign, style) in zip(dice, marks, strict=True)
    )


def big_dice(dice: Dice, sides: int, unicode: bool, wilds: Dice = ()) -> Text:
    """Side by side, each over its caption. `wilds` is what each 1 plays as."""
    plays_as = list(wilds)
    columns = []
    for face in dice:
        word, _, style = _SPECIAL.get((sides, face), ("", "", ""))
        if sides == 6:
            rows = [*_d6(face, unicode), f"{face} {word or 'god'}".center(9)]
        else:
            caption = f"{word}={plays_as.pop(0)}" if word and plays_as else word
            rows = ["   /\\   ", "  /  \\  ", f" < {face:>2} > ", "  \\__/  ", caption.center(8)]
        columns.append([Text(row, style) for row in rows])
    lines = [Text("  ") + Text(" ").join(row) for row in zip(*columns, strict=True)]
    for line in lines:
        line.rstrip()
    return Text("\n").join(line for line in lines if line)


def _d6(face: int, unicode: bool) -> list[str]:
    middle = [f"| {' '.join(row)} |" for row in _PIPS[face]]
    if unicode:
        return [row.translate(_FINE_LINES) for row in ("<------->", *middle, "[-------]")]
    return ["+-------+", *middle, "+-------+"]
