"""Loading the dice, where the players have been told that the game master may."""

from tavern_dice.core.errors import IllegalStep
from tavern_dice.parsing.faces import read_faces
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.stored.journal import LoadsSet
from tavern_dice.table.stored.state import Load

MAX_LOADS = 20


def load_dice(draft: Draft, caller: Caller, player: str | None, dice: str | None, target: str | None) -> None:
    draft.must_host(caller)
    table = draft.table
    game = draft.table.game
    if game.dice_kind != "loadable":
        raise IllegalStep("Dice can be loaded only at a table that tells its players so.")
    if (dice is None) == (target is None) or (target is not None and not game.has_dagger):
        raise IllegalStep(
            "Give either the faces to come or, in a game with a dagger, whom the dagger will point at."
        )
    faces = () if dice is None else read_faces(dice, game.sides)
    if len(table.loads) >= MAX_LOADS or len(faces) > MAX_LOADS:
        raise IllegalStep(f"No more than {MAX_LOADS} loads, of {MAX_LOADS} dice each, can wait at once.")
    aimed = None if target is None else game.player(target).name
    draft.do(LoadsSet((*table.loads, Load(game.player(player).name if player else None, faces, aimed))))


def clear_loads(draft: Draft, caller: Caller) -> None:
    draft.must_host(caller)
    draft.do(LoadsSet(()))
