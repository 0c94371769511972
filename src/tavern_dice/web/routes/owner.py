"""Routes for whoever runs the server: its tables, and who can reach it."""

import asyncio
from typing import Annotated

from fastapi import Depends, Query, Response
from msgspec import Struct
from pydantic import Field

from tavern_dice.storage.store import Store
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller, hash_key, new_key
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.stored.journal import HostAdded
from tavern_dice.table.views.evening import title_of
from tavern_dice.web.answers import as_json
from tavern_dice.web.idempotency import new_router
from tavern_dice.web.routes.bodies import Body, IdAndHostKey
from tavern_dice.web.serving.reach import Adapter
from tavern_dice.web.serving.tunnel import TunnelView
from tavern_dice.web.visits import ThisTable, ThisVisit

PAGE = 50


async def _must_own(visit: ThisVisit) -> None:
    if not await visit.is_owner():
        raise Refusal("no-key", "That needs the link that Tavern Dice prints when it starts.")


router = new_router("/api/server", "Server owner", dependencies=[Depends(_must_own)])


class ReachChanges(Body):
    lan: bool | None = None
    address: str | None = None
    public_url: str | None = None
    tunnel: bool | None = Field(None, description="It opens in the background. Ask again to see how it went.")
    embedders: list[str] | None = Field(None, max_length=20, description="The sites that may frame a table.")


class ListedTable(Struct, frozen=True):
    id: str
    at: float
    title: str
    players: list[str]
    rounds: int
    closed: bool
    label: str
    """Its campaign and evening, or its den, or else its game."""


class ReachView(Struct, frozen=True):
    adapters: list[Adapter]
    open_on: list[str]
    port: int
    public_url: str | None
    tunnel: TunnelView
    embedders: list[str]
    may_open_lan: bool


@router.get("/tables")
async def list_tables(visit: ThisVisit, skip: Annotated[int, Query(ge=0)] = 0) -> Response:
    """The most recently played first."""
    store = visit.site.tables.store
    latest = await asyncio.to_thread(store.latest)
    tables = [await asyncio.to_thread(_listing, store, *row) for row in latest[skip : skip + PAGE]]
    return as_json({"tables": tables, "more": len(latest) > skip + PAGE})


def _listing(store: Store, table_id: str, at: float) -> ListedTable:
    try:
        table = store.load(table_id)
    except Refusal:
        return ListedTable(table_id, at, "A damaged table", [], 0, True, "A damaged table")
    players = [player.name for player in table.game.players if player.in_game]
    return ListedTable(
        table_id, at, table.game.title, players, table.game.rounds, table.settings.closed, title_of(table)
    )


@router.get("/campaigns")
async def list_campaigns(visit: ThisVisit) -> list[str]:
    """Their ids, the most recently changed first."""
    return await visit.site.campaigns.ids()


@router.post("/tables/{id}/hosts", status_code=201)
async def recover_hosting(table: ThisTable) -> IdAndHostKey:
    def add_host(draft: Draft, _: Caller) -> IdAndHostKey:
        key = new_key()
        draft.do(HostAdded(hash_key(key)))
        return IdAndHostKey(id=table.id, host_key=key)

    return await table.act_for_answer(add_host)


@router.get("/reach")
async def show_reach(visit: ThisVisit) -> Response:
    reach = visit.site.reach
    tunnel = reach.tunnel.view()
    return as_json(
        ReachView(
            reach.adapters(),
            reach.open_on,
            reach.port,
            reach.public_url,
            tunnel,
            reach.embedders,
            reach.may_open_lan,
        )
    )


@router.patch("/reach")
async def change_reach(visit: ThisVisit, body: ReachChanges) -> Response:
    if body.public_url is not None:
        await visit.site.reach.set_public_url(body.public_url)
    if body.embedders is not None:
        await visit.site.reach.set_embedders(body.embedders)
    if body.tunnel:
        visit.site.reach.tunnel.open()
    elif body.tunnel is False:
        await visit.site.reach.tunnel.shut()
    if body.lan:
        await visit.site.reach.open_lan(body.address)
    elif body.lan is False:
        await visit.site.reach.shut_lan()
    return await show_reach(visit)
