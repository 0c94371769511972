"""Routes for whoever runs the server: its tables, and who can reach it."""

import asyncio
from typing import Annotated, Any

import msgspec
from fastapi import APIRouter, Depends, Query

from tavern_dice.tables.journal import HostAdded
from tavern_dice.tables.keys import hash_key, new_key
from tavern_dice.tables.refusals import Refusal
from tavern_dice.tables.store import Store
from tavern_dice.web.bodies import Opened, ReachChanges
from tavern_dice.web.site import Keys, TableId, ThisSite

PAGE = 50


async def _must_own(site: ThisSite, keys: Keys) -> None:
    if not await site.is_owner(keys):
        raise Refusal("no-key", "That needs the link that Tavern Dice prints when it starts.")


router = APIRouter(prefix="/api/server", tags=["Server owner"], dependencies=[Depends(_must_own)])


@router.get("/tables")
async def list_tables(site: ThisSite, skip: Annotated[int, Query(ge=0)] = 0) -> dict[str, Any]:
    """The most recently played first."""
    store = site.tables.store
    latest = await asyncio.to_thread(store.latest)
    tables = [await asyncio.to_thread(_listing, store, *row) for row in latest[skip : skip + PAGE]]
    return {"tables": tables, "more": len(latest) > skip + PAGE}


def _listing(store: Store, table_id: str, at: float) -> dict[str, Any]:
    try:
        table = store.load(table_id)
    except Refusal:
        return {
            "id": table_id,
            "at": at,
            "title": "A damaged table",
            "players": [],
            "rounds": 0,
            "closed": True,
        }
    game = table.game
    players = [player.name for player in game.players if player.in_game]
    facts = {"title": game.title, "players": players, "rounds": game.rounds, "closed": table.settings.closed}
    return {"id": table_id, "at": at, **facts}


@router.post("/tables/{id}/hosts", status_code=201)
async def recover_hosting(table_id: TableId, site: ThisSite) -> Opened:
    key = new_key()
    await site.tables.change(table_id, [], lambda draft, _: draft.do(HostAdded(hash_key(key))))
    return Opened(id=table_id, host_key=key)


@router.get("/reach")
async def show_reach(site: ThisSite) -> dict[str, Any]:
    reach = site.reach
    adapters = msgspec.to_builtins(reach.adapters())
    return {
        "adapters": adapters,
        "open_on": reach.open_on,
        "port": reach.port,
        "public_url": reach.public_url,
    }


@router.patch("/reach")
async def change_reach(body: ReachChanges, site: ThisSite) -> dict[str, Any]:
    if body.public_url is not None:
        await site.reach.set_public_url(body.public_url)
    if body.lan:
        await site.reach.open_lan(body.address)
    elif body.lan is False:
        await site.reach.shut_lan()
    return await show_reach(site)
