"""Routes for a night on the town."""

from pydantic import Field
from starlette.responses import Response

from tavern_dice.campaign.night import FIRST_DEN, chapter_won, must_have_a_new_prize, new_night, rewarded
from tavern_dice.campaign.opening import Venue
from tavern_dice.campaign.state import Campaign
from tavern_dice.core.errors import quoted
from tavern_dice.core.names import same_name
from tavern_dice.scene.portraits import read_portrait
from tavern_dice.table.actions import night
from tavern_dice.table.keys import hash_key, new_key, new_table_id
from tavern_dice.table.refusals import Refusal
from tavern_dice.web.idempotency import new_router
from tavern_dice.web.routes.bodies import TABLE, Body, IdAndHostKey, WithName
from tavern_dice.web.routes.campaigns import Id, must_be_allowed_another, venue_at
from tavern_dice.web.visits import CampaignVisit, Password, ThisCampaign, ThisTable, ThisVisit

router = new_router("/api", "A night on the town")


class NewNight(WithName):
    den: str = Field(FIRST_DEN, description="The id of the den in which it begins.")
    portrait: str = ""


class NightBegun(IdAndHostKey):
    table: str


class GoingOn(Body):
    evening: int = Field(description="The number of the evening that is being left.")


@router.post("/nights", status_code=201)
async def begin_a_night(visit: ThisVisit, body: NewNight, password: Password) -> NightBegun:
    """The answer has the campaign's id. Its key opens each table, and the player's seat there."""
    begun = NightBegun(id=new_table_id(), host_key=new_key(), table=new_table_id())
    den, _ = await visit.find_den(body.den)
    campaign = new_night(den, body.name, read_portrait(body.portrait), hash_key(begun.host_key))
    await must_be_allowed_another(visit, password)
    venue = Venue(body.den, den)
    await visit.site.campaigns.begin_with_an_evening(
        begun.id, campaign, venue, begun.table, visit.receipt(begun)
    )
    return begun


@router.post("/tables/{id}/night/tries", responses=TABLE)
async def try_for_the_prize(table: ThisTable) -> Response:
    return await table.act(night.try_for_the_prize)


@router.post("/tables/{id}/night/loans", responses=TABLE)
async def borrow_from_the_rival(table: ThisTable) -> Response:
    return await table.act(night.borrow)


@router.post("/campaigns/{id}/night", status_code=201)
async def go_on_with_a_night(visit: ThisCampaign, body: GoingOn, password: Password) -> Id:
    """To the next den with the prize in hand, or else to the same one afresh. The answer is the new table's id."""
    request = await visit.request()
    standing, reader = await visit.site.campaigns.standing(request)
    reader.must_host()
    won = chapter_won(standing.now)

    def on_the_way(campaign: Campaign) -> Campaign:
        if campaign.evenings != body.evening or chapter_won(campaign) != won:
            raise Refusal("stale", "The night has moved on since you looked. Go on from the front page.")
        return rewarded(campaign)

    venue = await _next_venue(visit, won.next) if won else await venue_at(visit, standing.now, None)
    must_have_a_new_prize(standing.now, venue)
    await visit.must_be_allowed_to_create(password)
    opened = Id(id=new_table_id())
    await visit.site.campaigns.open_evening(
        request, venue, opened.id, True, visit.receipt(opened), on_the_way
    )
    return opened


async def _next_venue(visit: CampaignVisit, name: str) -> Venue:
    """The caller's own come before those that ship."""
    if not name:
        raise Refusal("stale", "The night is over, and it is won.")
    for listing in await visit.site.dens.listed_for(await visit.keepers_if_any()):
        if same_name(name, [listing.name]) and (den := (await visit.find_den(listing.id))[0]).night:
            return Venue(listing.id, den)
    raise Refusal(
        "not-found",
        f"The next den is {quoted(name)}, and you have none of that name with a [night]. Make or import it.",
    )
