"""`tavern-dice backup`."""

import time
from pathlib import Path
from typing import Annotated

import typer

from tavern_dice.core.errors import TavernError, printable
from tavern_dice.core.folders import data_folder
from tavern_dice.tables import backups

Data = Annotated[Path | None, typer.Option(metavar="DIR", help="Where tables are kept.")]
Database = Annotated[
    str | None,
    typer.Option(
        metavar="URL", envvar="TAVERN_DICE_DATABASE", help="A postgresql:// address, instead of SQLite."
    ),
]


def command(
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="[FILE]", help="The backup. Given a folder, or nothing, it is named by the time."
        ),
    ] = None,
    restore: Annotated[
        bool, typer.Option("--restore", help="Put FILE back, into a database that has no tables.")
    ] = False,
    data: Data = None,
    database: Database = None,
) -> None:
    """Copy every table into one file, even while the server runs, or put such a copy back."""
    folder = data or data_folder()
    if restore:
        if file is None:
            raise TavernError("Say which backup to restore, as in: backup --restore tables.backup")
        count = backups.restore(file, folder, database)
        print(f"Restored {_tables(count)} into {'the database' if database else printable(str(folder))}.")
        return
    if file is None or file.is_dir():
        file = (file or Path()) / time.strftime("tavern-dice-%Y-%m-%d-%H%M%S.sqlite3")
    count = backups.back_up(folder, database, file)
    print(
        f"Saved {_tables(count)} to {printable(str(file))}. Keep it private: it holds the secrets of coming dice."
    )


def _tables(count: int) -> str:
    return f"{count:,} table{'s' * (count != 1)}"
