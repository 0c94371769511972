"""What one line of chat means for the game: steps to take, a question for the Roller, a flag, or nothing."""

import re
from collections.abc import Mapping
from contextlib import suppress

from msgspec import Struct

from tavern_dice.core.errors import Ambiguous, IllegalStep, TavernError, Unreadable
from tavern_dice.core.game import Game
from tavern_dice.core.names import name_key, same_name
from tavern_dice.core.steps import BETWEEN_ROUNDS, CHANCE, Step
from tavern_dice.narration.prompts import round_warning
from tavern_dice.parsing.phrases import UnclearPick, phrases_for
from tavern_dice.parsing.rollers import Roll, find_roll
from tavern_dice.parsing.steps import read_move
from tavern_dice.referee.calls import MARK
from tavern_dice.referee.dagger import spin_by_roll
from tavern_dice.referee.speech import calls_a_round, names_its_coin, possible_moves, whole_move
from tavern_dice.referee.talk import Said

Reading = tuple[Step, ...]

_ROUND = Step("round")
_DICE_BOTS = {"avrae", "dice maiden", "rollem"}
_SKILL = re.compile(r"(?i)\b(?:check|save|saving throw|initiative)\b")
_LEAD_IN = re.compile(r"(?i)(?:🎲 ?)?(?P<name>.*?) ?(?:\b(?:roll|rolls|rolled|rolling)|\bresult:)?")
_MENTION = re.compile(r"<?@(?P<name>.{1,100}?)>? ?(?:🎲|:game_die:)")
_CLOSING = re.compile(r"(?i)[ .!]*|total: \d+")


class Clear(Struct, frozen=True):
    steps: Reading


class Unclear(Struct, frozen=True):
    why: str
    readings: tuple[Reading, ...]


class Flag(Struct, frozen=True):
    """Something that is not applied, and that the table should be told about."""

    text: str


class Aside(Struct, frozen=True):
    """The same, for the Roller's eyes only."""

    text: str


Verdict = Clear | Unclear | Flag | Aside | None


class ChatNames(Struct, frozen=True):
    """How names in the chat stand to names at the table."""

    aliases: Mapping[str, str] = {}
    """Each player, by the key of another name that they go by."""
    thrower: str | None = None
    """Someone who rolls for everyone."""

    def seated(self, name: str | None, game: Game) -> str | None:
        if not name:
            return None
        # Neverwinter's plainer log puts the account, in brackets, before the character.
        for spelling in (name, re.sub(r"^\[[^\]]*\] ", "", name)):
            player = same_name(self.aliases.get(name_key(spelling), spelling), [p.name for p in game.players])
            if player and game.player(player).in_game:
                return player
        return None

    def throws_for_all(self, name: str | None) -> bool:
        return bool(name and self.thrower and same_name(name, [self.thrower]))


def hear(said: Said, game: Game, names: ChatNames) -> Verdict:
    if said.text.lstrip('"( ').startswith(MARK):
        return None
    player = names.seated(said.speaker, game)
    try:
        roll = find_roll(said.text)
    except Ambiguous:
        return Flag(f"{player}, that is more than one roll, so none counts.") if player else None
    if roll:
        return _hear_roll(said, roll, game, names)
    return None if player is None or said.private else _hear_talk(said, player, game)


def after(game: Game, steps: Reading) -> Game:
    for step in steps:
        game, _ = game.apply(step)
    return game


def _opened(game: Game) -> tuple[Game, Reading]:
    """The game in which to look for a step: between rounds, the next round's first will start it."""
    start = (_ROUND,) if not game.in_round and game.pending().options else ()
    return after(game, start), start


def _taken(game: Game, steps: Reading, doubt: str) -> Verdict:
    if not doubt and steps[0] == _ROUND:
        doubt = " ".join(filter(None, (round_warning(game, p) for p in game.players if p.in_game)))
    return Unclear(doubt, (steps,)) if doubt else Clear(steps)


def _whose(said: Said, roll: Roll, game: Game, names: ChatNames) -> tuple[str | None, str]:
    """The name behind a roll, and any doubt that it is theirs and made just now."""
    speaker = said.speaker
    found = _MENTION.match(roll.before) or _LEAD_IN.fullmatch(roll.before)
    named = found["name"] if found else ""
    relayed = speaker is None or said.guessed or name_key(speaker) in _DICE_BOTS
    bare = _CLOSING.fullmatch(roll.after) or (relayed and named)
    doubt = "" if bare else "The roll is inside other talk."
    if names.seated(named, game) or names.throws_for_all(named):
        own = names.seated(named, game) == names.seated(speaker, game)
        return named, doubt if relayed or own else "Someone else reports this roll."
    if relayed and named:
        return named, doubt
    if named:
        return speaker, "The roll is inside other talk."
    if relayed and not (speaker and roll.before == "rolling"):
        return game.pending().player, "The roll has no name."
    return speaker, doubt


def _hear_roll(said: Said, roll: Roll, game: Game, names: ChatNames) -> Verdict:
    if roll.kinds == (20,) and (roll.modified or _SKILL.search(roll.before)):
        return None
    opened, start = _opened(game)
    asked = opened.pending()
    name, doubt = _whose(said, roll, opened, names)
    player = asked.player if names.throws_for_all(name) else names.seated(name, game)
    if player is None:
        if name and roll.kinds == (asked.sides,) * asked.count:
            remedy = f"If that is {asked.player}, type: {name} is {asked.player}"
            return Aside(f"{name} rolled, but has no seat. {remedy}")
        return None
    try:
        if said.private:
            raise IllegalStep("Roll where everyone can see.")
        if player != asked.player:
            raise IllegalStep("It is not your turn.")
        if asked.kind != "choice":
            return _taken(game, (*start, _thrown(roll, opened)), doubt)
        readings = tuple((*start, *steps) for steps in _with_choice_unsaid(roll, opened))
        if not readings:
            raise IllegalStep("Say your move first.")
        return Unclear(f"{player} rolled without saying a move.", readings)
    except TavernError as error:
        if doubt:
            return None
        return Flag(f"{player}, that {roll.notation} does not count. {error}")


def _thrown(roll: Roll, game: Game) -> Step:
    asked = game.pending()
    if asked.kind == "spin":
        if step := spin_by_roll(asked, roll):
            return step
    elif roll.kinds == (asked.sides,) * asked.count:
        return Step("rolls", asked.player, roll.checked(asked.sides))
    raise IllegalStep("Those are the wrong dice.")


def _with_choice_unsaid(roll: Roll, game: Game) -> list[Reading]:
    """Each choice that would lead to this very roll. Of a range of antes, only the least is offered."""
    readings: list[Reading] = []
    for option in game.pending().options:
        if option.verb in phrases_for(game).unsaid:
            for choice in option.steps(game.pending().player)[: 1 if option.most else None]:
                with suppress(TavernError):
                    readings.append((choice, _thrown(roll, after(game, (choice,)))))
    return readings


def _hear_talk(said: Said, player: str, game: Game) -> Verdict:
    opened, start = _opened(game)
    asked = opened.pending()
    doubt = "The line has no name." if said.guessed else ""
    if start and calls_a_round(said.text):
        return _taken(game, start, doubt if player == asked.player else f"{player} does not open this round.")
    # Between rounds the company chats, and "I bet 2gp" is about something else.
    words = set(re.findall(r"\w+", said.text.lower()))
    if not game.in_round and words.isdisjoint(phrases_for(game).opening_words):
        return None
    mine = player == asked.player and asked.kind == "choice"
    puzzle = None
    if move := whole_move(said.text, opened):
        try:
            step = read_move(move, opened, player)
            if step.verb in CHANCE | BETWEEN_ROUNDS | {"abandon"}:
                return _told_dice(step, game)
            if not (mine and asked.option(step.verb)):
                return Aside(f'{player} said "{move}", which is not their move now. It is not applied.')
            opened.apply(step)
            return _taken(game, (*start, step), doubt if names_its_coin(move, step) else "No coin is named.")
        except UnclearPick as unclear:
            keeps = tuple((Step(unclear.verb, player, pick),) for pick in unclear.picks)
            return Unclear("That could be more than one keep.", keeps) if mine else None
        except IllegalStep as error:
            cause = str(error).removesuffix(asked.possible()).strip()
            return Flag(f"{player}, that does not count. {cause}") if mine else None
        except Unreadable as error:
            if mine and re.search(r"\d|gold|silver|copper", move):
                puzzle = Aside(f'{player} said "{move}", which is not applied. {error}')
    steps = possible_moves(said.text, opened) if mine else []
    if steps:
        return Unclear("That may be a move, or only talk.", tuple((*start, step) for step in steps))
    return puzzle


def _told_dice(step: Step, game: Game) -> Verdict:
    """For "I rolled 3 5 7 5 5" there is only the player's word."""
    if step.verb in ("rolls", "spins") and game.pending().allows(step):
        return Unclear("That was said, and not rolled.", ((step,),))
    return None
