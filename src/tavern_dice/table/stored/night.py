"""How far a night on the town has come at one of its tables. It all follows from who holds the prize."""

from typing import Literal

from msgspec import Struct

from tavern_dice.core.player import Valuable
from tavern_dice.scene.chapter import Chapter
from tavern_dice.table.stored.state import Table

Stage = Literal["ready", "trying", "won", "short", "broke", "away", "thrown-out"]
"""Someone who is `short` can pay for a round, but not for a try at the prize."""

_TRIES_IN_A_LOAN = 2
_ROUNDS_IN_A_LOAN = 10


class Night(Struct, frozen=True):
    chapter: Chapter
    player: str
    rival: str
    prize: Valuable
    stage: Stage
    is_at_stake: bool
    """A wager for the prize still stands when its player is cleaned out."""
    loan: int

    @property
    def is_over(self) -> bool:
        return self.stage == "won" and not self.chapter.next


def night_at(table: Table) -> Night | None:
    den = table.scene.den
    memory = table.memory
    if not (memory and memory.alone and den and den.night) or table.game.bank.seat_of(memory.alone) is None:
        return None
    chapter = den.night
    prize = next(filter(chapter.is_the_prize, (thing for npc in den.npcs for thing in npc.valuables)))
    holders = [p.name for p in table.game.players if any(map(chapter.is_the_prize, p.valuables))]
    # During a try it is put aside, and the rival is whoever came with it.
    came_with_it = [known.name for known in memory.people if any(map(chapter.is_the_prize, known.valuables))]
    candidates = (*holders, *came_with_it, *table.seats)
    rival = next((name for name in candidates if table.seat(name).npc), None)
    if rival is None:
        return None
    loan = _TRIES_IN_A_LOAN * chapter.price + _ROUNDS_IN_A_LOAN * table.game.buy_in
    is_at_stake = not any(name == memory.alone or table.seat(name).npc for name in holders)
    stage = "won" if memory.alone in holders else _stage(table, chapter, memory.alone, is_at_stake)
    return Night(chapter, memory.alone, rival, prize, stage, is_at_stake, loan)


def _stage(table: Table, chapter: Chapter, name: str, is_at_stake: bool) -> Stage:
    game = table.game
    player = game.player(name)
    condition = table.scene.condition(name)
    if condition.barred or condition.is_under:
        return "thrown-out"
    if not game.in_play and player.means < game.buy_in:
        return "broke"
    if not game.in_play and not player.in_game:
        return "away"
    if is_at_stake:
        return "trying"
    return "ready" if player.coin >= chapter.price + game.buy_in else "short"
