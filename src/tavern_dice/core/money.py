"""Amounts of copper, to and from the way people write them."""

import re
import unicodedata
from decimal import Decimal

from tavern_dice.core.errors import Ambiguous, Unreadable, quoted
from tavern_dice.core.limits import MAX_AMOUNT

GOLD = 100
DEFAULT_PURSE = 50 * GOLD

_WORDS = {1000: "pp platinum plat", GOLD: "gp g gold", 50: "ep electrum", 10: "sp s silver", 1: "cp c copper"}
_COINS = {word: worth for worth, words in _WORDS.items() for word in words.split()}
_TERM = re.compile(
    r"(?P<number>[1-9]\d{0,2}(?:[, ]\d{3})+(?!\d)(?:\.\d+)?|\d*\.\d+|\d+)"
    r" ?(?:(?!and\b)(?P<coin>[a-z]+)\.?(?: (?:pieces?|coins?))?)?"
    r"(?:(?:,? and |, ?| ?[+&] ?| )(?=.))?",
    re.ASCII,
)
_EXAMPLES = "Write it like 5gp, 2gp 5sp or 2.5 gold."


def parse_amount(value: object) -> int:
    """The copper in "2gp 5sp", "2.5 gold", "1,000gp" or a bare number of gold."""
    text = " ".join(unicodedata.normalize("NFKC", str(value)[:200]).lower().split())
    if len(text) > 100:
        raise Unreadable(f"{quoted(value, 20)} is too long for an amount. {_EXAMPLES}")
    if text.startswith(("-", "\u2212")):
        raise Unreadable(f"{quoted(value)} is below zero, and amounts never are.")
    if re.search(r"\d,\d\d?(?!\d)", text):
        raise Ambiguous(f"The comma in {quoted(value)} is unclear. Write 2.5gp for a half, or 2,500gp.")
    terms = _terms(text, value)
    total = sum(number * worth for worth, number in terms.items())
    if total > MAX_AMOUNT:
        raise Unreadable(f"{quoted(value)} is more than the limit of {MAX_AMOUNT // GOLD:,}gp.")
    if any(_is_fraction(number, worth) for worth, number in terms.items()):
        raise Unreadable(f"{quoted(value)} holds a fraction of a copper. The smallest coin is 1cp.")
    if re.search(r"(?<![\d,.])[1-9]\d{0,2}\.\d{3}(?!\d| ?p)", text):
        raise Ambiguous(f"The dot in {quoted(value)} could mark thousands. Write 1500gp, or 1.5gp.")
    return int(total)


def _is_fraction(number: Decimal, worth: int) -> bool:
    above, below = number.as_integer_ratio()
    return above * worth % below != 0


def _terms(text: str, value: object) -> dict[int, Decimal]:
    """How many of each coin, by the coin's worth."""
    terms: dict[int, Decimal] = {}
    at = 0
    while at < len(text) or not terms:
        term = _TERM.match(text, at)
        if term is None:
            raise Unreadable(f"{quoted(value)} is not an amount. {_EXAMPLES}")
        coin = term["coin"]
        if coin is None and (terms or term.end() < len(text)):
            raise Ambiguous(f"In {quoted(value)}, which coin is {term['number']}? {_EXAMPLES}")
        worth = GOLD if coin is None else _COINS.get(coin) or _COINS.get(coin.removesuffix("s"))
        if worth is None:
            raise Unreadable(f"{quoted(coin)} is not a coin. The coins are pp, gp, ep, sp and cp.")
        if worth in terms:
            raise Ambiguous(f"{quoted(value)} names one coin twice. {_EXAMPLES}")
        terms[worth] = Decimal(re.sub("[, ]", "", term["number"]))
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
