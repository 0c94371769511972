"""A night on the town: a campaign for one player, in which each den's prize opens the door of the next."""

from msgspec.structs import replace

from tavern_dice.campaign.opening import Venue
from tavern_dice.campaign.state import Campaign
from tavern_dice.core.errors import Unreadable, quoted
from tavern_dice.core.limits import MAX_AMOUNT
from tavern_dice.core.names import new_name
from tavern_dice.scene.chapter import Chapter
from tavern_dice.scene.characters import Character
from tavern_dice.scene.den import Den
from tavern_dice.table.refusals import Refusal

FIRST_DEN = "sleeping-goose"
TITLE = "A night on the town"


def chapter_of(den: Den | None) -> Chapter:
    if den is None or den.night is None:
        raise Unreadable(f"{den.name if den else 'That table'} has no [night], so it cannot be played alone.")
    return den.night


def new_night(den: Den, name: str, portrait: str, key_hash: str) -> Campaign:
    """One key is both the campaign's and the seat's."""
    purse = chapter_of(den).purse or den.purse
    campaign, player = Campaign(name=TITLE, coins=den.coins, hosts=(key_hash,)).with_newcomer(new_name(name))
    player = replace(player, coin=purse, character=Character(portrait=portrait), key=key_hash)
    return replace(campaign.with_people([player]), alone=player.id)


def _holds_the_prize(campaign: Campaign, chapter: Chapter) -> bool:
    return any(map(chapter.is_the_prize, campaign.person(campaign.alone or "").valuables))


def chapter_won(campaign: Campaign) -> Chapter | None:
    """That of the latest den, if the player holds its prize."""
    if campaign.alone not in campaign.people or campaign.last_place is None:
        raise Refusal("not-found", "This campaign is no night on the town.")
    chapter = chapter_of(campaign.places[campaign.last_place].den)
    return chapter if _holds_the_prize(campaign, chapter) else None


def must_have_a_new_prize(campaign: Campaign, venue: Venue) -> None:
    chapter = chapter_of(venue.den)
    if venue.id not in campaign.places and _holds_the_prize(campaign, chapter):
        raise Unreadable(
            f"The next den's prize, {quoted(chapter.prize)}, is won already. Give it another name."
        )


def rewarded(campaign: Campaign) -> Campaign:
    """With whatever its player finds on first leaving the latest den with its prize."""
    chapter = chapter_won(campaign)
    place = campaign.places[campaign.last_place or ""]
    if chapter is None or place.rewarded:
        return campaign
    player = campaign.person(campaign.alone or "")
    player = replace(player, coin=min(player.coin + chapter.reward, MAX_AMOUNT))
    return campaign.with_people([player]).with_place(replace(place, rewarded=True))
