"""Games of Knucklebones set up to ask one question."""

import re
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from tavern_dice.coach.questions import EXAMPLES, with_deep_purses
from tavern_dice.coach.solver import Question
from tavern_dice.core.errors import TavernError, Unreadable
from tavern_dice.core.steps import Dice, Step
from tavern_dice.games.knucklebones.game import Knucklebones
from tavern_dice.games.knucklebones.hands import HAND_SIZE
from tavern_dice.games.knucklebones.rules import MOST_SEATS, KnucklebonesRules
from tavern_dice.parsing.faces import read_faces

_HIGHEST_ON_A_D6 = 6
_RIVALS = re.compile(r"(?i),?\s*\b(against|versus|vs|then)\b\.?")


def dealt(rules: KnucklebonesRules, hands: Sequence[Dice], your_seat: int = 0) -> Knucklebones:
    """The start of the betting, at the least ante."""
    if len(hands) > MOST_SEATS:
        raise TavernError(f"Knucklebones seats {MOST_SEATS} at most, and that is {len(hands)} hands.")
    rules_here = replace(rules, seats=MOST_SEATS, max_ante=rules.ante)
    game = with_deep_purses(Knucklebones, rules_here, len(hands), your_seat)
    game, _ = game.apply(Step("round"))
    for hand in hands:
        game, _ = game.apply(Step("rolls", game.pending().player, hand))
    return game


def rerolling(
    rules: KnucklebonesRules, hand: Dice, final: Sequence[Dice], later: Sequence[Dice]
) -> Knucklebones:
    """Your re-roll, after the `final` hands and before the `later` ones."""
    game = dealt(rules, [*final, hand, *later], len(final))
    while game.phase != "keep":
        game, _ = game.apply(Step("stays", game.pending().player))
    for dice in final:
        game, _ = game.apply(Step("keeps", game.pending().player, dice))
    return game


def read_hands(question: str) -> tuple[Dice, list[Dice], list[Dice]]:
    """Your hand, the final hands that it is `against`, and those that `then` re-roll."""
    mine, *parts = _RIVALS.split(question)
    hand = read_faces(mine, Knucklebones.sides)
    if len(hand) != HAND_SIZE:
        raise Unreadable(f"A hand is five dice, and yours has {len(hand)}.")
    if not parts:
        raise Unreadable(f"The best keep depends on what you must beat. {EXAMPLES}")
    final: list[Dice] = []
    later: list[Dice] = []
    for word, text in zip(parts[::2], parts[1::2], strict=True):
        dice = read_faces(text.strip(), Knucklebones.sides)
        if len(dice) % HAND_SIZE:
            raise Unreadable(f'A hand is five dice, and after "{word}" come {len(dice)}.')
        hands = later if word.lower() == "then" else final
        hands += [dice[at : at + HAND_SIZE] for at in range(0, len(dice), HAND_SIZE)]
    return hand, final, later


def fits(question: str) -> bool:
    with suppress(Unreadable):
        dice = () if _RIVALS.search(question) else read_faces(question, Knucklebones.sides)
        return not dice or len(dice) >= HAND_SIZE or max(dice) > _HIGHEST_ON_A_D6
    return False


def position(rules: KnucklebonesRules, question: Question) -> Knucklebones:
    if question != Question(question.text):
        raise TavernError("--players, --pot and --bargained are for Devil Fives only.")
    return rerolling(rules, *read_hands(question.text))
