"""What each viewer may see of a campaign. As with a table, a view is built by naming what is in it."""

from msgspec import Struct

from tavern_dice.campaign.evenings import KeptEvening
from tavern_dice.campaign.state import Campaign, Person, Place
from tavern_dice.campaign.stories import deed_words, place_of, story_of
from tavern_dice.core.coins import Coins, using
from tavern_dice.core.player import Valuable
from tavern_dice.parsing.coins import as_typed
from tavern_dice.pastimes.pastime import Skill
from tavern_dice.registry import games
from tavern_dice.scene.characters import SKILLS
from tavern_dice.scene.portraits import whole_portrait
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.stored.night import night_at
from tavern_dice.table.stored.state import Table
from tavern_dice.table.views.coins import CoinView, coin_views


class Reader(Struct, frozen=True):
    """What some keys may see of one campaign."""

    host: bool
    people: tuple[str, ...] = ()

    @classmethod
    def of(cls, campaign: Campaign, hashes: set[str], is_owner: bool) -> "Reader":
        people = tuple(person.id for person in campaign.players if person.key in hashes)
        reader = cls(is_owner or not hashes.isdisjoint(campaign.hosts), people)
        if not (reader.host or people):
            raise Refusal(
                "no-key",
                "This browser has no key to that campaign. Its game master has a private link, "
                "and a player is known again once they tap their name at the next evening.",
            )
        return reader

    def must_host(self) -> None:
        if not self.host:
            raise Refusal("not-allowed", "Only the game master may do that.")


class DeedView(Struct, frozen=True):
    words: str
    evening: int


class Belongings(Struct, frozen=True):
    coin: int
    valuables: tuple[Valuable, ...]
    modifiers: dict[Skill, int]
    hidden: tuple[Valuable, ...]
    """What an NPC keeps out of sight."""


class PersonView(Struct, frozen=True):
    id: str
    name: str
    portrait: str
    npc: bool
    yours: bool
    deeds: list[DeedView]
    last_evening: int
    holds: Belongings | None
    """For the game master, and for their own player."""
    places: list[str]
    """Where an NPC is to be found."""
    removed: bool


class DebtView(Struct, frozen=True):
    debtor: str
    creditor: str
    """Both are ids."""
    amount: int


class PlaceView(Struct, frozen=True):
    id: str
    name: str


class EveningView(Struct, frozen=True):
    number: int
    at: float
    place: str
    story: str
    rewritten: bool
    table: str
    has_record: bool


class OpenEvening(Struct, frozen=True):
    table: str
    played_at: float
    has_stakes: bool
    """Closing it would hand something back."""


class CampaignView(Struct, frozen=True):
    id: str
    version: int
    name: str
    host: bool
    coins: tuple[CoinView, ...]
    coinage: str
    people: list[PersonView]
    debts: list[DebtView]
    places: list[PlaceView]
    """For the game master. The one that was last played at is first."""
    evenings: list[EveningView]
    """The latest first. There may be earlier ones."""
    open: OpenEvening | None
    alone: bool
    """It is a night on the town."""
    won: bool
    """That night's last prize is won."""


def campaign_view(
    campaign_id: str,
    version: int,
    campaign: Campaign,
    evenings: list[EveningView],
    latest: Table | None,
    reader: Reader,
) -> CampaignView:
    """`campaign` has taken in its latest evening, as far as that has come. `latest` is that evening's table."""
    # An NPC whom the party has yet to meet is the game master's secret.
    people = [person for person in campaign.people.values() if reader.host or person.last_evening]
    debts = [
        debt for debt in campaign.debts if reader.host or {debt.debtor, debt.creditor} & {*reader.people}
    ]
    places = sorted(campaign.places.values(), key=lambda place: place.id != campaign.last_place)
    night = night_at(latest) if latest else None
    with using(campaign.coins):
        return CampaignView(
            id=campaign_id,
            version=version,
            name=campaign.name,
            host=reader.host,
            coins=coin_views(campaign.coins),
            coinage=as_typed(campaign.coins),
            people=[_person(campaign, person, reader) for person in people],
            debts=[DebtView(debt.debtor, debt.creditor, debt.amount) for debt in debts],
            places=[PlaceView(place.id, _place_name(place)) for place in places] if reader.host else [],
            evenings=evenings,
            open=_open(latest) if latest and not latest.settings.closed else None,
            alone=campaign.alone is not None,
            won=bool(night and night.is_over),
        )


def evening_view(coins: Coins, kept: KeptEvening, has_record: bool) -> EveningView:
    facts = kept.facts
    with using(coins):
        story = story_of(kept)
    return EveningView(
        facts.number, facts.at, place_of(facts), story, kept.story is not None, facts.table, has_record
    )


def _open(table: Table) -> OpenEvening:
    return OpenEvening(table.id, table.moved_at, table.game.in_play or bool(table.game.bank.aside.stakes()))


def _place_name(place: Place) -> str:
    if place.den:
        return place.den.name
    return f"A table of {games()[place.setup.game].title}" if place.setup else "A plain table"


def _person(campaign: Campaign, person: Person, reader: Reader) -> PersonView:
    is_npc = person.style is not None
    yours = person.id in reader.people
    modifiers = {skill: getattr(person.character, skill) for skill in SKILLS}
    holds = Belongings(
        person.coin, person.valuables, modifiers, person.character.hidden if reader.host else ()
    )
    places = [place for place in campaign.places.values() if person.id in place.npcs]
    return PersonView(
        id=person.id,
        name=person.name,
        portrait=whole_portrait(person.name, person.character.portrait, is_npc),
        npc=is_npc,
        yours=yours,
        deeds=[DeedView(deed_words(campaign, deed), deed.evening) for deed in person.deeds],
        last_evening=person.last_evening,
        holds=holds if reader.host or yours else None,
        places=list(dict.fromkeys(place.den.name for place in places if place.den)),
        removed=reader.host and any(person.id in place.removed for place in places),
    )
