"""What a contest is defined by. These are stored, so add optional fields but never rename one."""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.core.contest import Shape
from tavern_dice.core.names import name_key

Skill = Literal["sleight", "insight", "stamina", "might"]
Drawing = Literal["plain", "bones", "arms", "brawl", "log", "horses", "rats"]


class Runner(Struct, frozen=True, omit_defaults=True):
    name: str
    form: int = 0
    """Its modifier, which everyone can see."""


class Pastime(Struct, frozen=True, omit_defaults=True):
    name: str
    shape: Shape
    skill: Skill = "might"
    drawn: Drawing = "plain"
    stake: int | None = None
    """What entering usually costs. None is the table's least ante or offering."""
    runners: tuple[Runner, ...] = ()
    about: str = ""
    lob: str = ""
    """This and `hurl` are what the two throws of a knockout are called."""
    hurl: str = ""
    success: str = ""
    """This and `failure` follow the name of whoever made the check."""
    failure: str = ""

    def form_of(self, runner: str) -> int:
        return next((each.form for each in self.runners if name_key(each.name) == name_key(runner)), 0)


WORDS = ("about", "lob", "hurl", "success", "failure")


class _Shipped(Struct):
    shapes: dict[Shape, Pastime]
    pastimes: tuple[Pastime, ...]


@cache
def _shipped() -> _Shipped:
    return msgspec.toml.decode((files(__package__) / "pastimes.toml").read_bytes(), type=_Shipped)


def shipped_pastimes() -> tuple[Pastime, ...]:
    return _shipped().pastimes


def plain_pastime(shape: Shape) -> Pastime:
    """It has the words for any contest of this shape that has none of its own."""
    return _shipped().shapes[shape]


def find_pastime(name: str, own: Iterable[Pastime] = ()) -> Pastime | None:
    """The first of a table's own that has this name, or else one that ships."""
    return next((each for each in (*own, *shipped_pastimes()) if name_key(each.name) == name_key(name)), None)


def pastime_for(name: str, shape: Shape, own: Iterable[Pastime] = ()) -> Pastime:
    """With all of its words. A record holds only a contest's name and shape."""
    plain = plain_pastime(shape)
    found = find_pastime(name, own)
    if found is None or found.shape != shape:
        return replace(plain, name=name)
    return replace(found, **{word: getattr(found, word) or getattr(plain, word) for word in WORDS})
