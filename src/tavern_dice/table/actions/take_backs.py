"""Taking back a person's last step."""

from collections.abc import Sequence
from itertools import takewhile

from tavern_dice.core.contests.play import BEGIN
from tavern_dice.core.errors import IllegalStep
from tavern_dice.core.steps import BETWEEN_ROUNDS, CHANCE, Step
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.stored.changes import retracted
from tavern_dice.table.stored.journal import Retracted
from tavern_dice.table.stored.log import Note
from tavern_dice.table.stored.state import Table, TakenStep


def undoable(table: Table) -> int:
    """How many steps an undo would retract: a person's last, and what followed from it. 0 if none may be."""
    for count, taken in enumerate(reversed(table.recent), 1):
        verb = taken.step.verb
        if table.steps - count < table.final_steps:
            return 0
        if verb in ("joins", "leaves"):
            continue
        is_thrown = verb in CHANCE and table.game.dice_kind != "real"
        if is_thrown or verb in BETWEEN_ROUNDS or verb in ("abandon", "contest"):
            return 0
        if taken.step == BEGIN:
            return count + _npc_bets_ending(table.recent[:-count])
        if taken.by in ("person", "timer") or (verb in CHANCE and not table.settings.npc_dice):
            # A round that its players have all left since would be abandoned, and its result lost.
            anyone_left = any(t.step.verb == "leaves" for t in table.recent[-count:])
            return 0 if anyone_left and retracted(table, count, 0).deserted else count
    return 0


def _npc_bets_ending(steps: Sequence[TakenStep]) -> int:
    """They go back with the contest's beginning, so that the NPCs still bet last."""
    return len(
        list(takewhile(lambda taken: (taken.by, taken.step.verb) == ("npc", "backs"), reversed(steps)))
    )


def own_throw(table: Table, caller: Caller) -> Step | None:
    """A real throw that the caller may undo: their own or an NPC's, which nobody has played on from."""
    count = 0 if table.settings.closed or not caller.seats else undoable(table)
    if not count:
        return None
    first, *later = table.recent[-count:]
    name = first.step.player or ""
    theirs = first.step.verb in CHANCE and (name in caller.seats or table.acts_alone(name))
    return first.step if theirs and all(t.step.verb in BETWEEN_ROUNDS for t in later) else None


def undo(draft: Draft, caller: Caller, version: int | None = None) -> None:
    if not own_throw(draft.table, caller):
        caller.must_host()
    draft.must_be_at(draft.version if version is None else version)
    draft.must_be_open()
    count = undoable(draft.table)
    if not count:
        raise IllegalStep("There is nothing to take back: a choice stands once the next die is thrown.")
    undone = [taken.step for taken in draft.table.recent[-count:]]
    steps = tuple(step for step in undone if step.verb not in BETWEEN_ROUNDS)
    draft.do(Retracted(count))
    draft.do(Note("taken-back" if caller.host else "undone", steps=steps))
