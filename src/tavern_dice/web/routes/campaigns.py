"""Routes for beginning a campaign, reading it, and opening its evenings."""

from contextlib import suppress
from typing import Annotated

from fastapi import Path, Query, Request
from pydantic import BaseModel, Field
from starlette.responses import PlainTextResponse, Response

from tavern_dice.campaign import edits
from tavern_dice.campaign.limits import MAX_EVENINGS
from tavern_dice.campaign.opening import Venue
from tavern_dice.campaign.state import Campaign
from tavern_dice.core.errors import Unreadable
from tavern_dice.parsing.coins import read_coins
from tavern_dice.registry import find_game
from tavern_dice.table.keys import hash_key, new_key, new_table_id
from tavern_dice.table.refusals import Refusal
from tavern_dice.web.answers import as_json, download
from tavern_dice.web.idempotency import new_router
from tavern_dice.web.routes.bodies import Body, CoinsIn, IdAndHostKey, WithName
from tavern_dice.web.serving.rate_limits import RECORD_BYTES_PER_CALL
from tavern_dice.web.visits import CampaignVisit, Password, ThisCampaign, ThisTable, ThisVisit, Visit

router = new_router("/api", "Campaigns")
EveningNumber = Annotated[int, Path(ge=1, le=MAX_EVENINGS)]
_FILE_BODY = {
    "requestBody": {"required": True, "content": {"application/json": {"schema": {"type": "object"}}}}
}
_MOST_COST = 100


class NewCampaign(WithName):
    coins: CoinsIn = None


class NewEvening(Body):
    """With no den and no game, it is played where the last one was."""

    den: str | None = Field(None, description="The id of a den, or of one of the campaign's `places`.")
    game: str | None = Field(None, description="For a plain table.")
    close_last: bool = Field(
        False, description="If the last evening is open, close it and hand its stakes back."
    )


class Id(BaseModel):
    id: str


async def must_be_allowed_another(visit: Visit, password: str) -> None:
    if visit.guest:
        raise Refusal("not-allowed", "A campaign cannot be begun from this address.")
    await visit.must_be_allowed_to_create(password)
    most = visit.site.rate_limits.limits.tables
    if len(await visit.site.campaigns.ids()) >= most:
        raise Refusal("too-many", f"This server keeps {most:,} campaigns at most. Its owner can raise that.")


@router.post("/campaigns", status_code=201)
async def begin_a_campaign(visit: ThisVisit, body: NewCampaign, password: Password) -> IdAndHostKey:
    """One with no evening yet."""
    begun = IdAndHostKey(id=new_table_id(), host_key=new_key())
    hosts = (hash_key(begun.host_key),)
    campaign = Campaign(name=edits.read_name(body.name), coins=read_coins(body.coins), hosts=hosts)
    await must_be_allowed_another(visit, password)
    await visit.site.campaigns.begin(begun.id, campaign, visit.receipt(begun))
    return begun


@router.post("/tables/{id}/campaign", status_code=201)
async def keep_this_for_next_time(table: ThisTable, body: WithName, password: Password) -> Id:
    """Begin a campaign, with this table as its first evening. The table's host key opens it."""
    begun = Id(id=new_table_id())
    name = edits.read_name(body.name)
    await must_be_allowed_another(table, password)
    await table.site.campaigns.begin_at_a_table(begun.id, name, table.id, table.keys, table.receipt(begun))
    return begun


@router.get("/tables/{id}/last-time", response_class=PlainTextResponse)
async def tell_of_last_time(table: ThisTable) -> str:
    """The story of its campaign's evening before, or nothing."""
    return await table.site.campaigns.last_time((await table.look()).table)


@router.post("/campaign-files", status_code=201, openapi_extra=_FILE_BODY)
async def import_a_campaign(visit: ThisVisit, request: Request, password: Password) -> IdAndHostKey:
    data = await request.body()
    await must_be_allowed_another(visit, password)
    visit.spend(min(1 + len(data) // RECORD_BYTES_PER_CALL, _MOST_COST))
    begun = IdAndHostKey(id=new_table_id(), host_key=new_key())
    await visit.site.campaigns.begin_from_a_file(
        begun.id, data, hash_key(begun.host_key), visit.receipt(begun)
    )
    return begun


@router.get("/campaigns/{id}")
async def show_a_campaign(visit: ThisCampaign) -> Response:
    """The game master sees all of it. The key to a player's latest seat shows their own part."""
    return as_json(await visit.site.campaigns.view(await visit.request()))


@router.get("/campaigns/{id}/evenings")
async def show_earlier_evenings(
    visit: ThisCampaign, before: Annotated[int, Query(ge=1, le=MAX_EVENINGS)]
) -> Response:
    return as_json(await visit.site.campaigns.evenings_before(await visit.request(), before))


@router.get("/campaigns/{id}/evenings/{number}/record", response_class=PlainTextResponse)
async def download_an_evenings_record(visit: ThisCampaign, number: EveningNumber) -> Response:
    text = await visit.site.campaigns.record(await visit.request(), number)
    return download(text, "text/plain", f"evening-{number}.toml")


@router.get("/campaigns/{id}/file", response_class=PlainTextResponse)
async def export_a_campaign(visit: ThisCampaign) -> Response:
    visit.spend(10)
    return download(
        await visit.site.campaigns.export(await visit.request()), "text/plain", f"{visit.id}.json"
    )


@router.post("/campaigns/{id}/evenings", status_code=201)
async def open_the_next_evening(visit: ThisCampaign, body: NewEvening, password: Password) -> Id:
    """The answer is its table's id. The campaign's host keys are the table's too."""
    request = await visit.request()
    standing, reader = await visit.site.campaigns.standing(request)
    reader.must_host()
    venue = await _venue(visit, standing.now, body)
    await visit.must_be_allowed_to_create(password)
    opened = Id(id=new_table_id())
    await visit.site.campaigns.open_evening(request, venue, opened.id, body.close_last, visit.receipt(opened))
    return opened


async def _venue(visit: CampaignVisit, campaign: Campaign, body: NewEvening) -> Venue:
    if body.game is not None:
        if body.den is not None:
            raise Unreadable("A den has its own game.")
        return Venue(game=find_game(body.game).name)
    return await venue_at(visit, campaign, body.den)


async def venue_at(visit: CampaignVisit, campaign: Campaign, den_id: str | None) -> Venue:
    """With no den, where the last evening was."""
    place_id = den_id or campaign.last_place
    if place_id is None:
        raise Unreadable("Say which game, or which den.")
    place = campaign.places.get(place_id)
    if place is None:
        return Venue(place_id, (await visit.find_den(place_id))[0])
    # The campaign has its own copy, for a den that was deleted or is kept under another browser's key.
    if place.den:
        with suppress(Refusal):
            return Venue(place_id, (await visit.find_den(place_id))[0])
    return Venue(place_id, place.den)


@router.post("/campaigns/{id}/hosts", status_code=201)
async def add_a_host_key(visit: ThisCampaign) -> IdAndHostKey:
    """So that the server's owner has a key to put in a private link."""
    added = IdAndHostKey(id=visit.id, host_key=new_key())
    key_hash = hash_key(added.host_key)
    await visit.site.campaigns.add_host(await visit.request(), key_hash, visit.receipt(added))
    return added


@router.delete("/campaigns/{id}", status_code=204)
async def delete_a_campaign(visit: ThisCampaign) -> None:
    await visit.site.campaigns.remove(await visit.request(), visit.receipt(None))
