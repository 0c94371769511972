"""A den as TOML: reading it as a game master may have written it, and writing it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from importlib.resources import files
from typing import Any, get_args

import tomli_w
from msgspec.structs import replace

from tavern_dice.core.coinage import entries_of
from tavern_dice.core.coins import STANDARD, coins_in_use, using
from tavern_dice.core.errors import TavernError, Unreadable, listed, quoted
from tavern_dice.core.limits import MAX_VALUABLES
from tavern_dice.core.money import format_amount, parse_amount, usual_purse
from tavern_dice.core.names import clean_label, clean_prose, new_name, same_name, word_key
from tavern_dice.core.player import Valuable
from tavern_dice.npcs.habits import Moment, Observation, Recollection
from tavern_dice.npcs.regulars import find_regular
from tavern_dice.parsing.record_file import VALUABLE_KEYS, coins_of, rule_settings, valuable_of
from tavern_dice.parsing.text_files import plain_lines
from tavern_dice.parsing.toml_text import BadFile, Document, list_of, switch_of, table_of, unpasted
from tavern_dice.pastimes.pastime import Pastime
from tavern_dice.registry import find_game, rule_named
from tavern_dice.scene.chapter_file import chapter_data, check_chapter, read_chapter
from tavern_dice.scene.characters import SKILLS, Character, read_modifier, share, whole_number
from tavern_dice.scene.den import MAX_CONTESTS, SHIPPED, Den, Drink, Mood, Person
from tavern_dice.scene.pastime_file import pastime_data, read_pastime
from tavern_dice.scene.portraits import read_picture, read_portrait

FORMAT = 2
"""The newest. A den is written in the oldest format that can hold it."""
MAX_CHARACTERS = 250_000
TOO_LONG = f"A den may be {MAX_CHARACTERS:,} characters at most."
MAX_PARTY = 20
MAX_PROSE = 4000
MAX_LINE = 200
MAX_LINES = 20

_TEXTS = ("read_aloud", "hook", "notes")
_SHARES = ("cheats", "accuses", "wagers")
_KEYS = (
    "den",
    "name",
    "game",
    "coins",
    "mood",
    *_TEXTS,
    "rules",
    "purse",
    "cheating",
    "drink",
    "npcs",
    "party",
    "contests",
    "night",
)
_TRAITS = ("portrait", *SKILLS, *_SHARES, "notes", "picture")
_PERSON_KEYS = ("name", "style", "purse", "valuables", "lines", *_TRAITS)


@lru_cache(maxsize=16)
def shipped_den(name: str) -> Den | None:
    """By its id or its name."""
    for den_id in SHIPPED:
        if word_key(den_id) == word_key(name).removeprefix("the"):
            return read_den((files("tavern_dice.scene") / "dens" / f"{den_id}.toml").read_text("utf-8"))
    return None


def read_den(text: str, source: str = "The den") -> Den:
    if len(text) > MAX_CHARACTERS:
        raise BadFile(source, None, TOO_LONG)
    document = Document(unpasted(plain_lines(text)), source, "a den")
    _check_format(document)
    data = document.known_keys(document.data, _KEYS, "A den")
    if missing := [key for key in ("name", "game") if key not in data]:
        raise BadFile(source, None, f'A den needs a line such as {missing[0]} = "..." at its top.')
    with using(coins_of(document, data)):
        return _den(document, data)


def _den(document: Document, data: dict[str, Any]) -> Den:
    fields: dict[str, Any] = {"coins": coins_in_use(), "purse": usual_purse()}
    with document.blaming("game"):
        kind = find_game(str(data["game"]))
    for key, value in data.items():
        with document.blaming(key):
            if key == "rules":
                fields[key] = rule_settings(document, value, kind)
            elif key in ("npcs", "party"):
                fields[key] = tuple(_people(document, key, list_of(value, key)))
            elif key == "contests":
                fields[key] = _contests(document, list_of(value, key))
            elif key == "night":
                fields[key] = read_chapter(document, value)
            elif key not in ("den", "game", "coins"):
                fields[key] = _field(key, value)
    den = Den(game=kind.name, **fields)
    _check_whole(document, den)
    return den


def _check_format(document: Document) -> None:
    keys = {word_key(key): value for key, value in document.data.items()}
    if "steps" in keys or "players" in keys:
        raise BadFile(document.source, None, "This is the record of a game, not a den.")
    with document.blaming("den"):
        if whole_number(keys.get("den", FORMAT), range(1, 1000), "den") > FORMAT:
            raise Unreadable("This den is from a newer Tavern Dice. Update Tavern Dice to open it.")


def _check_whole(document: Document, den: Den) -> None:
    with document.blaming("rules"):
        game = den.empty_game()
    if len(den.npcs) >= game.seats:
        cause = f"{len(den.npcs)} NPCs leave none of the {game.seats} seats for the party."
        raise BadFile(document.source, document.line_of("npcs", len(den.npcs) - 1), cause)
    if len(den.party) > MAX_PARTY:
        raise BadFile(document.source, document.line_of("party"), f"A party may be {MAX_PARTY} at most.")
    names: list[str] = []
    for key, people in (("npcs", den.npcs), ("party", den.party)):
        for at, person in enumerate(people):
            if same_name(person.name, names):
                cause = f"Two people are called {quoted(person.name)}. Each needs a name of their own."
                raise BadFile(document.source, _start_of(document, key, at), cause)
            names.append(person.name)
    if den.night:
        with document.blaming("night"):
            check_chapter(den, den.night)


def _field(key: str, value: object) -> object:
    if key in _TEXTS:
        return clean_prose(value, key, MAX_PROSE)
    if key in SKILLS:
        return read_modifier(value, key)
    if key in _SHARES:
        return share(value, key)
    if key == "cheating":
        return switch_of(value, key)
    if key == "name":
        return clean_label(value, "A den's name")
    readers: dict[str, Callable[[object], object]] = {
        "purse": parse_amount,
        "drink": read_drink,
        "mood": _read_mood,
        "portrait": read_portrait,
        "picture": read_picture,
    }
    return readers[key](value)


def _read_mood(value: object) -> str:
    if (word := str(value).strip().lower()) not in get_args(Mood):
        raise Unreadable(f"The mood is {listed(get_args(Mood), 'or')}, not {quoted(value, 30)}.")
    return word


def read_drink(value: object) -> Drink | None:
    drinks: dict[str, Drink | None] = {drink: drink for drink in get_args(Drink)}
    drinks |= {"true": "ale", "on": "ale", "false": None, "off": None, "none": None, "": None}
    if (word := str(value).strip().lower()) not in drinks:
        raise Unreadable(f"The drink is {listed(get_args(Drink), 'or')}, not {quoted(value, 30)}.")
    return drinks[word]


def _start_of(document: Document, key: str, nth: int) -> int | None:
    return document.line_of(key, nth) or document.line_of(key)


def _people(document: Document, key: str, entries: list[Any]) -> Iterator[Person]:
    for nth, entry in enumerate(entries):
        with _within(document, _start_of(document, key, nth)):
            yield _person(document, {"name": entry} if isinstance(entry, str) else entry, key == "npcs")


def _contests(document: Document, entries: list[Any]) -> tuple[Pastime, ...]:
    if len(entries) > MAX_CONTESTS:
        raise Unreadable(f"A den may have {MAX_CONTESTS} contests at most.")
    contests: list[Pastime] = []
    for nth, entry in enumerate(entries):
        with _within(document, _start_of(document, "contests", nth)):
            pastime = read_pastime(document, entry)
            if same_name(pastime.name, [other.name for other in contests]):
                raise Unreadable(
                    f"Two contests are called {quoted(pastime.name)}. Each needs a name of its own."
                )
            contests.append(pastime)
    return tuple(contests)


@contextmanager
def _within(document: Document, line: int | None) -> Iterator[None]:
    """Every person or contest has the same keys, so a fault is looked for only from where this one starts."""
    document.start = line or 1
    try:
        yield
    except BadFile:
        raise
    except TavernError as error:
        raise BadFile(document.source, line, str(error)) from None
    finally:
        document.start = 1


@contextmanager
def _naming(name: str, key: str) -> Iterator[None]:
    """A form has no line numbers, so a fault says whose it is."""
    try:
        yield
    except BadFile as fault:
        raise BadFile(fault.source, fault.line, f"{name}'s {key}: {fault.cause}") from None
    except TavernError as error:
        raise Unreadable(f"{name}'s {key}: {error}") from None


def _person(document: Document, entry: object, npc: bool) -> Person:
    keys = document.known_keys(entry, _PERSON_KEYS, "An NPC" if npc else "One of the party")
    if "name" not in keys:
        raise Unreadable('Everyone in a den needs a name, as in: name = "Sal".')
    with document.blaming("name"):
        person = Person(new_name(keys.pop("name")))
    traits: dict[str, Any] = {}
    for key, value in keys.items():
        with document.blaming(key), _naming(person.name, key):
            if key == "style":
                person = replace(person, style=find_regular(str(value)).style)
            elif key == "purse":
                person = replace(person, purse=parse_amount(value))
            elif key == "valuables":
                shown, traits["hidden"] = _valuables(document, list_of(value, key))
                person = replace(person, valuables=shown)
            else:
                traits[key] = _lines(document, value) if key == "lines" else _field(key, value)
    return replace(person, character=Character(**traits))


def _valuables(document: Document, entries: list[Any]) -> tuple[tuple[Valuable, ...], tuple[Valuable, ...]]:
    """Those in sight, and those out of it."""
    if len(entries) > MAX_VALUABLES:
        raise Unreadable(f"A player may bring {MAX_VALUABLES} valuables at most.")
    shown: list[Valuable] = []
    hidden: list[Valuable] = []
    for entry in entries:
        keys = document.known_keys(entry, (*VALUABLE_KEYS, "hidden"), "A valuable")
        valuable = valuable_of(keys)
        valuable = replace(valuable, name=clean_label(valuable.name))
        if switch_of(keys.get("hidden", False), "hidden"):
            hidden.append(valuable.kept())
        else:
            shown.append(valuable)
    return tuple(shown), tuple(hidden)


def _lines(document: Document, table: object) -> dict[str, tuple[str, ...]]:
    lines = {}
    for moment, said in document.known_keys(table_of(table, "lines"), get_args(Moment), "lines").items():
        said = [said] if isinstance(said, str) else list_of(said, moment)
        if len(said) > MAX_LINES:
            raise Unreadable(f"An NPC may have {MAX_LINES} lines for one moment at most.")
        cleaned = (" ".join(clean_prose(line, "A line", MAX_LINE).split()) for line in said)
        if spoken := tuple(filter(None, cleaned)):
            lines[moment] = spoken
    return lines


def den_data(den: Den) -> dict[str, Any]:
    """A den by the keys of its file, without what is at its default."""
    with using(den.coins):
        return _den_data(den)


def _format_for(den: Den) -> int:
    characters = [person.character for person in (*den.npcs, *den.party)]
    moments = {moment for character in characters for moment in character.lines}
    newer = (
        den.coins != STANDARD,
        den.contests,
        moments & {*get_args(Recollection), *get_args(Observation)},
        den.mood in ("barn", "plain"),
        den.night,
        any(character.might for character in characters),
        any(rule_named(name).about.since_format > 1 for name in den.rules),
    )
    return 2 if any(newer) else 1


def _den_data(den: Den) -> dict[str, Any]:
    data = {"den": _format_for(den), **{key: getattr(den, key) for key in _KEYS[1:]}}
    data["coins"] = den.coins != STANDARD and entries_of(den.coins)
    data["purse"] = den.purse != usual_purse() and format_amount(den.purse)
    data["mood"] = den.mood != "hearth" and den.mood
    data["npcs"], data["party"] = ([_person_data(p) for p in people] for people in (den.npcs, den.party))
    data["contests"] = list(map(pastime_data, den.contests))
    data["night"] = den.night and chapter_data(den.night)
    return {key: value for key, value in data.items() if value}


def _person_data(person: Person) -> dict[str, Any]:
    character = person.character
    things = [
        *((v, "pocketed" if v.pocketed else "") for v in person.valuables),
        *((v, "hidden") for v in character.hidden),
    ]
    data = {
        "name": person.name,
        "style": person.style,
        "purse": person.purse is not None and format_amount(person.purse),
        "valuables": [
            {"name": v.name, "worth": format_amount(v.worth), **({how: True} if how else {})}
            for v, how in things
        ],
        **{key: getattr(character, key) for key in _TRAITS},
        "lines": {moment: list(said) for moment, said in character.lines.items()},
    }
    return {key: value for key, value in data.items() if value or (key == "accuses" and value is not None)}


def den_text(data: dict[str, Any]) -> str:
    try:
        return tomli_w.dumps(data, multiline_strings=True)
    except (TypeError, ValueError, RecursionError):
        raise Unreadable("A den holds only texts, numbers, switches, lists and tables.") from None
