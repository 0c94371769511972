"""The one way to ask: a request's keys, the version that it has seen, and its receipt, for any kind of thing."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, TypeVar, TypeVarTuple
from urllib.parse import unquote

from fastapi import Depends, Header, Path, Query, Request
from fastapi.security.utils import get_authorization_scheme_param
from msgspec import Raw
from starlette.responses import Response

from tavern_dice.campaign.state import Campaign
from tavern_dice.core.coins import use_from_now_on
from tavern_dice.core.errors import Unreadable
from tavern_dice.referee.chat_game.pasting import MOST_LINES
from tavern_dice.referee.chat_game.session import ChatSession
from tavern_dice.referee.chat_game.view import WINDOW
from tavern_dice.scene.den import SHIPPED, Den
from tavern_dice.service.campaigns import CampaignRequest
from tavern_dice.service.chat_games import ChatRequest
from tavern_dice.storage.receipts import Receipt
from tavern_dice.table.draft import Action, Draft
from tavern_dice.table.keys import Caller, hash_key
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.stored.history import History
from tavern_dice.table.views.messages import Update
from tavern_dice.web.answers import as_json
from tavern_dice.web.idempotency import KeyedCall
from tavern_dice.web.serving.guests import is_guest
from tavern_dice.web.serving.rate_limits import address_of
from tavern_dice.web.site import Site

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

MAX_KEYS = 32
_LEAST_KEY = 32
_OWNER = "owner"
"""The keeper of what is made with any of the owner's keys."""


@dataclass
class Visit:
    """One request: the server, whom it is counted against, and the keys that it carries."""

    site: Site
    address: str
    keys: list[str]
    guest: bool
    """It came through the tunnel, where not even the owner's key opens anything of the owner's."""
    keyed: KeyedCall | None

    def receipt(self, answer: object) -> Receipt | None:
        """To be saved with this request's change, if it came with an `Idempotency-Key`."""
        return self.keyed.receipt(answer) if self.keyed else None

    def spend(self, cost: int = 1) -> None:
        """For what takes far more work than a move."""
        self.site.rate_limits.costly.spend(self.address, cost)

    async def is_owner(self) -> bool:
        if self.guest or not self.keys:
            return False
        owners = await asyncio.to_thread(self.site.tables.store.setting, "owners")
        return not set((owners or "").split()).isdisjoint(map(hash_key, self.keys))

    async def keepers(self) -> list[str]:
        """Whose dens and chat games its keys open. Whatever it makes goes to the first."""
        keepers = [hash_key(key) for key in self.keys if len(key) >= _LEAST_KEY]
        if await self.is_owner():
            return [_OWNER, *keepers]
        if not keepers:
            raise Refusal("no-key", f"That is kept under a random key of {_LEAST_KEY} characters or more.")
        return keepers

    async def keepers_if_any(self) -> list[str]:
        return await self.keepers() if self.keys else []

    async def find_den(self, den_id: str) -> tuple[Den, int]:
        """With its version. Any key opens one that ships."""
        return await self.site.dens.find([] if den_id in SHIPPED else await self.keepers_if_any(), den_id)

    async def must_be_allowed_to_create(self, password: str | None) -> None:
        """A table, a den, a chat game or a campaign."""
        site = self.site
        if not await self.is_owner():
            site.check_password(self.address, password)
            site.rate_limits.new_tables.spend(self.address)
        most = site.rate_limits.limits.tables
        if await asyncio.to_thread(site.tables.store.count) >= most:
            raise Refusal("too-many", f"This server keeps {most:,} tables at most. Its owner can raise that.")


@dataclass
class VisitToOne(Visit):
    """To one table, den, chat game or campaign."""

    id: str
    seen: int | None
    """A change is refused if the thing is no longer at this version."""


@dataclass
class TableVisit(VisitToOne):
    brief: bool

    async def look(self) -> Update:
        return await self.site.tables.look(self.id)

    async def act(self, action: Callable[[Draft, Caller, *Ts], object], *arguments: *Ts) -> Response:
        """Change the table, and answer with it."""

        def act(draft: Draft, caller: Caller) -> None:
            action(draft, caller, *arguments)

        _, update = await self._change(act)
        return as_json(update.view(self.brief))

    async def act_for_answer(self, action: Action[T]) -> T:
        """Change the table. What the action returns is the answer."""
        answer, _ = await self._change(action)
        return answer

    async def recall(self, question: Callable[[History], T]) -> T:
        self.spend()
        return await self.site.tables.histories.recall(self.id, question)

    async def _change(self, action: Action[T]) -> tuple[T, Update]:
        def as_seen(draft: Draft, caller: Caller) -> T:
            if self.seen is not None:
                draft.must_be_at(self.seen)
            return action(draft, caller)

        return await self.site.tables.change(self.id, self.keys, as_seen, self.receipt)


@dataclass
class ChatVisit(VisitToOne):
    back: int

    def request(self, keepers: list[str]) -> ChatRequest:
        return ChatRequest(self.id, keepers, self.seen, self.back)

    async def act(self, action: Callable[[ChatSession, *Ts], None], *arguments: *Ts) -> Response:
        """Change the chat game, and answer with it."""
        request = self.request(await self.keepers())
        return as_json(Raw(await self.site.chat_games.change(request, self.receipt, action, *arguments)))


@dataclass
class CampaignVisit(VisitToOne):
    async def request(self) -> CampaignRequest:
        self.spend()
        return CampaignRequest(self.id, set(map(hash_key, self.keys)), await self.is_owner(), self.seen)

    async def correct(self, edit: Callable[[Campaign, *Ts], Campaign], *arguments: *Ts) -> None:
        await self.site.campaigns.correct(
            await self.request(), lambda was: edit(was, *arguments), self.receipt(None)
        )


KEY_SCHEME = {
    "type": "http",
    "scheme": "bearer",
    "description": "A seat's, a host's or the server owner's. Any more go in X-Other-Keys, parted by spaces.",
}
"""How OpenAPI describes the keys, which any request may carry."""
_Seen = Annotated[int | None, Query(alias="version", ge=0, lt=2**31, description="The one last seen.")]
_Back = Annotated[int, Query(ge=1, le=MOST_LINES, description="How many lines to show.")]
Id = Annotated[str, Path(alias="id")]
Brief = Annotated[
    bool, Query(description="Leave out what grows with the evening, such as players long gone.")
]


async def _visit(request: Request) -> Visit:
    scheme, key = get_authorization_scheme_param(request.headers.get("authorization"))
    keys = [key] if key and scheme.lower() == "bearer" else []
    keys += request.headers.get("x-other-keys", "").split()
    if len(keys) > MAX_KEYS:
        raise Unreadable(f"A request may carry {MAX_KEYS} keys at most.")
    keyed = getattr(request.state, "keyed", None)
    return Visit(request.app.state.site, address_of(request.scope), keys, is_guest(request.scope), keyed)


async def _den_visit(request: Request, den_id: Id, seen: _Seen = None) -> VisitToOne:
    return VisitToOne(**vars(await _visit(request)), id=den_id, seen=seen)


async def _campaign_visit(request: Request, campaign_id: Id, seen: _Seen = None) -> CampaignVisit:
    return CampaignVisit(**vars(await _visit(request)), id=campaign_id, seen=seen)


async def _table_visit(
    request: Request, table_id: Id, seen: _Seen = None, brief: Brief = False
) -> TableVisit:
    """The rest of the request is read and answered in the table's own coins."""
    visit = await _visit(request)
    use_from_now_on(await visit.site.tables.coins(table_id))
    return TableVisit(**vars(visit), id=table_id, seen=seen, brief=brief)


async def _chat_visit(request: Request, chat_id: Id, seen: _Seen = None, back: _Back = WINDOW) -> ChatVisit:
    return ChatVisit(**vars(await _visit(request)), id=chat_id, seen=seen, back=back)


async def _password(
    given: Annotated[str, Header(alias="X-Password", description="Percent-encoded.")] = "",
) -> str:
    return unquote(given)


ThisVisit = Annotated[Visit, Depends(_visit)]
ThisDen = Annotated[VisitToOne, Depends(_den_visit)]
ThisTable = Annotated[TableVisit, Depends(_table_visit)]
ThisChat = Annotated[ChatVisit, Depends(_chat_visit)]
ThisCampaign = Annotated[CampaignVisit, Depends(_campaign_visit)]
Password = Annotated[str, Depends(_password)]
