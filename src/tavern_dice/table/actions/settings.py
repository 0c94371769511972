"""A table's own settings."""

from tavern_dice.coach.solver import must_have_solver
from tavern_dice.core.errors import IllegalStep
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.stored.log import Note
from tavern_dice.table.stored.state import Starter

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
    held: bool | None = None,
    ruling_seconds: int | None = None,
    starter: Starter | None = None,
) -> None:
    draft.must_host(caller)
    for what, seconds in (("A turn timer", timer), ("The countdown to a ruling", ruling_seconds)):
        if seconds and seconds not in TIMER_SECONDS:
            raise IllegalStep(f"{what} runs for {TIMER_SECONDS[0]} to {TIMER_SECONDS[-1]} seconds; 0 is off.")
    if coach:
        must_have_solver(draft.table.game)
    given: dict[str, object] = {
        "locked": locked,
        "timer": timer,
        "coach": coach,
        "purse": purse,
        "more_seats": more_seats,
    }
    given |= {"hushed": hushed, "npc_dice": npc_dice}
    given |= {"held": held, "ruling_seconds": ruling_seconds, "starter": starter}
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
    if "held" in changes:
        draft.do(Note("held" if held else "going-on"))
