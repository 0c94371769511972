"""A game master's own contest, from a den's `[[contests]]` or from a form, and back again."""

from typing import Any

from msgspec.structs import replace

from tavern_dice.core.contest import Contest
from tavern_dice.core.errors import Unreadable, listed, quoted
from tavern_dice.core.money import format_amount, parse_amount
from tavern_dice.core.names import clean_prose, new_name, same_name
from tavern_dice.parsing.contests import read_shape
from tavern_dice.parsing.toml_text import BadFile, Document, list_of
from tavern_dice.pastimes.pastime import WORDS, Pastime, Runner, find_pastime
from tavern_dice.scene.characters import SKILLS, read_modifier

_KEYS = ("name", "shape", "skill", "drawn", "stake", "runners", *WORDS)
_MOST_LETTERS = {"about": 200, "lob": 20, "hurl": 20, "success": 100, "failure": 100}
_DRAWINGS = {
    "knockout": ("plain", "bones"),
    "tug": ("plain", "arms", "brawl"),
    "best-try": ("plain", "log"),
    "race": ("plain", "horses", "rats"),
    "called": ("plain",),
}


def read_pastime(document: Document, entry: object) -> Pastime:
    """One that has the name of a shipped contest, and no other shape, starts from that."""
    keys = document.known_keys({"name": entry} if isinstance(entry, str) else entry, _KEYS, "A contest")
    if "name" not in keys:
        raise Unreadable('A contest needs a name, as in: name = "Darts".')
    with document.blaming("name"):
        name = new_name(keys.pop("name"))
    pastime = find_pastime(name)
    if "shape" in keys:
        with document.blaming("shape"):
            shape = read_shape(keys.pop("shape"))
        pastime = pastime if pastime and pastime.shape == shape else Pastime(name, shape)
    if pastime is None:
        raise Unreadable(f"{quoted(name)} needs a shape: {listed(_DRAWINGS, 'or')}.")
    for key, value in keys.items():
        with document.blaming(key):
            pastime = replace(pastime, **{key: _field(document, pastime, key, value)})
    if pastime.runners and pastime.stake:
        with document.blaming("stake"):
            raise Unreadable("A contest with runners has no stake, since nobody at the table enters it.")
    return replace(pastime, name=name)


def read_form(keys: dict[str, Any]) -> Pastime:
    try:
        return read_pastime(Document("", "", "a contest"), keys)
    except BadFile as fault:
        raise Unreadable(fault.cause) from None


def _field(document: Document, pastime: Pastime, key: str, value: object) -> object:
    if key == "skill":
        return _one_of(value, SKILLS, "A contest's skill")
    if key == "drawn":
        return _one_of(value, _DRAWINGS[pastime.shape], f"The drawing for the shape {pastime.shape}")
    if key == "stake":
        return parse_amount(value)
    if key == "runners":
        return _runners(document, pastime, list_of(value, key))
    words = " ".join(clean_prose(value, key, _MOST_LETTERS[key]).split())
    return words.rstrip(".!") if key in ("success", "failure") else words


def _one_of(value: object, words: tuple[str, ...], what: str) -> str:
    if (word := str(value).strip().lower()) not in words:
        raise Unreadable(f"{what} is {listed(words, 'or')}, not {quoted(value, 30)}.")
    return word


def _runners(document: Document, pastime: Pastime, entries: list[Any]) -> tuple[Runner, ...]:
    most = Contest(pastime.shape, "").most_entrants
    if entries and pastime.shape not in ("race", "called"):
        raise Unreadable("Only a race or a called contest takes runners.")
    if len(entries) == 1 or len(entries) > most:
        raise Unreadable(f"A contest takes 2 to {most} runners, or none.")
    runners: list[Runner] = []
    for entry in entries:
        keys = document.known_keys(
            {"name": entry} if isinstance(entry, str) else entry, ("name", "form"), "A runner"
        )
        runner = Runner(new_name(keys.get("name", "")), read_modifier(keys.get("form", 0), "form"))
        if same_name(runner.name, [other.name for other in runners]):
            raise Unreadable(f"Two runners are called {quoted(runner.name)}. Each needs a name of its own.")
        runners.append(runner)
    return tuple(runners)


def pastime_data(pastime: Pastime) -> dict[str, Any]:
    """By the keys of a den's file, without what reading it would fill in."""
    shipped = find_pastime(pastime.name)
    usual = shipped if shipped and shipped.shape == pastime.shape else Pastime("", pastime.shape)
    data = {key: getattr(pastime, key) for key in _KEYS if getattr(pastime, key) != getattr(usual, key)}
    if pastime.stake is not None:
        data["stake"] = format_amount(pastime.stake)
    if "runners" in data:
        data["runners"] = [{"name": runner.name, "form": runner.form} for runner in pastime.runners]
    return {"name": pastime.name, "shape": pastime.shape, **data}
