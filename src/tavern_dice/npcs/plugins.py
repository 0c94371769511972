"""An NPC from a Python file. Only a path that the user gives on the command line ever gets here."""

import runpy
from pathlib import Path

from tavern_dice.core.errors import Unreadable, printable
from tavern_dice.npcs.styles import add_npc


def load_plugin(path: Path) -> str:
    """Add the file's `choose(game, rng)` as a style named after the file, and return that name."""
    shown = printable(str(path))
    if not path.is_file():
        raise Unreadable(f"There is no file {shown}.")
    try:
        choose = runpy.run_path(str(path)).get("choose")
    except Exception as error:
        raise Unreadable(f"Cannot load {shown}. {type(error).__name__}: {printable(str(error))}") from error
    if not callable(choose):
        raise Unreadable(f"{shown} must define a function choose(game, rng).")
    add_npc(path.stem, choose)
    return path.stem
