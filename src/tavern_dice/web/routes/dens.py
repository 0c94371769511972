"""Routes for dens: those that ship, and each game master's own."""

from typing import Any

from fastapi import Request
from pydantic import Field
from starlette.responses import PlainTextResponse, Response

from tavern_dice.core.errors import Unreadable
from tavern_dice.parsing.text_files import decode
from tavern_dice.parsing.toml_text import BadFile
from tavern_dice.scene.den import Den
from tavern_dice.scene.den_file import den_data, den_text, read_den
from tavern_dice.service.forecasts import MOST_EVENINGS, forecast
from tavern_dice.service.saved_as import SavedAs
from tavern_dice.web.answers import as_json, download
from tavern_dice.web.idempotency import CHANGES_NOTHING, new_router
from tavern_dice.web.routes.bodies import TOML_BODY, Body
from tavern_dice.web.visits import Password, ThisDen, ThisVisit, Visit

router = new_router("/api", "Dens")


class DenIn(Body):
    den: dict[str, Any] = Field(description="By the keys of a den's file.")

    def read(self) -> Den:
        try:
            return read_den(den_text(self.den))
        except BadFile as fault:
            # The line is of a file that the caller never saw.
            raise Unreadable(fault.cause) from None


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
    return download(den_text(den_data(den)), "text/plain", f"{visit.id}.toml")


async def _add(visit: Visit, den: Den, password: str, notice: str = "") -> SavedAs:
    keepers = await visit.keepers()
    await visit.must_be_allowed_to_create(password)
    return await visit.site.dens.add(
        keepers[0], den, notice, visit.site.rate_limits.limits.tables, visit.receipt
    )


@router.post("/dens", status_code=201)
async def make_den(visit: ThisVisit, body: DenIn, password: Password) -> SavedAs:
    return await _add(visit, body.read(), password)


@router.post("/den-files", status_code=201, openapi_extra=TOML_BODY)
async def import_den(visit: ThisVisit, request: Request, password: Password) -> SavedAs:
    file = decode(await request.body())
    return await _add(visit, read_den(file.text), password, file.notice())


@router.put("/dens/{id}")
async def change_den(visit: ThisDen, body: DenIn) -> SavedAs:
    visit.spend()
    den = body.read()
    return await visit.site.dens.change(await visit.keepers(), visit.id, visit.seen, den, visit.receipt)


@router.delete("/dens/{id}", status_code=204)
async def delete_den(visit: ThisDen) -> None:
    await visit.site.dens.remove(await visit.keepers(), visit.id, visit.seen, visit.receipt)


@router.post("/forecast", openapi_extra=CHANGES_NOTHING)
async def forecast_a_den(visit: ThisVisit, body: ForecastWanted) -> Response:
    """What an hour in this den will probably do to the party, from so many simulated evenings."""
    den = body.read()
    visit.spend(body.evenings // 10)
    return as_json(await forecast(visit.site.tables.workers, visit.address, den, body.evenings))
