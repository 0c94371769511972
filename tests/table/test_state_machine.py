"""Whatever is done to a table, in any order, its coin is kept, its play moves on and its record replays."""

import os
import random
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path
from typing import get_args

import hypothesis
import msgspec
import pytest
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test
from msgspec.structs import replace

from tavern_dice import Record, Step, TavernError, Valuable, new_game, read_record, throw
from tavern_dice.fair_dice.verifying import verify
from tavern_dice.pastimes.pastime import shipped_pastimes
from tavern_dice.records.exact import read_stored_record
from tavern_dice.registry import games
from tavern_dice.scene.characters import STATES
from tavern_dice.storage.database import open_database
from tavern_dice.storage.journal_writer import Write, append
from tavern_dice.storage.snapshots import pack, unpack
from tavern_dice.storage.store import Store
from tavern_dice.table.actions import closing, house_rules, loads, moves, purses, seats, settings, talk
from tavern_dice.table.actions.autoplay import due, take_due_step
from tavern_dice.table.actions.contests import entries, opening
from tavern_dice.table.actions.scene import accusations, cards, characters, cheating_and_drink, requests
from tavern_dice.table.actions.settling import settle
from tavern_dice.table.actions.take_backs import undo
from tavern_dice.table.actions.turns import postable_moves, real_throw_is_owed
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.local import HOST
from tavern_dice.table.stored.changes import apply_change, table_from_record
from tavern_dice.table.stored.history import history
from tavern_dice.table.stored.journal import Stepped
from tavern_dice.table.stored.state import Card
from tavern_dice.table.views.log import worded
from tavern_dice.table.views.table import own_view, table_view
from tests.support.helpers import EVERY_GAME, random_contest_step, random_dealing

ID = "bcdfghjkmnpq"
NAMES = ["Ada", "Rules", "Old Tom", "李", "Wren", "dice"]
MOST_STEPS_ALONE = 200
"""Far more than a round takes, and far fewer than it takes to pass a purse away."""
RULES = [
    {"change": False},
    {"ante": "2gp"},
    {"seats": 6},
    {"drinking": True},
    {"pittance": "2gp"},
    {"pick_ups": 1, "dearer_dice": True},
    {"pick_ups": 0},
    {"stake": "3gp"},
]
names, picks = st.sampled_from(NAMES), st.integers(0, 999)


class Evening(RuleBasedStateMachine):
    game = ""

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.store = Store(open_database(Path(self.folder.name)))
        self.connection = self.store.engine.connect()
        self.connection.exec_driver_sql("PRAGMA synchronous = OFF")
        self.brought = 0
        self.heirlooms = 0

    def teardown(self):
        self.connection.close()
        self.store.engine.dispose()
        self.folder.cleanup()

    @initialize(
        dice=st.sampled_from(["thrown", "real", "loadable", "cheating"]), seed=picks, people=st.integers(2, 4)
    )
    def open(self, dice, seed, people):
        game = new_game(self.game, preset="friendly")
        record = Record.begin(game.new((), game.rules, dice.replace("cheating", "loadable")))
        self.table, self.seed = table_from_record(ID, record), str(seed)
        self.act(lambda draft: draft.set_settings(), record.to_toml())
        self.act(
            lambda draft: cheating_and_drink.set_scene(
                draft, HOST, {"cheating": dice == "cheating", "drink": "spirits"}
            )
        )
        for name in NAMES[:people]:
            self.join(name)

    def act(self, action, record=None):
        """Whether it was allowed. What is allowed is stored, as the service would."""
        draft = Draft(self.table, self.table.version + 1.0, self.seed)
        try:
            action(draft)
        except TavernError:
            return False
        settle(draft)
        self.count_what_cards_brought(draft)
        assert append(self.connection, Write(draft.table, draft.entry, record))
        self.connection.commit()
        self.table = draft.table
        return True

    def count_what_cards_brought(self, draft):
        table = self.table
        for change in draft.changes:
            before = table.game.bank.worth
            table, _ = apply_change(table, change, draft.at)
            if isinstance(change, Stepped) and change.by == "card":
                self.brought += table.game.bank.worth - before

    def holder(self, name):
        return Caller.at(self.table, [name])

    def worth_of(self, name):
        seated = [player.worth for player in self.table.game.players if player.name == name]
        return sum(seated) + (self.table.seat(name).waiting or 0)

    def arriving(self):
        return sum(r.step.amount for r in self.table.requests if r.step.verb == "watches")

    @rule(name=names)
    def join(self, name):
        new = name not in self.table.seats
        if self.act(lambda draft: seats.sit(draft, Caller(), name, name, queue=True)) and new:
            self.brought += self.table.settings.purse

    @rule(name=names)
    def watch(self, name):
        new = name not in self.table.seats
        if self.act(lambda draft: seats.sit(draft, Caller(), name, name, watch=True)) and new:
            self.brought += self.table.settings.purse

    @rule(seed=picks, agreeing=st.lists(st.booleans(), max_size=3))
    def deal(self, seed, agreeing):
        rng = random.Random(seed)
        for _ in range(4):
            step = random_dealing(self.table.at_rest, rng, list(self.table.seats))
            self.act(
                partial(
                    requests.propose, caller=self.holder(step.other or "") if seed % 3 else HOST, step=step
                )
            )
        for request, agrees in zip(self.table.requests, agreeing, strict=False):
            self.act(partial(requests.answer, caller=HOST, request_id=request.id, agrees=agrees or seed % 2))

    def things_of(self, name):
        return [thing for p in self.table.game.players if p.name == name for thing in p.valuables]

    @rule(name=names, purse=st.sampled_from([None, 5000]), at_once=st.booleans())
    def hand_in_a_card(self, name, purse, at_once):
        """As the page does it: what they are seen to hold, and one more thing that is like no other."""
        self.heirlooms += 1
        card = Card(purse, (*self.things_of(name), Valuable(f"heirloom {self.heirlooms}", 300)))
        self.act(lambda draft: cards.hand_in(draft, HOST if at_once else self.holder(name), name, card))

    @rule(approved=st.sampled_from([True, True, False]))
    def answer_the_cards(self, approved):
        for name in self.table.cards:
            self.act(partial(cards.answer_card, caller=HOST, name=name, approved=approved))

    @rule(name=names, to=names, verb=st.sampled_from(["gives", "stakes", "offers"]))
    def part_with_a_thing(self, name, to, verb):
        for thing in self.things_of(name)[:1]:
            step = Step.with_thing(verb, name, thing.name, other=to if verb == "gives" else None)
            self.act(partial(requests.propose, caller=HOST, step=step))

    @rule(name=st.none() | names, high=st.booleans())
    def load(self, name, high):
        face = self.table.game.sides if high else 1
        self.act(lambda draft: loads.load_dice(draft, HOST, name, f"{face} {face} 2", None))

    @rule(verb=st.sampled_from(["gives", "stakes"]), moves=st.lists(picks, max_size=8))
    def part_with_a_thing_while_a_card_waits(self, verb, moves):
        name, to = NAMES[:2]
        self.hand_in_a_card(name, None, at_once=True)
        self.hand_in_a_card(name, None, at_once=False)
        self.part_with_a_thing(name, to, verb)
        self.play(moves)
        self.answer_the_cards(approved=True)

    @rule(and_reopen=st.booleans(), agreed=st.booleans(), moves=st.lists(picks, max_size=2))
    def close(self, and_reopen, agreed, moves):
        self.play(moves)
        wager = Step("wagers", NAMES[0], amount=1, other=NAMES[1])
        self.act(partial(requests.propose, caller=HOST, step=wager))
        for request in self.table.requests if agreed else ():
            self.act(partial(requests.answer, caller=HOST, request_id=request.id, agrees=True))
        assert self.act(lambda draft: closing.set_closed(draft, HOST, True))
        self.a_closed_table_holds_nothing()
        if and_reopen:
            game = self.table.game
            assert self.act(lambda draft: closing.set_closed(draft, HOST, False))
            assert self.table.game == game

    @rule(pastime=st.sampled_from(shipped_pastimes()), stake=st.sampled_from([None, 0, 4800]), seed=picks)
    def hold_a_contest(self, pastime, stake, seed):
        self.act(lambda draft: opening.open_contest(draft, HOST, pastime, stake))
        self.take_part(seed)

    @rule(by=names, other=names, allowed=st.sampled_from([True, True, False, None]))
    def challenge(self, by, other, allowed):
        self.act(
            lambda draft: opening.challenge(draft, self.holder(by), by, other, shipped_pastimes()[0], None)
        )
        if allowed is not None:
            self.act(lambda draft: opening.answer_challenge(draft, HOST, allowed))

    @rule(seed=picks)
    def take_part(self, seed):
        rng = random.Random(seed)
        for _ in range(8 if self.table.game.pending().kind == "entries" else 0):
            step = random_contest_step(self.table.game, rng, NAMES)
            if step.player:
                step = replace(step, amount=step.amount and step.amount * 700)
                self.act(partial(entries.take_part, caller=self.holder(step.player), step=step))

    @rule(face=st.integers(1, 6))
    def cheat(self, face):
        self.act(lambda draft: moves.post_move(draft, HOST, draft.version, "rolls", cheat=face))

    @rule(seed=picks, ruling=st.sampled_from([None, *get_args(accusations.Ruling)]))
    def accuse(self, seed, ruling):
        rng, table = random.Random(seed), self.table
        cheats = [attempt.player for attempt in table.scene.attempts[-1:]]
        accuser, accused = rng.choice(list(table.seats)), rng.choice([*cheats * 3, *table.seats])
        self.act(lambda draft: accusations.accuse(draft, HOST, accused, table.rounds_begun, accuser))
        if ruling:
            self.act(lambda draft: accusations.rule(draft, HOST, ruling))

    @rule(game=st.sampled_from(EVERY_GAME))
    def change_game(self, game):
        self.act(lambda draft: house_rules.change_game(draft, HOST, games()[game]))

    @rule(name=names, state=st.sampled_from(STATES))
    def pour(self, name, state):
        self.act(lambda draft: characters.set_state(draft, HOST, name, state))

    @rule(style=st.sampled_from(["steady", "timid", "reckless", "deathly", "drunk"]))
    def add_npc(self, style):
        if self.act(lambda draft: seats.add_npc(draft, HOST, style=style)):
            self.brought += self.table.settings.purse

    @rule(name=names, removed=st.booleans())
    def leave(self, name, removed):
        unplayed = self.table.seat(name).waiting or 0
        if self.act(lambda draft: seats.leave(draft, HOST if removed else self.holder(name), name)):
            self.brought -= unplayed

    @rule()
    def everyone_leaves(self):
        for seat in list(self.table.seats.values()):
            if not seat.npc:
                self.leave(seat.name, removed=False)

    @rule(name=names)
    def come_back(self, name):
        self.act(lambda draft: seats.come_back(draft, HOST, name))

    @rule(choices=st.lists(picks, min_size=1, max_size=25))
    def play(self, choices):
        for pick in choices:
            while self.table.paused and due(self.table):
                assert self.act(take_due_step)
            table, offered = self.table, postable_moves(self.table)
            if table.game.pending().kind == "entries":
                offered = offered or ["abandon"]
            elif table.game.contest and real_throw_is_owed(table):
                offered = [*offered, f"checks {pick % 25}"]
            elif real_throw_is_owed(table) and not table.settings.closed:
                offered = [throw(table.game.pending(), random.Random(pick)).move]
            if not offered:
                assert table.settings.closed or len(table.game.bank.lap()) < 2, "play is stuck"
                return
            if moves.routine_step(table):
                offered = [*offered, "keeps buying"]
            move = offered[pick % len(offered)]
            assert self.act(
                partial(moves.post_move, caller=HOST, version=table.version, move=move, and_roll=pick > 500)
            )

    @rule()
    def abandon(self):
        self.act(lambda draft: moves.post_move(draft, HOST, draft.version, "abandon"))

    @rule()
    def take_back(self):
        before, offered = (
            {name: self.worth_of(name) for name in self.table.seats},
            table_view(self.table).undo,
        )
        assert self.act(lambda draft: undo(draft, HOST)) == bool(offered)
        assert self.table.game.in_round or not offered or self.table.recent[-1].step.verb != "abandon"
        # A latecomer who came and went while the round seemed over is forgotten, purse and all.
        self.brought -= sum(worth for name, worth in before.items() if name not in self.table.seats)

    @rule(name=names)
    def undo_a_throw(self, name):
        offered = own_view(self.table, self.holder(name)).own_throw
        before = {name: self.worth_of(name) for name in self.table.seats}
        assert self.act(lambda draft: undo(draft, self.holder(name))) == bool(offered)
        self.brought -= sum(worth for name, worth in before.items() if name not in self.table.seats)

    @rule(name=names)
    def talk(self, name):
        self.act(lambda draft: talk.speak(draft, self.holder(name), name, "''' # round"))

    @rule()
    def nobody_touches_anything(self):
        """NPCs play, the absent are played for, and every timer runs out."""
        for _ in range(MOST_STEPS_ALONE):
            if due(self.table) is None:
                return
            assert self.act(take_due_step)
        raise AssertionError("play runs away")

    @rule(name=names, coin=st.sampled_from([0, 105, 330, 10**6]), things=st.integers(0, 2))
    def edit_a_purse(self, name, coin, things):
        before, valuables = self.worth_of(name), [Valuable("ring: of worth", 700, pocketed=not coin)] * things

        def edit(draft):
            purses.set_purse(draft, HOST, name, coin)
            purses.set_valuables(draft, HOST, name, valuables)

        waiting = self.table.seat(name).waiting or 0
        if not self.table.game.in_play and self.act(edit):
            self.brought += coin + 700 * things + waiting - before

    @rule(data=st.data(), name=names, on=st.booleans())
    def edit_the_table(self, data, name, on):
        action, *arguments = data.draw(
            st.sampled_from(
                [
                    *((house_rules.set_rules, rules) for rules in RULES),
                    *((house_rules.set_dice, kind) for kind in ("thrown", "real", "loadable")),
                    (partial(settings.set_options, timer=30 if on else 0),),
                    (partial(settings.set_options, more_seats=True, locked=on),),
                    (partial(settings.set_options, npc_dice=on, hushed=on),),
                    (closing.set_closed, on),
                    (seats.move_seat, name, 1),
                    (seats.set_npc, name, None, on),
                    (seats.free_seat, name),
                ]
            )
        )
        self.act(lambda draft: action(draft, HOST, *arguments))

    @rule(snapshot=st.booleans())
    def reload(self, snapshot):
        if not snapshot:
            self.connection.exec_driver_sql("UPDATE tables SET snapshot = NULL")
            self.connection.commit()
        loaded = self.store.load(ID)
        assert loaded == self.table == unpack(pack(loaded))
        self.table = loaded

    @invariant()
    def coin_is_kept(self):
        waiting = sum(seat.waiting or 0 for seat in self.table.seats.values())
        assert self.table.game.bank.worth + waiting + self.arriving() == self.brought

    @invariant()
    def each_heirloom_exists_once(self):
        game = self.table.game
        held = [thing for player in game.players for thing in player.valuables]
        aside = [stake for _, stake in game.bank.aside.stakes() if isinstance(stake, Valuable)]
        everywhere = Counter(thing.name for thing in (*held, *aside, *game.bank.pot_valuables))
        assert all(count == 1 for name, count in everywhere.items() if name.startswith("heirloom"))

    @invariant()
    def a_closed_table_holds_nothing(self):
        table = self.table
        if table.settings.closed:
            assert not (table.game.bank.aside.stakes() or table.game.in_play or table.challenge)
            assert not (table.requests or table.loads or table.paused)

    @invariant()
    def nothing_waits_for_a_contest_that_is_not_open(self):
        if self.table.game.pending().kind != "entries":
            assert not any(request.for_contest for request in self.table.requests)

    @invariant()
    def every_load_can_fall(self):
        assert all(face <= self.table.game.sides for load in self.table.loads for face in load.dice)

    @invariant()
    def no_turn_waits_for_nobody(self):
        if (seat := self.table.asked_seat) and self.table.game.in_round:
            assert seat.key or seat.free or seat.npc or seat.leaving
            assert not all(self.table.seat(name).leaving for name in self.table.game.contenders)
        assert all(map(worded, self.table.log))

    @invariant()
    def everyone_can_be_shown_it(self):
        assert msgspec.json.encode(
            [table_view(self.table, True), own_view(self.table, Caller(True, tuple(self.table.seats)))]
        )
        assert own_view(self.table, HOST).scene.host.secrets

    @invariant()
    def the_record_replays_to_the_table(self):
        record = history(ID, read_stored_record(self.store.journal(ID)[0]), self.store.since(ID, 0)).record
        again = read_record(record.to_toml())
        assert again.game == read_stored_record(record.to_toml()).game == self.table.game
        assert "altered" not in [checked.verdict for checked in verify(again)]


@pytest.mark.usefixtures("third_game")
@pytest.mark.parametrize("game", EVERY_GAME)
def test_any_evening(game):
    evenings = 30 * int(os.environ.get("TAVERN_DICE_TEST_FUZZ", 1))
    machine = type("Evening", (Evening,), {"game": game})
    run_state_machine_as_test(
        machine, settings=hypothesis.settings(max_examples=evenings, stateful_step_count=40)
    )
