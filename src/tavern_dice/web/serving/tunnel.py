"""The tunnel by which distant friends come in: opened at the owner's word, and kept open until the server stops."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Literal

from msgspec import Struct

from tavern_dice.storage.store import Store
from tavern_dice.table.refusals import Refusal
from tavern_dice.web.serving.cloudflared import Cloudflared, find_cloudflared, how_to_install
from tavern_dice.web.serving.probe import tunnel_answers

OPENING_SECONDS = 90
PROBE_SECONDS = 10.0
MISSES_TO_DOUBT = 2
MISSES_TO_GIVE_UP = 18
"""Until then the same address may come back, and nobody would need a new link."""
_SETTLING_SECONDS = 2
_LONGEST_PAUSE = 60
_SILENT = "The link on the internet has stopped working. The tavern is trying to get it back."
Stop = Callable[[], Awaitable[None]]


class TunnelView(Struct, frozen=True):
    state: Literal["shut", "opening", "open"]
    url: str | None
    trouble: str
    """Why the last try failed, or that the link has stopped working."""
    install: str
    """The command that installs cloudflared, if it is missing."""


class Tunnel:
    def __init__(self, store: Store) -> None:
        self.url: str | None = None
        self.listen: Callable[[], Awaitable[tuple[int, Stop]]] | None = None
        """Starts the tunnel's own listener, and returns its port and how to stop."""
        self._store = store
        self._trouble = ""
        self._keeping: asyncio.Task[None] | None = None

    @property
    def _is_wanted(self) -> bool:
        return self._keeping is not None and not self._keeping.done()

    def view(self) -> TunnelView:
        install = "" if find_cloudflared() else how_to_install()
        state: Literal["shut", "opening"] = "opening" if self._is_wanted else "shut"
        return TunnelView("open" if self.url else state, self.url, self._trouble, install)

    def open(self) -> None:
        if not (program := find_cloudflared()):
            raise Refusal(
                "illegal", f"Cloudflare's program is not installed. To install it, run: {how_to_install()}"
            )
        if self.listen and not self._is_wanted:
            self._trouble = ""
            self._keeping = asyncio.create_task(self._keep_open(program, self.listen))

    async def shut(self) -> None:
        if self._keeping and not self._keeping.cancelling():
            self._keeping.cancel()
        if self._keeping:
            await asyncio.wait([self._keeping])
        self._trouble = ""

    def forget_address(self) -> None:
        """A server that was killed has left its tunnel's behind."""
        if self._store.setting("tunnel_url"):
            self._store.set_setting("tunnel_url", "")

    async def _keep_open(self, program: str, listen: Callable[[], Awaitable[tuple[int, Stop]]]) -> None:
        """A first try that fails is the owner's to repeat. Once friends have come, it is tried for ever."""
        port, stop = await listen()
        try:
            pause = 1
            again = await self._run(program, port)
            while again:
                await asyncio.sleep(pause)
                pause = 1 if await self._run(program, port) else min(2 * pause, _LONGEST_PAUSE)
        finally:
            await stop()

    async def _run(self, program: str, port: int) -> bool:
        """Until it ends. False if it never opened."""
        run = Cloudflared(program, port)
        reaching = asyncio.create_task(_reach(run))
        ending = asyncio.create_task(run.ended.wait())
        try:
            await asyncio.wait(
                [reaching, ending], timeout=OPENING_SECONDS, return_when=asyncio.FIRST_COMPLETED
            )
            if not reaching.done():
                silence = (
                    "cloudflared stopped"
                    if ending.done()
                    else f"no answer came within {OPENING_SECONDS} seconds"
                )
                self._trouble = f"The tunnel did not open: {run.last_words.rstrip('.') or silence}."
                return False
            self._trouble = ""
            await self._be_at(run.url)
            await self._watch(run, ending)
            self._trouble = _SILENT
            return True
        finally:
            reaching.cancel()
            await run.end()
            await self._be_at(None)

    async def _watch(self, run: Cloudflared, ending: asyncio.Task[bool]) -> None:
        """Until the tunnel is gone for good. cloudflared does not end when that happens, as after a laptop sleeps."""
        misses = 0
        while misses < MISSES_TO_GIVE_UP and not (misses and run.is_forgotten):
            await asyncio.wait([ending], timeout=PROBE_SECONDS)
            if ending.done():
                return
            misses = 0 if await asyncio.to_thread(tunnel_answers, run.url) else misses + 1
            url = run.url if misses < MISSES_TO_DOUBT else None
            if url != self.url:
                self._trouble = "" if url else _SILENT
                await self._be_at(url)

    async def _be_at(self, url: str | None) -> None:
        self.url = None
        # It is stored before it is shown, so that the Discord bot never gives an older address than the page.
        with suppress(Refusal):
            await asyncio.to_thread(self._store.set_setting, "tunnel_url", url or "")
        self.url = url


async def _reach(run: Cloudflared) -> None:
    await run.connected.wait()
    while True:
        await asyncio.sleep(_SETTLING_SECONDS)
        if await asyncio.to_thread(tunnel_answers, run.url):
            return
