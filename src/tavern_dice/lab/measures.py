"""What the lab measures, and what each figure is called."""

from typing import Literal, NamedTuple

Unit = Literal["copper", "share", "count"]


class Group(NamedTuple):
    title: str
    unit: Unit


GROUPS = {
    "evening_net": Group("Net over an evening", "copper"),
    "cleaned_out": Group("Evenings in which they were cleaned out", "share"),
    "cheating": Group("What cheating added to an evening's net", "copper"),
    "caught": Group("Evenings in which they were caught", "share"),
    "under": Group("Evenings in which they went under the table", "share"),
    "seat_net": Group("Net per round, by seat", "copper"),
    "npc_net": Group("Net per round, by NPC", "copper"),
    "npc_wins": Group("Rounds won, by NPC", "share"),
    "events": Group("Rounds in which it happened", "share"),
    "taking_part": Group("Taking part", "share"),
    "length": Group("Length of a round", "count"),
    "lengths": Group("Rounds by their steps", "share"),
    "pot": Group("Pot", "copper"),
    "pots": Group("Rounds by their pot, in least antes or offerings", "share"),
    "broke": Group("Purses that ran dry in an evening", "share"),
    "lasts": Group("Rounds of an evening that a purse lasted", "count"),
    "drinks": Group("Drinks per player per round", "count"),
}

EVERYONE = "everyone"
PARTY = "the party: in all"
"""No player can have this name."""
PARTY_NETS = "party_nets"
"""Not a group of figures, but how many evenings ended with each net."""
FIRST_WINS = "rounds won by the first to roll"
ROLLERS = "players who roll in a round"
CLOSE = "choices that are close"
_BANDS = 10


def band(count: int) -> int:
    """Bands double in width, so a fixed few cover any game."""
    return min(max(count, 1).bit_length(), _BANDS) - 1


_DOUBLINGS = [f"{2**n} to {2 ** (n + 1) - 1}" for n in range(1, _BANDS - 1)]
BAND_NAMES = ["1", *_DOUBLINGS, f"{2 ** (_BANDS - 1)} or more"]
