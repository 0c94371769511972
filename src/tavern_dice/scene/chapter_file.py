"""The `[night]` of a den's file."""

from typing import Any

from msgspec.structs import asdict

from tavern_dice.core.errors import Unreadable, quoted
from tavern_dice.core.money import format_amount, parse_amount
from tavern_dice.core.names import clean_label, clean_prose
from tavern_dice.parsing.toml_text import Document, table_of
from tavern_dice.pastimes.pastime import find_pastime
from tavern_dice.scene.chapter import Chapter
from tavern_dice.scene.characters import whole_number
from tavern_dice.scene.den import Den

MAX_STORY = 1000
WINS = range(1, 11)
_AMOUNTS = ("price", "purse", "reward")


def read_chapter(document: Document, table: object) -> Chapter:
    keys = document.known_keys(table_of(table, "night"), Chapter.__struct_fields__, "[night]")
    fields = {}
    for key, value in keys.items():
        with document.blaming(key):
            fields[key] = _field(key, value)
    if not (fields.get("prize") and fields.get("price")):
        raise Unreadable("A night needs a prize, and a price for each try at it.")
    if "wins" in fields and "contest" in fields:
        raise Unreadable("A night's prize goes by wins or by a contest, and not by both.")
    return Chapter(**fields)


def _field(key: str, value: object) -> Any:
    if key in _AMOUNTS:
        return parse_amount(value)
    if key == "wins":
        return whole_number(value, WINS, key)
    if key in ("arrival", "victory"):
        return clean_prose(value, key, MAX_STORY)
    return clean_label(value, f"A night's {key}")


def check_chapter(den: Den, chapter: Chapter) -> None:
    if not chapter.is_among(thing for npc in den.npcs for thing in npc.valuables):
        raise Unreadable(
            f"No NPC has {quoted(chapter.prize)} in their pocket, so it cannot be the night's prize."
        )
    if chapter.contest:
        pastime = find_pastime(chapter.contest, den.contests)
        if pastime is None:
            raise Unreadable(f"No contest here is called {quoted(chapter.contest)}.")
        if pastime.runners or pastime.shape == "called":
            raise Unreadable(
                f"A player who is alone cannot enter {pastime.name}. Choose another for the night."
            )


def chapter_data(chapter: Chapter) -> dict[str, Any]:
    given = {key: value for key, value in asdict(chapter).items() if value}
    return {key: format_amount(value) if key in _AMOUNTS else value for key, value in given.items()}
