"""The choices of Devil Fives that a line's sayings could be."""

import re
from collections.abc import Iterator

from tavern_dice.core.pending import Option, Pending
from tavern_dice.core.steps import Dice, Step
from tavern_dice.sayings.books import Book, holds
from tavern_dice.sayings.clauses import Clause
from tavern_dice.sayings.evidence import MAY_BE_TALK, Evidence
from tavern_dice.sayings.meanings import Candidate, Meaning, choose_among
from tavern_dice.sayings.sums import NUMBERS

_FACES = {"emperor": 6, "devil": 5, **NUMBERS}


def buy_meant(said: Evidence, asked: Pending, player: str, book: Book) -> Meaning:
    option = asked.options[0]
    is_bargain = option.verb == "bargains"
    only_looking = MAY_BE_TALK if holds(book.list("looking"), said.rest) else ""
    picks = said.of("pick up") if option.picks else []
    named = [clause for clause in picks if not clause.doubt] or picks
    dice: list[Dice] = [(_face(clause.dice),) for clause in named] or list(option.picks) or [()]
    candidates = [
        Candidate(Step(option.verb, player, pick), clause, doubt)
        for clause, doubt in _paying(said, option, only_looking)
        for pick in dice
    ]
    passes = Step("passes", player)
    candidates += [
        Candidate(passes, clause, only_looking if clause.is_told else "") for clause in said.of("pass")
    ]
    candidates += [
        Candidate(passes, clause) for clause in said.against("bargain" if is_bargain else "buy", "pay")
    ]
    return choose_among(candidates)


def _paying(said: Evidence, option: Option, only_looking: str) -> Iterator[tuple[Clause, str]]:
    """Each clause for playing on, with any doubt of it. A bargain is too dear to be struck by any words but its own."""
    is_bargain = option.verb == "bargains"
    yield from ((clause, MAY_BE_TALK if is_bargain else "") for clause in said.of("buy"))
    yield from ((clause, "") for clause in said.of("bargain") if is_bargain)
    for clause in said.of("pay"):
        if all(amount == option.cost for amount in clause.amounts):
            yield clause, MAY_BE_TALK if is_bargain and not clause.sums else ""
    for clause in said.of("pick up") if option.picks else ():
        yield clause, MAY_BE_TALK if is_bargain and "bargain" not in clause.words else only_looking


def _face(word: str) -> int:
    singular = re.sub("(?<=six)es$|s$", "", word)
    return _FACES.get(singular) or int(singular)


def drink_meant(said: Evidence, player: str, book: Book) -> Meaning:
    doubt = MAY_BE_TALK if holds(book.list("no drink"), said.rest) else ""
    drinks = [Candidate(Step("drinks", player), clause, doubt) for clause in said.of("drink")]
    refusals = [
        Candidate(Step("refuses", player), clause) for clause in (*said.of("refuse"), *said.against("drink"))
    ]
    return choose_among([*drinks, *refusals])
