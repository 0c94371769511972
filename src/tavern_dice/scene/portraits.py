"""What a character looks like, in words. The page has a drawing for each."""

import base64
import difflib
import random
import re
from functools import lru_cache

from tavern_dice.core.errors import Unreadable, quoted
from tavern_dice.npcs.regulars import REGULARS

MAX_PICTURE = 24_000
"""Characters of base64. A page shrinks any photograph to well under this."""

PARTS = {
    "folk": ("human", "elf", "dwarf", "halfling", "gnome", "orc", "goblin", "tiefling", "dragonborn"),
    "skin": tuple(f"{hue} skin" for hue in ("pale", "tan", "brown", "dark", "green", "red", "blue", "grey")),
    "hair": ("cropped", "bob", "flowing", "braids", "bun", "wild", "bald"),
    "colour": tuple(f"{hue} hair" for hue in ("black", "brown", "red", "fair", "grey", "white")),
    "beard": ("beardless", "stubble", "moustache", "goatee", "beard", "long beard"),
    "hat": ("hatless", "cap", "hood", "bandana", "tricorn", "helmet", "circlet", "pointed hat", "plumed hat"),
    "mark": ("unmarked", "freckles", "wrinkles", "scar", "eyepatch", "spectacles", "red nose", "lipstick",
             "skull paint"),
    "temper": ("mild", "merry", "anxious", "fierce", "sly", "stern", "sleepy"),
    "coat": tuple(f"{hue} coat" for hue in ("brown", "green", "red", "blue", "purple", "black")),
}  # fmt: skip
_PART_OF = {word: part for part, words in PARTS.items() for word in words}
_SKINS = {"orc": "green skin", "goblin": "green skin", "tiefling": "red skin", "dragonborn": "blue skin"}
_OF_REGULARS = {regular.name: regular.portrait for regular in REGULARS.values()}
_SIGNATURES = re.compile(rb"\xff\xd8\xff|\x89PNG|RIFF....WEBP", re.DOTALL)


def read_portrait(given: object) -> str:
    """Words parted by commas, at most one for each part."""
    text = ", ".join(map(str, given)) if isinstance(given, list) else str(given)
    chosen: dict[str, str] = {}
    for typed in filter(None, (" ".join(each.split()) for each in text.lower().strip(" .").split(","))):
        word = typed.replace("gray", "grey")
        if word not in _PART_OF:
            near = difflib.get_close_matches(word[:40], _PART_OF, 1)
            hint = f"Did you mean {quoted(near[0])}?" if near else 'Try: "dwarf, red hair, braids, helmet".'
            raise Unreadable(f"A portrait has no {quoted(typed, 30)}. {hint}")
        if chosen.setdefault(_PART_OF[word], word) != word:
            raise Unreadable(
                f"A portrait cannot have both {quoted(chosen[_PART_OF[word]])} and {quoted(word)}."
            )
    return ", ".join(chosen.values())


@lru_cache(maxsize=1024)
def whole_portrait(name: str, portrait: str = "", npc: bool = False) -> str:
    """With a word for every part, in the order of `PARTS`. What nobody chose follows from the name."""
    words = portrait or (_OF_REGULARS.get(name, "") if npc else "")
    chosen = {_PART_OF[word]: word for word in words.split(", ") if word in _PART_OF}
    rng = random.Random(name)
    drawn = {
        part: rng.choice(PARTS[part][:most])
        for part, most in (("folk", 4), ("skin", 4), ("hair", 6), ("colour", 4), ("temper", 2), ("coat", 6))
    }
    drawn["skin"] = _SKINS.get(chosen.get("folk", ""), drawn["skin"])
    return ", ".join(chosen.get(part) or drawn.get(part) or words[0] for part, words in PARTS.items())


def read_picture(given: object) -> str:
    """An uploaded picture, as base64. Only its form is checked here: it is encoded afresh before it is shown."""
    text = "".join(str(given).split())
    if len(text) > MAX_PICTURE:
        raise Unreadable(
            f"A picture may be {MAX_PICTURE * 3 // 4000} kB at most. The page shrinks one for you."
        )
    try:
        known = not text or bool(_SIGNATURES.match(base64.b64decode(text, validate=True)))
    except ValueError:
        known = False
    if not known:
        raise Unreadable("A picture must be a JPEG, PNG or WebP file, written in base64.")
    return text
