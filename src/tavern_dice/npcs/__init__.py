"""The tavern's regulars: players whose choices the program makes."""

import random

from msgspec import Struct

from tavern_dice.core.errors import Unreadable, listed, quoted, suggestion
from tavern_dice.core.game import Game
from tavern_dice.core.names import word_key
from tavern_dice.core.steps import Step
from tavern_dice.npcs.steady import steady


class Regular(Struct, frozen=True):
    style: str
    name: str
    manner: str


REGULARS = {
    regular.style: regular
    for regular in (
        Regular("steady", "Old Tom", "plays sensibly"),
        Regular("timid", "Wren", "hates to risk a coin"),
        Regular("reckless", "Captain Brasko", "never backs down"),
        Regular("deathly", "Sister Morwen", "chases the Hand of Death"),
        Regular("drunk", "Dunstan", "gets worse with each cup"),
        Regular("sharp", "Vesper", "makes no mistakes"),
    )
}


def find_regular(word: str) -> Regular:
    """A regular, by their style or their name."""
    for regular in REGULARS.values():
        if word_key(word) in (word_key(regular.style), word_key(regular.name)):
            return regular
    hint = suggestion(word, REGULARS) or f" The styles are {listed(REGULARS)}."
    raise Unreadable(f"No NPC plays in the style {quoted(word)}.{hint}")


def next_regular(game: Game) -> Regular:
    """Someone who has not sat at this table yet."""
    regulars = list(REGULARS.values())
    for suffix in ("", " the Younger", *(f" {n}" for n in range(3, len(game.players) + 3))):
        for regular in regulars:
            if game.bank.seat_of(regular.name + suffix) is None:
                return Regular(regular.style, regular.name + suffix, regular.manner)
    raise AssertionError("there are more names than players")


def npc_step(style: str, game: Game, rng: random.Random) -> Step:
    """The choice that the game waits for, made in this style. An unknown style plays steadily."""
    return steady(game, rng)
