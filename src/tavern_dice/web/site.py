"""What every route of one server shares."""

import asyncio
import hmac
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, Path
from fastapi.security import HTTPBearer
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from tavern_dice.tables.coaching import Coach
from tavern_dice.tables.keys import hash_key, new_key
from tavern_dice.tables.refusals import Refusal
from tavern_dice.tables.room import Update
from tavern_dice.tables.service import Action, Tables
from tavern_dice.web.limits import Doorman, address_of
from tavern_dice.web.reach import Reach

_OWNER_KEYS = 20


@dataclass
class Site:
    tables: Tables
    reach: Reach
    doorman: Doorman
    password: str | None = None
    """Needed to open a table, unless one is the server's owner."""
    coach: Coach = field(init=False)

    def __post_init__(self) -> None:
        self.coach = Coach(self.tables)

    async def act(self, table_id: str, keys: list[str], action: Action[object]) -> Response:
        """Change a table, and answer with it."""
        _, update = await self.tables.change(table_id, keys, action)
        return show(update)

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
            self.doorman.new_tables.spend(address)
        most = self.doorman.limits.tables
        if await asyncio.to_thread(self.tables.store.count) >= most:
            raise Refusal("too-many", f"This server keeps {most:,} tables at most. Its owner can raise that.")

    def _check_password(self, address: str, given: str | None) -> None:
        if self.password is None:
            return
        if not given:
            raise Refusal("password", "Opening a table here needs the password.")
        # Even the right one is refused then, or guessing could go on.
        self.doorman.wrong_passwords.check(address)
        if not hmac.compare_digest(hash_key(given), hash_key(self.password)):
            self.doorman.wrong_passwords.spend(address)
            raise Refusal("password", "That is not the password.")


async def _site(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


class _Bearer(HTTPBearer):
    """One dependency and not two, since FastAPI solves each afresh for every move."""

    async def __call__(self, request: Request) -> list[str]:  # type: ignore[override]
        scheme, _, key = request.headers.get("authorization", "").partition(" ")
        return [key.strip()] if scheme.lower() == "bearer" else []


keys_of = _Bearer(scheme_name="Key", description="A seat's key, a host's key, or the server owner's key.")


async def _address(connection: HTTPConnection) -> str:
    return address_of(connection.scope)


async def _costly(connection: HTTPConnection) -> None:
    (await _site(connection)).doorman.costly.spend(address_of(connection.scope))


Address = Annotated[str, Depends(_address)]
COSTLY = [Depends(_costly)]
"""The dependencies of a route that takes far more work than a move."""
ThisSite = Annotated[Site, Depends(_site)]
Keys = Annotated[list[str], Depends(keys_of)]
TableId = Annotated[str, Path(alias="id")]


def show(update: Update) -> Response:
    return Response(update.view, media_type="application/json")
