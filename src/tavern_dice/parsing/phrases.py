"""The words that people use for each verb of the step language. A kit adds those of its own game."""

import re
from collections.abc import Mapping
from functools import cache, cached_property
from typing import Any, Generic

from tavern_dice.core.errors import Ambiguous, Unreadable, quoted, suggestion
from tavern_dice.core.game import G, Game
from tavern_dice.core.money import parse_amount
from tavern_dice.core.steps import Dice, Step
from tavern_dice.parsing.faces import typed_faces
from tavern_dice.registry import kit_part
from tavern_dice.sayings.books import Book, Sayings
from tavern_dice.sayings.evidence import Evidence
from tavern_dice.sayings.meanings import Candidate, Meaning, choose_among

_IN_EVERY_GAME: dict[tuple[str, ...], str] = {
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
}


class UnclearPick(Ambiguous):
    """Words that could name several sets of dice."""

    def __init__(self, message: str, verb: str, picks: list[Dice]) -> None:
        super().__init__(message)
        self.verb, self.picks = verb, picks


class Phrases(Generic[G]):
    """How one game's moves are typed and spoken."""

    meanings: Mapping[tuple[str, ...], str] = {}
    """The verbs that each list of words may mean. Of several, it means the one that is possible now."""
    shorthand: Mapping[str, str] = {}
    """Words that stand for a verb only at a prompt."""
    looser_rules: Mapping[str, tuple[str, ...]] = {}
    """House rules that may stand in the way of how a round is called in chat, and what to offer instead."""

    def read(self, verb: str, rest: str, game: G, player: str) -> Step | None:
        """One of the game's own moves, from its verb and what follows. None if that makes no sense."""
        if not rest:
            return Step(verb, player)
        if (option := game.pending().option(verb)) and option.most:
            return Step(verb, player, amount=parse_amount(rest))
        picked = typed_faces(rest, game.sides)
        return Step(verb, player, tuple(sorted(picked))) if picked else None

    @cached_property
    def book(self) -> Book:
        """How its moves are said in chat. Unless a kit has a file of sayings, that is as they are typed."""
        moves = {
            verbs[0]: {"everyday": {words.replace(",", " |"): ""}} for verbs, words in self.meanings.items()
        }
        return Book({"move": moves})

    def sayings(self, game: G) -> tuple[Sayings, ...]:
        """What to listen for in chat: first for the move at hand, and then for any that may be said early."""
        return (self.book.moments["move"],)

    def meant(self, said: Evidence, game: G, player: str) -> Meaning:
        """The steps that a line's sayings could be. Whether they are legal is for the game to say."""
        verbs = (verbs[0] for verbs in self.meanings)
        return choose_among(Candidate(Step(clause.means, player), clause) for clause in said.of(*verbs))

    def unsaid(self, game: G) -> list[Step]:
        """The choices that people make now without a word, the likeliest first."""
        return []


def phrases_for(game: Game) -> Phrases[Any]:
    return kit_part(game.name, Phrases)


@cache
def _vocabulary(phrases: Phrases[Any]) -> tuple[dict[str, tuple[str, ...]], re.Pattern[str]]:
    """The verbs that each word may mean, and the pattern of a move's opening."""
    meanings = {**_IN_EVERY_GAME, **phrases.meanings}
    verbs = {word: verbs for verbs, words in meanings.items() for word in words.split(", ")}
    words = "|".join(re.escape(word).replace(r"\ ", r"\s+") for word in sorted(verbs, key=len, reverse=True))
    return verbs, re.compile(rf"(?ai:(?:i(?:['’]?(?:ll|m)| am| will)? )?({words}))(?![^\W\d])\s*")


def starts_with_verb(text: str, game: Game) -> bool:
    return _vocabulary(phrases_for(game))[1].match(text) is not None


def split_verb(text: str, game: Game) -> tuple[str, str]:
    """The verb that a move starts with, and the rest of the move."""
    (known, opening), asked = _vocabulary(phrases_for(game)), game.pending()
    found = opening.match(text)
    if found is None:
        word = next(iter(text.split()), "")
        # A slip seldom changes the first letter, and "all in" must not be offered "call".
        alike = [other for other in known if other[0] == word[:1].lower()]
        hint = suggestion(word, [other for other in alike if any(map(asked.option, known[other]))])
        raise Unreadable(f"{quoted(word)} is not a move.{hint or suggestion(word, alike)}")
    verbs = known[" ".join(found[1].lower().split())]
    return next((verb for verb in verbs if asked.option(verb)), verbs[0]), text[found.end() :]
