"""A table's own settings."""

from tavern_dice.coach.solver import must_have_solver
from tavern_dice.core.errors import IllegalStep
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.stored.log import Note

TIMER_SECONDS = range(5, 3601)


def set_options(
    draft: Draft,
    caller: Caller,
    *,
    locked: bool | None = None,
    timer: int | None = None,
    coach: bool | None = None,
    purse: int | None = None,
    more_seats: bool | None = None,
    hushed: bool | None = None,
    npc_dice: bool | None = None,
) -> None:
    draft.must_host(caller)
    if timer and timer not in TIMER_SECONDS:
        least = TIMER_SECONDS[0]
        most = TIMER_SECONDS[-1]
        raise IllegalStep(f"A turn timer runs for {least} to {most} seconds; 0 is off.")
    if coach:
        must_have_solver(draft.table.game)
    given = {"locked": locked, "timer": timer, "coach": coach, "purse": purse, "more_seats": more_seats}
    given |= {"hushed": hushed, "npc_dice": npc_dice}
    was = draft.table.settings
    changes = {name: value for name, value in given.items() if value not in (None, getattr(was, name))}
    if changes:
        draft.set_settings(**changes)
    if "locked" in changes:
        draft.do(Note("locked" if locked else "unlocked"))
    if "timer" in changes:
        draft.do(Note("timer-on", seconds=timer) if timer else Note("timer-off"))
    if "coach" in changes:
        draft.do(Note("coach-in" if coach else "coach-out"))
    if "hushed" in changes:
        draft.do(Note("hushed" if hushed else "unhushed"))
    if "npc_dice" in changes:
        draft.do(Note("npc-dice-on" if npc_dice else "npc-dice-off"))
