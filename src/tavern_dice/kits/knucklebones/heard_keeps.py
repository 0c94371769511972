"""The keeps that a line's sayings could be. One line may name the dice that stay, those that go, or both."""

import re
from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct

from tavern_dice.core.errors import IllegalStep
from tavern_dice.core.steps import Dice, Step, show_dice
from tavern_dice.games.knucklebones.hands import HAND_SIZE, WILD, rank_hand, without
from tavern_dice.kits.knucklebones.spoken_keeps import faces_named, keeps_meant, made_with
from tavern_dice.sayings.books import Book, find_all, holds
from tavern_dice.sayings.clauses import Clause
from tavern_dice.sayings.evidence import MAY_BE_TALK, Evidence
from tavern_dice.sayings.meanings import Meaning
from tavern_dice.sayings.sums import NUMBERS

_PRONOUN = re.compile(r"(?:both )?(?:of )?(?:them|it|these|those|both)(?: both)?")
_THE_REST = re.compile(
    r"(?:all )?(?:the |her |his |my )?(?:rest|remainder|(?:others?|odd|remaining)(?: (?P<count>\w+?))??)"
    r"(?: dice| die| ones?)?|everything else|nothing else"
)
_OTHER_DICE = "The line speaks of other dice as well."


class _Named(Struct):
    """What a line says of the dice, gathered clause by clause."""

    kept: list[str] = []
    thrown: list[str] = []
    rests: list[tuple[bool, int | None]] = []
    """For each "the rest": whether it is kept, and how many dice it is said to be."""
    doubt: str = ""
    unclear: str = ""


def keep_meant(said: Evidence, held: Dice, player: str, book: Book) -> Meaning:
    keeps = _Keeps(said, held, book)
    sure = [clause for clause in keeps.clauses if not keeps.doubt_of(clause)]
    named = keeps.gather(sure or keeps.clauses)
    found = keeps.fitting(named)
    if found - {()} and not named.doubt:
        unclear = "That could be more than one keep." if len(found - {()}) > 1 else named.unclear
        others = list(keeps.guesses())[:2] if named.unclear else []
        # So many ways show that a number was taken for a count of dice, which talk is full of.
        return Meaning(_steps(player, [*_fewest_first(found), *others]), unclear, may_be_talk=len(found) > 3)
    if not named.doubt and keeps.names_faces(named):
        raise IllegalStep(
            "At least one die must be kept."
            if found
            else f"It does not fit the dice, which are {show_dice(held)}."
        )
    guesses = [*_fewest_first(found), *keeps.guesses()]
    return Meaning(_steps(player, guesses), named.doubt or MAY_BE_TALK, may_be_talk=True)


def _fewest_first(keeps: set[Dice]) -> list[Dice]:
    return sorted(keeps, key=lambda keep: (len(keep), keep))


def _steps(player: str, keeps: list[Dice]) -> tuple[Step, ...]:
    return tuple(Step("keeps", player, keep) for keep in dict.fromkeys(keeps) if keep)


class _Keeps:
    def __init__(self, said: Evidence, held: Dice, book: Book) -> None:
        self.said = said
        self.held = held
        self.book = book
        self.clauses = [clause for clause in said.clauses if self._counts(clause)]
        self.mentions = [self._plain(clause.dice) for clause in said.of("name") if clause not in self.clauses]

    def _counts(self, clause: Clause) -> bool:
        if clause.saying.strength == "hint":
            return False
        if clause.means == "name":
            is_the_only_saying = all(
                o.means == "name" or o.saying.strength == "hint" for o in self.said.clauses
            )
            return is_the_only_saying and not clause.lead.is_denied
        return clause.means != "change" or clause.lead.is_denied

    def doubt_of(self, clause: Clause) -> str:
        if clause.doubt:
            return clause.doubt
        if clause.means == "pick up" and (
            not clause.is_told or holds(self.book.list("looking"), self.said.rest)
        ):
            return MAY_BE_TALK
        if clause.means == "name":
            keeps = self._meant([self._plain(clause.dice)], rerolling=False)
            is_worth_keeping = bool(keeps) and all(self._is_worth_keeping(keep) for keep in keeps)
            is_all_of_it = clause.words.startswith(("only ", "just ")) or clause.words.endswith("only ")
            return "" if is_worth_keeping or (is_all_of_it and keeps) else MAY_BE_TALK
        # "I keep my hand on my purse" and "Keep it all" may have nothing to do with dice.
        if re.fullmatch(r"it all|\w+ hand", clause.dice) and (clause.run_on or clause.lead.doer != "speaker"):
            return MAY_BE_TALK
        return ""

    def _is_worth_keeping(self, keep: Dice) -> bool:
        """It has every die that is alike with another, and some are. Nobody names such dice to throw them."""
        alike = [face for face in self.held if self.held.count(face) > 1 and face != WILD]
        is_a_straight = len(keep) == HAND_SIZE and rank_hand(keep).category == "straight"
        return is_a_straight or (bool(alike) and all(keep.count(face) == alike.count(face) for face in alike))

    def gather(self, clauses: list[Clause]) -> _Named:
        named = _Named(doubt=next(filter(None, map(self.doubt_of, clauses)), "" if clauses else MAY_BE_TALK))
        mentions = list(self.mentions)
        for clause in clauses:
            is_kept = (clause.means in ("keep", "name", "all")) != clause.lead.is_denied
            side = named.kept if is_kept else named.thrown
            words = self._plain(clause.dice) if clause.dice else "all"
            if rest := _THE_REST.fullmatch(words):
                named.rests.append((is_kept != (words == "nothing else"), NUMBERS.get(rest["count"])))
            elif not _PRONOUN.fullmatch(words):
                side.append(words)
            elif not (named.kept or named.thrown):
                if len(mentions) != 1:
                    named.doubt = named.doubt or MAY_BE_TALK
                side.append(mentions.pop() if mentions else "all")
            if not faces_named(words) and not self._is_borne_out(clause):
                named.doubt = named.doubt or MAY_BE_TALK
        if named.rests and not (named.kept or named.thrown) and len(mentions) == 1:
            # "Three fives. I will reroll the rest."
            (named.thrown if named.rests[0][0] else named.kept).append(mentions.pop())
        self._check(named, mentions)
        return named

    def _is_borne_out(self, clause: Clause) -> bool:
        """Words such as "hold it" and "that goes" name no dice, so something else in the line must."""
        if not clause.dice or holds(self.book.list("of dice"), self.said.words):
            return True
        return bool(faces_named(self.said.words)) and (len(self.clauses) > 1 or len(self.mentions) == 1)

    def _check(self, named: _Named, mentions: list[str]) -> None:
        for is_kept, _ in named.rests:
            if not (named.thrown if is_kept else named.kept):
                named.unclear = "The dice that are named and the rest seem to go the same way."
        everything = [w for w in named.kept if not faces_named(w) and self._meant([w], False) == {self.held}]
        is_qualified = (
            any(clause.after.strip(", ") or clause.saying.strength != "plain" for clause in self.clauses)
            or len(mentions) > 1
        )
        if everything and (everything != named.kept or named.thrown or (mentions and is_qualified)):
            named.doubt = _OTHER_DICE
        if named.kept[1:] and any(words.startswith("only") for words in named.kept):
            named.unclear = _OTHER_DICE
        is_complete = bool(named.kept and named.thrown) or bool(named.rests)
        for keep in () if is_complete else self.fitting(named):
            unnamed = without(self.held, keep) if named.kept else keep
            if set(unnamed) & faces_named(" ".join(mentions)):
                named.unclear = _OTHER_DICE

    def names_faces(self, named: _Named) -> bool:
        """Whether it is plainly about dice, even if they are not those on the table."""
        words = " ".join((*named.kept, *named.thrown))
        try:
            keeps_meant(words, self.held, rerolling=False)
        except LookupError:
            return False
        clause, *others = self.clauses
        return (
            bool(faces_named(words)) and not others and (clause.means == "keep" or "reroll" in clause.words)
        )

    def fitting(self, named: _Named) -> set[Dice]:
        sides = [
            self._meant(phrases, side)
            for phrases, side in ((named.kept, False), (named.thrown, True))
            if phrases
        ]
        keeps = set.intersection(*sides) if sides else set()
        for is_kept, count in named.rests:
            if count:
                keeps = {keep for keep in keeps if len(keep) == (count if is_kept else HAND_SIZE - count)}
        return keeps

    def _meant(self, phrases: list[str], rerolling: bool) -> set[Dice]:
        with suppress(LookupError):
            each = [keeps_meant(phrase, self.held, rerolling) for phrase in phrases]
            # Two phrases name more dice, unless they are the same dice twice.
            return set.intersection(*each) or keeps_meant(" and ".join(phrases), self.held, rerolling)
        return set()

    def guesses(self) -> Iterator[Dice]:
        """What the hints suggest, the likeliest first. People mostly keep the dice that make their hand."""
        guesses: list[Dice] = []
        for means, rerolling in (("keep", False), ("throw", True), ("pick up", True)):
            phrases = [self._plain(clause.dice) for clause in self.said.of(means)]
            with_mentions = [*phrases, *self.mentions] if phrases else []
            for some in filter(None, [with_mentions, phrases, *([phrase] for phrase in phrases)]):
                guesses += _fewest_first(self._meant(some, rerolling))
        if self.said.of("all") or self.said.against("change"):
            guesses.append(self.held)
        mentions = [self._plain(clause.dice) for clause in self.said.of("name")]
        mentions = [words for words in mentions if self._meant([words], False)]
        # A number or two is in a great deal of talk.
        if not any(
            holds(self.book.list("plainly dice"), f"{words} ") or len(words.split()) > 2 for words in mentions
        ):
            mentions = (
                mentions
                if holds(self.book.list("of dice"), self.said.words) or guesses or self.clauses
                else []
            )
        for some in filter(None, [mentions, *([words] for words in mentions)]):
            guesses += _fewest_first(self._meant(some, False)) + _fewest_first(self._meant(some, True))
        made = set(made_with(self.held)) - {WILD}
        yield from sorted(guesses, key=lambda keep: not made <= set(keep))

    def _plain(self, dice: str) -> str:
        """In the words that a keep is typed in."""
        words = f"{dice} "
        for found in reversed(list(find_all(self.book.list("praise"), words))):
            words = words[: found.start()] + words[found.end() :]
        for found in reversed(list(find_all(self.book.list("ranked"), words))):
            words = f"{words[: found.start()]}{self._ranked(found[0])} {words[found.end() :]}"
        words = re.sub(r"^one of (?:the|my|me|her|his) (\w+?)(?:(?<=six)e)?s\b", r"a \1", words)
        words = re.sub(r"(\w+) through (\w+)", _run, words)
        for pattern, plain in _PLAINLY:
            words = re.sub(pattern, plain, words)
        return words.strip()

    def _ranked(self, words: str) -> str:
        """As faces. With a wild in hand, it is anyone's guess whether that is high or low."""
        faces = sorted(self.held, reverse="low" not in words)
        if "pair" in words:
            faces = [face for face in faces if self.held.count(face) == 2][:2]
        else:
            faces = faces[: max(NUMBERS.get(word, 1) for word in words.split())]
        return " ".join(map(str, faces)) if faces and WILD not in self.held else words.strip()


_PLAINLY = (
    (r"\bwild (?:die|one)\b", "wild"),
    (r"\bwild ones\b", "wilds"),
    (r"(?<=\w) die $(?<!other die )(?<!odd die )", " "),
    (r"\bthem (?!all|both|and)(?=\w)", "the "),
    (r"\b(?:along with|with|plus)\b|,", "and"),
    (r"\brun\b", "straight"),
    (r"\bdeuce", "two"),
    (r"\btrio\b", "trips"),
    (r"\bbrace\b", "pair"),
    (r"\bbones\b", "dice"),
    (r" and nothing else", ""),
    (r"^(?:what .*|(?:her|his) (?:hand|dice) |every one(?: of them)? )$", "all"),
)


def _run(ends: re.Match[str]) -> str:
    first, last = (min(faces_named(end), default=0) for end in ends.groups())
    return " ".join(map(str, range(first, last + 1))) if 0 < first < last else ends[0]
