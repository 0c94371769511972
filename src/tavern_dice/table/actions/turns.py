"""Whose step is owed, and who may take it."""

from tavern_dice.core.coins import coins_in_use
from tavern_dice.core.steps import Step, notation
from tavern_dice.narration.prompts import handy_amounts
from tavern_dice.table.keys import Caller
from tavern_dice.table.stored.state import Table


def is_callers_turn(table: Table, caller: Caller) -> bool:
    """Whether the step that is owed in a round or a contest is the caller's to take, without stepping in for anyone."""
    seat = table.asked_seat
    if seat is None or table.settings.closed or table.paused:
        return False
    # With one set of real dice, the game master may be throwing for everyone.
    if caller.host and (seat.puppet or real_throw_is_owed(table)):
        return True
    if table.is_runner(seat.name):
        return False
    if seat.name in caller.seats and not asked_player_is_under(table):
        return True
    return bool(caller.seats) and anyone_may_throw(table)


def asked_player_is_under(table: Table) -> bool:
    return table.scene.condition(table.game.pending().player or "").is_under


def real_throw_is_owed(table: Table) -> bool:
    asked = table.game.pending()
    return asked.kind in ("roll", "spin", "check") and throws_by_hand(table, asked.player or "")


def throws_by_hand(table: Table, name: str) -> bool:
    """Whether this player's dice are real ones."""
    table_throws_for_them = table.settings.npc_dice and (table.acts_alone(name) or table.is_runner(name))
    return table.game.dice_kind == "real" and not table_throws_for_them


def anyone_may_throw(table: Table) -> bool:
    """Real dice are owed by someone with no hands, so a neighbour throws for them. Not so a contest's totals."""
    seat = table.asked_seat
    return bool(seat and (seat.npc or seat.leaving) and not table.game.contest) and real_throw_is_owed(table)


def postable_moves(table: Table) -> list[str]:
    """Moves that can be posted as they stand. Real dice cannot be listed: only the thrower knows them."""
    game = table.game
    asked = table.game.pending()
    if table.settings.closed or table.paused or (table.settings.held and not game.in_play):
        return []
    if asked.kind in ("roll", "spin") and game.dice_kind != "real":
        return [f"{asked.kind}s"]
    if asked.kind == "winner":
        return [Step.about_entrant("contest won by", name).move for name in asked.targets]
    if asked.kind == "spin":
        return [*(f"spins {name}" for name in asked.targets), "fumbles"]
    listing = []
    for option in asked.options:
        amounts = handy_amounts(game, option) if option.most else []
        steps = [Step(option.verb, amount=amount) for amount in amounts] or option.steps(None)
        listing += [notation(step, coins_in_use()) for step in steps]
    return listing
