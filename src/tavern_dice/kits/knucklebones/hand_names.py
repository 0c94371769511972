"""Naming Knucklebones hands, and saying why one beats another."""

from tavern_dice.games.knucklebones.hands import Category, Hand

CATEGORY_NAMES: dict[Category, str] = {
    "high-dice": "No pair",
    "pair": "Two of a kind",
    "three-of-a-kind": "Three of a kind",
    "two-pair": "Two pair",
    "four-of-a-kind": "Four of a kind",
    "bread-basket": "Bread Basket",
    "hand-of-death": "Hand of Death",
    "straight": "Straight",
    "rich-palm": "Rich Palm",
}
_FACES = ("", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def faces(face: int) -> str:
    return "sixes" if face == 6 else f"{_FACES[face]}s"


def hand_name(hand: Hand) -> str:
    """As in "Bread Basket, fives over twos"."""
    plays = hand.plays
    match hand.category:
        case "high-dice":
            detail = f"{_FACES[plays[0]]} high"
        case "two-pair":
            detail = f"{faces(plays[0])} and {faces(plays[2])}"
        case "bread-basket":
            detail = f"{faces(plays[0])} over {faces(plays[3])}"
        case "straight":
            detail = f"{_FACES[plays[-1]]} to {_FACES[plays[0]]}"
        case "hand-of-death":
            detail = "five ones"
        case _:
            detail = faces(plays[0])
    return f"{CATEGORY_NAMES[hand.category]}, {detail}"


def why_better(best: Hand, other: Hand) -> str:
    """The reason, as a clause, for which one hand beats a lesser."""
    if best.category != other.category:
        return f"{CATEGORY_NAMES[best.category]} beats {CATEGORY_NAMES[other.category]}"
    at = next(at for at in range(len(best.plays)) if best.plays[at] != other.plays[at])
    high, low = best.plays[at], other.plays[at]
    if at >= len(best.core):
        return f"the other dice decide, and {high} beats {low}"
    if best.category in ("straight", "high-dice"):
        return f"the top die decides, and {high} beats {low}"
    return f"{faces(high)} beat {faces(low)}"
