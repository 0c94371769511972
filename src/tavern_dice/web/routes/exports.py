"""Routes that give out a table's past: its record, story, ledger and seals."""

from functools import partial

from msgspec.structs import asdict
from starlette.responses import HTMLResponse, PlainTextResponse, Response

from tavern_dice.table.refusals import Refusal
from tavern_dice.table.views import exports
from tavern_dice.web.answers import as_json, download
from tavern_dice.web.handout import handout
from tavern_dice.web.idempotency import new_router
from tavern_dice.web.visits import ThisTable

router = new_router("/api/tables/{id}", "Exports")


@router.get("/record", response_class=PlainTextResponse)
async def download_record(table: ThisTable) -> Response:
    game, text = await table.recall(exports.record_file)
    return download(text, "text/plain", f"{game}-{table.id}.toml")


@router.get("/log", response_class=PlainTextResponse)
async def whole_story(table: ThisTable) -> str:
    return await table.recall(exports.story)


@router.get("/ledger")
async def show_ledger(table: ThisTable) -> Response:
    """As of the last finished round. Amounts are copper. `brief` leaves out `history`."""
    return Response(
        await table.recall(partial(exports.ledger_json, table.brief)), media_type="application/json"
    )


@router.get("/ledger.csv", response_class=Response, responses={200: {"content": {"text/csv": {}}}})
async def download_ledger(table: ThisTable) -> Response:
    text = await table.recall(exports.ledger_csv)
    return download(text, "text/csv", f"ledger-{table.id}.csv")


@router.get("/summaries")
async def show_summaries(table: ThisTable) -> Response:
    """For each character, what to copy to their sheet."""
    return Response(await table.recall(exports.summaries_json), media_type="application/json")


@router.get("/handout", response_class=HTMLResponse)
async def show_handout(table: ThisTable) -> str:
    """One page to print: how to play, and this table's house rules."""
    return handout((await table.look()).table)


@router.get("/seals/{hash}")
async def revealed_seal(table: ThisTable, hash: str) -> Response:
    """A seal's secret and the throws made under it, once its round is over."""
    sealing = await table.site.tables.revealed(table.id, hash)
    if sealing is None:
        in_use = (await table.look()).table.sealing
        if in_use and in_use.seal.hash == hash:
            raise Refusal("not-allowed", "That seal's secret comes out when its round ends.")
        sealing = await table.recall(partial(exports.revealed_seal, hash))
    if sealing is None:
        raise Refusal("not-found", "This table has had no such seal.")
    return as_json({**asdict(sealing.seal), "throws": sealing.throws})
