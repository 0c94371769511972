"""What every route of one server shares."""

import asyncio
import hmac
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, TypeVar, TypeVarTuple

import msgspec
from fastapi import Depends, Path, Query, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.responses import Response

from tavern_dice.service.chat_games import ChatGames
from tavern_dice.service.coach_questions import Coach
from tavern_dice.service.tables import Tables
from tavern_dice.storage.store import Store
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller, hash_key, new_key
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.stored.history import History
from tavern_dice.table.views.messages import Update
from tavern_dice.web.serving.guests import is_guest
from tavern_dice.web.serving.rate_limits import RateLimits, address_of
from tavern_dice.web.serving.reach import Reach

T = TypeVar("T")
Ts = TypeVarTuple("Ts")
_OWNER_KEYS = 20
_OWNERS = "owner"
_LEAST_KEY = 32


def new_owner_key(store: Store) -> str:
    """A key for whoever starts the server. Earlier ones stay good, so that open pages keep working."""
    key = new_key()
    store.change_setting("owners", lambda owners: " ".join([*owners.split(), hash_key(key)][-_OWNER_KEYS:]))
    return key


@dataclass
class Site:
    tables: Tables
    reach: Reach
    rate_limits: RateLimits
    password: str | None = None
    """Needed to open a table, unless one is the server's owner."""
    coach: Coach = field(init=False)
    chat_games: ChatGames = field(init=False)

    def __post_init__(self) -> None:
        self.coach, self.chat_games = Coach(self.tables), ChatGames(self.tables)

    def check_password(self, address: str, given: str | None) -> None:
        if self.password is None:
            return
        if not given:
            raise Refusal("password", "Opening a table here needs the password.")
        # Even the right one is refused then, or guessing could go on.
        self.rate_limits.wrong_passwords.check(address)
        if not hmac.compare_digest(hash_key(given), hash_key(self.password)):
            self.rate_limits.wrong_passwords.spend(address)
            raise Refusal("password", "That is not the password.")


@dataclass
class Visit:
    """One request: the server, whom it is counted against, and the key that it carries, if any."""

    site: Site
    address: str
    keys: list[str]
    guest: bool
    """It came through the tunnel, where not even the owner's key opens anything of the owner's."""

    def spend(self, cost: int = 1) -> None:
        """For what takes far more work than a move."""
        self.site.rate_limits.costly.spend(self.address, cost)

    async def is_owner(self) -> bool:
        if self.guest or not self.keys:
            return False
        owners = await asyncio.to_thread(self.site.tables.store.setting, "owners")
        return hash_key(self.keys[0]) in (owners or "").split()

    async def keeper(self) -> str:
        """Whose dens and chat games these are. The owner's go with any of their keys."""
        if await self.is_owner():
            return _OWNERS
        if not self.keys or len(self.keys[0]) < _LEAST_KEY:
            raise Refusal("no-key", f"That is kept under a random key of {_LEAST_KEY} characters or more.")
        return hash_key(self.keys[0])

    async def may_open_a_table(self, password: str | None) -> None:
        site = self.site
        if not await self.is_owner():
            site.check_password(self.address, password)
            site.rate_limits.new_tables.spend(self.address)
        most = site.rate_limits.limits.tables
        if await asyncio.to_thread(site.tables.store.count) >= most:
            raise Refusal("too-many", f"This server keeps {most:,} tables at most. Its owner can raise that.")


@dataclass
class TableVisit(Visit):
    id: str
    brief: bool

    async def look(self) -> Update:
        return await self.site.tables.look(self.id)

    async def act(self, action: Callable[[Draft, Caller, *Ts], object], *arguments: *Ts) -> Response:
        """Change the table, and answer with it."""
        _, update = await self.site.tables.change(self.id, self.keys, lambda d, c: action(d, c, *arguments))
        return as_json(update.view(self.brief))

    async def recall(self, question: Callable[[History], T]) -> T:
        self.spend()
        return await self.site.tables.histories.recall(self.id, question)


_KEY = HTTPBearer(
    scheme_name="Key", description="A seat's, a host's or the server owner's.", auto_error=False
)
_Key = Annotated[HTTPAuthorizationCredentials | None, Depends(_KEY)]
TableId = Annotated[str, Path(alias="id")]
Brief = Annotated[
    bool, Query(description="Leave out what grows with the evening, such as players long gone.")
]


async def _visit(request: Request, key: _Key) -> Visit:
    keys = [key.credentials.strip()] if key else []
    return Visit(request.app.state.site, address_of(request.scope), keys, is_guest(request.scope))


async def _table_visit(request: Request, key: _Key, table_id: TableId, brief: Brief = False) -> TableVisit:
    return TableVisit(**vars(await _visit(request, key)), id=table_id, brief=brief)


ThisVisit = Annotated[Visit, Depends(_visit)]
ThisTable = Annotated[TableVisit, Depends(_table_visit)]


def as_json(answer: object) -> Response:
    return Response(msgspec.json.encode(answer), media_type="application/json")


def download(text: str, media_type: str, filename: str) -> Response:
    return Response(text, 200, {"Content-Disposition": f'attachment; filename="{filename}"'}, media_type)
