"""Finding a move in what a player says.

A move is plain only when it is all that was said, give or take an "aye" or a nod. A move inside other
talk, or in a word with an everyday meaning, is merely possible.
"""

import re
from contextlib import suppress

from tavern_dice.core.errors import TavernError
from tavern_dice.core.game import Game
from tavern_dice.core.steps import Step
from tavern_dice.records.keeps import UnclearKeep
from tavern_dice.records.steps import read_move
from tavern_dice.records.verbs import starts_with_verb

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
_I = r"(?:i(?:'ll|'m| am| will)? )?"
_UNITS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_NUMBERS = {word: n for n, word in enumerate(_UNITS.split(), 1)} | {"a": 1, "an": 1}
_TENS = {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50}
_COIN = r"(?:gold|silver|copper|electrum|platinum|[gscep]p)"
_IN_WORDS = re.compile(rf"\b(?:({'|'.join(_TENS)})[ -])?(?:({'|'.join(_NUMBERS)}) )?(?={_COIN}\b)")
_AMOUNT = r"\d[\w ,.]{0,30}"
_SAME_AS = {
    r"^(?:i'm|i am) in$": "stay",
    rf"^{_I}(?:see|call|match) (?:that|you|it)$": "stay",
    rf"^{_I}(?:see|call|match)(?: that| you| it|(?: your)? \d\w* ?{_COIN}?),? and {_I}raise\b": "raise",
    r"\braise (?:you|it)\b(?: another)?": "raise",
    rf"^(?:the )?ante(?:'s| is| will be| of|:) (?={_AMOUNT})": "ante ",
    rf"^({_AMOUNT}) ante$": r"ante \1",
    rf"^{_I}(?:declar(?:e|es|ing)|go|going) for (?:a |the )?hand of death$": "declare",
    rf"^{_I}buy(?:s|ing)? (?:another|one more)(?: die)?$": "buy",
    rf"^{_I}(?:take|strike|make)s? the (?:devil's )?bargain$": "bargain",
}
# Too loose to act on, but worth a question.
_PERHAPS = {r"^(?:one more|another)(?: die)?$": "buy", rf"^{_I}keep(?:ing|s)? (?:'?em|them)$": "keep all"}
_PICKING_UP = re.compile(
    rf"{_I}(?:(buy|bargain)\w*,? (?:and )?)?(?:pick(?:s|ing)? up|re-?roll(?:s|ing)?) (?:the|an?|my) (\w+)"
)
# Said alone, these are as likely to be ordinary talk: "Stop!", "Deal!", "Well, I declare!"
_EVERYDAY = re.compile(
    rf"{_I}(?:stop|check|match|decline|hold|deal|round|hand of death|bought|passed|raised|kept|go(?:es)? out)"
    rf"|(?:i declare|{_I}bet|keep it all)$"
)
_NEGATION = re.compile(r"(?:n't|\bnot|\bnever|\bno) $")


def _plain(text: str) -> str:
    text = " ".join(re.sub(r"[\"“”]", " ", text.lower().replace("’", "'").replace("…", ".")).split())
    return _IN_WORDS.sub(_in_figures, text.replace("in' ", "ing "))


def _in_figures(words: re.Match[str]) -> str:
    number = _TENS.get(words[1], 0) + _NUMBERS.get(words[2], 0)
    return f"{number} " if number else ""


def _as_move(words: str, game: Game) -> str:
    for pattern, move in _SAME_AS.items():
        words = re.sub(pattern, move, words)
    if game.asked.option("keeps"):
        return re.sub(rf"^{_I}roll(?:ing|s)? (?=the |my )", "reroll ", words)
    if pick := _PICKING_UP.fullmatch(words):
        return f"{pick[1] or 'buy'} {_NUMBERS.get(pick[2], pick[2])}"
    return words


def whole_move(text: str, game: Game) -> str | None:
    """The move that a line seems to be from end to end, without its padding."""
    text = _plain(text[:_LONGEST])
    emotes = ["".join(parts).strip() for parts in _EMOTE.findall(text)]
    spoken = " ".join(_EMOTE.sub(" ", text).split())
    if not spoken and len(emotes) == 1:
        spoken, emotes = emotes[0], []
    move = _as_move(_PADDING.sub("", spoken), game)
    if "?" in move or not starts_with_verb(move) or _EVERYDAY.match(move) or len(text) >= _LONGEST:
        return None
    # An emote may turn a bet into a joke or a memory. A keep names dice that are held, and costs nothing.
    harmless = all(map(_GESTURE.fullmatch, re.findall(r"\w+", " ".join(emotes))))
    return move if harmless or game.asked.option("keeps") else None


def names_its_coin(move: str, step: Step) -> bool:
    """A bare number may be gold or silver."""
    return step.amount is None or not re.search(r"\d$", move)


def possible_moves(text: str, game: Game) -> list[Step]:
    """The legal moves that stand anywhere in a line, outside its questions and denials."""
    steps: list[Step] = []
    for sentence in re.split(r"(?<=[.!?])\s|[*\[\]()/]", _plain(text[:_LONGEST])):
        words = [] if sentence.rstrip().endswith("?") else sentence.split()
        for start in range(len(words)):
            if not _NEGATION.search(" ".join(words[:start]) + " "):
                steps += _longest_move(words[start : start + _MOVE_WORDS], game)
    return list(dict.fromkeys(steps))


def _longest_move(words: list[str], game: Game) -> list[Step]:
    for end in range(len(words), 0, -1):
        move = _as_move(" ".join(words[:end]).strip(",.!;:"), game)
        for pattern, perhaps in _PERHAPS.items():
            move = re.sub(pattern, perhaps, move)
        if starts_with_verb(move):
            with suppress(TavernError):
                try:
                    step = read_move(move, game, game.asked.player)
                except UnclearKeep as unclear:
                    return [Step("keeps", game.asked.player, keep) for keep in unclear.keeps]
                if game.asked.allows(step):
                    return [step]
    return []


def calls_a_round(text: str) -> bool:
    """Not "another round", which in a tavern is ale."""
    words = _PADDING.sub("", _plain(text[:_LONGEST]))
    return re.fullmatch(r"(?:new|next) (?:round|hand|game)|ante up", words) is not None
