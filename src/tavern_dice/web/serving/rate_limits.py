"""How much one address, one table and one server may ask for. A whole club behind one address fits inside."""

import ipaddress
import math
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields

from starlette.types import Scope

from tavern_dice.core.errors import Unreadable, counted, listed, quoted
from tavern_dice.table.refusals import Refusal

PLAYERS_PAGES = 100
"""Places at each table that are kept for those who hold a key to it."""
RECORD_BYTES_PER_CALL = 4096
"""Opening a record counts as one costly call for each so many bytes."""
_FROM_HERE = "have come from your address"


@dataclass(frozen=True)
class Limits:
    tables: int = 100_000
    spectators: int = 200
    sockets: int = 10_000
    # The rest are for each address.
    address_sockets: int = 5_000
    requests: int = 10_000
    new_tables: int = 2_000
    new_players: int = 100
    costly: int = 1_200
    wrong_passwords: int = 100


LIMIT_NAMES = [field.name.replace("_", "-") for field in fields(Limits)]


def read_limits(settings: Iterable[str]) -> Limits:
    """From settings such as "spectators=500"."""
    chosen = {}
    for setting in settings:
        name, _, number = (part.strip() for part in setting.lower().replace("_", "-").partition("="))
        if name not in LIMIT_NAMES:
            raise Unreadable(f"There is no limit called {quoted(name)}. There are {listed(LIMIT_NAMES)}.")
        digits = number.replace(",", "")
        if not (digits.isdecimal() and len(digits) < 10 and int(digits)):
            raise Unreadable(
                f"Give the limit a whole number from 1 to 999,999,999, as in: --limit {name}=500"
            )
        chosen[name.replace("-", "_")] = int(digits)
    return Limits(**chosen)


def address_of(scope: Scope) -> str:
    """Whom a request is counted against. One IPv6 subscriber has a whole /64 to choose from."""
    host: str = (scope.get("client") or [""])[0]
    if ":" not in host:
        return host
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))


class TooSoon(Refusal):
    def __init__(self, what: str, seconds: int) -> None:
        wait = f"{math.ceil(seconds / 60)} minutes" if seconds > 90 else counted(seconds, "second")
        super().__init__("too-many", f"Too many {what}. Try again in {wait}.")
        self.seconds = seconds


class Allowance:
    """Each address may spend `most` at once, and earns that back evenly over `seconds`."""

    def __init__(
        self, what: str, most: int, seconds: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._what = what
        self._most = most
        self._rate = most / seconds
        self._clock = clock
        self._spent: dict[str, tuple[float, float]] = {}
        """How much, as of when."""
        self._tidy_at = 1000

    def __len__(self) -> int:
        return len(self._spent)

    def check(self, address: str, cost: int = 1) -> None:
        over = self._owed(address) + min(cost, self._most) - self._most
        if over > 0:
            raise TooSoon(self._what, math.ceil(over / self._rate))

    def spend(self, address: str, cost: int = 1) -> None:
        self.check(address, cost)
        self._spent[address] = self._owed(address) + cost, self._clock()
        if len(self._spent) > self._tidy_at:
            self._spent = {other: spent for other, spent in self._spent.items() if self._owed(other)}
            self._tidy_at = 2 * len(self._spent) + 1000

    def _owed(self, address: str) -> float:
        spent, at = self._spent.get(address, (0.0, 0.0))
        return spent and max(0.0, spent - (self._clock() - at) * self._rate)


class RateLimits:
    """Keeps the counts that the limits are held against, for this process."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.requests = Allowance(f"requests {_FROM_HERE}", limits.requests, 10)
        self.new_tables = Allowance(f"new tables {_FROM_HERE}", limits.new_tables, 24 * 3600)
        self.new_players = Allowance(
            f"new players for this table {_FROM_HERE}", limits.new_players, 24 * 3600
        )
        self.costly = Allowance(f"records, exports and questions {_FROM_HERE}", limits.costly, 60)
        self.wrong_passwords = Allowance(f"wrong passwords {_FROM_HERE}", limits.wrong_passwords, 3600)
        # A player's remark counts as four, and the game master's as one.
        self.remarks = Allowance("remarks at once", 24, 30)
        self._sockets = 0
        self._sockets_from: Counter[str] = Counter()
        self._spectators: Counter[str] = Counter()

    @contextmanager
    def socket(self, address: str) -> Iterator[None]:
        if self._sockets >= self.limits.sockets:
            raise Refusal("too-many", f"The tavern is full: {self._sockets:,} pages are connected.")
        most = self.limits.address_sockets
        full = f"Your address has {most:,} pages connected already."
        with _holding(self._sockets_from, address, most, full):
            self._sockets += 1
            try:
                yield
            finally:
                self._sockets -= 1

    @contextmanager
    def place_at(self, table_id: str, belongs: bool) -> Iterator[None]:
        """Players have places of their own, so that a crowd cannot shut them out."""
        most = self.limits.spectators
        if belongs:
            table_id = f"{table_id} players"
            most = PLAYERS_PAGES
        full = f"{most:,} are watching this table, and no more can."
        with _holding(self._spectators, table_id, most, full):
            yield


@contextmanager
def _holding(counts: Counter[str], key: str, most: int, refusal: str) -> Iterator[None]:
    if counts[key] >= most:
        raise Refusal("too-many", refusal)
    counts[key] += 1
    try:
        yield
    finally:
        counts[key] -= 1
        if not counts[key]:
            del counts[key]
