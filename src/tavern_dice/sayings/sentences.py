"""A line of role-play as plain sentences: what is spoken and what is told, without dialect or slips of the finger."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from msgspec import Struct

from tavern_dice.sayings.books import ENGLISH, english

SELF = "SELF"
OTHER = "OTHER"
"""These stand for the speaker's own name, and for any other player's."""

_LONGEST_WORD = 30
_OUT_OF_CHARACTER = re.compile(r"(?is)\(\(.*?(?:\)\)|$)|(?<!:)//.*|\\\\.*|^\W*ooc\b.*|^> [^\"*]*$")
_STRESSED = re.compile(r"(?<=\w )[*_](\w+)[*_](?= [a-z\d])")
_EMOTE = re.compile(
    r"\*([^*]*)\*?|\[([^\[\]]*)\]|::(.*?)::|<([^<>]*)>|(?<!\w)_([^_]*)_|^/(?:me|em?) (.*)|^-(\w.*)-$"
)
_SINGLE_QUOTES = re.compile(r"(?<!\S)'(?=[A-Z])(.*?[,.!?])'(?!\S)")
_MARKS = str.maketrans("’‘`“”„«»⁄", '\'\'\'"""""/')
_SENTENCE = re.compile(r"((?:[^.!?\n]|(?<=\d)\.(?=\d)|\.\.+(?= ?[a-z\d]))+)([.!?]*)")
_WORD = re.compile(r"\d+(?:[.,/]\d+)*\w*(?:'s)?|[^\W\d_]+(?:'[^\W\d_]+)*'?|[,;:()—–]|\.\.+| - |[&+]")
_SPELLINGS: dict[str, str] = {
    spelling: plain for plain, all_of in ENGLISH["spellings"].items() for spelling in all_of.split()
}
_TIDYING = (
    (re.compile(r"\b(re|buy|full)[- ](?=roll|raise|throw)|\b(buy)-(?=in)"), r"\1\2"),
    # Some chats number their emotes.
    (re.compile(r"\(\d+\)|\(edited\)"), ""),
    (re.compile(r"\bthis one(?= will| is| \w+s\b)"), "i"),
    # A stammer, and a drawn-out letter.
    (re.compile(r"\b(\w)-(?=\1)"), ""),
    (re.compile(r"([a-z])\1{2,}"), r"\1"),
    (re.compile(r"^k(?= \d)"), "keep"),
    (re.compile(r"snake eyes"), "two ones"),
    (re.compile(r"(?<!\S)\+ ?(?=\d)"), "plus "),
)


class Sentence(Struct, frozen=True):
    words: str
    """In lower case, each followed by one space. A comma is a word."""
    is_told: bool
    """An emote, or narration."""
    is_question: bool


def in_character(text: str) -> str:
    return _OUT_OF_CHARACTER.sub(" ", text).strip()


def sentences(text: str, speaker: str, others: Iterable[str], known: frozenset[str]) -> list[Sentence]:
    """`known` are the words that matter, to which a slip is put right."""
    text = unicodedata.normalize("NFKC", re.sub("(?<=\\d)½", ".5", in_character(text))).translate(_MARKS)
    names = {**_name_words(others, OTHER, known), **_name_words([speaker], SELF, known)}
    found = []
    for part, is_told in _voices(text):
        part = part.lower() if is_told else re.sub(r"\blets\b", "let's", part.lower())
        for pattern, replacement in _TIDYING:
            part = pattern.sub(replacement, part)
        for written, end in _SENTENCE.findall(part):
            plain = " ".join(_plain(word[:_LONGEST_WORD], names, known) for word in _WORD.findall(written))
            words = re.sub(rf"(?<!\S)({SELF}|{OTHER}|,)(?: \1)+", r"\1", plain).strip(", ") + " "
            if words.strip():
                found.append(Sentence(words, is_told or words.startswith(SELF), _is_question(words, end)))
    return found


def _is_question(words: str, end: str) -> bool:
    if english("proposing").match(words):
        return False
    return "?" in end or bool(not end and english("asking").match(words))


def _voices(text: str) -> Iterator[tuple[str, bool]]:
    """Each part of a line, and whether it is told rather than spoken."""
    text = _STRESSED.sub(_unstressed, text.replace("**", ""))
    text = _SINGLE_QUOTES.sub(r'"\1"', text)
    for at, part in enumerate(text.split('"')):
        is_narration = '"' in text and at % 2 == 0
        start = 0
        for emote in _EMOTE.finditer(part):
            yield part[start : emote.start()], is_narration
            yield "".join(filter(None, emote.groups())), True
            start = emote.end()
        yield part[start:], is_narration


def _unstressed(stressed: re.Match[str]) -> str:
    """One word between asterisks in the middle of a sentence is stressed, unless it is something like *coughs*."""
    word = stressed[1]
    return "" if word.endswith("s") or word == "hic" else word


def _name_words(names: Iterable[str], mark: str, known: frozenset[str]) -> dict[str, str]:
    words = (word for name in names for word in _WORD.findall(name.lower().translate(_MARKS)))
    return {word: mark for word in words if word[0].isalpha() and word[1:] and word not in known}


def _plain(word: str, names: Mapping[str, str], known: frozenset[str]) -> str:
    if word in names:
        return names[word]
    owner = word.removesuffix("'s")
    if owner in names or word.removesuffix("s") in names:
        return "his" if names.get(owner, names.get(word[:-1])) == OTHER else "my"
    if word in _SPELLINGS:
        return _SPELLINGS[word]
    if not word[0].isalnum():
        return ","
    if word[0].isdigit():
        # Dice are listed with commas and no spaces. Thousands have three figures after theirs.
        word = re.sub(r",(?=\d\d?(?!\d))(?![\d.]*[a-z])", " , ", word).replace("'", "")
        return word.replace("/", " ") if word.count("/") > 1 else word
    if owner != word and english("takes is").fullmatch(f"{owner} "):
        return f"{owner} is"
    if word.endswith("'ll"):
        return f"{word[:-3]} will"
    if word.endswith("in'") or (word[2:].endswith("in") and f"{word}g" in known):
        word = word.rstrip("'") + "g"
    word = word.rstrip("'")
    return word if word in known else _slips(known).get(word, word)


@cache
def _slips(known: frozenset[str]) -> dict[str, str]:
    """The word that each slip was meant to be."""
    real_words = set(ENGLISH["no slips"].split())
    slips: dict[str, str] = {}
    for word in sorted(word for word in known if len(word) > 3 or word in ("out", "buy")):
        for at in range(1, len(word)):
            slips |= dict.fromkeys(_slips_at(word, at), word)
    return {slip: word for slip, word in slips.items() if slip not in real_words}


def _slips_at(word: str, at: int) -> Iterator[str]:
    """Only those that seldom make another word: "fold" is one letter from "hold", and "staying" from "saying"."""
    head, letter, tail = word[:at], word[at], word[at + 1 :]
    is_doubled = letter == head[-1]
    is_inner_vowel = letter in "aeiou" and at > 1 and bool(tail)
    is_deep_in_a_long_word = len(word) > 5 and at > 2
    yield head + tail[:1] + letter + tail[1:]
    yield head + letter + letter + tail
    if is_doubled:
        yield head + tail[:1] + tail
    if is_doubled or (is_deep_in_a_long_word and tail) or (len(word) > 4 and is_inner_vowel):
        yield head + tail
    if is_deep_in_a_long_word and letter in "aeiou":
        yield from (head + vowel + tail for vowel in "aeiou")
