"""Amounts of copper, to and from the way people write them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from fractions import Fraction

from tavern_dice.core.errors import Ambiguous, Unreadable, quoted
from tavern_dice.core.limits import MAX_AMOUNT
from tavern_dice.core.names import visible

GOLD = 100
DEFAULT_PURSE = 50 * GOLD

_WORDS = {1000: "pp platinum plat", GOLD: "gp g gold", 50: "ep electrum", 10: "sp s silver", 1: "cp c copper"}
_COINS = {word: worth for worth, words in _WORDS.items() for word in words.split()}
_TERM = re.compile(
    r"(?P<number>(?P<whole>(?:[1-9]\d{0,2}(?:[,' ]\d{3})+(?:\.\d+)?|\d*\.\d+|\d+)(?![\d/]))?"
    r"(?:(?(whole)(?: and)? )(?P<part>[1-9]/(?:[2-9]|10)(?!\d)))?)"
    r" ?(?:(?!and\b)(?P<coin>[a-z]+)\.?(?: (?:pieces?|coins?))?)?"
    r"(?:(?:,? and |, ?| ?[+&] ?| )(?=.))?",
    re.ASCII,
)
# Apostrophes and Arabic's own marks part thousands or decimals; dashes stand for a minus.
_MARKS = str.maketrans("\u2018\u2019\u02bc\u066c\u066b\u2044\u2215\u2212\u2013\u2014", "'" * 4 + ".//---")
_DOTTED_THOUSANDS = re.compile(r"(?<![\d.])(?<!\d[,'])[1-9]\d{0,2}\.\d{3}(?!\d)")
_DOTTED_THOUSANDS_IN_A_FILE = re.compile(r"(?<![\d,.'])[1-9]\d{0,2}\.\d{3}(?!\d| ?p)")
_EXAMPLES = "Write it like 5gp, 2gp 5sp or 2.5 gold."

_in_a_file = ContextVar("in_a_file", default=False)


@contextmanager
def reading_a_file() -> Iterator[None]:
    """Amounts such as "1.250 pp" are refused when typed, but a file that holds one has to keep its meaning.

    This is not an argument, because each kit reads the amounts in its own moves.
    """
    token = _in_a_file.set(True)
    try:
        yield
    finally:
        _in_a_file.reset(token)


def parse_amount(value: object) -> int:
    """The copper in "2gp 5sp", "2.5 gold", "1,000gp", "½ gp" or a bare number of gold."""
    text = _plain(value)
    if len(text) > 100:
        raise Unreadable(f"{quoted(value, 20)} is too long for an amount. {_EXAMPLES}")
    if text.startswith("-"):
        raise Unreadable(f"{quoted(value)} is below zero, and amounts never are.")
    if re.search(r"\d,(?:\d\d?|\d{4,})(?!\d)", text):
        raise Ambiguous(f"The comma in {quoted(value)} is unclear. Write 2.5gp for a half, or 2,500gp.")
    if (_DOTTED_THOUSANDS_IN_A_FILE if _in_a_file.get() else _DOTTED_THOUSANDS).search(text):
        raise Ambiguous(f"The dot in {quoted(value)} could mark thousands. Write 1500gp, or 1.5gp.")
    coppers = [number * worth for worth, number in _terms(text, value).items()]
    if sum(coppers) > MAX_AMOUNT:
        raise Unreadable(f"{quoted(value)} is more than the limit of {MAX_AMOUNT // GOLD:,}gp.")
    if any(copper.denominator > 1 for copper in coppers):
        raise Unreadable(f"{quoted(value)} holds a fraction of a copper. The smallest coin is 1cp.")
    return int(sum(coppers))


def _plain(value: object) -> str:
    text = str(value)[:200]
    if not text.isascii():
        # NFKC would turn 10² into 102, and 1½ into 11/2.
        if any(c.isdigit() and not c.isdecimal() for c in text) and not _in_a_file.get():
            raise Unreadable(f"{quoted(value)} is not written in plain figures. {_EXAMPLES}")
        text = unicodedata.normalize("NFKC", re.sub("(?=[¼-¾⅐-⅞])", " ", visible(text)))
        text = "".join(str(unicodedata.decimal(c, c)) for c in text.translate(_MARKS))
    return " ".join(text.lower().split()).removesuffix(".")


def _terms(text: str, value: object) -> dict[int, Fraction | int]:
    """How many of each coin, by the coin's worth."""
    terms: dict[int, Fraction | int] = {}
    at = 0
    while at < len(text) or not terms:
        term = _TERM.match(text, at)
        if term is None or not term["number"]:
            raise Unreadable(f"{quoted(value)} is not an amount. {_EXAMPLES}")
        coin = term["coin"]
        if coin is None and (terms or term.end() < len(text)):
            raise Ambiguous(f"In {quoted(value)}, which coin is {term['number']}? {_EXAMPLES}")
        worth = GOLD if coin is None else _COINS.get(coin) or _COINS.get(coin.removesuffix("s"))
        if worth is None:
            raise Unreadable(f"{quoted(coin)} is not a coin. The coins are pp, gp, ep, sp and cp.")
        if worth in terms:
            raise Ambiguous(f"{quoted(value)} names one coin twice. {_EXAMPLES}")
        figures = (re.sub("[,' ]", "", figure) for figure in term.group("whole", "part") if figure)
        terms[worth] = sum(int(figure) if figure.isdigit() else Fraction(figure) for figure in figures)
        at = term.end()
    return terms


def format_amount(copper: int) -> str:
    """Copper as gp, sp and cp: 410 is "4gp 1sp"."""
    gold, rest = divmod(abs(copper), GOLD)
    coins = zip((gold, *divmod(rest, 10)), ("gp", "sp", "cp"), strict=True)
    text = " ".join(f"{count}{coin}" for count, coin in coins if count) or "0gp"
    return f"-{text}" if copper < 0 else text


def format_net(copper: int) -> str:
    """A gain or a loss, with its sign."""
    return f"+{format_amount(copper)}" if copper > 0 else format_amount(copper)


def check_amount(copper: object, what: str) -> int:
    if type(copper) is not int or not 0 <= copper <= MAX_AMOUNT:
        raise Unreadable(f"{what} must be a whole number of copper, from 0 to {MAX_AMOUNT // GOLD:,}gp.")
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
