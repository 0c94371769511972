"""The addresses at which other devices can reach this server."""

import asyncio
import ipaddress
import re
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import lru_cache
from urllib.parse import urlsplit

import ifaddr
from msgspec import Struct

from tavern_dice.core.errors import TavernError, Unreadable, quoted
from tavern_dice.storage.store import Store
from tavern_dice.web.serving.tunnel import Stop, Tunnel

INVITATION_SECONDS = 12 * 3600
"""How long a restarted server opens to the network again by itself: one evening, and not next week in a café."""

_VIRTUAL = re.compile(
    r"docker|veth|br-|bridge|virbr|vbox|virtual|vmware|vmnet|wsl|hyper-v|tun|tap|vpn|wg|tailscale|zerotier|^zt",
    re.IGNORECASE,
)
# Names that no stranger can point at this machine through the public DNS.
_LOCAL_NAMES = ("local", "localhost", "localdomain", "lan", "home", "home.arpa", "internal", "test")
_LOCAL_SUFFIXES = tuple(f".{name}" for name in _LOCAL_NAMES)


class Adapter(Struct, frozen=True):
    address: str
    name: str
    virtual: bool = False


def find_adapters() -> list[Adapter]:
    found = [(ip.ip, a.nice_name) for a in ifaddr.get_adapters() for ip in a.ips if isinstance(ip.ip, str)]
    return rank_adapters(found)


def rank_adapters(found: list[tuple[str, str]]) -> list[Adapter]:
    """The adapters that a phone might reach, the likeliest first."""
    reachable = [each for each in found if not each[0].startswith(("127.", "169.254.", "0."))]
    adapters = [Adapter(address, name, bool(_VIRTUAL.search(name))) for address, name in reachable]
    return sorted(
        adapters, key=lambda a: (a.virtual, not a.address.startswith("192.168."), a.address[:3] != "10.")
    )


def clean_public_url(text: str) -> str:
    text = text.strip()
    with suppress(ValueError):
        url = urlsplit(text if "://" in text else f"https://{text}")
        plain = url.hostname and re.fullmatch(r"[A-Za-z0-9.\-:\[\]]+", url.netloc) and url.port != 0
        if url.scheme in ("http", "https") and plain and not (url.path.strip("/") or url.query):
            return f"{url.scheme}://{url.netloc.lower()}"
    raise Unreadable(
        f"{quoted(text)} is not a server's address. Give one like https://dice.example.com, with no path."
    )


def origin_of(address: str) -> str:
    """As a browser writes it, from the address of any page there."""
    site = re.sub(r"^((?:\w+://)?[^/?#]*).*", r"\1", address.strip())
    return re.sub(r"^(http://.*):80$|^(https://.*):443$", r"\1\2", clean_public_url(site))


@lru_cache(maxsize=32)
def _is_ours(host: str, public_url: str | None) -> bool:
    try:
        name = (urlsplit(f"//{host}").hostname or "").rstrip(".")
    except ValueError:
        return False
    with suppress(ValueError):
        return bool(ipaddress.ip_address(name))
    public = public_url is not None and urlsplit(public_url).hostname == name
    return public or "." not in name or name.endswith(_LOCAL_SUFFIXES)


class Reach:
    def __init__(
        self, store: Store, port: int, adapters: Callable[[], list[Adapter]] = find_adapters
    ) -> None:
        self.port = port
        self.adapters = adapters
        self.public_url = store.setting("public_url") or None
        self.tunnel = Tunnel(store)
        self.embedders = (store.setting("embedders") or "").split()
        """The origins whose pages may show a table in a frame."""
        self.open_on: list[str] = []
        """Addresses on the local network that are listened on, the one to show first."""
        self.may_open_lan = True
        self.everywhere = False
        """The server was told to listen on every address, so there is nothing to open or shut."""
        self.listen: Callable[[str], Awaitable[Stop]] | None = None
        """Starts listening on an address, and returns how to stop."""
        self._store = store
        self._stops: dict[str, Stop] = {}
        self._lock = asyncio.Lock()

    @property
    def urls(self) -> list[str]:
        lan = [f"http://{address}:{self.port}" for address in self.open_on]
        return list(filter(None, [self.tunnel.url, self.public_url, *lan]))

    def knows(self, host: str) -> bool:
        """Whether a Host header names this server. Others may be a stranger's site, rebound to our address."""
        return _is_ours(host, self.public_url)

    async def open_lan(self, address: str | None = None) -> None:
        if not self.may_open_lan:
            raise TavernError(
                "This server was started with --no-lan. To let phones in, start it again without."
            )
        addresses = [adapter.address for adapter in self.adapters()]
        if not addresses:
            raise TavernError(
                "This computer is on no local network. Connect it to the Wi-Fi that the phones use."
            )
        if address is not None and address not in addresses:
            raise TavernError(f"This computer has no address {quoted(address)}.")
        await self._open(address or addresses[0])
        await self._remember("lan_until", str(time.time() + INVITATION_SECONDS))
        await self._remember("lan", " ".join(self.open_on))

    async def _open(self, address: str) -> None:
        async with self._lock:
            if address not in self.open_on and self.listen and not self.everywhere:
                self._stops[address] = await self.listen(address)
            self.open_on = [address, *(other for other in self.open_on if other != address)]

    async def reopen(self) -> None:
        """After a restart, let the same evening's phones back in."""
        if time.time() < float(self._store.setting("lan_until") or 0):
            here = {adapter.address for adapter in self.adapters()}
            for address in reversed((self._store.setting("lan") or "").split()):
                if address in here:
                    with suppress(TavernError):
                        await self._open(address)

    async def shut_lan(self) -> None:
        if self.listen and {*self.open_on} - {*self._stops}:
            raise TavernError("This server was started with --host. To stop sharing, start it again without.")
        await self._remember("lan_until", "0")
        await self.stop()

    async def stop(self) -> None:
        stops = self._stops
        self._stops = {}
        self.open_on = []
        await asyncio.gather(*(stop() for stop in stops.values()))

    async def set_public_url(self, text: str) -> None:
        url = clean_public_url(text) if text.strip() else ""
        await self._remember("public_url", url)
        self.public_url = url or None

    async def set_embedders(self, addresses: list[str]) -> None:
        origins = list(dict.fromkeys(map(origin_of, addresses)))
        await self._remember("embedders", " ".join(origins))
        self.embedders = origins

    async def _remember(self, name: str, value: str) -> None:
        await asyncio.to_thread(self._store.set_setting, name, value)
