"""What every route of one server shares."""

import hmac
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, Path
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.requests import HTTPConnection
from starlette.responses import Response

from tavern_dice.tables.coaching import Coach
from tavern_dice.tables.keys import hash_key, new_key
from tavern_dice.tables.refusals import Refusal
from tavern_dice.tables.room import Update
from tavern_dice.tables.service import Action, Tables
from tavern_dice.web.reach import Reach

_OWNER_KEYS = 20


@dataclass
class Site:
    tables: Tables
    reach: Reach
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
        self.tables.store.set_setting("owners", " ".join([*self._owners(), hash_key(key)][-_OWNER_KEYS:]))
        return key

    def is_owner(self, keys: list[str]) -> bool:
        return bool(keys) and hash_key(keys[0]) in self._owners()

    def check_password(self, keys: list[str], given: str | None) -> None:
        if self.password is None or self.is_owner(keys):
            return
        if not hmac.compare_digest(hash_key(given or ""), hash_key(self.password)):
            wrong = "That is not the password." if given else "Opening a table here needs the password."
            raise Refusal("password", wrong)

    def _owners(self) -> list[str]:
        return (self.tables.store.setting("owners") or "").split()


async def _site(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


_bearer = HTTPBearer(auto_error=False, description="A seat's key, a host's key, or the server owner's key.")


async def _keys(given: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]) -> list[str]:
    return [given.credentials] if given else []


ThisSite = Annotated[Site, Depends(_site)]
Keys = Annotated[list[str], Depends(_keys)]
TableId = Annotated[str, Path(alias="id")]


def show(update: Update) -> Response:
    return Response(update.view, media_type="application/json")
