"""Who a chat game begins with."""

from collections.abc import Sequence

from tavern_dice.core.errors import Unreadable
from tavern_dice.core.money import parse_amount, usual_purse
from tavern_dice.core.names import new_name
from tavern_dice.core.player import Player

TypedPlayer = tuple[str, object]
"""A name, and a purse or None. The purse can be read only where the game's coins are known."""


def read_players(typed: Sequence[TypedPlayer]) -> list[Player]:
    if len(typed) < 2:
        raise Unreadable("A game needs two players or more.")
    return [
        Player(new_name(name), usual_purse() if purse is None else parse_amount(purse))
        for name, purse in typed
    ]
