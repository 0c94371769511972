"""Sums of coin as people say them: "a gold and five silver", "two lions", "50 more coppers"."""

import re
from collections.abc import Mapping
from functools import lru_cache

from msgspec import Struct

from tavern_dice.core.errors import Unreadable
from tavern_dice.core.money import GOLD, parse_amount

_UNITS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = {word: n for n, word in enumerate(f"{_UNITS} seventeen eighteen nineteen".split(), 1)}
NUMBERS |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
NUMBER = (
    r"(?:\d+(?:[.,/]\d+)*|(?:a|one|two|three|four|five) hundred"
    rf"|(?:{_TENS.replace(' ', '|')})(?: (?:{'|'.join(_UNITS.split()[:9])}))?|{'|'.join(NUMBERS)})"
)
_FEW = {"a couple of": "2", "a couple": "2", "a pair of": "2", "a brace of": "2", "half a dozen": "6"}
_FEW |= {"a trio of": "3"}
_FEW |= {"a dozen": "12", "half a": "0.5", "half an": "0.5", "another": "1", "an": "1", "a": "1"}
_METALS = {"pp": 1000, "platinum": 1000, "plat": 1000, "ep": 50, "electrum": 50}
_METALS |= {"gp": GOLD, "gold": GOLD, "golden": GOLD, "g": GOLD, "sp": 10, "silver": 10, "cp": 1, "copper": 1}
_PIECES = (
    "piece|coin|lion|crown|dragon|sovereign|mark|noble|ducat|doubloon|florin|bit|shilling|guilder|septim"
)
_THINGS = (
    "ring|chain|tooth|spoon|goblet|cup|flask|mug|locket|earring|necklace|pendant|amulet|bracelet|brooch|pin|comb|button"
    "|dagger|key|bell|pipe|box|mirror|tongue|mine|bar|nugget|ingot|statue|watch|hair|thread|band|kettle"
)
_MORE = "more|extra|further|additional"
_PRAISE = "single|lone|whole|full|good|fat|shiny|bright|gleaming|shining|heavy|measly|little|modest|mere|humble|solid"
_PRAISE += "|wee|yellow|honest|blasted|damned|bloody|precious|paltry|tidy|nice|lovely|clean|round|even"
WORDS = " ".join([NUMBER, _PIECES, _MORE, *_FEW, *(f"{metal} {metal}s" for metal in _METALS)])

_MARKED = re.compile(r"\$(\d+)(\w*)")


class Sum(Struct, frozen=True):
    copper: int
    guessed: bool = False
    """No coin of known worth is named, and it is counted as gold."""
    platinum: bool = False
    """It is written "pp", which in Spanish is silver."""


@lru_cache(maxsize=32)
def _pattern(own: tuple[str, ...]) -> re.Pattern[str]:
    coin = "|".join([*map(re.escape, own), *_METALS])
    return re.compile(
        rf"(?<!\S)(?P<again>another |an? (?:{_MORE}) |an? (?:{_PRAISE}) (?={NUMBER} ))?"
        rf"(?P<number>{NUMBER}|{'|'.join(_FEW)}|(?<=another ))(?P<half> and a half)?"
        rf"(?P<more> (?:{_MORE}))?(?: (?:{_PRAISE}))*"
        rf"(?: (?:(?:{_PIECES})s? )?of(?: my| her| his| your| {_PRAISE.replace('|', '| ')})?)?"
        rf"(?: |(?<=[\d ]))(?:(?P<coin>{coin}|(?<=\d)[sc])(?:e?s)?(?: (?:{_PIECES})s?)?"
        rf"|(?!(?<=\ba )(?:piece|bit))(?:{_PIECES})s?)"
        rf"(?P<and_half> and a half)?(?!\S| (?:{_THINGS})s?\b)"
    )


def number(words: str) -> str:
    """In figures."""
    if words in _FEW or words[:1].isdigit():
        return _FEW.get(words, words)
    *first, last = words.split()
    count = sum(NUMBERS.get(word, 1) for word in first)
    return str(100 * count if last == "hundred" else count + NUMBERS[last])


def mark_sums(words: str, coins: Mapping[str, int], of_dice: bool = False) -> str:
    """Plain words with each sum as one mark: "two more gold" becomes "$200 more". `coins` are the table's own.

    Where the talk is `of_dice`, "5s" is fives, and not five silver.
    """

    def mark(found: re.Match[str]) -> str:
        if of_dice and found["coin"] == "s":
            return found[0]
        worth = {**_METALS, "s": 10, "c": 1, **coins}.get(found["coin"], GOLD)
        try:
            hundredths = parse_amount(number(found["number"] or "a")) + 50 * bool(
                found["half"] or found["and_half"]
            )
        except Unreadable:
            return "some amount"
        if hundredths * worth % 100:
            return "some amount"
        kind = "guessed" if not found["coin"] else "pp" if found["coin"] == "pp" and "pp" not in coins else ""
        again = (
            found["more"]
            or found["number"] == "another"
            or re.search(f"another|{_MORE}", found["again"] or "")
        )
        return f"${hundredths * worth // 100}{kind}{' more' if again else ''}"

    def add(found: re.Match[str]) -> str:
        larger, smaller = int(found[1]), int(found[2])
        return f"${larger + smaller}" if smaller < min(larger, GOLD) else found[0]

    words = re.sub(r"\b(gold|silver|copper)'ll\b", r"\1 will", words)
    words = re.sub(r"\bthe (?=(?:extra|further) (?:gold|silver))", "an ", words)
    words = re.sub(r"^(?=gold (?:and a half|apiece|each))", "a ", words)
    words = _pattern(tuple(coins)).sub(mark, words)
    for _ in range(2):
        words = re.sub(r"\$(\d+) (?:, )?(?:and )?\$(\d+)(?!\S)", add, words)
    return words


def sums_in(marked: str) -> tuple[Sum, ...]:
    return tuple(
        Sum(int(copper), kind == "guessed", kind == "pp") for copper, kind in _MARKED.findall(marked)
    )
