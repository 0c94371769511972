"""The words that people use for each verb of the step language."""

import re

from tavern_dice.core.errors import Unreadable, quoted, suggestion
from tavern_dice.core.pending import Pending

# The verbs that a word may mean. Of several, it means the one that is possible at that moment.
_MEANINGS: dict[tuple[str, ...], str] = {
    ("round",): "round, new round, next round, deal",
    ("abandon",): "abandon, abandons, abandon round",
    ("rules",): "rules, rule",
    ("dice",): "dice",
    ("joins",): "joins, join, rejoins, returns",
    ("leaves",): "leaves, leave",
    ("purse",): "purse",
    ("gains",): "gains, gain",
    ("loses",): "loses, lose",
    ("sits",): "sits, sit",
    ("rolls",): "rolls, roll, rolled, rolling, throws, throw",
    ("spins",): "spins, spin, spun",
    ("fumbles",): "fumbles, fumble, fumbled",
    ("buys",): "buys, buy, buying, bought, buys a die, buy a die",
    ("bargains",): "bargains, bargain",
    ("passes",): "passes, pass, passing, passed, stops, stop",
    ("drinks",): "drinks, drink",
    ("refuses",): "refuses, refuse, declines, decline",
    ("antes",): "antes, ante",
    ("stays",): "stays, stay, staying, stays in, stay in, staying in, checks, check, matches, match",
    ("stays", "antes"): "calls, call, calling",
    ("raises",): "raises, raise, raising, raised",
    ("raises", "antes"): "bets, bet",
    ("out",): "out, goes out, go out, calls out, is out",
    ("full out",): "full out, full-out, fullout, full_out, calls full out, goes full out",
    ("out", "full out", "passes"): "folds, fold, folding",
    ("declares",): "declares, declare, declares hand of death, declare hand of death, hand of death",
    ("keeps",): "keeps, keep, keeping, keepin, kept, holds, hold, holding",
    ("stands",): "stands pat, stand pat, standing pat",
    ("rerolls",): "rerolls, reroll, re-rolls, re-roll, rerolling, re-rolling",
}
_VERBS = {word: verbs for verbs, words in _MEANINGS.items() for word in words.split(", ")}
_WORDS = "|".join(re.escape(word).replace(r"\ ", r"\s+") for word in sorted(_VERBS, key=len, reverse=True))
_OPENING = re.compile(rf"(?ai:(?:i(?:['’]?(?:ll|m)| am| will)? )?({_WORDS}))(?![^\W\d])\s*")


def starts_with_verb(text: str) -> bool:
    return _OPENING.match(text) is not None


def split_verb(text: str, asked: Pending) -> tuple[str, str]:
    """The verb that a move starts with, and the rest of the move."""
    found = _OPENING.match(text)
    if found is None:
        word = next(iter(text.split()), "")
        offered = {option.verb for option in asked.options}
        # A slip seldom changes the first letter, and "all in" must not be offered "call".
        alike = [known for known in _VERBS if known[0] == word[:1].lower()]
        hint = suggestion(word, [known for known in alike if offered.intersection(_VERBS[known])])
        raise Unreadable(f"{quoted(word)} is not a move.{hint or suggestion(word, alike)}")
    verbs = _VERBS[" ".join(found[1].lower().split())]
    return next((verb for verb in verbs if asked.option(verb)), verbs[0]), text[found.end() :]
