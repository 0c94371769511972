"""From the steps that a line could be, to what the referee may do about it."""

from collections.abc import Iterable

from msgspec import Struct

from tavern_dice.core.steps import Step
from tavern_dice.sayings.clauses import Clause


class Candidate(Struct, frozen=True):
    """A step that one clause could be."""

    step: Step
    clause: Clause
    doubt: str = ""
    """Why it may be only talk, beyond any doubt of the clause."""
    unclear: str = ""
    """Why it may be some other move."""

    @property
    def any_doubt(self) -> str:
        return self.clause.doubt or self.doubt


class Meaning(Struct, frozen=True):
    steps: tuple[Step, ...] = ()
    """The likeliest first."""
    why: str = ""
    """Why the first cannot simply be taken."""
    may_be_talk: bool = False
    """It is then only suggested. If not, the line is plainly some move, and the Roller is asked which."""


def choose_among(candidates: Iterable[Candidate]) -> Meaning:
    """One that may be talk gives way to one that is plainly said, and a hint to a whole saying."""
    ranked = sorted(candidates, key=lambda candidate: candidate.clause.saying.strength == "hint")
    sure = [candidate for candidate in ranked if not candidate.any_doubt]
    steps = tuple(dict.fromkeys(candidate.step for candidate in sure or ranked))
    if not sure:
        return Meaning(steps, ranked[0].any_doubt, may_be_talk=True) if ranked else Meaning()
    unclear = next((candidate.unclear for candidate in sure if candidate.unclear), "")
    return Meaning(steps, unclear or ("That could be more than one move." if steps[1:] else ""))
