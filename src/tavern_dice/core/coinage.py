"""A setting's own coins, to and from the entries that a file lists them in."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

from tavern_dice.core.coins import STANDARD, Coin, Coins, spelling_key
from tavern_dice.core.errors import Unreadable, quoted
from tavern_dice.core.names import clean_label

MOST_COINS = 6
MOST_WORTH = 1_000_000
MOST_LETTERS = 24
# A step is cut at these words, so no coin may hold one.
_STEP_WORDS = re.compile(r"(?<!\S)(?:and|to|for|against|on|with|worth)(?!\S)")

Entry = Mapping[str, Any]


def coins_from(entries: Sequence[Entry]) -> Coins:
    if not 1 <= len(entries) <= MOST_COINS:
        raise Unreadable(f"There may be from 1 to {MOST_COINS} coins, not {len(entries)}.")
    coins = [_coin(entry) for entry in entries]
    _check_apart(coins)
    usual = [coin for coin, entry in zip(coins, entries, strict=True) if entry.get("usual")]
    if len(usual) > 1:
        raise Unreadable(f"Only one coin can be the usual one, not both {usual[0].name} and {usual[1].name}.")
    coins.sort(key=lambda coin: -coin.worth)
    if coins[-1].worth != 1:
        raise Unreadable(
            f"The least coin must be worth 1, and the {coins[-1].name} is worth {coins[-1].worth}."
        )
    if not coins[-1].written:
        raise Unreadable(f"The least coin, the {coins[-1].name}, must be written.")
    return Coins(tuple(coins), usual[0] if usual else coins[0])


def entries_of(coins: Coins) -> list[dict[str, Any]]:
    """Without what is at its default."""
    entries = []
    for coin in coins.every:
        entry: dict[str, Any] = {"name": coin.name}
        if coin.plural != f"{coin.name}s":
            entry["plural"] = coin.plural
        if coin.short:
            entry["short"] = coin.short
        entry["worth"] = coin.worth
        if coin == coins.usual and coin != coins.every[0]:
            entry["usual"] = True
        if not coin.written:
            entry["written"] = False
        entries.append(entry)
    return entries


def _coin(entry: Entry) -> Coin:
    if not entry.keys() >= {"name", "worth"}:
        raise Unreadable('A coin needs a name and a worth: { name = "crown", worth = 240 }.')
    name = _word(entry["name"], "A coin's name")
    plural = _word(entry["plural"], "A coin's plural") if "plural" in entry else f"{name}s"
    short = _word(entry["short"], "A coin's short form") if entry.get("short", "") != "" else ""
    figures = str(entry["worth"]).strip().removesuffix(".0")
    if not (re.fullmatch(r"[0-9]{1,7}", figures) and 1 <= int(figures) <= MOST_WORTH):
        raise Unreadable(
            f"The worth of the {name} is how many of the least coin it makes: a whole number "
            f"from 1 to {MOST_WORTH:,}, and not {quoted(entry['worth'], 20)}."
        )
    return Coin(name, plural, short, int(figures), written=entry.get("written", True))


def _word(value: object, what: str) -> str:
    word = " ".join(clean_label(value, what).split())
    if len(word) > MOST_LETTERS:
        raise Unreadable(f"{what} may be {MOST_LETTERS} characters at most: {quoted(word, 20)}.")
    key = spelling_key(word)
    if not (key and _is_letter_or_sign(key[0]) and all(_is_letter_or_sign(c) or c in " -'" for c in key)):
        raise Unreadable(f"{what} is made of letters, or of a sign such as $, and not {quoted(word)}.")
    if found := _STEP_WORDS.search(key):
        raise Unreadable(f'{what} cannot hold the word "{found[0]}", which has a meaning in steps.')
    return word


def _is_letter_or_sign(character: str) -> bool:
    category = unicodedata.category(character)
    return category[0] in "LM" or category == "Sc"


def _check_apart(coins: Sequence[Coin]) -> None:
    for at, coin in enumerate(coins):
        for other in coins[:at]:
            if coin.worth == other.worth:
                raise Unreadable(f"The {other.name} and the {coin.name} cannot both be worth {coin.worth}.")
            if shared := sorted({*coin.spellings} & {*other.spellings}):
                raise Unreadable(f"{quoted(shared[0])} cannot mean two coins.")


NAMED = {
    "gold": STANDARD,
    "crowns": coins_from(
        [
            {"name": "crown", "short": "GC", "worth": 240},
            {"name": "shilling", "short": "ss", "worth": 12},
            {"name": "penny", "plural": "pennies", "short": "d", "worth": 1},
        ]
    ),
    "credits": coins_from([{"name": "credit", "worth": 1}]),
    "dollars": coins_from(
        [{"name": "dollar", "short": "$", "worth": 100}, {"name": "cent", "short": "¢", "worth": 1}]
    ),
}
"""Those that can be asked for by name."""
