"""Whose a roll is. A bot may name its player before the dice, after them, by a mention, or not at all."""

import re

from msgspec.structs import replace

from tavern_dice.core.errors import printable
from tavern_dice.core.game import Game
from tavern_dice.parsing.rollers import Roll
from tavern_dice.referee.hearing.pending_lines import PendingLine
from tavern_dice.referee.transcripts.chat_names import ChatNames
from tavern_dice.referee.transcripts.talk import Said

_ROLLERS_WORDS = re.compile(
    r"(?i)\b(?:you|your|roll\w*|request|result|threw|throws?|got|gets)\b.*|[:🎲].*", re.DOTALL
)
_MENTION = re.compile(r"@([^\s,:;!(\[]+)")
_EMOTE = re.compile(r"\*[^*]+\*(?!\*)")
_OWN_VOICE = re.compile(r"(?i)\b(?:i|i'\w+|my|me|we|if|need|needs|want|hope|was)\b|\?")
_REPORTED = "Someone else reports this roll."
_INSIDE_TALK = "The roll is inside other talk."


def _lead(roll: Roll) -> str:
    return roll.before.removeprefix("Random!").strip("🎲 ")


def _label(said: Said, roll: Roll) -> str:
    """The name that a roller's line starts with or mentions."""
    lead = _lead(roll)
    if "@" not in lead and (mention := _MENTION.search(said.text)):
        return mention[1].rstrip(".")
    return _ROLLERS_WORDS.sub("", lead.partition("@")[2] or lead).strip(" <>[(,")


def owner_of(said: Said, roll: Roll) -> str | None:
    """The name behind a roll, before anyone has said who plays."""
    is_relayed = said.bot or said.guessed or not said.speaker or said.asker not in (None, said.speaker)
    if is_relayed or _MENTION.search(said.text):
        return _label(said, roll) or said.asker or (said.speaker if said.guessed else None)
    return said.speaker


def with_owner(said: Said, roll: Roll, held: PendingLine, game: Game, names: ChatNames) -> PendingLine:
    """With whose the roll is, and any doubt that it is theirs and made just now."""
    named = _named(said, roll, game, names)
    is_mention = _MENTION.search(said.text) is not None
    speaker = None if said.guessed and (named or _lead(roll) != "rolling") else said.speaker
    is_at_the_table = bool(held.player) or names.throws_for_all(speaker)
    is_relayed = speaker is None or said.bot or said.asker not in (None, speaker) or speaker in names.bots
    doubt = ""
    if speaker and is_at_the_table and not (said.bot and named):
        if names.seated(named, game) not in (None, held.player) and not names.throws_for_all(speaker):
            doubt = _REPORTED
        else:
            doubt = _INSIDE_TALK if _is_in_talk(said, roll) else ""
            named = speaker
    elif is_relayed or is_mention:
        is_known = names.seated(named, game) or names.throws_for_all(named)
        if not is_known and (not named or names.seated(said.asker, game)):
            named = said.asker or ""
    elif names.seated(named, game):
        held = replace(held, reporter=speaker or "")
        doubt = "" if names.seated(_name_in(speaker or "", game, names), game) else _REPORTED
    else:
        named = speaker or ""
    doubt = "" if said.trusted else doubt
    if names.throws_for_all(named):
        return replace(held, player=None, doubt=doubt)
    if player := names.seated(named, game):
        return replace(held, player=player, doubt=doubt)
    why = f"{printable(named)} rolled, but has no seat." if named else "The roll has no name."
    return replace(held, player=None, doubt=why, stranger=named)


def _named(said: Said, roll: Roll, game: Game, names: ChatNames) -> str:
    """A name in the roll's own line. One before the dice wins over one after, which may be only a comment."""
    label = _label(said, roll)
    if "@" in said.text:
        return (
            label
            if names.seated(label, game)
            else _name_in(said.text.partition("@")[2], game, names) or label
        )
    places = [_lead(roll)]
    if not names.seated(said.speaker, game) or said.guessed:
        # What looks like a speaker may be part of the roller's words, as in "Result for Ada: 7".
        places += [roll.between, roll.after, "" if said.guessed else (said.speaker or "").partition(" ")[2]]
    return next(filter(None, (_name_in(words, game, names) for words in places)), label)


def _name_in(words: str, game: Game, names: ChatNames) -> str:
    """A known name that stands by itself among a roller's words, as in "rolling for Ada"."""
    for name in sorted(names.known(game), key=len, reverse=True):
        if found := re.search(rf"(?i)(?<!\w){re.escape(name)}(?!\w)", words):
            has_a_name_before = re.search(
                r"\s[A-Z]\w* $|^(?!Roll|Player|For)[A-Z]\w* $", words[: found.start()]
            )
            has_a_name_after = re.match(r" (?!Roll|Request|Result)[A-Z]", words[found.end() :])
            if not (has_a_name_before or has_a_name_after):
                return name
    return ""


def _is_in_talk(said: Said, roll: Roll) -> bool:
    """A word or two may be the roller's own, in some language. More is someone's story."""
    around = f"{roll.before} {roll.between} {roll.after}".replace(said.speaker or "", "")
    for emote in _EMOTE.findall(said.text):
        around = around.replace(emote.strip("*"), "")
    words = re.findall(r"[^\W\d_]{2,}", re.sub(r"(?i)\broll\w*|\btotal\b|\bresult\b", "", around))
    if roll.is_loose:
        is_narrated = said.text.startswith(said.speaker or "")
        return bool(_OWN_VOICE.search(said.text)) or len(words) > (6 if is_narrated else 2)
    return len(words) > 2
