"""A quick question, such as "I hold 3 5 7 5 5 against 9 9 4 4 2", as a position for the solver."""

import re

from tavern_dice.core.errors import Ambiguous, Unreadable
from tavern_dice.core.game import Game
from tavern_dice.core.steps import Dice
from tavern_dice.games import find_game
from tavern_dice.games.devil_fives.game import DevilFives
from tavern_dice.games.knucklebones.game import Knucklebones
from tavern_dice.games.knucklebones.hands import HAND_SIZE
from tavern_dice.records.faces import read_faces

_GAME = re.compile(r"(?i)\s*((?:devil'?s?[ _-]?)?fives|devil|knuckle[ _-]?(?:bones?)?|bones)\b:?")
_MINE = re.compile(r"(?i)^\s*(?:i\s+)?(?:hold|have|rolled)\b")
_RIVALS = re.compile(r"(?i),?\s*\b(against|versus|vs|then)\b\.?")
_EXAMPLES = 'Ask like "3 5 7 5 5 against 9 9 4 4 2", or "devil-fives 5 5 6".'


def game_asked_about(question: str) -> tuple[type[Game], str]:
    """The game, and the question without its name. Rivals mean Knucklebones; a few dice, Devil Fives."""
    named = _GAME.match(question)
    rest = _MINE.sub("", question[named.end() if named else 0 :]).strip(" ?.")
    if not re.search(r"\d", rest):
        raise Unreadable(f"Say which dice you hold. {_EXAMPLES}")
    if named:
        return find_game(named[1]), rest
    if _RIVALS.search(rest):
        return Knucklebones, rest
    if re.search(r"(?i)d6(?!\d)", rest):
        return DevilFives, rest
    dice = read_faces(rest, Knucklebones.sides)
    if max(dice) > DevilFives.sides:
        return Knucklebones, rest
    if len(dice) >= HAND_SIZE:
        raise Ambiguous(f"Those dice could be from either game. {_EXAMPLES}")
    return DevilFives, rest


def read_hands(question: str) -> tuple[Dice, list[Dice], list[Dice]]:
    """Your hand, the final hands that it is `against`, and those that `then` re-roll."""
    mine, *parts = _RIVALS.split(question)
    hand = read_faces(mine, Knucklebones.sides)
    if len(hand) != HAND_SIZE:
        raise Unreadable(f"A hand is five dice, and yours has {len(hand)}.")
    if not parts:
        raise Unreadable(f"The best keep depends on what you must beat. {_EXAMPLES}")
    final: list[Dice] = []
    later: list[Dice] = []
    for word, text in zip(parts[::2], parts[1::2], strict=True):
        dice = read_faces(text.strip(), Knucklebones.sides)
        if len(dice) % HAND_SIZE:
            raise Unreadable(f'A hand is five dice, and after "{word}" come {len(dice)}.')
        hands = later if word.lower() == "then" else final
        hands += [dice[at : at + HAND_SIZE] for at in range(0, len(dice), HAND_SIZE)]
    return hand, final, later
