"""A night on the town: a campaign for one player, in which each den's prize opens the door of the next."""

from msgspec.structs import replace

from tavern_dice.campaign.state import Campaign
from tavern_dice.core.errors import Unreadable
from tavern_dice.core.limits import MAX_AMOUNT
from tavern_dice.core.names import name_key, new_name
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


def chapter_won(campaign: Campaign) -> Chapter | None:
    """That of the latest den, if the player holds its prize."""
    if campaign.alone not in campaign.people or campaign.last_place is None:
        raise Refusal("not-found", "This campaign is no night on the town.")
    chapter = chapter_of(campaign.places[campaign.last_place].den)
    held = [name_key(thing.name) for thing in campaign.people[campaign.alone].valuables]
    return chapter if name_key(chapter.prize) in held else None


def rewarded(campaign: Campaign) -> Campaign:
    """With whatever its player finds on the way out of the latest den."""
    chapter = chapter_won(campaign)
    player = campaign.person(campaign.alone or "")
    coin = min(player.coin + chapter.reward, MAX_AMOUNT) if chapter else player.coin
    return campaign.with_people([replace(player, coin=coin)])
