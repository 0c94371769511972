"""Loading the dice, where the players have been told that the game master may."""

from tavern_dice.core.errors import IllegalStep
from tavern_dice.parsing.faces import read_faces
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.stored.journal import LoadsSet
from tavern_dice.table.stored.state import Load, Table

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
    load = Load(game.player(player).name if player else None, faces, aimed)
    if not _can_fall(table, load):
        raise IllegalStep("Dice can be loaded only for those who are in the game.")
    draft.do(LoadsSet((*table.loads, load)))


def drop_stale_loads(draft: Draft) -> None:
    """Those that can no longer fall: the dice or the game have changed, or their player has gone."""
    table = draft.table
    standing = tuple(load for load in table.loads if _can_fall(table, load))
    if standing != table.loads:
        draft.do(LoadsSet(standing))


def _can_fall(table: Table, load: Load) -> bool:
    game = table.game
    fits = game.has_dagger if load.target else max(load.dice, default=0) <= game.sides
    names = filter(None, (load.player, load.target))
    are_here = all(name in table.playing or table.seat(name).waiting is not None for name in names)
    return game.dice_kind == "loadable" and fits and are_here


def forget_planned_throws(draft: Draft) -> None:
    """Loads, and the faces that NPCs were told to try for. Each was meant for one game on one evening."""
    if draft.table.loads:
        draft.do(LoadsSet(()))
    scene = draft.table.scene
    draft.do(*(scene.changed(name, face=0) for name, each in scene.conditions.items() if each.face))


def clear_loads(draft: Draft, caller: Caller) -> None:
    draft.must_host(caller)
    draft.do(LoadsSet(()))
