"""The words that people use for each verb of the step language. A kit adds those of its own game."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any, Generic

from tavern_dice.core.errors import Ambiguous, Unreadable, quoted, suggestion
from tavern_dice.core.game import G, Game
from tavern_dice.core.money import parse_amount
from tavern_dice.core.steps import Dice, Step
from tavern_dice.parsing.faces import typed_faces
from tavern_dice.registry import kit_part

# For the patterns of what is said in chat.
I_WILL = r"(?:i(?:'ll|'m| am| will)? )?"
COIN = r"(?:gold|silver|copper|electrum|platinum|[gscep]p)"
_UNITS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
NUMBERS = {word: n for n, word in enumerate(_UNITS.split(), 1)} | {"a": 1, "an": 1}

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
    sayings: Mapping[str, str] = {}
    """Patterns in chat, each with the move that replaces it."""
    guesses: Mapping[str, str] = {}
    """The same, but too loose to act on without asking."""
    everyday: tuple[str, ...] = ()
    """Patterns of moves that, said alone, are as likely to be ordinary talk."""
    opening_words: tuple[str, ...] = ()
    """Between rounds, chat is only talk unless it holds one of these."""
    unsaid: tuple[str, ...] = ()
    """The choices that people leave out, and just roll."""

    def read(self, verb: str, rest: str, game: G, player: str) -> Step | None:
        """One of the game's own moves, from its verb and what follows. None if that makes no sense."""
        if not rest:
            return Step(verb, player)
        if (option := game.pending().option(verb)) and option.most:
            return Step(verb, player, amount=parse_amount(rest))
        picked = typed_faces(rest, game.sides)
        return Step(verb, player, tuple(sorted(picked))) if picked else None

    def from_chat(self, words: str, game: G) -> str:
        """Plain lower-case chat, reworded as a move where it is one of the game's sayings."""
        for pattern, move in self.sayings.items():
            words = re.sub(pattern, move, words)
        return words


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
