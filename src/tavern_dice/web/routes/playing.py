"""Routes for opening a table, sitting down and playing."""

import time
from typing import Annotated, Any
from urllib.parse import unquote

from fastapi import APIRouter, Header, Request
from msgspec.structs import asdict
from starlette.responses import Response

from tavern_dice.core.errors import Unreadable
from tavern_dice.parsing.text_files import decode
from tavern_dice.records.record import Record
from tavern_dice.registry import find_game
from tavern_dice.service.coach_questions import CoachAnswer
from tavern_dice.table import moves, seats, throws
from tavern_dice.table.keys import Caller, new_key
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.view import own_view
from tavern_dice.web.routes.bodies import (
    KeysHeld,
    Move,
    Named,
    NewSeat,
    NewTable,
    Opened,
    Randomness,
    Seated,
    TableOut,
)
from tavern_dice.web.serving.rate_limits import RECORD_BYTES_PER_CALL
from tavern_dice.web.site import Address, Keys, TableId, ThisSite, as_json

router = APIRouter(prefix="/api", tags=["Playing"])
_TOML_BODY = {"requestBody": {"required": True, "content": {"text/plain": {"schema": {"type": "string"}}}}}


@router.post("/tables", status_code=201)
async def open_table(body: NewTable, site: ThisSite, address: Address, keys: Keys) -> Opened:
    game, key = find_game(body.game), new_key()
    record = Record.begin(game.new((), game.Rules.preset(body.preset, body.rules), body.dice))
    await site.may_open_a_table(address, keys, body.password)
    return Opened(id=(await site.tables.open(record, key)).table.id, host_key=key)


@router.post("/records", status_code=201, openapi_extra=_TOML_BODY)
async def open_table_from_a_record(
    request: Request,
    site: ThisSite,
    address: Address,
    keys: Keys,
    password: Annotated[str, Header(alias="X-Password", description="Percent-encoded.")] = "",
) -> Opened:
    """Every person's seat is left free, to be claimed by name."""
    body, key = await request.body(), new_key()
    await site.may_open_a_table(address, keys, unquote(password))
    site.rate_limits.costly.spend(address, 1 + len(body) // RECORD_BYTES_PER_CALL)
    try:
        text = decode(body)
    except Unreadable as error:
        raise Unreadable(f"That file cannot be opened. {error}") from None
    return Opened(id=(await site.tables.open_text(text, key)).table.id, host_key=key)


@router.get("/tables/{id}", response_model=TableOut)
async def look_at_table(table_id: TableId, site: ThisSite) -> Response:
    return as_json((await site.tables.look(table_id)).view)


@router.post("/tables/{id}/state")
async def look_with_keys(table_id: TableId, body: KeysHeld, site: ThisSite) -> Response:
    """What the WebSocket first tells the holder of these keys, for a page that cannot have one."""
    update = await site.tables.look(table_id)
    return as_json(update.state(own_view(update.table, Caller.at(update.table, body.keys)), time.time()))


@router.post("/tables/{id}/seats", status_code=201)
async def take_a_seat(table_id: TableId, body: NewSeat, site: ThisSite, keys: Keys) -> Seated:
    """During a round, the seat is taken when the round ends."""
    key = new_key()
    name, _ = await site.tables.change(
        table_id, keys, lambda d, c: seats.sit(d, c, body.name, key, body.queue)
    )
    return Seated(seat_key=key, name=name)


@router.post("/tables/{id}/moves", response_model=TableOut)
async def make_a_move(table_id: TableId, body: Move, site: ThisSite, keys: Keys) -> Response:
    """The host may move for whoever's turn it is."""
    return await site.act(
        table_id, keys, lambda d, c: moves.post_move(d, c, body.meant_for(d), body.move, body.and_roll)
    )


@router.post("/tables/{id}/leave", response_model=TableOut)
async def leave_or_remove(table_id: TableId, body: Named, site: ThisSite, keys: Keys) -> Response:
    return await site.act(table_id, keys, lambda d, c: seats.leave(d, c, body.name))


@router.post("/tables/{id}/return", response_model=TableOut)
async def come_back(table_id: TableId, body: Named, site: ThisSite, keys: Keys) -> Response:
    return await site.act(table_id, keys, lambda d, c: seats.come_back(d, c, body.name))


@router.post("/tables/{id}/randomness", response_model=TableOut)
async def add_randomness(table_id: TableId, body: Randomness, site: ThisSite, keys: Keys) -> Response:
    """Mix 32 hexadecimal digits into the dice of the seal with this hash, before its first throw."""
    try:
        return await site.act(table_id, keys, lambda d, c: throws.add_randomness(d, c, body.seal, body.value))
    except Refusal as refusal:
        if refusal.code != "stale" or not body.if_in_time:
            raise
        return as_json((await site.tables.look(table_id)).view)


@router.post("/tables/{id}/hurry", status_code=204)
async def hurry_the_npcs(table_id: TableId, site: ThisSite, keys: Keys) -> None:
    await site.tables.hurry(table_id, keys)


@router.get("/tables/{id}/chances", tags=["Coach"])
async def win_chances(
    table_id: TableId, site: ThisSite, address: Address, moved: int | None = None
) -> Response:
    """Null if the table is no longer at `moved`."""
    return _coached(await site.coach.chances(table_id, lambda: site.rate_limits.costly.spend(address), moved))


@router.get("/tables/{id}/hint", tags=["Coach"])
async def hint(table_id: TableId, site: ThisSite, address: Address) -> Response:
    return _coached(await site.coach.hint(table_id, lambda: site.rate_limits.costly.spend(address)))


@router.get("/tables/{id}/review", tags=["Coach"])
async def review_the_last_round(
    table_id: TableId, site: ThisSite, address: Address, moved: int | None = None
) -> Response:
    """Null if the table is no longer at `moved`."""
    return _coached(await site.coach.review(table_id, lambda: site.rate_limits.costly.spend(address), moved))


def _coached(answer: CoachAnswer[Any] | None) -> Response:
    return as_json(answer and {**asdict(answer.found), "moved": answer.moved})
