"""What each regular has to say. The lines themselves are in `voices/`."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from tavern_dice.npcs.habits import Moment
from tavern_dice.npcs.regulars import REGULARS

Lines = Mapping[str, tuple[str, ...]]
NAME = "{name}"
"""It stands for whoever is spoken to, or spoken of."""


@cache
def _voice(style: str) -> Lines:
    text = (files("tavern_dice.npcs") / "voices" / f"{style}.toml").read_text("utf-8")
    return {moment: tuple(lines) for moment, lines in tomllib.loads(text).items()}


def lines_for(style: str, own: Lines, moment: Moment) -> tuple[str, ...]:
    """`own` are the lines that their den gives them."""
    return own.get(moment) or (_voice(style).get(moment, ()) if style in REGULARS else ())


def spoken_line(style: str, moment: Moment, number: int) -> str:
    """A journal stores these three, so a line may be reworded but must keep its place."""
    lines = lines_for(style, {}, moment)
    return lines[number % len(lines)]
