"""Keeps as people say them: "my fives", "the three of a kind", "all but the 7".

Every reading that fits the dice held is found. One is the keep; of several, the player is asked which.
"""

import re
import unicodedata
from collections import Counter
from itertools import combinations

from tavern_dice.core.errors import IllegalStep, Unreadable, listed, quoted
from tavern_dice.core.steps import Dice, show_dice
from tavern_dice.games.knucklebones.hands import HAND_SIZE, WILD, Category, rank_hand, without
from tavern_dice.parsing.phrases import UnclearPick

_NAMES = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBERS = {word: n for n, name in enumerate(_NAMES, 1) for word in (name, str(n))}
_FACES = _NUMBERS | {"0": 10, "wild": WILD, "ace": WILD}
_PLURALS = {f"{word}{'es' if word == 'six' else 's'}": face for word, face in _FACES.items()}
_COUNTS = _NUMBERS | {"a": 1, "an": 1, "both": 2, "pair": 2, "trips": 3, "quads": 4}
_ALIKE: dict[str, Category] = {"pair": "pair", "trips": "three-of-a-kind", "quads": "four-of-a-kind"}
_HANDS: dict[str, Category] = {
    "twopair": "two-pair",
    "basket": "bread-basket",
    "straight": "straight",
    "palm": "rich-palm",
}
_ONE_WORD = {
    r"(?:two|2|both|both my|both the) pairs?|pairs": "twopair",
    r"(?:two|2) of a kind": "pair",
    r"(?:three|3) of a kind|triples?|triplets?": "trips",
    r"(?:four|4) of a kind": "quads",
    r"(?:five|5) of a kind|rich palm": "palm",
    r"bread ?basket|full house": "basket",
    r"an? (?=pair|trips|quads|palm|basket|straight)": "",
}
_EVERYTHING = re.compile(
    r"(?:(?:the)?m |em |it |these |those )?all(?: of)?(?: (?:the)?m| em| it| five| 5| my| the| these)?(?: dice)?"
    r"|everything|the lot|(?:my|the|this) (?:whole )?hand|what i(?: have|ve got| got)|(?:five|5|my|these) dice"
)
_NOTHING = re.compile(r"none(?: of them)?|nothing|no dice")
_EXCEPT = re.compile(r" (?:but|except for|except|save|bar) ")
_OTHER_HALF = re.compile(r" (?:and |then |so )*(?:ill |im |i )?(keep(?:ing|s)?|(?:re ?)?roll(?:ing|s)?) ")
_THE_REST = re.compile(r"(?:the )?(?:rest|others?|other \w+)|everything else")
_FILLERS = {"the", "my", "me", "his", "her", "their", "these", "those", "that", "this", "all", "only", "just"}
_MOST_WORDS = 30


def spoken_keep(text: str, held: Dice, rerolling: bool) -> Dice:
    """The dice kept, ascending, by what follows "keeping" or "rerolling"."""
    plain = re.sub(r"['’`*]", "", unicodedata.normalize("NFKC", text).lower())
    plain = " ".join(re.sub(r"[-.!;\"]", " ", re.sub(r"[,&+]", " and ", plain)).split())
    first, *more = _OTHER_HALF.split(plain, maxsplit=1)
    try:
        keeps = keeps_meant(first, held, rerolling)
        if more and more[0].startswith("keep") != rerolling:
            raise LookupError
        if more and not _THE_REST.fullmatch(more[1]):
            keeps &= keeps_meant(more[1], held, not rerolling)
    except LookupError:
        raise Unreadable(
            f'{quoted(text)} does not say which dice. Give their faces, or words like "my fives" or "the pair".'
        ) from None
    if not keeps:
        raise IllegalStep(f"{quoted(text)} does not fit the dice, which are {show_dice(held)}.")
    if keeps == {()}:
        raise IllegalStep("At least one die must be kept.")
    if len(keeps) > 1:
        picks = sorted(keeps - {()}, key=lambda keep: (len(keep), keep))
        ways = listed((f'"keep {show_dice(keep)}"' for keep in picks[:6]), "or")
        raise UnclearPick(f"{quoted(text)} could mean {ways}. Which? Give the faces.", "keeps", picks)
    return keeps.pop()


def made_with(held: Dice) -> Dice:
    """The dice that make the hand, wilds included, without those that only break ties."""
    core = rank_hand(held).core
    return tuple(sorted(face for face in held if face == WILD or face in core))


def faces_named(words: str) -> set[int]:
    return {face for word in words.split() if (face := _FACES.get(word) or _PLURALS.get(word))}


def keeps_meant(phrase: str, held: Dice, rerolling: bool) -> set[Dice]:
    """Every keep that a phrase could mean. LookupError if it is not about dice."""
    # Dialect drops the d of "and", and only an eight or an ace can follow a true "an".
    phrase = re.sub(r"\b(?:an(?! (?:8|eight|ace)\b)|n)\b", "and", phrase)
    whole, *excepted = _EXCEPT.split(phrase, maxsplit=1)
    if excepted and _EVERYTHING.fullmatch(whole):
        return keeps_meant(excepted[0], held, not rerolling)
    if _EVERYTHING.fullmatch(phrase) or _NOTHING.fullmatch(phrase):
        return {held if bool(_NOTHING.fullmatch(phrase)) == rerolling else ()}
    for pattern, word in _ONE_WORD.items():
        phrase = re.sub(rf"\b(?:{pattern})\b", word, phrase)
    words = phrase.split()
    terms = [word for word in words if word not in _FILLERS and word != "of"]
    if not set(terms) - {"and"} or len(words) > _MOST_WORDS:
        raise LookupError
    named = _named(terms, held)
    exact = not {"only", "just", "a", "an"}.isdisjoint(words)
    if len(words) == 1 and words[0] in _NAMES[:HAND_SIZE]:
        # "Keep two" may give a face, or how many.
        named |= set(combinations(held, _NUMBERS[words[0]]))
    elif not exact and words != terms:
        # "The 5", from someone with three of them, is as likely a dropped s.
        lone = [_FACES[t] for t in terms if t in _FACES and terms.count(t) == 1]
        named |= {_with_all(dice, f, held) for dice in named for f in lone if dice.count(f) == 1}
    if not exact and not rerolling and any(term in _PLURALS or term in _ALIKE for term in terms):
        # A wild plays as one of "my fives", so it may be meant too.
        named |= {_with_all(dice, WILD, held) for dice in named if WILD not in dice}
    return {without(held, dice) for dice in named} if rerolling else named


def _with_all(dice: Dice, face: int, held: Dice) -> Dice:
    return tuple(sorted([die for die in dice if die != face] + [face] * held.count(face)))


def _named(terms: list[str], held: Dice) -> set[Dice]:
    """Every set of the dice held that these words name, found from the last word back."""
    tails: dict[int, set[Dice]] = {len(terms): {()}}
    for at in reversed(range(len(terms))):
        word, following = terms[at], terms[at + 1] if at + 1 < len(terms) else ""
        readings = [(dice, 1) for dice in _alone(word, held)]
        if word in _COUNTS and following in _PLURALS:
            counted = [(dice, 2) for dice in _alike(_PLURALS[following], _COUNTS[word], held)]
            # "3 5s" may be a 3 and some 5s; "three 5s" never is.
            readings = counted + (readings if word.isdigit() else [])
        elif word in ("a", "an", "one") and following in _FACES:
            readings = [((_FACES[following],), 2), *(readings if following in _NAMES else [])]
        joined = {tuple(sorted(dice + tail)) for dice, used in readings for tail in tails[at + used]}
        tails[at] = {dice for dice in joined if Counter(dice) <= Counter(held)}
    return tails[0]


def _alone(word: str, held: Dice) -> list[Dice]:
    category = rank_hand(held).category
    if word in _FACES:
        return [(_FACES[word],)]
    if word in _PLURALS:
        face = _PLURALS[word]
        return [(face,) * held.count(face)] if face in held else []
    if word in _HANDS:
        return [made_with(held)] if category == _HANDS[word] else []
    if word in _ALIKE:
        if category == _ALIKE[word]:
            return [made_with(held)]
        count, faces = _COUNTS[word], set(held) - {WILD}
        natural = [(face,) * count for face in faces if held.count(face) == count]
        return natural or [d for f in faces if held.count(f) < count for d in _alike(f, count, held)]
    if word == "and":
        return [()]
    if word in _COUNTS:
        return []
    raise LookupError


def _alike(face: int, count: int, held: Dice) -> list[Dice]:
    """So many of a face, with wilds making up the number."""
    natural = min(count, held.count(face))
    dice = (WILD,) * (count - natural) + (face,) * natural
    return [dice] if natural and Counter(dice) <= Counter(held) else []
