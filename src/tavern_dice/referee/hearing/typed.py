"""Steps as the Roller types them."""

from contextlib import suppress

from tavern_dice.core.errors import IllegalStep, TavernError
from tavern_dice.core.steps import Step
from tavern_dice.parsing.faces import typed_faces
from tavern_dice.parsing.rollers import find_roll
from tavern_dice.referee.hearing.dagger import dagger_sides, spin_by_face, spin_by_roll
from tavern_dice.referee.hearing.speech import Steps
from tavern_dice.table.draft import Draft
from tavern_dice.table.local import HOST
from tavern_dice.table.stored.state import Table
from tavern_dice.table.typed_lines.answers import read_answer
from tavern_dice.table.typed_lines.steps import take_steps


def typed_steps(line: str, table: Table) -> Steps:
    """Between rounds, the first step of the next round starts it."""
    try:
        return _legal(line, Draft(table))
    except TavernError:
        if not table.game.in_play:
            with suppress(TavernError):
                take_steps(draft := Draft(table), HOST, Step("round"))
                return (Step("round"), *_legal(line, draft))
        raise


def _legal(line: str, draft: Draft) -> Steps:
    game = draft.table.game
    asked, step = game.pending(), None
    if asked.kind == "spin" and game.bank.seat_of(line) is None:
        sides = dagger_sides(asked)
        if roll := find_roll(line):
            step = spin_by_roll(asked, roll)
            if step is None:
                raise IllegalStep(f"The dagger is 1d{sides}.")
        elif (faces := typed_faces(line, sides)) and len(faces) == 1:
            step = spin_by_face(asked, faces[0], sides)
    step = step or read_answer(line, game)
    if step.verb == "checks" and step.number is None:
        raise IllegalStep(f"Give the total that was rolled in the chat, as in: {step.player}: checks 15.")
    if step.verb == "dice":
        raise IllegalStep("The dice of a refereed game are always rolled in its chat.")
    take_steps(draft, HOST, step)
    return (step,)
