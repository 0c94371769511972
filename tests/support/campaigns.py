"""A campaign in memory, with the table of its latest evening, for tests."""

import msgspec

from tavern_dice.campaign.closing import ending
from tavern_dice.campaign.evenings import KeptEvening
from tavern_dice.campaign.journal import NOTHING, Change, apply_changes, changes_between
from tavern_dice.campaign.opening import Venue, next_evening
from tavern_dice.campaign.state import Campaign
from tavern_dice.campaign.stories import story_of
from tavern_dice.records.exact import read_stored_record
from tavern_dice.scene.den_file import read_den, shipped_den
from tavern_dice.table.actions import seats
from tavern_dice.table.keys import Caller
from tavern_dice.table.stored.changes import apply_entry
from tavern_dice.table.stored.log import Talk
from tests.support.scenes import Stage

TEXT = """name = "The Cellar"
game = "knucklebones"
rules = { max_ante = "1gp", roller = "stays" }
cheating = true
[[npcs]]
name = "Sal"
purse = "20gp"
valuables = [{ name = "map", worth = "9gp", pocketed = true }, { name = "seal", worth = "4gp", hidden = true }]
accuses = 0
lines = { debtor = "Pay up, {name}." }
[[npcs]]
name = "Barkeep"
accuses = 0
"""
CELLAR = read_den(TEXT)


class Chronicle(Stage):
    """Every version of the campaign goes through its journal's JSON, as on a server."""

    def __init__(self, **campaign):
        self.campaign, self.evenings, self.seed, self.host_here = NOTHING, [], "1", True
        self.save(Campaign(name="Ours", **campaign))

    def save(self, campaign):
        stored = msgspec.json.encode(list(changes_between(self.campaign, campaign)))
        self.campaign = apply_changes(self.campaign, msgspec.json.decode(stored, type=list[Change]))
        assert self.campaign == campaign

    def edit(self, edit, *arguments):
        self.save(edit(self.campaign, *arguments))

    def open(self, where, *names):
        """`where` is a den, the id of one that ships, or a venue. The last evening is ended first."""
        if self.campaign.tonight:
            self.end()
        if isinstance(where, str):
            where = Venue(where, shipped_den(where))
        elif not isinstance(where, Venue):
            where = Venue(where.name, where)
        opening = next_evening(
            self.campaign, "campaign", where, f"table {self.campaign.evenings}", 0, self.seed
        )
        self.save(opening.campaign)
        self.opening, self.entries, self.steps, self.story = read_stored_record(opening.record), [], [], []
        self.keep(opening.draft)
        self.sit(*names)

    def sit(self, *names, watch=False):
        for name in names:
            self.act(seats.sit, Caller(), name, f"{name} on {self.campaign.evenings}", True, watch)

    def end(self):
        ended = ending(self.campaign, self.campaign.tonight, 0, self.history())
        table, entry = ended.last_entry
        assert apply_entry(self.table, entry)[0] == table
        self.table = table
        self.save(ended.campaign)
        self.evenings.append(KeptEvening(ended.evening, record=ended.record))
        return story_of(self.evenings[-1])

    def person(self, name, nth=0):
        return [person for person in self.campaign.people.values() if person.name == name][nth]

    @property
    def seated(self):
        return [player.name for player in self.game.players]

    def greetings(self):
        return [
            (said.player, said.moment, said.to)
            for said in self.table.log
            if isinstance(said, Talk) and said.to
        ]
