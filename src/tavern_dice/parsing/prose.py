"""A line of role-play as plain sentences: what is spoken and what is told, without dialect or slips of the finger."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache

from msgspec import Struct

SELF, OTHER = "SELF", "OTHER"
"""These stand for the speaker's own name, and for any other player's."""

_OUT_OF_CHARACTER = re.compile(r"(?is)\(\(.*?(?:\)\)|$)|(?<!:)//.*|\\\\.*|^\W*ooc\b.*|^> [^\"*]*$")
_STRESSED = re.compile(r"(?<=\w )[*_](\w+)[*_](?= [a-z\d])")
_EMOTE = re.compile(
    r"\*([^*]*)\*?|\[([^\[\]]*)\]|::(.*?)::|<([^<>]*)>|(?<!\w)_([^_]*)_|^/(?:me|em?) (.*)|^-(\w.*)-$"
)
_SINGLE_QUOTES = re.compile(r"(?<!\S)'(?=[A-Z])(.*?[,.!?])'(?!\S)")
_MARKS = str.maketrans("’‘`“”„«»⁄", '\'\'\'"""""/')
_SENTENCE = re.compile(r"((?:[^.!?\n]|(?<=\d)\.(?=\d)|\.\.+(?= ?[a-z\d]))+)([.!?]*)")
_WORD = re.compile(r"\d+(?:[.,/]\d+)*\w*(?:'s)?|[^\W\d_]+(?:'[^\W\d_]+)*'?|[,;:()—–]|\.\.+| - |[&+]")

_PLAIN = {
    "i": "ah oi",
    "i am": "i'm im ah'm ahm a'm oi'm",
    "i will": "i'll ill ah'll ahll a'll oi'll imma i'mma",
    "i would": "i'd ah'd",
    "i have": "i've ive ah've",
    "we will": "we'll",
    "we are": "we're",
    "let us": "let's",
    "it is": "it's tis",
    "it will": "it'll twill",
    "that is": "thats",
    "will not": "won't wont winnae shan't",
    "do not": "don't dont dinnae doesn't",
    "can not": "can't cant cannot cannae canna",
    "not": "ain't aint isn't no'",
    "no": "nae",
    "no ,": "naw nah nay nope",
    "yes": "aye yeah yep yup yea yar yarr",
    "you": "ye ya yeh yah u thee yous youse",
    "your": "yer ur thy",
    "my": "ma mah",
    "the": "th' t' da ze teh",
    "and": "an' n n' & + plus",
    "of": "o' o",
    "to": "tae ter",
    "for": "fer fur",
    "with": "wi' wi wit w",
    "them": "em 'em",
    "out": "oot",
    "down": "doon",
    "away": "awa awa'",
    "one": "yin ane",
    "two": "twa",
    "four": "fower",
    "put": "pit",
    "whole": "hale",
    "five": "foive",
    "fives": "foives",
    "nine": "noine",
    "nines": "noines",
    "more": "mair",
    "all": "a'",
    "just": "jus' jus",
    "hold": "haud",
    "holding": "haudin haudin'",
    "full": "ful",
    "that": "yon dat",
    "this": "dis",
    "take": "tak tak'",
    "give": "gie",
    "give me": "gimme gie's gies",
    "go": "gang",
    "let me": "lemme",
    "going to": "gonna",
    "want to": "wanna",
    "another": "anither nother anuvver anudder",
    "the other": "t'other tother",
    "the others": "t'others tothers",
    "reroll": "rr",
    "old": "auld ol'",
    "gold": "gowd gld",
    "silver": "siller",
    "please": "pls plz",
    "thanks": "ty thx ta",
    "love": "luv",
    "on to": "ontae",
}
_SPELLINGS = {spelling: plain for plain, spellings in _PLAIN.items() for spelling in spellings.split()}
_ASKING = re.compile(
    r"(?:\w+ )?(?:what|how|who|why|which|(?:do|does|did|can|could|should|may|am|is|are) (?:i|we|it|you))\b"
)
_PROPOSING = re.compile(r"(?:\w+ )?(?:, )?(?:let us|shall we say)\b")
_IS = re.compile(
    r"(that|here|there|he|she|ante|stake|bet|buyin|one|two|three|four|five|six|seven|eight|nine|ten|dagger"
    r"|blade|knife|turn|silver|gold|coin|pittance)'s"
)


class Sentence(Struct, frozen=True):
    words: str
    """In lower case, with a space on each side of a comma."""
    told: bool
    """An emote, or the narration round a quotation."""
    question: bool


def in_character(text: str) -> str:
    return _OUT_OF_CHARACTER.sub(" ", text).strip()


def sentences(text: str, speaker: str, others: Iterable[str], known: frozenset[str]) -> list[Sentence]:
    """`known` are the words that matter, to which a slip is put right."""
    text = unicodedata.normalize("NFKC", re.sub("(?<=\\d)½", ".5", in_character(text))).translate(_MARKS)
    names = {**_name_words(others, OTHER, known), **_name_words([speaker], SELF, known)}
    found = []
    for part, told in _voices(text):
        part = re.sub(r"(?i)\b(re|buy)[- ](?=roll|raise|throw)|\b(buy)-(?=in)", r"\1\2", part).lower()
        part = re.sub(r"\(\d+\)|\bthis one(?= will| is| \w+s\b)", lambda it: "i" * (it[0][0] == "t"), part)
        part = part if told else re.sub(r"\blets\b", "let's", part)
        part = re.sub(r"\b(\w)-(?=\1)|([a-z])\2{2,}", lambda drawn: drawn[2] or "", part)
        part = re.sub(r"^k(?= \d)", "keep", part.replace("snake eyes", "two ones"))
        part = re.sub(r"^\+(?=\d)", "raise ", part)
        part = re.sub(
            r"\b(k(?:e\w+|p)) ([1-9]{2,5})\b(?<! 10)", lambda run: " ".join([run[1], *run[2]]), part
        )
        for words, end in _SENTENCE.findall(part):
            plain = " ".join(_plain(word, names, known) for word in _WORD.findall(words))
            plain = re.sub(rf"\b({SELF}|{OTHER}|,)(?: \1\b)+", r"\1", plain).strip(", ")
            found.append(
                Sentence(
                    plain,
                    told,
                    ("?" in end and not _PROPOSING.match(plain)) or bool(not end and _ASKING.match(plain)),
                )
            )
    return [sentence for sentence in found if sentence.words]


def _voices(text: str) -> Iterator[tuple[str, bool]]:
    text = _STRESSED.sub(
        lambda word: "" if re.search("s$|^hic$", word[1]) else word[1], text.replace("**", "")
    )
    text = _SINGLE_QUOTES.sub(r'"\1"', text)
    quoting = '"' in text
    for at, part in enumerate(text.split('"')):
        start = 0
        for emote in _EMOTE.finditer(part):
            yield part[start : emote.start()], quoting and at % 2 == 0
            yield "".join(filter(None, emote.groups())), True
            start = emote.end()
        yield part[start:], quoting and at % 2 == 0


def _name_words(names: Iterable[str], mark: str, known: frozenset[str]) -> dict[str, str]:
    words = (word for name in names for word in _WORD.findall(name.lower().translate(_MARKS)))
    return {word: mark for word in words if word[0].isalpha() and word[1:] and word not in known}


def _plain(word: str, names: dict[str, str], known: frozenset[str]) -> str:
    if word.removesuffix("'s") in names:
        return names.get(word) or ("his" if names[word[:-2]] == OTHER else "my")
    if word in _SPELLINGS:
        return _SPELLINGS[word]
    if not word[0].isalnum():
        return ","
    if word[0].isdigit():
        # Dice are listed with commas and no spaces. Thousands have three figures after theirs.
        return re.sub(r",(?=\d\d?(?!\d))(?![\d.]*[a-z])", " , ", word).replace("'", "")
    if _IS.fullmatch(word):
        return f"{word[:-2]} is"
    if word.endswith("in'") or (word[2:].endswith("in") and f"{word}g" in known):
        word = word.rstrip("'") + "g"
    word = word.rstrip("'")
    return word if word in known else _slips(known).get(word, word)


@cache
def _slips(known: frozenset[str]) -> dict[str, str]:
    """Only those that seldom make another word: "fold" is one letter from "hold", and "staying" from "saying"."""
    slips: dict[str, str] = {}
    for word in sorted(word for word in known if len(word) > 3 or word == "out"):
        for at in range(1, len(word)):
            head, letter, tail = word[:at], word[at], word[at + 1 :]
            made = [head + tail[:1] + letter + tail[1:], head + letter + letter + tail]
            if letter == head[-1]:
                made.append(head + tail[:1] + tail)
            if letter == head[-1] or (len(word) > 5 and at > 2 and tail):
                made.append(head + tail)
            if len(word) > 4 and at > 1 and letter in "aeiou" and tail:
                made.append(head + tail)
            if len(word) > 5 and at > 2 and letter in "aeiou":
                made += [head + vowel + tail for vowel in "aeiou"]
            slips |= dict.fromkeys(made, word)
    return slips
