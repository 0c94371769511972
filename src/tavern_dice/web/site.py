"""What every route of one server shares."""

import asyncio
import hmac
from dataclasses import dataclass, field
from typing import Annotated

import msgspec
from fastapi import Depends, Path
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.requests import HTTPConnection
from starlette.responses import Response

from tavern_dice.service.coach_questions import Coach
from tavern_dice.service.tables import Tables
from tavern_dice.table.draft import Action
from tavern_dice.table.keys import hash_key, new_key
from tavern_dice.table.refusals import Refusal
from tavern_dice.web.serving.rate_limits import RateLimits, address_of
from tavern_dice.web.serving.reach import Reach

_OWNER_KEYS = 20


@dataclass
class Site:
    tables: Tables
    reach: Reach
    rate_limits: RateLimits
    password: str | None = None
    """Needed to open a table, unless one is the server's owner."""
    coach: Coach = field(init=False)

    def __post_init__(self) -> None:
        self.coach = Coach(self.tables)

    async def act(self, table_id: str, keys: list[str], action: Action[object]) -> Response:
        """Change a table, and answer with it."""
        _, update = await self.tables.change(table_id, keys, action)
        return as_json(update.view)

    def new_owner_key(self) -> str:
        """A key for whoever starts the server. Earlier ones stay good, so that open pages keep working."""
        key = new_key()
        self.tables.store.change_setting(
            "owners", lambda owners: " ".join([*owners.split(), hash_key(key)][-_OWNER_KEYS:])
        )
        return key

    async def is_owner(self, keys: list[str]) -> bool:
        if not keys:
            return False
        return (
            hash_key(keys[0]) in (await asyncio.to_thread(self.tables.store.setting, "owners") or "").split()
        )

    async def may_open_a_table(self, address: str, keys: list[str], password: str | None) -> None:
        if not await self.is_owner(keys):
            self._check_password(address, password)
            self.rate_limits.new_tables.spend(address)
        most = self.rate_limits.limits.tables
        if await asyncio.to_thread(self.tables.store.count) >= most:
            raise Refusal("too-many", f"This server keeps {most:,} tables at most. Its owner can raise that.")

    def _check_password(self, address: str, given: str | None) -> None:
        if self.password is None:
            return
        if not given:
            raise Refusal("password", "Opening a table here needs the password.")
        # Even the right one is refused then, or guessing could go on.
        self.rate_limits.wrong_passwords.check(address)
        if not hmac.compare_digest(hash_key(given), hash_key(self.password)):
            self.rate_limits.wrong_passwords.spend(address)
            raise Refusal("password", "That is not the password.")


async def _site(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


_BEARER = HTTPBearer(
    scheme_name="Key", description="A seat's key, a host's key, or the server owner's key.", auto_error=False
)


async def _keys(given: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)]) -> list[str]:
    return [given.credentials.strip()] if given else []


async def _address(connection: HTTPConnection) -> str:
    return address_of(connection.scope)


async def _costly(connection: HTTPConnection) -> None:
    (await _site(connection)).rate_limits.costly.spend(address_of(connection.scope))


Address = Annotated[str, Depends(_address)]
COSTLY = [Depends(_costly)]
"""The dependencies of a route that takes far more work than a move."""
ThisSite = Annotated[Site, Depends(_site)]
Keys = Annotated[list[str], Depends(_keys)]
TableId = Annotated[str, Path(alias="id")]


def as_json(answer: object) -> Response:
    return Response(msgspec.json.encode(answer), media_type="application/json")
