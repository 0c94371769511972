"""Routes that give out a table's past: its record, story, ledger and seals."""

import asyncio
import csv
import io
import re
from decimal import Decimal
from typing import Any

import msgspec
from fastapi import APIRouter
from starlette.responses import PlainTextResponse, Response

from tavern_dice.narration.story import narrate, valuable_name
from tavern_dice.records.ledger import Ledger, ledger
from tavern_dice.records.record import Record
from tavern_dice.tables.refusals import Refusal
from tavern_dice.web.site import TableId, ThisSite

router = APIRouter(prefix="/api/tables/{id}", tags=["Exports"])


def _download(text: str, media_type: str, filename: str) -> Response:
    return Response(text, 200, {"Content-Disposition": f'attachment; filename="{filename}"'}, media_type)


@router.get("/record", response_class=PlainTextResponse)
async def download_record(table_id: TableId, site: ThisSite) -> Response:
    record = (await site.tables.history(table_id)).record
    return _download(record.to_toml(), "text/plain", f"{record.game.name}-{table_id}.toml")


@router.get("/log", response_class=PlainTextResponse)
async def whole_story(table_id: TableId, site: ThisSite) -> str:
    return await asyncio.to_thread(_story, (await site.tables.history(table_id)).record)


def _story(record: Record) -> str:
    lines = [f"{record.game.title}"]
    for step, _, events in record.replay():
        lines += [""] * (step.verb == "round") + narrate(events)
    return "\n".join([*lines, ""])


@router.get("/ledger")
async def show_ledger(table_id: TableId, site: ThisSite) -> dict[str, Any]:
    """As of the last finished round. Amounts are copper, coin and valuables together."""
    accounts = await asyncio.to_thread(ledger, (await site.tables.history(table_id)).record)
    return dict(msgspec.to_builtins(accounts))


@router.get("/ledger.csv", response_class=Response, responses={200: {"content": {"text/csv": {}}}})
async def download_ledger(table_id: TableId, site: ThisSite) -> Response:
    accounts = await asyncio.to_thread(ledger, (await site.tables.history(table_id)).record)
    return _download(ledger_csv(accounts), "text/csv", f"ledger-{table_id}.csv")


def ledger_csv(accounts: Ledger) -> str:
    # Without the byte-order mark, Excel reads UTF-8 as the local code page.
    out = io.StringIO("\ufeff")
    out.seek(1)
    writer = csv.writer(out)
    writer.writerow(
        ["Player", "Start (gp)", "End (gp)", "Net (gp)", "Valuables won", "Valuables lost", "Drinks"]
    )
    for a in accounts.accounts:
        won, lost = (_text_cell(" / ".join(map(valuable_name, valuables))) for valuables in (a.won, a.lost))
        writer.writerow([_text_cell(a.name), *map(_gold, (a.start, a.end, a.net)), won, lost, a.drinks])
    if accounts.temple:
        writer.writerow(["The temple", *map(_gold, (0, accounts.temple, accounts.temple)), "", "", ""])
    return out.getvalue()


def _gold(copper: int) -> str:
    return f"{Decimal(copper) / 100:.2f}"


def _text_cell(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula. Some also start a new cell at a semicolon."""
    return re.sub(r"(^|;)(?=[\s\"]*[=+\-@＝＋－＠])", r"\1'", text)


@router.get("/seals/{hash}")
async def revealed_seal(table_id: TableId, hash: str, site: ThisSite) -> dict[str, Any]:
    """A seal's secret and the throws made under it, once its round is over."""
    table = (await site.tables.look(table_id)).table
    sealing = table.revealed
    if table.sealing and table.sealing.seal.hash == hash:
        raise Refusal("not-allowed", "That seal's secret comes out when its round ends.")
    if sealing is None or sealing.seal.hash != hash:
        sealing = (await site.tables.history(table_id)).revealed.get(hash)
    if sealing is None:
        raise Refusal("not-found", "This table has had no such seal.")
    return {**msgspec.to_builtins(sealing.seal), "throws": msgspec.to_builtins(sealing.throws)}
