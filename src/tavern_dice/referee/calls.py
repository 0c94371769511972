"""What the Roller tells the table: short plain lines, fit to paste into chat."""

import re
from collections.abc import Iterable

from tavern_dice.core.contest import Contest
from tavern_dice.core.errors import listed
from tavern_dice.core.game import Game
from tavern_dice.core.money import format_amount as coin
from tavern_dice.core.pending import Option, keeping
from tavern_dice.core.steps import Step, show_dice
from tavern_dice.narration.contests import how_it_stands
from tavern_dice.narration.prompts import offer, round_warning
from tavern_dice.referee.hearing.dagger import dagger_key, dagger_sides

MARK = "[Table]"
"""Starts every call, so that one pasted into the chat is never heard as a move."""
LONGEST_CALL = 200


def calls(sentences: Iterable[str]) -> list[str]:
    """Sentences packed into as few lines as a chat box will take."""
    lines: list[str] = []
    for sentence in sentences:
        for part in re.split(r"(?<=[.,]) ", sentence) if len(sentence) > LONGEST_CALL - 10 else [sentence]:
            if lines and len(lines[-1]) + len(part) < LONGEST_CALL:
                lines[-1] += f" {part}"
            else:
                lines.append(f"{MARK} {part}")
    return lines


def purses(game: Game) -> str:
    playing = [player for player in game.players if player.in_game]
    held = (f"{p.name} {' + '.join([coin(p.coin), *(v.name for v in p.valuables)])}" for p in playing)
    return f"Purses: {', '.join(held)}."


def standing(game: Game) -> list[str]:
    """What the pot holds, and who is to do what."""
    if game.contest:
        return [f"{game.contest.name}.", _in_a_contest(game, game.contest)]
    if game.in_round:
        return [f"Pot {coin(game.pot)}.", _turn(game)] if game.pot else [_turn(game)]
    opened = game.apply(Step("round"))[0] if game.pending().options else game
    if not opened.in_round:
        return [purses(game), "Too few can play another round."]
    warnings = [warning for p in game.players if p.in_game and (warning := round_warning(game, p))]
    return [purses(game), *warnings, f"To start round {game.rounds + 1}, {_turn(opened)}"]


def _in_a_contest(game: Game, contest: Contest) -> str:
    asked = game.pending()
    if asked.kind == "entries":
        return "Who enters, and who bets?"
    if asked.player is None:
        return how_it_stands(contest)
    owed = (
        "roll 1d20, and add your modifier" if asked.kind == "check" else listed(map(str, asked.options), "or")
    )
    return f"{how_it_stands(contest)} {asked.player}: {owed}."


def _turn(game: Game) -> str:
    asked = game.pending()
    if asked.kind == "spin":
        return f"{asked.player}: roll 1d{dagger_sides(asked)} for the dagger ({dagger_key(asked)})."
    if asked.kind == "roll":
        return f"{asked.player}: roll {asked.count}d{asked.sides}."
    if keep := keeping(asked):
        return f"{asked.player}: say which of {show_dice(keep.picks[-1])} you keep."
    offers = [offer(game, option) for option in asked.options]
    warnings = [f"({words.name}: {words.warning})" for words in offers if words.warning][:1]
    choices = listed((_choice(game, option) for option in asked.options), "or")
    return " ".join([f"{asked.player}: {choices}.", *warnings])


def _choice(game: Game, option: Option) -> str:
    words = offer(game, option)
    name, price = words.name.lower(), words.price
    if option.most and len(game.pending().options) == 1:
        name = f"name the {name}"
    elif option.most:
        price = f"up to {coin(option.most)}"
    pick = ", naming the die to pick up" if option.picks else ""
    return f"{name} ({price}{pick})" if price else name
