"""What a round is worth to a player beyond its pot: the prizes, and their own wagers."""

from tavern_dice.coach.answers import Advice
from tavern_dice.core.dealings import wager_winner
from tavern_dice.core.game import Game
from tavern_dice.core.player import worth_of
from tavern_dice.core.steps import Step


def _comes_to(game: Game, name: str, winner: str) -> float:
    """The worth that comes to `name` from what is held aside, if `winner` takes the round."""
    aside = game.bank.aside
    worth: float = sum(prize.valuable.worth for prize in aside.prizes) if name == winner else 0
    for wager in aside.wagers:
        if name in (wager.player, wager.other):
            share = {name: 1, None: 0.5}.get(wager_winner(wager, winner), 0)
            worth += share * (worth_of(wager.stake) + worth_of(wager.counter))
    return worth


def at_stake(game: Game, name: str) -> int:
    """How much more of it they get by winning this round than by losing it."""
    if not (game.bank.aside.prizes or game.bank.aside.wagers):
        return 0
    losing = [_comes_to(game, name, rival) for rival in game.contenders if rival != name]
    return max(0, round(_comes_to(game, name, name) - sum(losing) / len(losing)))


def best_for_all_stakes(game: Game, advice: Advice) -> Step:
    if not at_stake(game, advice.player):
        return advice.best.step
    worths = {winner: _comes_to(game, advice.player, winner) for winner in advice.best.wins}
    moves = [move for move in advice.moves if move.advisable]
    return max(moves, key=lambda m: round(m.value + sum(worths[w] * p for w, p in m.wins.items()), 6)).step
