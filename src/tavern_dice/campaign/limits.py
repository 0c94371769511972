"""How large a campaign may grow. At one evening a week, the first of these is reached in the tenth year."""

import msgspec

from tavern_dice.campaign.state import Campaign
from tavern_dice.core.limits import MAX_AMOUNT, MAX_VALUABLES
from tavern_dice.table.refusals import Refusal

MAX_EVENINGS = 500
MAX_PEOPLE = 300
MAX_PLACES = 50
MAX_DEBTS = 500
MAX_STORY = 2000
MAX_HOSTS = 20
MAX_STATE_BYTES = 4 * 2**20
MAX_RECORD_BYTES = 8 * 2**20
"""In all. An evening whose record would pass this is remembered like any other, but without its record."""
MAX_FILE_BYTES = 20 * 2**20


def must_have_room(campaign: Campaign) -> None:
    """For the evening that is being opened. One that is ending is always taken in whole."""
    counts = (
        (campaign.evenings, MAX_EVENINGS, "evenings", "Export it, and begin another."),
        (len(campaign.people), MAX_PEOPLE, "people", "Forget some who are long gone."),
        (len(campaign.places), MAX_PLACES, "dens", "Forget one that the party has left behind."),
        (len(campaign.debts), MAX_DEBTS, "debts", "Wipe some."),
    )
    for count, most, what, remedy in counts:
        if count > most:
            raise Refusal("too-large", f"A campaign holds {most} {what} at most. {remedy}")
    for person in campaign.people.values():
        if person.coin > MAX_AMOUNT or len(person.valuables) > MAX_VALUABLES:
            raise Refusal(
                "too-large", f"{person.name} holds more than can be brought to a table. Correct that first."
            )
    if len(msgspec.json.encode(campaign)) > MAX_STATE_BYTES:
        raise Refusal("too-large", "This campaign's dens and pictures have filled it. Forget a den first.")
