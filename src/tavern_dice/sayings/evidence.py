"""Weighing whether the sayings in a line are about the game, or are only talk that has the same words."""

import re
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.sayings.books import ENGLISH, Sayings, english, find_all, holds
from tavern_dice.sayings.clauses import Clause, find_clauses, find_hints, is_an_order, is_recalled
from tavern_dice.sayings.sentences import Sentence, sentences
from tavern_dice.sayings.sums import NUMBER, Rates, Sum, mark_sums, sums_in

MAY_BE_TALK = "That may be a move, or only talk."
MOST_WORDS = 150
"""Of a longer line only the end is read, so that no line costs much."""
_MOST_SENTENCES = 20
_SHORT_LINE = 30
_FEW_WORDS = 8
_WHY: dict[str, str] = ENGLISH["doubts"]


class Evidence(Struct, frozen=True):
    """What one line holds of the sayings for one moment."""

    clauses: tuple[Clause, ...]
    rest: str
    """The words that no saying took, questions apart."""
    words: str
    """All of the line, as it was understood."""

    def of(self, *meanings: str) -> list[Clause]:
        return [clause for clause in self.clauses if clause.means in meanings and not clause.lead.is_denied]

    def against(self, *meanings: str) -> list[Clause]:
        return [clause for clause in self.clauses if clause.means in meanings and clause.lead.is_denied]

    @property
    def loose_sums(self) -> tuple[Sum, ...]:
        return sums_in(self.rest)

    @property
    def sums(self) -> list[Sum]:
        named = (named for clause in self.clauses for named in (*clause.sums, clause.price) if named)
        return [*named, *self.loose_sums]


class _Read(Struct, frozen=True):
    sentence: Sentence
    clauses: list[Clause]
    left: str


@lru_cache(maxsize=256)
def weigh(text: str, sayings: Sayings, speaker: str, others: tuple[str, ...], rates: Rates) -> Evidence:
    every = sentences(text, speaker, others, sayings.vocabulary | set(rates.words))
    said = _the_end_of(every)
    line = [_read(sentence, sayings, rates) for sentence in said]
    line_doubt = _line_doubt(said) if said == every else _WHY["too long"]
    clauses: list[Clause] = []
    for at, read in enumerate(line):
        if read.sentence.is_question:
            continue
        later = [each.left for each in line[at + 1 :]]
        for clause in read.clauses:
            doubt = (
                line_doubt or _clause_doubt(clause, read, later) or _lack_of_evidence(clause, line, sayings)
            )
            if clause.lead.doer != "another" or clause.sums or clause.dice:
                clauses.append(replace(clause, doubt=doubt))
        hints = find_hints(read.left, read.sentence.is_told, sayings, rates)
        clauses += (replace(hint, doubt=_WHY["hint"]) for hint in hints)
    if all(clause.doubt for clause in clauses):
        clauses = [clause for clause in clauses if _is_worth_suggesting(clause, line, sayings)]
    rest = ", ".join(read.left for read in line if not read.sentence.is_question)
    return Evidence(tuple(_sharing_doubts(clauses)), rest, "/ ".join(read.sentence.words for read in line))


def _the_end_of(said: list[Sentence]) -> list[Sentence]:
    end: list[Sentence] = []
    room = MOST_WORDS
    for sentence in reversed(said[-_MOST_SENTENCES:]):
        if room > 0:
            end.insert(0, replace(sentence, words=" ".join(sentence.words.split()[-room:]) + " "))
        room -= sentence.words.count(" ")
    return end


def _read(sentence: Sentence, sayings: Sayings, rates: Rates) -> _Read:
    words = sentence.words
    for name, instead in (("politeness", ", "), ("softening", "")):
        for found in reversed(list(find_all(english(name), words))):
            words = words[: found.start()] + instead + words[found.end() :]
    if sayings.names_dice:
        # A hand is often typed with no spaces, as in 9944.
        words = re.sub(r"(?<!\S)\d{3,6}(?= )|(?<=keep )[1-9]{2}(?= )", _spaced, words)
    sentence = replace(sentence, words=mark_sums(words, rates, sayings.names_dice))
    return _Read(sentence, *find_clauses(sentence, sayings, rates))


def _spaced(figures: re.Match[str]) -> str:
    return " ".join(re.findall(r"10|\d", figures[0]))


def _line_doubt(said: Iterable[Sentence]) -> str:
    told = "".join(f"{sentence.words}, " for sentence in said if sentence.is_told)
    return next((_WHY[name] for name in ("play-acting", "another speaks") if holds(english(name), told)), "")


def _clause_doubt(clause: Clause, read: _Read, later: list[str]) -> str:
    """Why this may not be something that the speaker does, here and now."""
    if clause.lead.doer == "another":
        return _WHY["another's"]
    if clause.lead.is_hedged or holds(english("supposing"), read.left):
        return _WHY["supposing"]
    if any(
        holds(english("taking back"), words) or english("no").fullmatch(words)
        for words in (clause.after, *later)
    ):
        return _WHY["taking back"]
    if clause.lead.is_denied and clause.dice:
        return _WHY["denied dice"]
    if clause.run_on and clause.sums and clause.sums[-1].coin == NUMBER and not clause.price:
        return _WHY["counted"]
    if is_recalled(clause):
        return _WHY["recalled"]
    return _WHY["an order"] if is_an_order(clause) else ""


def _lack_of_evidence(clause: Clause, line: list[_Read], sayings: Sayings) -> str:
    """A plain saying needs nothing more. The others need the line to bear them out, or to hold little else."""
    strength = clause.saying.strength
    if strength == "plain":
        is_of_someone = clause.lead.doer == "character" and not (clause.is_told or clause.sums or clause.dice)
        return _WHY["another's"] if is_of_someone and _weighty_words(clause.after) else ""
    if any(holds(english("staff"), read.left) for read in line):
        return _WHY["an order"]
    stands_out = strength == "everyday" and _stands_out(clause, line)
    if _is_the_speakers_own(clause) and (stands_out or _is_borne_out(clause, line, sayings)):
        return ""
    return _WHY[strength]


def _is_the_speakers_own(clause: Clause) -> bool:
    """ "The night passes" is no move, unless it is an emote, and nor is "sticks and stones"."""
    match clause.lead.doer:
        case "character":
            return clause.is_told or bool(clause.sums)
        case "party":
            return bool(clause.sums)
        case "unnamed":
            return not _weighty_words(clause.run_on + clause.after.partition(",")[0])
    return True


def _is_borne_out(clause: Clause, line: list[_Read], sayings: Sayings) -> bool:
    """By a word for the game's own things, or by a second saying with the same meaning."""
    others = [other for read in line if not read.sentence.is_question for other in read.clauses]
    for other in others:
        agrees = (other.means, other.lead.is_denied) == (clause.means, clause.lead.is_denied)
        if agrees and other.saying != clause.saying and not other.lead.is_hedged:
            return True
    is_short = _length(line) <= _SHORT_LINE
    # A sum beside talk of coin is as likely a price.
    return is_short and not clause.sums and any(holds(sayings.game_words, read.left) for read in line)


def _stands_out(clause: Clause, line: list[_Read]) -> bool:
    """It is most of what is spoken, or the last of it. An emote is weighed apart, since most lines have one."""
    if _weighty_words(clause.run_on + clause.after):
        return False
    if clause.is_told:
        return True
    if clause.lead.doer == "unnamed" and _length(line) > _SHORT_LINE:
        return False
    spoken = [read for read in line if not read.sentence.is_told]
    others = sum(
        _weighty_words(read.sentence.words if read.sentence.is_question else read.left) for read in spoken
    )
    own = len(clause.words.split()) + (clause.lead.doer == "speaker")
    if others < own:
        return True
    # "I'm in" may answer the speaker's own question.
    is_an_answer = any(read.sentence.is_question for read in spoken)
    is_the_last_word = clause in spoken[-1].clauses and not _weighty_words(clause.before)
    if not is_the_last_word or is_an_answer or others > _SHORT_LINE // 2 or clause.dice:
        return False
    return not clause.sums or _is_the_only_sum(clause, line)


def _is_the_only_sum(clause: Clause, line: list[_Read]) -> bool:
    """In "Forget five. Two gold." it is a bet. In "The room costs little. Two gold." it is a price."""
    names_its_coin = all(named.coin != NUMBER for named in clause.sums)
    others = "".join(read.left for read in line)
    is_a_price = bool(sums_in(others)) or holds(english("price talk"), others)
    return (names_its_coin or clause.words.startswith("make")) and not is_a_price


def _length(line: list[_Read]) -> int:
    return sum(read.sentence.words.count(" ") for read in line)


def _is_worth_suggesting(clause: Clause, line: list[_Read], sayings: Sayings) -> bool:
    """The longer a line is, the likelier it is to have some of the words by chance."""
    if clause.is_a_lone_number:
        sides = clause.before.rpartition(", ")[2], clause.after.partition(", ")[0]
        return _length(line) <= _FEW_WORDS and not all(map(_weighty_words, sides))
    if clause.saying.strength != "hint" or clause.is_told or _length(line) <= _SHORT_LINE // 2:
        return True
    return any(holds(sayings.game_words, read.sentence.words) for read in line)


def _weighty_words(words: str) -> int:
    idle = sum(found[0].count(" ") for found in find_all(english("idle"), words))
    return words.count(" ") - idle


def _sharing_doubts(clauses: list[Clause]) -> Iterable[Clause]:
    """ "Stay, Rex. Stay!" is all said to the dog."""
    orders = {clause.words for clause in clauses if clause.doubt == _WHY["an order"]}
    for clause in clauses:
        is_the_same_order = clause.words in orders and clause.lead.doer == "unnamed"
        yield replace(clause, doubt=_WHY["an order"]) if is_the_same_order else clause
