"""Taking back a person's last step."""

from tavern_dice.core.errors import IllegalStep
from tavern_dice.core.steps import BETWEEN_ROUNDS, CHANCE
from tavern_dice.table.changes import retracted
from tavern_dice.table.draft import Draft
from tavern_dice.table.journal import Retracted
from tavern_dice.table.keys import Caller
from tavern_dice.table.log import Note
from tavern_dice.table.state import Table


def undoable(table: Table) -> int:
    """How many steps an undo would retract: a person's last, and what followed from it. 0 if none may be."""
    for count, taken in enumerate(reversed(table.recent), 1):
        verb = taken.step.verb
        if table.steps - count < table.final:
            return 0
        if verb in ("joins", "leaves"):
            continue
        if verb in BETWEEN_ROUNDS or verb == "abandon" or (verb in CHANCE and table.game.dice_kind != "real"):
            return 0
        if taken.by in ("person", "timer") or verb in CHANCE:
            # A round that its players have all left since would be abandoned, and its result lost.
            anyone_left = any(t.step.verb == "leaves" for t in table.recent[-count:])
            return 0 if anyone_left and retracted(table, count, 0).deserted else count
    return 0


def undo(draft: Draft, caller: Caller, version: int | None = None) -> None:
    caller.must_host()
    draft.must_be_at(draft.version if version is None else version)
    draft.must_be_open()
    count = undoable(draft.table)
    if not count:
        raise IllegalStep("There is nothing to take back: a choice stands once the next die is thrown.")
    undone = [taken.step for taken in draft.table.recent[-count:]]
    steps = tuple(step for step in undone if step.verb not in BETWEEN_ROUNDS)
    draft.do(Retracted(count))
    draft.do(Note("taken-back", steps=steps))
