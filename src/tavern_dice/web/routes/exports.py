"""Routes that give out a table's past: its record, story, ledger and seals."""

from functools import partial

from fastapi import APIRouter
from msgspec.structs import asdict
from starlette.responses import PlainTextResponse, Response

from tavern_dice.table import exports
from tavern_dice.table.refusals import Refusal
from tavern_dice.web.site import COSTLY, Address, TableId, ThisSite, as_json

router = APIRouter(prefix="/api/tables/{id}", tags=["Exports"])


def _download(text: str, media_type: str, filename: str) -> Response:
    return Response(text, 200, {"Content-Disposition": f'attachment; filename="{filename}"'}, media_type)


@router.get("/record", dependencies=COSTLY, response_class=PlainTextResponse)
async def download_record(table_id: TableId, site: ThisSite) -> Response:
    game, text = await site.tables.histories.recall(table_id, exports.record_file)
    return _download(text, "text/plain", f"{game}-{table_id}.toml")


@router.get("/log", dependencies=COSTLY, response_class=PlainTextResponse)
async def whole_story(table_id: TableId, site: ThisSite) -> str:
    return await site.tables.histories.recall(table_id, exports.story)


@router.get("/ledger", dependencies=COSTLY)
async def show_ledger(table_id: TableId, site: ThisSite) -> Response:
    """As of the last finished round. Amounts are copper, coin and valuables together."""
    return as_json(await site.tables.histories.recall(table_id, exports.ledger_of))


@router.get(
    "/ledger.csv",
    dependencies=COSTLY,
    response_class=Response,
    responses={200: {"content": {"text/csv": {}}}},
)
async def download_ledger(table_id: TableId, site: ThisSite) -> Response:
    text = await site.tables.histories.recall(table_id, exports.ledger_csv)
    return _download(text, "text/csv", f"ledger-{table_id}.csv")


@router.get("/seals/{hash}")
async def revealed_seal(table_id: TableId, hash: str, site: ThisSite, address: Address) -> Response:
    """A seal's secret and the throws made under it, once its round is over."""
    table = (await site.tables.look(table_id)).table
    sealing = table.revealed
    if table.sealing and table.sealing.seal.hash == hash:
        raise Refusal("not-allowed", "That seal's secret comes out when its round ends.")
    if sealing is None or sealing.seal.hash != hash:
        site.rate_limits.costly.spend(address)
        sealing = await site.tables.histories.recall(table_id, partial(exports.revealed_seal, hash))
    if sealing is None:
        raise Refusal("not-found", "This table has had no such seal.")
    return as_json({**asdict(sealing.seal), "throws": sealing.throws})
