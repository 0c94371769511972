"""Sums of coin as people say them: "a gold and five silver", "two lions", "50 more coppers", "twenty"."""

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from tavern_dice.core.coins import Coins
from tavern_dice.core.limits import MAX_AMOUNT
from tavern_dice.sayings.books import ENGLISH, english, find_all
from tavern_dice.sayings.templates import compiled

NUMBER = "number"
"""What a sum is counted in when it names no coin. A table gives it a worth as it does a coin of its own."""
NUMBERS: Mapping[str, int] = ENGLISH["numbers"]
UNREADABLE = "some amount "
_MARK = re.compile(r"\$(\d+):(\w+) ")


class Sum(Struct, frozen=True):
    amount: int
    coin: str
    """The word for the last coin that it names, or `NUMBER`."""


class Rates(Struct, frozen=True):
    """What each word for a coin is worth."""

    coins: Coins
    own: tuple[tuple[str, int], ...] = ()
    """The table's own names for coins."""

    def known_worth(self, word: str) -> int | None:
        if word in dict(self.own):
            return dict(self.own)[word]
        coin = None if word in ENGLISH["unclear coins"] else self.coins.called(word)
        return coin.worth if coin else None

    def possible_worths(self, word: str) -> list[int]:
        """For a word of no known worth, the largest first."""
        named = filter(None, map(self.coins.called, ENGLISH["unclear coins"].get(word, ())))
        return [coin.worth for coin in list(named) or self.coins.written]

    def worth(self, word: str) -> int:
        return self.known_worth(word) or self.coins.usual.worth

    def with_worth(self, word: str, worth: int) -> "Rates":
        return Rates(self.coins, (*self.own, (word, worth)))

    @property
    def words(self) -> tuple[str, ...]:
        names = (name for coin in self.coins.every for name in coin.spellings if name.isalpha())
        return (*dict.fromkeys(names), *(word for word, _ in self.own if word != NUMBER))


def count_of(words: str) -> Fraction | None:
    """How many "twenty five", "2.5" or "a couple of" is. None if its figures are unclear."""
    words = words.strip()
    if words in ENGLISH["amounts"]:
        return Fraction(ENGLISH["amounts"][words])
    if not words[0].isdigit():
        *first, last = words.split()
        count = sum(NUMBERS.get(word, 1) for word in first)
        return Fraction(100 * count if last == "hundred" else count + NUMBERS[last])
    is_clear = re.fullmatch(r"\d{1,12}(?:\.\d\d?)?|\d{1,3}(?:,\d{3}){1,3}|\d/[1-9]", words)
    return Fraction(words.replace(",", "")) if is_clear else None


def sum_of(count: Fraction | None, coin: str, rates: Rates) -> Sum | None:
    amount = None if count is None else count * rates.worth(coin)
    return Sum(int(amount), coin) if amount and amount.denominator == 1 and amount <= MAX_AMOUNT else None


def read_sum(words: str, rates: Rates) -> Sum | None:
    """A marked sum, or a bare number."""
    marked = sums_in(words)
    return marked[0] if marked else sum_of(count_of(words), NUMBER, rates)


def sums_in(marked: str) -> tuple[Sum, ...]:
    return tuple(Sum(int(amount), coin) for amount, coin in _MARK.findall(marked))


@lru_cache(maxsize=32)
def _pattern(coin_words: tuple[str, ...]) -> re.Pattern[str]:
    # One letter is a coin only after figures, as in 5s.
    names = [spelling for word in coin_words if len(word) > 1 for spelling in (word, f"{word}s")]
    lists = {**ENGLISH["lists"], "coin slot": " | ".join([*names, *(f"_{word}" for word in coin_words)])}
    return compiled("<spoken sum>", lists)


def mark_sums(words: str, rates: Rates, names_dice: bool) -> str:
    """Plain words with each sum as one mark: "two more gold" becomes "$200:gold more".

    Where the talk `names_dice`, "5s" is fives, and not five silver.
    """
    shorts = "|".join(re.escape(word) for word in rates.words if not (names_dice and word == "s"))
    words = re.sub(rf"(?<=\d)({shorts}) ", r" _\1 ", words)
    words = re.sub(r"(?<=\d )([gc]) ", r"_\1 ", words).replace("golden ", "gold ")
    for found in reversed(list(find_all(_pattern(rates.words), words))):
        if not english("things of metal").match(words, found.end()):
            words = words[: found.start()] + _mark(found, rates) + words[found.end() :]
    for _ in range(2):
        words = re.sub(r"\$(\d+):(\w+) (?:, )?(?:and )?\$(\d+):(\w+) ", lambda two: _added(two, rates), words)
    return words


def _mark(found: re.Match[str], rates: Rates) -> str:
    slots = {name.rstrip("0123456789"): words for name, words in found.groupdict().items() if words}
    word = (slots.get("coin") or slots["piece"]).strip("_ ")
    coin = word if word in rates.words else word.removesuffix("s")
    if coin in ENGLISH["any coin"]:
        if slots.get("count") in ("a ", "another "):
            # "Adds a coin to the pile" is whatever is owed.
            return found[0]
        coin = NUMBER
    count = count_of(slots.get("count", "a"))
    if count and "and a half " in found[0]:
        count += Fraction(1, 2)
    named = sum_of(count, coin, rates)
    if named is None:
        return UNREADABLE
    is_more = any(find_all(english("again"), found[0]))
    return f"${named.amount}:{coin} " + ("more " if is_more else "")


def _added(two: re.Match[str], rates: Rates) -> str:
    """As in "a gold and five silver". In "your gold and five silver" the second sum is a raise."""
    larger, smaller = sums_in(two[0])
    is_theirs = two.string.endswith(("your ", "his ", "see ", "sees "), 0, two.start())
    if is_theirs or smaller.amount >= min(larger.amount, rates.worth(larger.coin)):
        return two[0]
    return f"${larger.amount + smaller.amount}:{smaller.coin} "
