"""The steps of a contest, as people write them."""

import re

from tavern_dice.core.contest import SHAPES, Contest, Shape
from tavern_dice.core.contests.entries import find_entrant
from tavern_dice.core.errors import Unreadable, listed, quoted, suggestion
from tavern_dice.core.game import Game
from tavern_dice.core.money import example_amount, parse_amount
from tavern_dice.core.names import clean_name, word_key
from tavern_dice.core.steps import Step

_OPENING = re.compile(r"(?is)contest\s+(.+?)(?:\s+for\s+(.+?))?\s+named\s+(.+)")
_BEGINNING = re.compile(r"(?i)contest\s+(?:begins?|starts?)[.!]?")
_WINNER = re.compile(r"(?is)contest\s+won\s+by\s+(.+)")
_RUNNER = re.compile(r"(?is)runner\s+(.+)")
_VERBS = {
    "enters": "enters?",
    "backs": "backs?",
    "checks": "checks?",
    "lobs": "lobs?",
    "hurls": "hurls?",
    "tries": r"(?:tries|try)(?:\s+for)?",
}
_MOVE = re.compile(
    rf"(?ais)(?:i )?(?:{'|'.join(f'({words})' for words in _VERBS.values())})(?:[.!]?$|\s+(.+))"
)
_BET = re.compile(r"(?is)(.+)\s(?:with|for)\s(.+)")


def read_shape(text: object) -> Shape:
    if shape := next((shape for shape in SHAPES if word_key(shape) == word_key(str(text))), None):
        return shape
    hint = suggestion(str(text), SHAPES) or f" The shapes are {listed(SHAPES)}."
    raise Unreadable(f"No contest has the shape {quoted(text, 30)}.{hint}")


def nobodys_contest_step(text: str, game: Game) -> Step | None:
    if opened := _OPENING.fullmatch(text):
        stake = parse_amount(opened[2]) if opened[2] else None
        return Step.open_contest(read_shape(opened[1]), clean_name(opened[3]), stake)
    if _BEGINNING.fullmatch(text):
        return Step("contest begins")
    if won := _WINNER.fullmatch(text):
        return Step.about_entrant("contest won by", _entrant(game.contest, won[1]))
    if game.contest and (runner := _RUNNER.fullmatch(text)):
        return Step.about_entrant("runner", clean_name(runner[1]))
    return None


def is_entrants_move(text: str, game: Game) -> bool:
    """Only in a contest, since a game may have its own meaning for one of these words."""
    return game.contest is not None and _MOVE.fullmatch(text) is not None


def read_entrants_move(text: str, game: Game, player: str | None) -> Step:
    found = _MOVE.fullmatch(text)
    if not (found and game.contest):
        raise Unreadable(f"{quoted(text)} is not a step of a contest.")
    *words, rest = found.groups()
    verb = next(verb for verb, word in zip(_VERBS, words, strict=True) if word)
    if player is None:
        raise Unreadable(f"Say whose step that is, as in: NAME: {verb}.")
    name = (game.contest.entrant(player) or game.player(player)).name
    if verb == "backs":
        if not (bet := _BET.fullmatch(rest or "")):
            raise Unreadable(f"Write a bet like this: backs NAME with {example_amount(1)}.")
        is_own = bet[1].strip().lower() in ("me", "myself") and not game.contest.entrant(bet[1])
        return Step.about_entrant(
            verb, name if is_own else _entrant(game.contest, bet[1]), name, parse_amount(bet[2])
        )
    if not rest:
        return Step(verb, name)
    figures = rest.rstrip(".! ").replace("\u2212", "-")
    if verb in ("checks", "tries") and re.fullmatch(r"[-+]?[0-9]{1,4}", figures):
        return Step.with_number(verb, name, int(figures))
    raise Unreadable(f'{quoted(rest)} makes no sense after "{verb}".')


def _entrant(contest: Contest | None, text: str) -> str:
    if contest is None:
        return text
    return (contest.entrant(text) or find_entrant(contest, text.rstrip(".! "))).name
