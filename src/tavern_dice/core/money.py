"""The one reader and the one writer of amounts, in whatever coins are in use."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from fractions import Fraction
from functools import lru_cache

from tavern_dice.core.coins import STANDARD, Coins, coins_in_use
from tavern_dice.core.errors import Ambiguous, Unreadable, listed, quoted
from tavern_dice.core.limits import MAX_AMOUNT
from tavern_dice.core.names import visible

GOLD = STANDARD.usual.worth
DEFAULT_PURSE = 50 * GOLD

_LONGEST = 240
"""Room for six coins with the longest names."""
_NUMBER = (
    r"(?P<number>(?P<whole>(?:[1-9]\d{0,2}(?:[,' ]\d{3})+(?:\.\d+)?|\d*\.\d+|\d+)(?![\d/]))?"
    r"(?:(?(whole)(?: and)? )(?P<part>[1-9]/(?:[2-9]|10)(?!\d)))?)"
)
_BETWEEN_TERMS = r"(?:(?:,? and |, ?| ?[+&] ?| )(?=.))?"
# Apostrophes and Arabic's own marks part thousands or decimals; dashes stand for a minus.
_MARKS = str.maketrans("\u2018\u2019\u02bc\u066c\u066b\u2044\u2215\u2212\u2013\u2014", "'" * 4 + ".//---")
_DOTTED_THOUSANDS = re.compile(r"(?<![\d.])(?<!\d[,'])[1-9]\d{0,2}\.\d{3}(?!\d)")
_DOTTED_THOUSANDS_IN_A_FILE = re.compile(r"(?<![\d,.'])[1-9]\d{0,2}\.\d{3}(?!\d| ?p)")

_in_a_file = ContextVar("in_a_file", default=False)


@contextmanager
def reading_a_file() -> Iterator[None]:
    """A file with an amount such as "1.250 pp", refused when typed, keeps its meaning.

    This is not an argument, because each kit reads the amounts in its own moves.
    """
    token = _in_a_file.set(True)
    try:
        yield
    finally:
        _in_a_file.reset(token)


def parse_amount(value: object) -> int:
    """How many of the least coin are in "2gp 5sp", "2.5 gold", "1,000gp", "½ gp" or a bare number."""
    coins = coins_in_use()
    usual = coins.plainest.counted
    least = coins.least
    text = _sign_after_figures(_plain(value), coins)
    if len(text) > _LONGEST:
        raise Unreadable(f"{quoted(value, 20)} is too long for an amount. {_examples()}")
    if text.startswith("-"):
        raise Unreadable(f"{quoted(value)} is below zero, and amounts never are.")
    if re.search(r"\d,(?:\d\d?|\d{4,})(?!\d)", text):
        raise Ambiguous(
            f"The comma in {quoted(value)} is unclear. Write {usual('2.5')} for a half, or {usual('2,500')}."
        )
    if (_DOTTED_THOUSANDS_IN_A_FILE if _in_a_file.get() else _DOTTED_THOUSANDS).search(text):
        raise Ambiguous(
            f"The dot in {quoted(value)} could mark thousands. Write {usual(1500)}, or {usual('1.5')}."
        )
    coppers = [number * worth for worth, number in _terms(text, value).items()]
    if sum(coppers) > MAX_AMOUNT:
        raise Unreadable(f"{quoted(value)} is more than the limit of {_the_limit()}.")
    if any(copper.denominator > 1 for copper in coppers):
        raise Unreadable(
            f"{quoted(value)} holds a fraction of a {least.name}. The smallest coin is {least.counted(1)}."
        )
    return int(sum(coppers))


def starts_like_an_amount(text: str) -> bool:
    """So that a fault in it is told as a fault in an amount, and not as an unknown name."""
    return bool(text) and (text[0].isnumeric() or text[0] in ".-" or unicodedata.category(text[0]) == "Sc")


def _examples() -> str:
    coins = coins_in_use()
    usual = coins.plainest
    smaller = [coin for coin in coins.written if coin.worth < usual.worth]
    mixed = [f"{usual.counted(2)} {coin.counted(5)}" for coin in smaller[:1]]
    in_words = f"2.5 {usual.plural}" if smaller and usual.worth % 2 == 0 else f"2 {usual.plural}"
    return f"Write it like {listed([usual.counted(5), *mixed, in_words], 'or')}."


def _the_limit() -> str:
    usual = coins_in_use().plainest
    return usual.counted(f"{MAX_AMOUNT // usual.worth:,}")


def _sign_after_figures(text: str, coins: Coins) -> str:
    """ "$5" as "5$"."""
    for coin in coins.every:
        if len(coin.short) == 1 and not coin.short.isalpha():
            text = re.sub(
                rf"(?<![^ ])(?<!\d ){re.escape(coin.short)} ?(\d[\d,]*(?:\.\d+)?)(?!\S)",
                rf"\1{coin.short}",
                text,
            )
    return text


@lru_cache(maxsize=64)
def _term(coins: Coins) -> re.Pattern[str]:
    """A number and its coin. Any plain word is taken for a coin, so that a wrong one can be named."""
    spellings = sorted((word for coin in coins.every for word in coin.spellings), key=len, reverse=True)
    words = "|".join([*(rf"{re.escape(word)}(?![a-z])" for word in spellings), "[a-z]+"])
    coin = rf" ?(?:(?!and\b)(?P<coin>{words})\.?(?: (?:pieces?|coins?))?)?"
    return re.compile(_NUMBER + coin + _BETWEEN_TERMS, re.ASCII)


def _plain(value: object) -> str:
    text = str(value)[: 2 * _LONGEST]
    if not text.isascii():
        # NFKC would turn 10² into 102, and 1½ into 11/2.
        if any(c.isdigit() and not c.isdecimal() for c in text) and not _in_a_file.get():
            raise Unreadable(f"{quoted(value)} is not written in plain figures. {_examples()}")
        text = unicodedata.normalize("NFKC", re.sub("(?=[¼-¾⅐-⅞])", " ", visible(text)))
        text = "".join(str(unicodedata.decimal(c, c)) for c in text.translate(_MARKS))
    return " ".join(text.lower().split()).removesuffix(".")


def _terms(text: str, value: object) -> dict[int, Fraction | int]:
    """How many of each coin, by the coin's worth."""
    coins = coins_in_use()
    terms: dict[int, Fraction | int] = {}
    at = 0
    while at < len(text) or not terms:
        term = _term(coins).match(text, at)
        if term is None or not term["number"]:
            raise Unreadable(f"{quoted(value)} is not an amount. {_examples()}")
        word = term["coin"]
        if word is None and (terms or term.end() < len(text)):
            raise Ambiguous(f"In {quoted(value)}, which coin is {term['number']}? {_examples()}")
        coin = coins.usual if word is None else coins.called(word)
        if coin is None:
            known = listed(each.label for each in coins.every)
            raise Unreadable(f"{quoted(word)} is not a coin. The coins are {known}.")
        worth = coin.worth
        if worth in terms:
            raise Ambiguous(f"{quoted(value)} names one coin twice. {_examples()}")
        figures = (re.sub("[,' ]", "", figure) for figure in term.group("whole", "part") if figure)
        terms[worth] = sum(int(figure) if figure.isdigit() else Fraction(figure) for figure in figures)
        at = term.end()
    return terms


def format_amount(copper: int) -> str:
    """In the standard coins, 410 is "4gp 1sp"."""
    return coins_in_use().write(copper)


def format_average(copper: float, places: int = 1, signed: bool = False) -> str:
    """In the least coin, since an average need not be a whole number of any."""
    sign = "+" if signed else ""
    return coins_in_use().least.counted(f"{copper:{sign},.{places}f}", figures_first=True)


def example_amount(count: int) -> str:
    """So many of the usual coin, for showing how something is written."""
    return coins_in_use().plainest.counted(count)


def usual_purse() -> int:
    """What a newcomer has who names no purse. In a record, that keeps its number whatever the coins."""
    return DEFAULT_PURSE if _in_a_file.get() else coins_in_use().round_sum(DEFAULT_PURSE)


def with_own_coins(help_text: str) -> str:
    """Our own help, whose examples are written in gp, with each as so many of the usual coin."""
    return re.sub(r"(\d+)gp\b", lambda example: example_amount(int(example[1])), help_text)


def format_net(copper: int) -> str:
    """A gain or a loss, with its sign."""
    return f"+{format_amount(copper)}" if copper > 0 else format_amount(copper)


def check_amount(copper: object, what: str) -> int:
    if type(copper) is not int or not 0 <= copper <= MAX_AMOUNT:
        raise Unreadable(
            f"{what} must be a whole number of {coins_in_use().least.plural}, from 0 to {_the_limit()}."
        )
    return copper


def share_out(owed: int, means: Sequence[int]) -> list[int]:
    """Shares as if paid a copper at a time round the table, skipping whoever has nothing left."""
    shares = [0] * len(means)
    while owed and (able := [i for i, most in enumerate(means) if shares[i] < most]):
        laps = min(owed // len(able), *(means[i] - shares[i] for i in able))
        for i in able if laps else able[:owed]:
            shares[i] += laps or 1
            owed -= laps or 1
    return shares
