"""`tavern-dice serve`, which is also plain `tavern-dice`."""

import asyncio
import logging
import os
import signal
import socket
import sys
import threading
import webbrowser
from contextlib import nullcontext, suppress
from dataclasses import replace
from pathlib import Path

import typer

from tavern_dice.cli.options import DATA, DATABASE, option
from tavern_dice.cli.running_server import AddressFile
from tavern_dice.records.files import data_folder
from tavern_dice.service.tables import Tables
from tavern_dice.storage.database import open_database
from tavern_dice.storage.store import Store
from tavern_dice.web.listeners import serving
from tavern_dice.web.serving.event_loop import new_loop
from tavern_dice.web.serving.rate_limits import LIMIT_NAMES, RateLimits, read_limits
from tavern_dice.web.serving.reach import Reach, clean_public_url, origin_of
from tavern_dice.web.serving.sockets import DEFAULT_PORT, LOOPBACK, bind, make_room_for
from tavern_dice.web.site import Site, new_owner_key


def command(
    port: int | None = option("N", f"By default the first free one from {DEFAULT_PORT}.", min=0, max=65535),
    data: Path | None = DATA,
    database: str | None = DATABASE,
    browser: bool = typer.Option(True, help="Open the browser."),
    lan: bool | None = typer.Option(
        None, help="Start open to the local network, or never open to it. By default, an invitation opens it."
    ),
    public_url: str | None = option("URL", "The address of a tunnel or proxy in front of this server."),
    embed_in: list[str] | None = option("URL", "A site that may show tables in a frame. May be repeated."),
    host: str = typer.Option(LOOPBACK, metavar="ADDRESS", help="The address to listen on."),
    password: str | None = option("WORD", "Require this to open a table.", envvar="TAVERN_DICE_PASSWORD"),
    pace: float = typer.Option(1.0, min=0, max=10, metavar="N", help="Scale the NPCs' pauses; 0 is none."),
    limit: list[str] | None = option("NAME=N", f"Change a limit: {', '.join(LIMIT_NAMES)}. May be repeated."),
) -> None:
    """Open the tavern: a table in the browser, for you and your friends' phones."""
    public_url = public_url and clean_public_url(public_url)
    embedders = list(map(origin_of, embed_in or ()))
    limits = read_limits(limit or ())
    rate_limits = RateLimits(replace(limits, sockets=make_room_for(limits.sockets)))
    logging.basicConfig(format="%(asctime)s %(message)s")
    folder = data or data_folder()
    plain = (port, lan, host, pace) == (None, None, LOOPBACK, 1) and not (
        public_url or password or limit or embed_in
    )
    store, sign = Store(open_database(folder, database)), AddressFile(folder)
    with nullcontext(True) if database else sign.held() as first:
        if plain and not first and (address := sign.read()):
            _show(
                "The tavern is open already, in another window.",
                f"{address}/#owner={new_owner_key(store)}",
                browser,
            )
            return
        with bind(host, port) as bound:
            sign.put_up(_address_of(bound))
            reach = Reach(store, bound.getsockname()[1])
            reach.public_url, reach.embedders = public_url or reach.public_url, embedders or reach.embedders
            reach.may_open_lan = lan is not False
            if first:
                reach.tunnel.forget_address()
            site = Site(Tables(store, pace), reach, rate_limits, password or None)
            with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=new_loop) as runner:
                runner.run(_serve(site, bound, lan, browser))
    store.engine.dispose()
    print("\nThe tavern is shut. Every table is saved.")


def _address_of(bound: socket.socket) -> str:
    host, port = bound.getsockname()[:2]
    shown = LOOPBACK if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    return f"http://{shown}:{port}"


def _show(news: str, link: str, browser: bool, *more: str) -> None:
    yours = "This link is yours alone: it lists your tables and lets you host them."
    print(f"{news} {yours}", "", f"  {link}", "", *more, sep="\n", flush=True)
    if browser:
        # A server must not wait for the browser. A command with nothing more to do must.
        threading.Thread(target=_open_browser, args=[link], daemon=bool(more)).start()


async def _serve(site: Site, bound: socket.socket, lan: bool | None, browser: bool) -> None:
    reach, stop = site.reach, _asked_to_stop()
    async with site.tables.running(), serving(site, bound):
        if lan:
            await reach.open_lan()
        elif lan is None:
            await reach.reopen()
        # After the # the key stays in the browser, and out of any proxy's log.
        link = f"{_address_of(bound)}/#owner={new_owner_key(site.tables.store)}"
        friends = (f"Friends can reach it at {url}" for url in reach.urls)
        last = "Keep this window open while you play. Ctrl-C shuts the tavern."
        _show("The tavern is open.", link, browser, *friends, last)
        await stop.wait()


def _asked_to_stop() -> asyncio.Event:
    """Set when a service manager says so. Ctrl-C is heard by asyncio itself."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()

    def heard(*_: object) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(stop.set)

    for name in {"SIGTERM", "SIGBREAK"} & signal.Signals.__members__.keys():
        signal.signal(signal.Signals[name], heard)
    return stop


def _open_browser(link: str) -> None:
    # With no desktop, Python would start a text browser over this very terminal.
    if sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & os.environ.keys():
        webbrowser.open(link)
