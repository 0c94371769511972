"""Dice as people type them."""

import re
import unicodedata

from tavern_dice.core.errors import Unreadable, quoted
from tavern_dice.core.steps import Dice

_FACES = re.compile(r"\d{1,3}(?:(?:,? and | ?[,;&] ?|-| )\d{1,3})*,?", re.ASCII)


def read_faces(text: str, sides: int) -> Dice:
    """Faces parted by spaces, commas or dashes. A d10's 0 is its ten."""
    plain = " ".join(unicodedata.normalize("NFKC", text).lower().split()).strip("[]() ")
    if not _FACES.fullmatch(plain):
        raise Unreadable(f"{quoted(text)} is not a list of dice. Give the faces, as in: 3 5 1.")
    dice = tuple(int(face) or (10 if sides == 10 else 0) for face in re.findall(r"\d+", plain))
    for face in dice:
        if not 1 <= face <= sides:
            spaces = " Put a space between dice." if face > 10 else ""
            raise Unreadable(f"A d{sides} has no {face}.{spaces}")
    return dice
