"""Who drinks here."""

from msgspec import Struct

from tavern_dice.core.errors import Unreadable, listed, quoted, suggestion
from tavern_dice.core.names import word_key


class Regular(Struct, frozen=True):
    style: str
    name: str
    manner: str
    nerve: int = 100
    """The most that they choose to stake in one round, as a percentage of what they began it with."""
    stakes_valuables: bool = True
    thinks: bool = False
    """Whether they call the solver, and so may take a noticeable time to choose."""


REGULARS = {
    regular.style: regular
    for regular in (
        Regular("steady", "Old Tom", "plays sensibly", 25, stakes_valuables=False),
        Regular("timid", "Wren", "hates to risk a coin", 10, stakes_valuables=False),
        Regular("reckless", "Captain Brasko", "never backs down"),
        Regular("deathly", "Sister Morwen", "chases the Hand of Death", 50, stakes_valuables=False),
        Regular("drunk", "Dunstan", "gets worse with each cup", 50),
        Regular("sharp", "Vesper", "makes no mistakes", thinks=True),
    )
}


def find_regular(word: str) -> Regular:
    """A regular, by their style or their name."""
    for regular in REGULARS.values():
        if word_key(word) in (word_key(regular.style), word_key(regular.name)):
            return regular
    hint = suggestion(word, REGULARS) or f" The styles are {listed(REGULARS)}."
    raise Unreadable(f"No NPC plays in the style {quoted(word)}.{hint}")
