"""A setting's coins as people give them: by name, in one typed line, or as a list in a file."""

import re
from typing import Any

from tavern_dice.core.coinage import NAMED, coins_from, entries_of
from tavern_dice.core.coins import STANDARD, Coins
from tavern_dice.core.errors import Unreadable, listed, quoted, suggestion
from tavern_dice.core.names import word_key
from tavern_dice.parsing.toml_text import list_of, switch_of, table_of

EXAMPLE = "mark (M) = 16, penny/pennies (d) = 1"
_KEYS = ("name", "plural", "short", "worth", "usual", "written")
_MOST_CHARACTERS = 1000
_TYPED_COIN = re.compile(
    r"(?P<name>[^/(=]+)(?:/(?P<plural>[^(=]+))?(?:\((?P<short>[^)]*)\)\s*)?"
    r"=\s*(?P<worth>\S+)(?P<marks>(?:\s+(?:usual|unwritten))*)"
)


def read_coins(value: object) -> Coins:
    if value is None:
        return STANDARD
    if not isinstance(value, str):
        return coins_from([_entry(entry) for entry in list_of(value, "coins")])
    if len(value) > _MOST_CHARACTERS:
        raise Unreadable(f"Coins may be given in {_MOST_CHARACTERS:,} characters at most.")
    for name, coins in NAMED.items():
        if word_key(value) in (name, name.removesuffix("s"), word_key(title_of(coins))):
            return coins
    if "=" not in value:
        hint = (
            suggestion(value, NAMED) or f" Choose {listed(NAMED, 'or')}, or list your own, as in: {EXAMPLE}."
        )
        raise Unreadable(f"There are no coins called {quoted(value)}.{hint}")
    return coins_from([_typed_entry(part.strip()) for part in re.split(r"[,;\n]", value) if part.strip()])


def title_of(coins: Coins) -> str:
    """As in "crowns, shillings and pennies"."""
    return listed(coin.plural for coin in coins.written)


def as_typed(coins: Coins) -> str:
    """One line that `read_coins` reads back as these."""
    names = [name for name, named in NAMED.items() if named == coins]
    return names[0] if names else ", ".join(map(_as_typed, entries_of(coins)))


def _as_typed(entry: dict[str, Any]) -> str:
    plural = f"/{entry['plural']}" if "plural" in entry else ""
    short = f" ({entry['short']})" if "short" in entry else ""
    usual = " usual" if "usual" in entry else ""
    unwritten = " unwritten" if "written" in entry else ""
    return f"{entry['name']}{plural}{short} = {entry['worth']}{usual}{unwritten}"


def _typed_entry(text: str) -> dict[str, Any]:
    found = _TYPED_COIN.fullmatch(text.removesuffix("."))
    if found is None:
        raise Unreadable(f"{quoted(text)} is not a coin and its worth. Write them like this: {EXAMPLE}.")
    entry = {key: found[key] for key in ("name", "plural", "short", "worth") if found[key]}
    return entry | {"usual": "usual" in found["marks"], "written": "unwritten" not in found["marks"]}


def _entry(table: object) -> dict[str, Any]:
    entry = {}
    for key, value in table_of(table, "A coin").items():
        usual = word_key(key)
        if usual not in _KEYS:
            hint = suggestion(key, _KEYS) or f" It takes {listed(_KEYS)}."
            raise Unreadable(f"A coin has no key {quoted(key)}.{hint}")
        if usual in entry:
            raise Unreadable(f"A coin sets {usual} twice.")
        entry[usual] = switch_of(value, usual) if usual in ("usual", "written") else value
    return entry
