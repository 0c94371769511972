"""Dice as people type or paste them."""

import re
import unicodedata

from tavern_dice.core.errors import Unreadable
from tavern_dice.core.steps import Dice
from tavern_dice.parsing.rollers import read_pasted

_FACES = re.compile(r"\d{1,3}(?:(?:,? and | ?[,;&+] ?|-| - | )\d{1,3})*[,.!]?", re.ASCII)


def names_dice(text: str) -> bool:
    """Whether there is something like "5d10" here, as there is in every roller's line."""
    return re.search(r"(?i)(?<![a-z])d\d", text) is not None


def typed_faces(text: str, sides: int) -> Dice | None:
    """Faces parted by spaces, commas or dashes, or None for any other text. A d10's 0 is its ten."""
    plain = " ".join(unicodedata.normalize("NFKC", text).lower().split()).strip("[]()`* ")
    if not _FACES.fullmatch(plain):
        return None
    dice = tuple(int(face) or (10 if sides == 10 else 0) for face in re.findall(r"\d+", plain))
    for face in dice:
        if not 1 <= face <= sides:
            spaces = " Give each die's face, with a space between dice." if face > sides + 1 else ""
            raise Unreadable(f"A d{sides} has no {face}.{spaces}")
    return dice


def read_faces(text: str, sides: int) -> Dice:
    """Typed faces, or those of a roll pasted from a dice roller."""
    if dice := typed_faces(text, sides):
        return dice
    return read_pasted(text, sides)
