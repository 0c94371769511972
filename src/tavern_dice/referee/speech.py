"""Finding a move in what a player says.

A move is plain only when it is all that was said, give or take an "aye" or a nod. A move inside other
talk, or in a word with an everyday meaning, is merely possible.
"""

import re
from contextlib import suppress

from tavern_dice.core.errors import TavernError
from tavern_dice.core.game import Game
from tavern_dice.core.pending import keeping
from tavern_dice.core.steps import Step
from tavern_dice.parsing.phrases import COIN, I_WILL, NUMBERS, UnclearPick, phrases_for, starts_with_verb
from tavern_dice.parsing.steps import read_move

_LONGEST = 400
_MOVE_WORDS = 14

_EMOTE = re.compile(r"\*([^*]*)\*|\[([^\[\]]*)\]|::([^:]*)::")
_GESTURE = re.compile(
    r"(?:nod|grin|smile|smirk|sigh|shrug|frown|scowl|laugh|chuckle|wink|grunt|groan|grumble|yawn|hum)s"
    r"|and|(?!joking|mocking|sarcastical|teasing)\w+ly"
)
_FILLER = (
    r"(?:aye|yes|yeah|ha|hah|heh|hm+|ah|oh|bah|well|then|fine|right|alright|all right|ok|okay|very well|so"
    r"|please|lads|friends|this time)"
)
_PADDING = re.compile(rf"^(?:{_FILLER}\b[ ,.!]*)+|(?:[ ,.!]+{_FILLER})*[ ,.!]*$")
_TENS = {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50}
_IN_WORDS = re.compile(rf"\b(?:({'|'.join(_TENS)})[ -])?(?:({'|'.join(NUMBERS)}) )?(?={COIN}\b)")
# Said alone, these are as likely to be ordinary talk: "Deal!"
_EVERYDAY = rf"{I_WILL}(?:deal|round)"
_NEGATION = re.compile(r"(?:n't|\bnot|\bnever|\bno) $")


def _plain(text: str) -> str:
    text = " ".join(re.sub(r"[\"“”]", " ", text.lower().replace("’", "'").replace("…", ".")).split())
    return _IN_WORDS.sub(_in_figures, text.replace("in' ", "ing "))


def _in_figures(words: re.Match[str]) -> str:
    number = _TENS.get(words[1], 0) + NUMBERS.get(words[2], 0)
    return f"{number} " if number else ""


def whole_move(text: str, game: Game) -> str | None:
    """The move that a line seems to be from end to end, without its padding."""
    text = _plain(text[:_LONGEST])
    emotes = ["".join(parts).strip() for parts in _EMOTE.findall(text)]
    spoken = " ".join(_EMOTE.sub(" ", text).split())
    if not spoken and len(emotes) == 1:
        spoken, emotes = emotes[0], []
    phrases = phrases_for(game)
    move = phrases.from_chat(_PADDING.sub("", spoken), game)
    everyday = re.match("|".join((_EVERYDAY, *phrases.everyday)), move)
    if "?" in move or not starts_with_verb(move, game) or everyday or len(text) >= _LONGEST:
        return None
    # An emote may turn a bet into a joke or a memory. A keep names dice that are held, and costs nothing.
    harmless = all(map(_GESTURE.fullmatch, re.findall(r"\w+", " ".join(emotes))))
    return move if harmless or keeping(game.pending()) else None


def names_its_coin(move: str, step: Step) -> bool:
    """A bare number may be gold or silver."""
    return step.amount is None or not move[-1].isnumeric()


def possible_moves(text: str, game: Game) -> list[Step]:
    """The legal moves that stand anywhere in a line, outside its questions and denials."""
    steps: list[Step] = []
    for sentence in re.split(r"(?<=[.!?])\s|[*\[\]()]|(?<!\d)/|/(?!\d)", _plain(text[:_LONGEST])):
        words = [] if sentence.rstrip().endswith("?") else sentence.split()
        for start in range(len(words)):
            if not _NEGATION.search(" ".join(words[:start]) + " "):
                steps += _longest_move(words[start : start + _MOVE_WORDS], game)
    return list(dict.fromkeys(steps))


def _longest_move(words: list[str], game: Game) -> list[Step]:
    for end in range(len(words), 0, -1):
        move = phrases_for(game).from_chat(" ".join(words[:end]).strip(",.!;:"), game)
        for pattern, perhaps in phrases_for(game).guesses.items():
            move = re.sub(pattern, perhaps, move)
        if starts_with_verb(move, game):
            with suppress(TavernError):
                try:
                    step = read_move(move, game, game.pending().player)
                except UnclearPick as unclear:
                    return [Step(unclear.verb, game.pending().player, pick) for pick in unclear.picks]
                if game.pending().allows(step):
                    return [step]
    return []


def calls_a_round(text: str) -> bool:
    """Not "another round", which in a tavern is ale."""
    words = _PADDING.sub("", _plain(text[:_LONGEST]))
    return re.fullmatch(r"(?:new|next) (?:round|hand|game)|ante up", words) is not None
