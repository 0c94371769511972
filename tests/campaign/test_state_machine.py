"""However evenings are played, cut short and opened, every coin, thing and debt is accounted for."""

from collections import Counter
from contextlib import suppress

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tavern_dice import TavernError, Valuable
from tavern_dice.campaign import edits
from tavern_dice.campaign.closing import ending
from tavern_dice.campaign.files import read_file, write_file
from tavern_dice.campaign.opening import Venue
from tavern_dice.core.events import Forgiven, Lent, Owed, Repaid
from tavern_dice.scene.den import Den, Person
from tavern_dice.table.actions import closing, seats, take_backs
from tavern_dice.table.actions.autoplay import due
from tavern_dice.table.actions.scene import requests
from tavern_dice.table.actions.turns import postable_moves
from tavern_dice.table.local import HOST
from tavern_dice.table.stored.journal import DebtBroughtIn
from tavern_dice.table.typed_lines.orders import read_order
from tests.support.campaigns import Chronicle
from tests.support.helpers import random_dealing

PURSE = 600
"""Everyone's, so that people are cleaned out, and so that each newcomer brings a known sum."""
PLAYERS = ["Ada", "Bram", "Cole", "Dara"]
RING, MAP = Valuable("ring", 250), Valuable("map", 900, pocketed=True)
DENS = [
    Den(
        "Cellar",
        "knucklebones",
        purse=PURSE,
        cheating=True,
        npcs=(Person("Sal", "reckless", valuables=(MAP,)),),
    ),
    Den("Inn", "devil-fives", purse=PURSE, npcs=(Person("Sal", "timid"), Person("Tom", valuables=(RING,)))),
]
CHANCE = st.randoms(use_true_random=False)


class Evenings(RuleBasedStateMachine):
    @initialize()
    def begin(self):
        self.ours = Chronicle()
        self.temple = self.owed = 0
        self.ours.open(DENS[0], *PLAYERS[:2])

    def attempt(self, action, *arguments):
        with suppress(TavernError):
            self.ours.act(action, *arguments)
            self.count_debts(self.ours.draft)

    def count_debts(self, draft):
        """One that is only brought in from an earlier evening is no new debt."""
        self.owed -= sum(change.debt.amount for change in draft.changes if isinstance(change, DebtBroughtIn))
        for event in draft.happenings:
            if isinstance(event, Lent | Owed | Repaid | Forgiven):
                self.owed += event.amount if isinstance(event, Lent | Owed) else -event.amount

    @rule(rng=CHANCE, count=st.integers(1, 25))
    def play(self, rng, count):
        for _ in range(count):
            if due(self.ours.table):
                self.ours.wait()
            elif moves := postable_moves(self.ours.table):
                self.ours.play(rng.choice(moves[:3]))
            else:
                return
            self.count_debts(self.ours.draft)

    @rule(rng=CHANCE)
    def deal(self, rng):
        for _ in range(6):
            if self.ours.seated:
                self.attempt(requests.propose, HOST, random_dealing(self.ours.game, rng, self.ours.seated))
            for request in self.ours.table.requests:
                self.attempt(requests.answer, HOST, request.id, True)

    @rule(name=st.sampled_from(PLAYERS), watch=st.booleans())
    def arrive(self, name, watch):
        self.attempt(seats.sit, HOST, name.upper(), f"{name} {self.ours.campaign.evenings}", True, watch)

    @rule(
        action=st.sampled_from([seats.leave, seats.come_back]), name=st.sampled_from([*PLAYERS, "Sal", "Tom"])
    )
    def go_or_come_back(self, action, name):
        self.attempt(action, HOST, name)

    @rule(
        order=st.sampled_from(
            ["first to 1 win for 1gp from Ada", "end after 2 rounds for map from Sal", "no end"]
        )
    )
    def set_an_end(self, order):
        self.attempt(read_order(order), HOST)

    @rule()
    def take_back(self):
        self.attempt(take_backs.undo, HOST)

    @rule()
    def close_and_open_again(self):
        for closed in (True, False):
            self.attempt(closing.set_closed, HOST, closed)

    @precondition(lambda self: self.ours.campaign.evenings < 8)
    @rule(den=st.sampled_from(DENS), moves_house=st.booleans(), rng=CHANCE)
    def next_evening(self, den, moves_house, rng):
        ours = self.ours
        self.temple, self.owed = self.if_it_ended_now()[1:]
        ours.end()
        if moves_house:
            found = read_file(write_file(ours.campaign, ours.evenings).encode())
            ours.save(found.campaign)
        person = rng.choice(list(ours.campaign.people.values()))
        with suppress(TavernError):
            ours.edit(edits.rename_person, person.id, rng.choice([*PLAYERS, "Sal"]))
        ours.open(Venue(den.name, den))
        self.count_debts(ours.draft)

    def if_it_ended_now(self):
        """Closing pays what was agreed, so the debts that it makes or ends are counted too."""
        ours = self.ours
        ended = ending(ours.campaign, ours.campaign.tonight, 0, ours.history())
        table, _ = ended.last_entry
        game, owed = ours.game, self.owed
        for change in ended.last_entry[1].changes:
            if isinstance(change, DebtBroughtIn):
                owed -= change.debt.amount
            elif hasattr(change, "step"):
                was, (game, _) = game, game.apply(change.step)
                owed += sum(debt.amount for debt in game.bank.debts) - sum(
                    debt.amount for debt in was.bank.debts
                )
        return ended.campaign, self.temple + table.game.bank.temple, owed

    @invariant()
    def all_is_accounted_for(self):
        campaign, temple, owed = self.if_it_ended_now()
        people = campaign.people.values()
        things = Counter(thing.kept() for person in people for thing in person.valuables)
        written = Counter(
            t.kept() for place in campaign.places.values() for npc in place.den.npcs for t in npc.valuables
        )
        assert not things - written
        lost_things = sum(thing.worth for thing in (written - things).elements())
        assert lost_things <= temple
        assert sum(person.coin for person in people) + temple - lost_things == PURSE * len(people)
        assert sum(debt.amount for debt in campaign.debts) == owed
        assert len({(debt.debtor, debt.creditor) for debt in campaign.debts}) == len(campaign.debts)
        assert len({player.name.lower() for player in campaign.players}) == len(campaign.players)


TestEvenings = Evenings.TestCase
TestEvenings.settings = settings(max_examples=25, stateful_step_count=30)
