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
from tavern_dice.referee.hearing.dagger import dagger_sides
from tavern_dice.referee.hearing.pending_lines import PendingLine
from tavern_dice.referee.hearing.roll_owners import with_owner
from tavern_dice.referee.hearing.speech import could_be_a_move, interpret, opened, sounds_like_a_move
from tavern_dice.referee.transcripts.chat_names import ChatNames
from tavern_dice.referee.transcripts.talk import Said, is_request, roll_in

_SKILL = re.compile(r"(?i)\b(?:check|save|saving throw|initiative|attacks?|damage)\b")
_TOLD_DICE = re.compile(r"(?i)(?:i )?(?:roll\w*|got|threw)?:? ?(?:an? )?(.*)")


class Flag(Struct, frozen=True):
    """Something that is not applied, and that the table should be told about."""

    text: str


class Aside(Struct, frozen=True):
    """Something that is not understood, for the Roller's eyes only."""

    text: str
    is_talk: bool = False
    """It is what the player who owes a choice said, and no move."""


def hear(said: Said, line: int, game: Game, names: ChatNames) -> PendingLine | Flag | Aside | None:
    if not said.text or said.text.lstrip('"( ').startswith(MARK):
        return None
    if game.contest:
        # Its d20s and its boasts must not be held for the next round.
        return Aside(f"In a contest, type each step yourself: {_quote(said)}") if roll_in(said.text) else None
    player = names.seated(said.speaker, game)
    held = PendingLine(line, player, said.speaker or "The chat", said.text)
    try:
        roll = find_roll(said.text)
    except Ambiguous:
        text = "that is more than one roll, so none counts."
        return Flag(f"{player}, {text}") if player else Aside(f"{_quote(said)}: {text}")
    if roll:
        return _hear_roll(said, roll, held, game, names)
    if said.guessed and not said.speaker:
        # It was copied from below its heading, so it may be from whoever owes the move.
        held = replace(held, player=opened(game)[0].pending().player)
    heard = _hear_talk(said, held, game, names) if held.player else None
    if heard is None and looks_like_a_roll(said.text) and not _SKILL.search(said.text):
        return Aside(f"Not read as a roll: {_quote(said)}")
    return heard


def could_matter(said: Said, game: Game, names: ChatNames) -> bool:
    """Whether it could be a roll or a move, at any moment."""
    if roll_in(said.text):
        return True
    player = names.seated(said.speaker, game)
    return player is not None and could_be_a_move(said.text, player, game, names.coins)


def _quote(said: Said) -> str:
    return f"{printable(said.speaker or 'The chat')}: {quoted(' '.join(said.text.split()), 160)}"


def _hear_roll(
    said: Said, roll: Roll, held: PendingLine, game: Game, names: ChatNames
) -> PendingLine | Flag | Aside | None:
    playing = opened(game)[0]
    asked = playing.pending()
    if not any(roll.kinds) and (wanted := re.fullmatch(r"\d*d(\d+)", said.asked_for)):
        roll = replace(roll, kinds=(int(wanted[1]),) * len(roll.kinds))
    sides, held = roll.kinds[0], with_owner(said, roll, held, game, names)
    ours = sides in (0, game.sides) or (game.has_dagger and len(roll.kinds) == 1 and sides <= 10)
    if not ours and (
        roll.is_loose or roll.modified or _SKILL.search(said.text) or held.player != asked.player
    ):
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


def _hear_talk(
    said: Said, held: PendingLine, game: Game, names: ChatNames
) -> PendingLine | Flag | Aside | None:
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
        found = interpret(said.text, player, game, names.coins)
    except IllegalStep as error:
        return Flag(f"{player}, that does not count. {error}")
    if found.readings and not found.may_be_talk:
        return held
    if sounds_like_a_move(said.text, player, playing, names.coins, later=owes and asked.kind == "choice"):
        return replace(held, early=True)
    if found.readings:
        return held
    is_shown = owes and not is_request(said.text)
    return Aside(f"Not taken as a move: {_quote(said)}", is_talk=True) if is_shown else None


def _told_dice(said: Said, game: Game) -> tuple[int, ...] | None:
    """For "I rolled 3 5 7 5 5" there is only the player's word."""
    with suppress(TavernError):
        return typed_faces(_TOLD_DICE.sub(r"\1", said.text, count=1), max(game.sides, 10 * game.has_dagger))
    return None
