"""Routes for dens: those that ship, and each game master's own."""

import asyncio
from typing import Annotated, Any
from urllib.parse import unquote

from fastapi import APIRouter, Path, Request
from msgspec import Struct
from pydantic import BaseModel, Field
from starlette.responses import PlainTextResponse, Response

from tavern_dice.core.errors import TavernError, Unreadable
from tavern_dice.parsing.text_files import decode
from tavern_dice.parsing.toml_text import BadFile
from tavern_dice.registry import games
from tavern_dice.scene.den import SHIPPED, Den
from tavern_dice.scene.den_file import den_data, den_text, read_den, shipped_den
from tavern_dice.service.forecasts import MOST_EVENINGS, forecast
from tavern_dice.storage import dens
from tavern_dice.table.keys import new_table_id
from tavern_dice.web.routes.bodies import TOML_BODY, Body, Password
from tavern_dice.web.site import ThisVisit, Visit, as_json, download

router = APIRouter(prefix="/api", tags=["Dens"])
DenId = Annotated[str, Path(alias="id")]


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


class Kept(BaseModel):
    id: str


class DenListing(Struct, frozen=True):
    id: str
    name: str
    title: str
    read_aloud: str
    own: bool


async def find_den(visit: Visit, den_id: str) -> Den:
    if den_id in SHIPPED and (den := shipped_den(den_id)):
        return den
    keeper = await visit.keeper() if visit.keys else ""
    return read_den(await asyncio.to_thread(dens.text_of, visit.site.tables.store, keeper, den_id))


@router.get("/dens")
async def list_dens(visit: ThisVisit) -> Response:
    """The caller's own, latest first, and then those that ship."""

    def listing(den_id: str, den: Den, own: bool) -> DenListing:
        return DenListing(den_id, den.name, games()[den.game].title, den.read_aloud, own)

    def own_dens(keeper: str) -> list[DenListing]:
        found = []
        for den_id, text in dens.kept_by(visit.site.tables.store, keeper):
            try:
                found.append(listing(den_id, read_den(text), True))
            except TavernError as error:
                found.append(DenListing(den_id, "A damaged den", "", str(error), True))
        return found

    visit.spend()
    own = await asyncio.to_thread(own_dens, await visit.keeper()) if visit.keys else []
    return as_json([*own, *(listing(name, den, False) for name in SHIPPED if (den := shipped_den(name)))])


@router.get("/dens/{id}")
async def show_den(visit: ThisVisit, den_id: DenId) -> Response:
    return as_json({"id": den_id, "den": den_data(await find_den(visit, den_id))})


@router.get("/dens/{id}/file", response_class=PlainTextResponse)
async def export_den(visit: ThisVisit, den_id: DenId) -> Response:
    return download(den_text(den_data(await find_den(visit, den_id))), "text/plain", f"{den_id}.toml")


async def _keep_new(visit: Visit, den: Den, password: str) -> Kept:
    keeper, kept, site = await visit.keeper(), Kept(id=new_table_id()), visit.site
    await visit.may_open_a_table(unquote(password))
    text, most = den_text(den_data(den)), site.rate_limits.limits.tables
    await asyncio.to_thread(dens.add, site.tables.store, keeper, kept.id, text, most)
    return kept


@router.post("/dens", status_code=201)
async def make_den(visit: ThisVisit, body: DenIn, password: Password = "") -> Kept:
    return await _keep_new(visit, body.read(), password)


@router.post("/den-files", status_code=201, openapi_extra=TOML_BODY)
async def import_den(visit: ThisVisit, request: Request, password: Password = "") -> Kept:
    return await _keep_new(visit, read_den(decode(await request.body()).text), password)


@router.put("/dens/{id}")
async def change_den(visit: ThisVisit, den_id: DenId, body: DenIn) -> Kept:
    visit.spend()
    text = den_text(den_data(body.read()))
    await asyncio.to_thread(dens.change, visit.site.tables.store, await visit.keeper(), den_id, text)
    return Kept(id=den_id)


@router.delete("/dens/{id}", status_code=204)
async def delete_den(visit: ThisVisit, den_id: DenId) -> None:
    await asyncio.to_thread(dens.remove, visit.site.tables.store, await visit.keeper(), den_id)


@router.post("/forecast")
async def forecast_a_den(visit: ThisVisit, body: ForecastWanted) -> Response:
    """What an hour in this den will probably do to the party, from so many simulated evenings."""
    den = body.read()
    visit.spend(body.evenings // 10)
    return as_json(await forecast(visit.site.tables.workers, visit.address, den, body.evenings))
