"""Finding the clauses of a sentence that are sayings.

A clause counts only if all of it is understood: who does it, the saying itself, and what trails after. So "folds" is
found, and "folds his arms" and "Pip will fold" are not.
"""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.sayings.books import Saying, Sayings, english, find_all, holds
from tavern_dice.sayings.sentences import OTHER, Sentence
from tavern_dice.sayings.sums import NUMBER, Rates, Sum, read_sum
from tavern_dice.sayings.templates import is_past

Doer = Literal["speaker", "party", "character", "unnamed", "another"]
"""Said as "I", as "we", as "she" or "the dwarf", with no subject, or of someone else."""

_LONGEST_LEAD = 10
_LONGEST_NOUN = 4


class Lead(Struct, frozen=True):
    """What the words before a saying tell of it."""

    doer: Doer = "unnamed"
    is_denied: bool = False
    is_hedged: bool = False


class Clause(Struct, frozen=True):
    saying: Saying
    words: str
    """Those of the saying alone."""
    lead: Lead = Lead()
    is_told: bool = False
    sums: tuple[Sum, ...] = ()
    price: Sum | None = None
    """The sum that it gives as the bet to be matched."""
    dice: str = ""
    run_on: str = ""
    """The words after it that were let pass."""
    before: str = ""
    after: str = ""
    """The words of its sentence, on each side of it, that no saying took."""
    doubt: str = ""
    """Why it may be only talk."""

    @property
    def means(self) -> str:
        return self.saying.means

    @property
    def is_a_lone_number(self) -> bool:
        has_no_verb = self.saying.strength != "plain" and len(self.words.removeprefix("the ").split()) == 1
        return has_no_verb and [named.coin for named in self.sums] == [NUMBER]

    @property
    def amounts(self) -> list[int]:
        return [named.amount for named in self.sums]


def find_clauses(sentence: Sentence, sayings: Sayings, rates: Rates) -> tuple[list[Clause], str]:
    """A sentence's sayings, and its other words."""
    words = sentence.words
    ends = _ends(sentence)
    clauses: list[tuple[Clause, int]] = []
    left = ""
    subject = Lead("speaker" if sentence.is_told else "unnamed")
    is_opening = True
    at = 0
    while at < len(words):
        word = words[at : words.index(" ", at)]
        found = None
        if is_opening or english("subjects").fullmatch(f"{word} "):
            # "I will not stay and pay" denies both, but a comma starts afresh.
            carried = subject if left.endswith("and ") else Lead(subject.doer)
            leads = list(_leads(sentence, at, carried))
            found = _longest(sentence, leads, ends, sayings, rates)
            if is_opening or word != "the":
                subject = _subject_of(sentence, at, leads)
            elif found and not (found[0].sums or found[0].dice):
                # In "hides in the dark folds" there is no verb at all.
                found = None
        if found:
            clause, at = found
            is_governed = not is_opening and english("governing").fullmatch(_last_word(left))
            subject = replace(clause.lead, is_hedged=clause.lead.is_hedged or bool(is_governed))
            clauses.append((replace(clause, lead=subject, before=left), len(left) + len(clause.run_on)))
            left += clause.run_on
            is_opening = False
        else:
            left += f"{word} "
            at += len(word) + 1
            is_opening = bool(english("joins").fullmatch(f"{word} "))
    return [replace(clause, after=left[end:]) for clause, end in clauses], left


def find_hints(words: str, is_told: bool, sayings: Sayings, rates: Rates) -> Iterator[Clause]:
    """A hint may stand anywhere among words that no saying took."""
    for saying in sayings.hints:
        for found in find_all(saying.pattern, words):
            before = words[: found.start()].rpartition(", ")[2].split()[-3:]
            is_denied = any(english("denials").fullmatch(f"{word} ") for word in before)
            if clause := _clause(saying, found, Lead(is_denied=is_denied), is_told, rates):
                yield replace(clause, before=words[: found.start()], after=words[found.end() :])


def _last_word(words: str) -> str:
    return words[:-1].rpartition(" ")[2] + " "


def _word_starts(words: str) -> list[int]:
    return [0, *(space.end() for space in re.finditer(" ", words))]


def _ends(sentence: Sentence) -> dict[int, int]:
    """Each place where a saying could end, and where its clause then does."""
    words = sentence.words
    trailer = english("told trailer" if sentence.is_told else "spoken trailer")
    stops = [at for at in _word_starts(words) if at == len(words) or english("stops").match(words, at)]
    ends = {}
    for at in _word_starts(words):
        stop = next(stop for stop in stops if stop >= at)
        if trailer.fullmatch(words, at, stop):
            ends[at] = stop
    return ends


def _leads(sentence: Sentence, at: int, lead: Lead) -> Iterator[tuple[int, Lead]]:
    """Each place where a saying could start, past "well", "I think I will", "the dwarf" and the like."""
    words = sentence.words
    for _ in range(_LONGEST_LEAD):
        yield at, lead
        if found := english("speaker").match(words, at):
            lead = Lead("speaker", lead.is_denied and lead.doer == "speaker", lead.is_hedged)
        elif found := english("party").match(words, at):
            lead = replace(lead, doer="party")
        elif found := english("character").match(words, at):
            is_the_speaker = sentence.is_told and OTHER not in words[:at]
            lead = replace(lead, doer="speaker" if is_the_speaker else "character")
        elif found := english("denials").match(words, at):
            # "No, I fold" is typed without its comma too, and "no count me out" could be either.
            is_unclear = (
                found[0] == "no "
                and lead.doer != "speaker"
                and bool(re.match(r"no \w+ (?:me|my|it|the|that|this) ", words[at:]))
            )
            lead = replace(lead, is_denied=not is_unclear, is_hedged=lead.is_hedged or is_unclear)
        elif found := english("hedges").match(words, at):
            lead = replace(lead, is_hedged=True)
        elif not (found := english("helpers").match(words, at)):
            yield from _after_a_noun(words, at, lead)
            return
        at = found.end()


def _after_a_noun(words: str, at: int, lead: Lead) -> Iterator[tuple[int, Lead]]:
    """In "the old barbarian folds" the noun may be anything, so it is the verb's form that shows where it ends."""
    if english("before a noun").match(words, at) and not english("another").match(words, at):
        for start in _word_starts(words[at:])[2 : 2 + _LONGEST_NOUN]:
            verb = at + start
            is_a_noun = not holds(english("no noun"), words[at:verb])
            if is_a_noun and english("verb after a noun").match(words, verb):
                helper = english("helpers").match(words, verb)
                yield helper.end() if helper else verb, replace(lead, doer="character")


def _subject_of(sentence: Sentence, at: int, leads: list[tuple[int, Lead]]) -> Lead:
    """Who does what follows, in a clause that is no saying."""
    end, lead = leads[-1]
    if lead.doer != "character" and english("another").match(sentence.words, end):
        return Lead("another")
    return lead if end > at else Lead(lead.doer)


def _longest(
    sentence: Sentence, leads: list[tuple[int, Lead]], ends: dict[int, int], sayings: Sayings, rates: Rates
) -> tuple[Clause, int] | None:
    """The saying that takes most of the clause, and where the clause ends. Of equals, the first in its file."""
    words = sentence.words
    best: tuple[Clause, int] | None = None
    best_reach = (0, 0)
    for at, lead in leads:
        for saying in sayings.whole:
            if saying.pattern.match(words, at) and (whole := _whole(saying, words, at, ends)):
                found, stop = whole
                clause = _clause(saying, found, lead, sentence.is_told, rates)
                if clause and (found.end(), -at) > best_reach:
                    run_on = "" if found.end() in ends else words[found.end() : stop]
                    best = replace(clause, run_on=run_on), stop
                    best_reach = found.end(), -at
    return best


def _whole(saying: Saying, words: str, at: int, ends: dict[int, int]) -> tuple[re.Match[str], int] | None:
    """The longest way in which a saying can make a whole clause from here."""
    for end in reversed(_word_starts(words)):
        if end <= at:
            break
        can_run_on = saying.runs_on and english("runs on").match(words, end)
        if (end in ends or can_run_on) and (found := saying.pattern.fullmatch(words, at, end)):
            return found, min(stop for stop in ends.values() if stop >= end)
    return None


def _clause(saying: Saying, found: re.Match[str], lead: Lead, is_told: bool, rates: Rates) -> Clause | None:
    """None if a sum in it cannot be read."""
    clause = Clause(saying, found[0], lead, is_told)
    for name, words in found.groupdict().items():
        if words and name.startswith(("dice", "faces")):
            clause = replace(clause, dice=words.strip())
        elif words:
            named = read_sum(words, rates)
            if named is None:
                return None
            is_price = name.startswith("price")
            clause = replace(clause, price=named) if is_price else replace(clause, sums=(*clause.sums, named))
    return clause


def is_recalled(clause: Clause) -> bool:
    """A past tense in speech tells of another time, unless it is one word, as in "Called"."""
    verb, *more = clause.words.split()
    is_bare = clause.lead.doer == "unnamed" and not more
    return is_past(verb) and not (clause.is_told or is_bare)


def is_an_order(clause: Clause) -> bool:
    """As in "Stay, Rex!", "Fold, you coward" or "Do not call"."""
    verb = clause.words.partition(" ")[0]
    if clause.lead.doer == "unnamed" and clause.lead.is_denied and not verb.endswith("ing"):
        return True
    is_bare = clause.lead.doer == "unnamed" and not verb.endswith(("ing", "ed"))
    if not is_bare or clause.sums or clause.price or clause.dice or " me " in f" {clause.words}":
        return False
    hails = re.fullmatch(r", (?:you )?\w+ ", clause.after) and not english("idle").fullmatch(clause.after)
    return bool(hails) or holds(english("someone else"), clause.before)
