"""`tavern-dice pocket`."""

from pathlib import Path

import typer

from tavern_dice.core.errors import printable
from tavern_dice.pocket.build import build


def command(folder: Path = typer.Argument(metavar="DIR", help="A new or empty folder.")) -> None:
    """Write the pocket edition: a static site that plays on one device, with no server, and offline."""
    size = build(folder, lambda news: print(news, flush=True))
    print(
        f"The pocket edition is in {printable(str(folder))} ({size / 1e6:.0f} MB). Put it on any https web host."
    )
