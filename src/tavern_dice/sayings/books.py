"""Reading the files of sayings."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Literal, get_args

from tavern_dice.sayings.templates import GAP, Lists, compiled, words_in

Strength = Literal["plain", "everyday", "vague", "hint"]
"""How much a saying proves by itself. `evidence.py` says what more each needs."""

ENGLISH: dict[str, Any] = tomllib.loads(Path(__file__).with_name("english.toml").read_text("utf-8"))


@cache
def english(name: str) -> re.Pattern[str]:
    """One of the lists that every game shares."""
    return compiled(f"<{name}>", ENGLISH["lists"])


def find_all(pattern: re.Pattern[str], words: str) -> Iterator[re.Match[str]]:
    """Each match that starts where a word does, and does not overlap the one before."""
    at = 0
    while found := pattern.search(words, at):
        if found.start() == 0 or words[found.start() - 1] == " ":
            yield found
            at = max(found.end(), found.start() + 1)
        else:
            at = words.index(" ", found.start()) + 1


def holds(pattern: re.Pattern[str], words: str) -> bool:
    return any(find_all(pattern, words))


class Saying:
    """One line of a file of sayings."""

    def __init__(
        self, template: str, means: str, strength: Strength, lists: Lists, example: str = ""
    ) -> None:
        self.template = template
        self.means = means
        self.strength = strength
        self.example = example
        self.runs_on = template.endswith(GAP)
        """Other words may follow it in its clause."""
        self._lists = lists

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return compiled(self.template.removesuffix(GAP), self._lists)


class Sayings:
    """All that may be said at one kind of moment, such as a bet or a keep."""

    def __init__(self, every: list[Saying], lists: Lists) -> None:
        self.every = every
        self.whole = [saying for saying in every if saying.strength != "hint"]
        self.hints = [saying for saying in every if saying.strength == "hint"]
        self.names_dice = any("{faces}" in saying.template for saying in self.whole)
        self._lists = lists

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        templates = [*(saying.template for saying in self.every), *self._lists.values()]
        return frozenset().union(*map(words_in, templates))

    @cached_property
    def game_words(self) -> re.Pattern[str]:
        """What shows that a line is about the game."""
        return compiled("<game words>", self._lists)


class Book:
    """One game's sayings, by moment."""

    def __init__(self, contents: Mapping[str, Any]) -> None:
        self.lists = {**ENGLISH["lists"], **contents.get("lists", {})}
        self.moments = {
            moment: Sayings(list(_sayings(meanings, self.lists)), self.lists)
            for moment, meanings in contents.items()
            if moment != "lists"
        }
        self._patterns: dict[str, re.Pattern[str]] = {}

    def list(self, name: str) -> re.Pattern[str]:
        if name not in self._patterns:
            self._patterns[name] = compiled(f"<{name}>", self.lists)
        return self._patterns[name]


def _sayings(meanings: Mapping[str, Any], lists: Lists) -> Iterator[Saying]:
    for means, by_strength in meanings.items():
        for strength in get_args(Strength):
            for template, example in by_strength.get(strength, {}).items():
                yield Saying(template, means, strength, lists, example)


def read_book(path: Path) -> Book:
    return Book(tomllib.loads(path.read_text("utf-8")))
