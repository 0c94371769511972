"""How far a night on the town has come at one of its tables. It all follows from who holds the prize."""

from typing import Literal

from msgspec import Struct

from tavern_dice.core.names import name_key
from tavern_dice.core.player import Valuable
from tavern_dice.scene.chapter import Chapter
from tavern_dice.scene.tournament import can_play_on
from tavern_dice.table.stored.state import Table

Stage = Literal["ready", "trying", "won", "short", "broke", "thrown-out"]
"""Someone who is `short` can pay for a round, but not for a try at the prize."""

_TRIES_IN_A_LOAN = 2
_ROUNDS_IN_A_LOAN = 10


class Night(Struct, frozen=True):
    chapter: Chapter
    player: str
    rival: str
    prize: Valuable
    stage: Stage
    loan: int


def night_at(table: Table) -> Night | None:
    den = table.scene.den
    player = table.memory.alone if table.memory else ""
    if not (player and den and den.night) or table.game.bank.seat_of(player) is None:
        return None
    chapter = den.night
    wanted = name_key(chapter.prize)
    first_holder, prize = next(
        (npc.name, thing) for npc in den.npcs for thing in npc.valuables if name_key(thing.name) == wanted
    )
    holders = [p.name for p in table.game.players if any(name_key(v.name) == wanted for v in p.valuables)]
    rival = next((name for name in holders if table.seat(name).npc), first_holder)
    loan = _TRIES_IN_A_LOAN * chapter.price + _ROUNDS_IN_A_LOAN * table.game.buy_in
    return Night(chapter, player, rival, prize, _stage(table, chapter, player, holders), loan)


def _stage(table: Table, chapter: Chapter, player: str, holders: list[str]) -> Stage:
    game = table.game
    condition = table.scene.condition(player)
    if player in holders:
        return "won"
    if condition.barred or condition.is_under:
        return "thrown-out"
    if not game.in_play and not can_play_on(game, player):
        return "broke"
    if not any(table.seat(name).npc for name in holders):
        return "trying"
    return "ready" if game.player(player).coin >= chapter.price + game.buy_in else "short"
