"""Every game there is, and the way to ask for what is one game's own."""

import os
from collections.abc import Iterable, Mapping
from importlib import import_module
from typing import Any, TypeVar

from msgspec import Struct

from tavern_dice.core.errors import Unreadable, listed, quoted, suggestion
from tavern_dice.core.game import Game
from tavern_dice.core.house_rules import Rule
from tavern_dice.core.names import word_key
from tavern_dice.core.player import Player

KITS = [
    "tavern_dice.kits.devil_fives",
    "tavern_dice.kits.knucklebones",
    # From the environment, so that worker processes find the same games.
    *os.environ.get("TAVERN_DICE_KITS", "").split(),
]
"""The modules that each hold a `KIT`."""

Part = TypeVar("Part")
_found: dict[tuple[str, type], Any] = {}


class Kit(Struct, frozen=True):
    game: type[Game]
    parts: tuple[object, ...]
    """The game's own `Words` and `Phrases` and, if it has them, `Board`, `Habits` and `Measures`."""
    nicknames: tuple[str, ...] = ()
    solver: str = ""
    """The module that holds its `SOLVER`. It is loaded only when asked, since NumPy is slow to load."""


def kits() -> list[Kit]:
    return [import_module(module).KIT for module in KITS]


def games() -> dict[str, type[Game]]:
    return {kit.game.name: kit.game for kit in kits()}


def kit_of(game: str) -> Kit:
    return next(kit for kit in kits() if kit.game.name == game)


def kit_part(game: str, kind: type[Part]) -> Part:
    """A game's own part of this kind, or the plain one if its kit has none."""
    if (game, kind) not in _found:
        own = (part for part in kit_of(game).parts if isinstance(part, kind))
        _found[game, kind] = next(own, None) or kind()
    found: Part = _found[game, kind]
    return found


def find_game(name: str) -> type[Game]:
    for kit in kits():
        if word_key(name) in map(word_key, (kit.game.name, *kit.nicknames)):
            return kit.game
    hint = suggestion(name, games()) or f" The games are {listed(games())}."
    raise Unreadable(f"There is no game called {quoted(name)}.{hint}")


def new_game(
    game: str,
    players: Iterable[Player | str] = (),
    rules: Mapping[str, object] | None = None,
    *,
    preset: str = "as-written",
) -> Game:
    """A game before its first round. Rules are given as in a record: {"pittance": "2sp"}."""
    kind = find_game(game)
    return kind.new(players, kind.Rules.preset(preset, rules))


def rule_named(name: str) -> Rule:
    """A rule's name means one thing in every game, as its flag does."""
    return next(rule for game in games().values() if (rule := game.Rules.catalogue().get(name)))
