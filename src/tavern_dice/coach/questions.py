"""A quick question, such as "I hold 3 5 7 5 5 against 9 9 4 4 2", and which game it is about."""

import re
from contextlib import suppress

from msgspec.structs import replace

from tavern_dice.coach.solver import has_solver, solver_for
from tavern_dice.core.errors import Ambiguous, Unreadable
from tavern_dice.core.game import G, Game
from tavern_dice.core.house_rules import HouseRules
from tavern_dice.core.limits import MAX_AMOUNT
from tavern_dice.parsing.faces import read_faces
from tavern_dice.registry import find_game, games

YOU = "You"
EXAMPLES = 'Ask like "3 5 7 5 5 against 9 9 4 4 2", or "devil-fives 5 5 6".'

_MINE = re.compile(r"(?i)^\s*(?:i\s+)?(?:hold|have|rolled)\b")


def game_asked_about(question: str) -> tuple[type[Game], str]:
    """The game, and the question without its name."""
    named, rest = None, question
    for opening in re.finditer(r"\b(?<=[^\W\d]):?", question[:40]):
        with suppress(Unreadable):
            named, rest = find_game(question[: opening.start()]), question[opening.end() :]
    rest = _MINE.sub("", rest).strip(" ?.")
    if not re.search(r"\d", rest):
        raise Unreadable(f"Say which dice you hold. {EXAMPLES}")
    solved = filter(has_solver, games().values())
    fitting = [named] if named else [game for game in solved if solver_for(game).fits(rest)]
    if not fitting:
        read_faces(rest, max(game.sides for game in games().values()))  # Says what is wrong with the dice.
    if len(fitting) != 1:
        raise Ambiguous(f"Those dice could be from either game. {EXAMPLES}")
    return fitting[0], rest


def with_deep_purses(kind: type[G], rules: HouseRules, count: int, your_seat: int) -> G:
    """A new game for a question. Its players hold far more than anyone may bring, so no stake runs them short."""
    game = kind.new([YOU if seat == your_seat else f"Player {seat + 1}" for seat in range(count)], rules)
    players = [replace(player, coin=1000 * MAX_AMOUNT) for player in game.players]
    return replace(game, bank=game.bank.with_players(players))
