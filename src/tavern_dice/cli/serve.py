"""`tavern-dice serve`, which is also plain `tavern-dice`."""

import asyncio
import os
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from tavern_dice.core.folders import data_folder
from tavern_dice.tables.database import open_database
from tavern_dice.tables.service import Tables
from tavern_dice.tables.store import Store
from tavern_dice.web.reach import Reach, clean_public_url
from tavern_dice.web.server import DEFAULT_PORT, LOOPBACK, bind, serving
from tavern_dice.web.site import Site


def command(
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help=f"By default the first free one from {DEFAULT_PORT}.")
    ] = None,
    data: Annotated[Path | None, typer.Option(metavar="DIR", help="Where tables are kept.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the browser.")] = True,
    lan: Annotated[
        bool | None,
        typer.Option(help="Open to the local network. By default, only if invited within 12 hours."),
    ] = None,
    public_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="The address of a tunnel or proxy in front of this server."),
    ] = None,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="The address to listen on.")] = LOOPBACK,
    password: Annotated[
        str | None, typer.Option(envvar="TAVERN_DICE_PASSWORD", help="Require this to open a table.")
    ] = None,
    pace: Annotated[float, typer.Option(min=0, max=10, help="Scale the NPCs' pauses; 0 is none.")] = 1.0,
) -> None:
    """Open the tavern: a table in the browser, for you and your friends' phones."""
    public_url = public_url and clean_public_url(public_url)
    with bind(host, port) as bound:
        store = Store(open_database(data or data_folder()))
        site = Site(Tables(store, pace), Reach(store, bound.getsockname()[1]), password or None)
        site.reach.public_url = public_url or site.reach.public_url
        with suppress(KeyboardInterrupt):
            asyncio.run(_serve(site, bound, lan, browser))
        store.engine.dispose()
    print("\nThe tavern is shut. Every table is saved.")


async def _serve(site: Site, bound: socket.socket, lan: bool | None, browser: bool) -> None:
    reach = site.reach
    async with site.tables.running(), serving(site, bound):
        if lan:
            await reach.open_lan()
        elif lan is None:
            await reach.reopen()
        host = bound.getsockname()[0]
        shown = LOOPBACK if reach.everywhere else f"[{host}]" if ":" in host else host
        # After the # the key stays in the browser, and out of any proxy's log.
        link = f"http://{shown}:{reach.port}/#owner={site.new_owner_key()}"
        lines = [
            "The tavern is open. This link is yours alone: it lists your tables and lets you host them.",
            "",
        ]
        lines += [f"  {link}", "", *(f"Friends can reach it at {url}" for url in reach.urls)]
        print(*lines, "Keep this window open while you play. Ctrl-C shuts the tavern.", sep="\n", flush=True)
        if browser:
            threading.Thread(target=_open_browser, args=[link], daemon=True).start()
        await asyncio.Event().wait()


def _open_browser(link: str) -> None:
    # With no desktop, Python would start a text browser over this very terminal.
    if sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & os.environ.keys():
        webbrowser.open(link)
