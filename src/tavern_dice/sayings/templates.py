"""The notation in which sayings are written, turned into regular expressions. docs/sayings.md explains it.

A pattern matches plain words that are each followed by one space, so an optional word needs no special case.
"""

import re
from collections.abc import Mapping
from itertools import count

Lists = Mapping[str, str]
"""Templates that other templates use as `<name>`."""

GAP = "..."
_TOKEN = re.compile(r"\{\w+\}|[()\[\]|+]|[^\s()\[\]|+{}]+")
_PUNCTUATION = {"(": "(?:", ")": ")", "[": "(?:", "]": ")?", "|": "|", "+": "{1,6}"}
_ANY_WORD = r"(?!not |never |no )[^ ,]+ "
_MARKED_SUM = r"\$\S+ "
_IRREGULAR = (
    "pay:paid throw:threw take:took buy:bought keep:kept hold:held slide:slid drink:drank go:went strike:struck "
    "make:made see:saw spin:spun stand:stood give:gave lay:laid sit:sat meet:met withdraw:withdrew draw:drew"
)
_PAST = dict(pair.split(":") for pair in _IRREGULAR.split())


def verb_forms(verb: str) -> list[str]:
    """As in fold, folds, folding and folded."""
    if re.fullmatch(r"(?:[^aeiou]+|qu)[aeiou][^aeiouwxy]|up", verb):
        stem = verb + verb[-1]
    else:
        stem = re.sub("(?<!e)e$", "", verb)
    does = verb + ("es" if re.search("(?:s|sh|ch|o)$", verb) else "s")
    does = re.sub("(?<=[^aeiou])ys$", "ies", does)
    past = _PAST.get(verb) or re.sub("(?<=[^aeiou])yed$", "ied", f"{stem}ed")
    return [verb, does, f"{stem}ing", past]


def is_past(verb: str) -> bool:
    return (verb.endswith("ed") and not verb.endswith("eed")) or verb in _PAST.values()


def words_in(template: str) -> set[str]:
    """Those that it spells out itself."""
    words = re.findall(r"(?<![<{\w])[a-z']+~?(?![\w ]*[>}])", template)
    return {form for word in words for form in (verb_forms(word[:-1]) if word.endswith("~") else [word])}


def compiled(template: str, lists: Lists) -> re.Pattern[str]:
    """Each slot becomes a group with its name and a number, such as `sum0`."""
    return re.compile(_as_regex(template, lists, count()))


def _as_regex(template: str, lists: Lists, numbers: "count[int]") -> str:
    while "<" in template:
        template = re.sub(r"<([^<>]+)>", lambda name: f"({lists[name[1]]})", template)
    parts = [_token_as_regex(token, lists, numbers) for token in _TOKEN.findall(template)]
    return f"(?:{''.join(parts)})".replace(")?{1,6}", "){0,6}")


def _token_as_regex(token: str, lists: Lists, numbers: "count[int]") -> str:
    if token in _PUNCTUATION:
        return _PUNCTUATION[token]
    if token.startswith("{"):
        slot = token[1:-1]
        return f"(?P<{slot}{next(numbers)}>{_as_regex(lists[f'{slot} slot'], lists, numbers)})"
    if token.endswith("~"):
        return f"(?:{'|'.join(verb_forms(token[:-1]))}) "
    if token.startswith("-"):
        return f"[a-z']{{2,}}{token[1:]} "
    special = {GAP: f"(?:{_ANY_WORD}){{0,5}}?", "*": _ANY_WORD, "$": _MARKED_SUM, "#": r"\d[\d.,/]* "}
    return special.get(token) or f"{re.escape(token)} "
