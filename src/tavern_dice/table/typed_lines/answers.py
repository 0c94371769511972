"""What an answer to a prompt means. A prompt takes shorthand that a record does not."""

import re

from msgspec.structs import replace

from tavern_dice.core.errors import Ambiguous, Unreadable, listed, quoted
from tavern_dice.core.game import Game
from tavern_dice.core.money import format_amount
from tavern_dice.core.names import look_key, new_name, same_name
from tavern_dice.core.pending import keeping
from tavern_dice.core.steps import Step
from tavern_dice.narration.prompts import offer
from tavern_dice.parsing.faces import names_dice
from tavern_dice.parsing.phrases import phrases_for, starts_with_verb
from tavern_dice.parsing.steps import read_move, read_step


def read_answer(text: str, game: Game) -> Step:
    """The step that an answer at the prompt stands for."""
    asked = game.pending()
    name, colon, _ = text.partition(":")
    if asked.kind == "roll" and names_dice(text):
        # Whatever name the roller printed, since one person may throw for all.
        return read_move(f"rolls {text}", game, asked.player)
    if asked.kind == "round":
        return _between_rounds(text, game)
    if game.contest:
        return _in_a_contest(text, game)
    if colon and game.bank.seat_of(name.strip()) is not None:
        return read_step(text, game)
    if asked.kind == "spin":
        text = _spin(text, game)
    elif asked.kind == "roll":
        text = text if starts_with_verb(text, game) and ":" not in text else f"rolls {text}"
    else:
        text = _choice(text, game)
    return read_move(text, game, asked.player)


def _between_rounds(text: str, game: Game) -> Step:
    """A name that looks like a player's is that player's, and so never seats their double."""
    name, colon, move = text.partition(":")
    if colon and (known := same_name(name, [player.name for player in game.players])):
        return read_step(f"{known}:{move}", game)
    step = read_step(text, game)
    return (
        replace(step, player=new_name(step.player)) if colon and step.verb in ("joins", "watches") else step
    )


def _in_a_contest(text: str, game: Game) -> Step:
    asked = game.pending()
    if ":" in text or asked.kind == "entries":
        return read_step("contest begins" if text.lower() in ("", "begin", "start") else text, game)
    if asked.kind == "winner":
        is_a_step = text.lower() == "abandon" or text.lower().startswith("contest ")
        if not text:
            raise Unreadable(f"Name the winner: {listed(asked.targets, 'or')}.")
        return read_step(text if is_a_step else f"contest won by {text}", game)
    verbs = [option.verb for option in asked.options]
    if not text and asked.kind == "dare":
        raise Unreadable(asked.possible())
    if len(verbs) == 1 and re.fullmatch(r"[-+\u2212]?\d*", text):
        text = f"{verbs[0]} {text}"
    is_named = asked.player and look_key(text).startswith(f"{look_key(asked.player)} ")
    return read_move(text, game, None if is_named else asked.player)


def _spin(text: str, game: Game) -> str:
    if game.bank.seat_of(text) is None:
        if starts_with_verb(text, game):
            return text
        starts = [name for name in game.pending().targets if f" {look_key(text)}" in f" {look_key(name)}"]
        if len(starts) > 1:
            raise Ambiguous(f"{quoted(text)} could be {listed(starts, 'or')}.")
        text = starts[0] if starts and text.lower() != "me" else text
    return f"spins {text}"


def _choice(text: str, game: Game) -> str:
    asked = game.pending()
    first = asked.options[0]
    sole = len(asked.options) == 1
    names = listed((offer(game, option).name.lower() for option in asked.options), "or")
    if not text:
        if sole and first.most:
            return f"{first.verb} {format_amount(first.least)}"
        raise Unreadable(f"Type {names}.")
    if names_dice(text) and not starts_with_verb(text, game):
        raise Unreadable(f"No roll is owed yet. {asked.possible()}")
    if text[0].isnumeric() or text.lower() == "all":
        # Dice or an ante need no verb. A bare number never raises or bargains: that is too dear a slip.
        if sole or (first.picks and offer(game, first).style == "main"):
            return f"{first.verb} {text}"
        raise Unreadable(f"Start with a word: {names}.")
    word = re.split(r"[\s\d]", text, maxsplit=1)[0]
    rest = text[len(word) :]
    if meant := asked.option(phrases_for(game).shorthand.get(word.lower(), "")):
        return f"{meant.verb} {rest}"
    if starts_with_verb(text, game):
        return text
    verbs = [option.verb for option in asked.options if option.verb.startswith(word.lower())]
    if len(verbs) == 1:
        return f"{verbs[0]} {rest}"
    return f"{first.verb} {text}" if keeping(asked) else text
