"""Routes for dens: those that ship, and each game master's own."""

import asyncio
from typing import Any

from fastapi import Request
from msgspec import Struct
from pydantic import Field
from starlette.responses import PlainTextResponse, Response

from tavern_dice.parsing.coins import read_coins
from tavern_dice.parsing.text_files import decode
from tavern_dice.scene.den_file import den_data, den_text
from tavern_dice.scene.den_scaling import in_coins
from tavern_dice.service.den_reading import ReadDen, Source
from tavern_dice.service.forecasts import MOST_EVENINGS, forecast
from tavern_dice.service.saved_as import SavedAs
from tavern_dice.table.views.den import amounts_in
from tavern_dice.web.answers import as_json, download
from tavern_dice.web.idempotency import CHANGES_NOTHING, new_router
from tavern_dice.web.routes.bodies import TOML_BODY, Body, CoinsIn
from tavern_dice.web.visits import Password, ThisDen, ThisVisit, Visit

router = new_router("/api", "Dens")


class DenIn(Body):
    den: dict[str, Any] = Field(description="By the keys of a den's file.")


class DenAndCoins(DenIn):
    coins: CoinsIn = None


class ScaledDen(Struct, frozen=True):
    den: dict[str, Any]
    amounts: list[tuple[str, str]]
    changed: bool


class ForecastWanted(DenIn):
    evenings: int = Field(100, ge=10, le=MOST_EVENINGS)


@router.get("/dens")
async def list_dens(visit: ThisVisit) -> Response:
    """The caller's own, latest first, and then those that ship."""
    visit.spend()
    return as_json(await visit.site.dens.listed_for(await visit.keepers_if_any()))


@router.get("/dens/{id}")
async def show_den(visit: ThisDen) -> Response:
    den, version = await visit.find_den(visit.id)
    return as_json({"id": visit.id, "version": version, "den": den_data(den)})


@router.get("/dens/{id}/file", response_class=PlainTextResponse)
async def export_den(visit: ThisDen) -> Response:
    den, _ = await visit.find_den(visit.id)
    text = await asyncio.to_thread(den_text, den_data(den))
    return download(text, "text/plain", f"{visit.id}.toml")


async def _read_to_keep(visit: Visit, source: Source) -> ReadDen:
    """A picture that could not be shown at the table is refused now."""
    return await visit.site.dens.read_to_keep(visit.address, source, visit.site.can.show_pictures)


async def _keeper_of_a_new_den(visit: Visit, password: str) -> str:
    keepers = await visit.keepers()
    await visit.must_be_allowed_to_create(password)
    return keepers[0]


async def _add(visit: Visit, keeper: str, den: ReadDen, notice: str = "") -> SavedAs:
    return await visit.site.dens.add(keeper, den, notice, visit.site.rate_limits.limits.tables, visit.receipt)


@router.post("/dens", status_code=201)
async def make_den(visit: ThisVisit, body: DenIn, password: Password) -> SavedAs:
    keeper = await _keeper_of_a_new_den(visit, password)
    return await _add(visit, keeper, await _read_to_keep(visit, body.den))


@router.post("/den-files", status_code=201, openapi_extra=TOML_BODY)
async def import_den(visit: ThisVisit, request: Request, password: Password) -> SavedAs:
    """If the caller has that very den already, the answer is its id."""
    keeper = await _keeper_of_a_new_den(visit, password)
    file = await asyncio.to_thread(decode, await request.body())
    den = await _read_to_keep(visit, file.text)
    if twin := await visit.site.dens.twin_of(await visit.keepers(), den):
        return SavedAs(twin, f"You had it already, so there is still only one. {file.notice()}".strip())
    return await _add(visit, keeper, den, file.notice())


@router.put("/dens/{id}")
async def change_den(visit: ThisDen, body: DenIn) -> SavedAs:
    visit.spend()
    keepers = await visit.keepers()
    den = await _read_to_keep(visit, body.den)
    return await visit.site.dens.change(keepers, visit.id, visit.seen, den, visit.receipt)


@router.delete("/dens/{id}", status_code=204)
async def delete_den(visit: ThisDen) -> None:
    await visit.site.dens.remove(await visit.keepers(), visit.id, visit.seen, visit.receipt)


@router.post("/den-in-coins", openapi_extra=CHANGES_NOTHING)
async def scale_a_den(visit: ThisVisit, body: DenAndCoins) -> Response:
    """The `den` as it would be in other coins, and its `amounts` for its game master to look over."""
    visit.spend()
    den = await visit.site.dens.read(visit.address, body.den)
    scaled = in_coins(den, read_coins(body.coins))
    return as_json(ScaledDen(den_data(scaled), amounts_in(scaled), scaled != den))


@router.post("/forecast", openapi_extra=CHANGES_NOTHING)
async def forecast_a_den(visit: ThisVisit, request: Request, body: ForecastWanted) -> Response:
    """What an hour in this den will probably do to the party, from so many simulated evenings."""
    visit.spend(body.evenings // 10)
    den = await visit.site.dens.read(visit.address, body.den)
    workers = visit.site.tables.workers
    return as_json(await forecast(workers, visit.address, den, body.evenings, request.is_disconnected))
