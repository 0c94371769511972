"""What a prompt offers, and what an answer to it means. A prompt takes shorthand that a record does not."""

import re

from rich.text import Text

from tavern_dice.cli.screen import Screen
from tavern_dice.cli.show import columns
from tavern_dice.core.errors import Ambiguous, Unreadable, listed, quoted
from tavern_dice.core.game import Game
from tavern_dice.core.money import format_amount
from tavern_dice.core.names import name_key
from tavern_dice.core.pending import Option
from tavern_dice.core.steps import Step
from tavern_dice.narration.prompts import offer
from tavern_dice.records.faces import names_dice
from tavern_dice.records.steps import read_move, read_step
from tavern_dice.records.verbs import starts_with_verb

_OTHER_WORDS = {
    "roll": "buys",
    "yes": "drinks",
    "y": "drinks",
    "no": "refuses",
    "n": "refuses",
    "out": "full out",
}


def show_options(screen: Screen, game: Game) -> None:
    rows = []
    for option in game.asked.options:
        words = offer(game, option)
        meaning = Text(words.meaning)
        if words.warning:
            meaning.append(f"\n! {words.warning}", "bold yellow")
        rows.append(
            [Text(words.name.lower() + _argument(option), "bold cyan"), Text(words.price or "free"), meaning]
        )
    screen.say(columns(rows))


def _argument(option: Option) -> str:
    if option.most:
        return " AMOUNT"
    if option.verb == "keeps":
        return " DICE"
    return f" {'/'.join(str(pick[0]) for pick in option.picks)}" if option.picks else ""


def read_answer(text: str, game: Game) -> Step:
    """The step that an answer at the prompt stands for."""
    asked = game.asked
    name, colon, _ = text.partition(":")
    if asked.kind == "roll" and names_dice(text):
        # Whatever name the roller printed, since one person may throw for all.
        return read_move(f"rolls {text}", game, asked.player)
    if asked.kind == "round" or (colon and game.bank.seat_of(name.strip()) is not None):
        return read_step(text, game)
    if asked.kind == "spin":
        text = _spin(text, game)
    elif asked.kind == "roll":
        text = text if starts_with_verb(text) and ":" not in text else f"rolls {text}"
    else:
        text = _choice(text, game)
    return read_move(text, game, asked.player)


def _spin(text: str, game: Game) -> str:
    if game.bank.seat_of(text) is None:
        if starts_with_verb(text):
            return text
        starts = [name for name in game.asked.targets if f" {name_key(text)}" in f" {name_key(name)}"]
        if len(starts) > 1:
            raise Ambiguous(f"{quoted(text)} could be {listed(starts, 'or')}.")
        text = starts[0] if starts and text.lower() != "me" else text
    return f"spins {text}"


def _choice(text: str, game: Game) -> str:
    options = game.asked.options
    if not text:
        if game.asked.option("antes"):
            return f"antes {format_amount(options[0].least)}"
        raise Unreadable(f"Type {listed((offer(game, option).name.lower() for option in options), 'or')}.")
    if names_dice(text) and not starts_with_verb(text):
        raise Unreadable(f"No roll is owed yet. {game.asked.possible()}")
    if text[0].isdigit() or text.lower() == "all":
        # Dice or an ante need no verb. A bare number never raises or bargains: that is too dear a slip.
        if options[0].verb in ("antes", "keeps") or (options[0].verb == "buys" and options[0].picks):
            return f"{options[0].verb} {text}"
        raise Unreadable(
            f"Start with a word: {listed((offer(game, o).name.lower() for o in options), 'or')}."
        )
    word = re.split(r"[\s\d]", text, maxsplit=1)[0]
    rest = text[len(word) :]
    if game.asked.option(_OTHER_WORDS.get(word.lower(), "")):
        return f"{_OTHER_WORDS[word.lower()]} {rest}"
    if starts_with_verb(text):
        return text
    verbs = [option.verb for option in options if option.verb.startswith(word.lower())]
    if len(verbs) == 1:
        return f"{verbs[0]} {rest}"
    return f"keeps {text}" if game.asked.option("keeps") else text
