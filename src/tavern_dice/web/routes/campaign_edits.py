"""Routes for the game master to correct or wipe what a campaign remembers."""

from pydantic import Field

from tavern_dice.campaign import edits
from tavern_dice.campaign.limits import MAX_STORY
from tavern_dice.campaign.state import Campaign
from tavern_dice.core.limits import MAX_VALUABLES
from tavern_dice.core.money import parse_amount
from tavern_dice.core.names import clean_prose
from tavern_dice.scene.characters import SKILLS, read_modifier
from tavern_dice.scene.portraits import read_portrait
from tavern_dice.web.idempotency import new_router
from tavern_dice.web.routes.bodies import Amount, Body, ValuableIn, WithName
from tavern_dice.web.routes.campaigns import EveningNumber
from tavern_dice.web.visits import ThisCampaign

router = new_router("/api/campaigns/{id}", "Campaigns")


class PersonChanges(Body):
    name: str | None = None
    purse: Amount | None = None
    valuables: list[ValuableIn] | None = Field(None, max_length=MAX_VALUABLES)
    sleight: int | str | None = None
    insight: int | str | None = None
    stamina: int | str | None = None
    might: int | str | None = None
    portrait: str | None = None
    wipe_deed: int | None = Field(None, description="Its place among their `deeds`, counted from 0.")
    bring_back: bool = Field(False, description="Return an NPC to the dens from which they were removed.")
    same_as: str | None = Field(
        None, description="The id of someone who is this person too, and is merged in."
    )

    def traits(self) -> dict[str, object]:
        given = {skill: getattr(self, skill) for skill in SKILLS}
        traits: dict[str, object] = {s: read_modifier(n, s) for s, n in given.items() if n is not None}
        if self.portrait is not None:
            traits["portrait"] = read_portrait(self.portrait)
        return traits


class DebtIn(Body):
    debtor: str
    creditor: str
    amount: Amount = Field(description="All that is owed. 0 wipes the debt.")


class StoryIn(Body):
    story: str | None = Field(description="With null, it is made from the facts again.")


@router.patch("", status_code=204)
async def rename_a_campaign(visit: ThisCampaign, body: WithName) -> None:
    await visit.site.campaigns.rename(await visit.request(), body.name, visit.receipt(None))


@router.put("/evenings/{number}/story", status_code=204)
async def rewrite_a_story(visit: ThisCampaign, number: EveningNumber, body: StoryIn) -> None:
    words = None if body.story is None else clean_prose(body.story, "A story", MAX_STORY)
    await visit.site.campaigns.rewrite_story(await visit.request(), number, words, visit.receipt(None))


@router.patch("/people/{person}", status_code=204)
async def correct_a_person(visit: ThisCampaign, person: str, body: PersonChanges) -> None:
    """Between evenings only, as with debts and dens."""

    def correct(campaign: Campaign) -> Campaign:
        coin = None if body.purse is None else parse_amount(body.purse)
        valuables = None if body.valuables is None else [valuable.read() for valuable in body.valuables]
        campaign = edits.set_holdings(campaign, person, coin, valuables)
        campaign = edits.set_traits(campaign, person, body.traits())
        if body.wipe_deed is not None:
            campaign = edits.wipe_deed(campaign, person, body.wipe_deed)
        if body.bring_back:
            campaign = edits.bring_back(campaign, person)
        if body.same_as is not None:
            campaign = edits.merge_people(campaign, person, body.same_as)
        return campaign if body.name is None else edits.rename_person(campaign, person, body.name)

    await visit.correct(correct)


@router.delete("/people/{person}", status_code=204)
async def forget_a_person(visit: ThisCampaign, person: str) -> None:
    await visit.correct(edits.forget_person, person)


@router.put("/debts", status_code=204)
async def correct_a_debt(visit: ThisCampaign, body: DebtIn) -> None:
    await visit.correct(
        lambda was: edits.set_debt(was, body.debtor, body.creditor, parse_amount(body.amount))
    )


@router.delete("/places/{place}", status_code=204)
async def forget_a_den(visit: ThisCampaign, place: str) -> None:
    """With the NPCs who belong nowhere else, so that it next opens as it is written."""
    await visit.correct(edits.forget_place, place)
