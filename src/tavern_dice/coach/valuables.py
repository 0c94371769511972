"""What a payment really costs at a table that gives no change."""

from tavern_dice.core.game import Game
from tavern_dice.core.player import Player

NO_CHANGE = "With no change given, a staked valuable counts at its whole worth; that part is an estimate."


def change_is_lost(game: Game) -> bool:
    """Whether staking a valuable can cost more than the payment that it covers."""
    held = any(not v.pocketed for player in game.players if player.in_game for v in player.valuables)
    return not game.rules.change and bool(game.bank.pot_valuables or held)


def outlay(player: Player, amount: int) -> int:
    """The worth that leaves a player's hands when they pay this much."""
    staked = sum(valuable.worth for valuable in player.would_stake(amount))
    return staked + max(0, amount - player.credit - staked)
