"""What one line of chat is to the game: a roll or words to hold, something to tell of, or nothing."""

import re
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.core.errors import Ambiguous, IllegalStep, TavernError, printable, quoted
from tavern_dice.core.game import Game
from tavern_dice.parsing.faces import typed_faces
from tavern_dice.parsing.rollers import Roll, find_roll, looks_like_a_roll
from tavern_dice.referee.calls import MARK
from tavern_dice.referee.chat_names import ChatNames
from tavern_dice.referee.dagger import dagger_sides
from tavern_dice.referee.held import Held
from tavern_dice.referee.speech import opened, sounds_like_a_move, understand
from tavern_dice.referee.talk import Said, is_request

_SKILL = re.compile(r"(?i)\b(?:check|save|saving throw|initiative|attacks?|damage)\b")
_ROLLERS_WORDS = re.compile(r"(?i)\b(?:roll\w*|request|result|threw|throws?|got|gets)\b.*|[:🎲].*", re.DOTALL)
_EMOTE = re.compile(r"\*[^*]+\*(?!\*)")
_TOLD_DICE = re.compile(r"(?i)(?:i )?(?:roll\w*|got|threw)?:? ?(?:an? )?(.*)")
_INSIDE_TALK = "The roll is inside other talk."


class Flag(Struct, frozen=True):
    """Something that is not applied, and that the table should be told about."""

    text: str


class Aside(Struct, frozen=True):
    """Something that is not understood, for the Roller's eyes only."""

    text: str


def hear(said: Said, line: int, game: Game, names: ChatNames) -> Held | Flag | Aside | None:
    if said.text.lstrip('"( ').startswith(MARK):
        return None
    player = names.seated(said.speaker, game)
    held = Held(line, player, said.speaker or "The chat", said.text)
    try:
        roll = find_roll(said.text)
    except Ambiguous:
        text = "that is more than one roll, so none counts."
        return Flag(f"{player}, {text}") if player else Aside(f"{_quote(said)}: {text}")
    if roll:
        return _hear_roll(said, roll, held, game, names)
    heard = _hear_talk(said, held, game, names) if player else None
    if heard is None and looks_like_a_roll(said.text) and not _SKILL.search(said.text):
        return Aside(f"Not read as a roll: {_quote(said)}")
    return heard


def _quote(said: Said) -> str:
    return f"{printable(said.speaker or 'The chat')}: {quoted(' '.join(said.text.split()), 160)}"


def _hear_roll(
    said: Said, roll: Roll, held: Held, game: Game, names: ChatNames
) -> Held | Flag | Aside | None:
    playing = opened(game)[0]
    asked = playing.pending()
    if not any(roll.kinds) and (wanted := re.fullmatch(r"\d*d(\d+)", said.asked_for)):
        roll = replace(roll, kinds=(int(wanted[1]),) * len(roll.kinds))
    sides, held = roll.kinds[0], _with_owner(said, roll, held, game, names)
    ours = sides in (0, game.sides) or (game.has_dagger and len(roll.kinds) == 1 and sides <= 10)
    if not ours and (roll.modified or _SKILL.search(said.text) or held.player != asked.player):
        return None
    try:
        if said.private:
            raise IllegalStep("Roll where everyone can see.")
        if not ours:
            raise IllegalStep("Those are the wrong dice.")
        faces = roll.checked(sides or (dagger_sides(asked) if asked.kind == "spin" else game.sides))
    except TavernError as error:
        if held.doubt or not held.player:
            return Aside(f"Not counted: {_quote(said)} {error}")
        return Flag(f"{held.player}, that {roll.notation} does not count. {error}")
    return replace(held, faces=faces, sides=sides)


def _lead(roll: Roll) -> tuple[str, str]:
    """What a roller printed before the dice, and the name that it starts with or mentions."""
    lead = roll.before.removeprefix("Random!").strip("🎲 ")
    return lead, _ROLLERS_WORDS.sub("", lead.partition("@")[2] or lead).strip(" <>[(,")


def owner_of(said: Said, roll: Roll) -> str | None:
    """The name behind a roll, before anyone has said who plays."""
    relayed = said.bot or said.guessed or not said.speaker or said.asker not in (None, said.speaker)
    return (
        (_lead(roll)[1] or said.asker or (said.speaker if said.guessed else None))
        if relayed
        else said.speaker
    )


def _with_owner(said: Said, roll: Roll, held: Held, game: Game, names: ChatNames) -> Held:
    """Whose a roll is, and any doubt that it is theirs and made just now."""
    lead, label = _lead(roll)
    named = label if "@" in lead else _name_in(lead, game, names) or label
    speaker = None if said.guessed and (named or lead != "rolling") else said.speaker
    relayed = speaker is None or said.bot or said.asker not in (None, speaker) or speaker in names.bots
    doubt = ""
    if speaker and (held.player or names.throws_for_all(speaker)) and not (said.bot and named):
        other = names.seated(named, game) not in (None, held.player) and not names.throws_for_all(speaker)
        doubt = "Someone else reports this roll." if other else _INSIDE_TALK if _in_talk(said, roll) else ""
        named = named if other else speaker
    elif relayed:
        is_seated = names.seated(named, game) or names.throws_for_all(named)
        named = named if is_seated or (named and not names.seated(said.asker, game)) else said.asker or ""
    elif names.seated(named, game):
        held, doubt = replace(held, reporter=speaker or ""), "Someone else reports this roll."
    else:
        named = speaker or ""
    doubt = "" if said.trusted else doubt
    if names.throws_for_all(named):
        return replace(held, player=None, doubt=doubt)
    if player := names.seated(named, game):
        return replace(held, player=player, doubt=doubt)
    why = f"{printable(named)} rolled, but has no seat." if named else "The roll has no name."
    return replace(held, player=None, doubt=why, stranger=named)


def _name_in(words: str, game: Game, names: ChatNames) -> str:
    """A known name that stands by itself among a roller's words, as in "rolling for Ada"."""
    for name in sorted(names.known(game), key=len, reverse=True):
        if (found := re.search(rf"(?i)(?<!\w){re.escape(name)}(?![\w'])", words)) and not (
            re.search(r"\s[A-Z]\w* $|^(?!Roll)[A-Z]\w* $", words[: found.start()])
            or re.match(r" (?!Roll|Request|Result)[A-Z]", words[found.end() :])
        ):
            return name
    return ""


def _in_talk(said: Said, roll: Roll) -> bool:
    """A word or two may be the roller's own, in some language. More is someone's story."""
    around = f"{roll.before} {roll.after}".replace(said.speaker or "", "")
    for emote in _EMOTE.findall(said.text):
        around = around.replace(emote.strip("*"), "")
    return len(re.findall(r"[^\W\d_]{2,}", re.sub(r"(?i)\broll\w*|\btotal\b|\bresult\b", "", around))) > 2


def _hear_talk(said: Said, held: Held, game: Game, names: ChatNames) -> Held | Flag | Aside | None:
    playing, start = opened(game)
    asked, player = playing.pending(), held.player or ""
    owes = player == asked.player
    if said.private:
        return Aside(f"Said in private, and not counted: {_quote(said)}") if owes and not start else None
    if (
        (owes or said.trusted)
        and (faces := _told_dice(said, game))
        and (asked.kind != "choice" or said.trusted)
    ):
        return replace(held, faces=faces, doubt="" if said.trusted else "That was said, and not rolled.")
    held = replace(held, doubt="The line has no name." if said.guessed else "")
    try:
        if understand(said.text, player, game, names.coins).readings:
            return held
    except IllegalStep as error:
        return Flag(f"{player}, that does not count. {error}")
    if sounds_like_a_move(said.text, player, playing, names.coins, later=owes and asked.kind == "choice"):
        return replace(held, early=True)
    return Aside(f"Not taken as a move: {_quote(said)}") if owes and not is_request(said.text) else None


def _told_dice(said: Said, game: Game) -> tuple[int, ...] | None:
    """For "I rolled 3 5 7 5 5" there is only the player's word."""
    with suppress(TavernError):
        return typed_faces(_TOLD_DICE.sub(r"\1", said.text, count=1), max(game.sides, 10 * game.has_dagger))
    return None
