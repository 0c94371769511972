"""`tavern-dice backup`."""

import os
import time
from pathlib import Path

import typer

from tavern_dice.cli.options import DATA, DATABASE, switch
from tavern_dice.core.errors import TavernError, counted, printable
from tavern_dice.records.files import data_folder
from tavern_dice.storage import backups


def command(
    given: str = typer.Argument(
        "", metavar="[FILE]", help="The backup. Given a folder, or nothing, it is named by the time."
    ),
    restore: bool = switch("--restore", "Put FILE back, into a database that has no tables."),
    data: Path | None = DATA,
    database: str | None = DATABASE,
) -> None:
    """Copy every table into one file, even while the server runs, or put such a copy back."""
    folder, file = data or data_folder(), Path(given)
    if restore:
        if not given:
            raise TavernError("Say which backup to restore, as in: backup --restore tables.backup")
        count = backups.restore(file, folder, database)
        place = "the database" if database else printable(str(folder))
        print(f"Restored {counted(count, 'table')} into {place}.")
        return
    # A Path forgets the closing slash that marks a folder yet to be made.
    if given.endswith(("/", os.sep)) or file.is_dir():
        file /= time.strftime("tavern-dice-%Y-%m-%d-%H%M%S.sqlite3")
    count = backups.back_up(folder, database, file)
    print(f"Saved {counted(count, 'table')} to {printable(str(file))}.", end=" ")
    print("Keep it private: it holds the secrets of coming dice.")
