import random

import msgspec
import pytest
from msgspec.structs import replace

from tavern_dice import TavernError, throw
from tavern_dice.records.ledger import gain
from tavern_dice.scene.cheating import throw_as_seen
from tavern_dice.scene.penalties import caught_steps
from tavern_dice.scene.state import Options, Scene
from tavern_dice.table.actions import loads, moves, seats
from tavern_dice.table.actions.autoplay import due
from tavern_dice.table.actions.scene import characters, cheating_and_drink
from tavern_dice.table.actions.take_backs import undoable
from tavern_dice.table.keys import Caller
from tavern_dice.table.local import HOST
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.views.messages import Company, Update
from tavern_dice.table.views.table import own_view
from tests.support.helpers import after, bones, coins, devil, player, random_dealing, random_step
from tests.support.scenes import Stage, seat

DEALT = "rolls 2 3 4 7 9; rolls 2 3 4 7 8"


def den(*players, **more):
    stage = Stage(bones(*players), cheating=True, false_tells=False, **more)
    stage.play("round")
    return stage


def secrets(stage, name):
    return own_view(stage.table, seat(name)).scene.seats[0].secrets


def test_sleight_against_ten_sets_one_die_and_gets_harder():
    stage = den()
    stage.cheat(1, 10, "5 5 5 5 5")
    stage.cheat(1, 9, "5 5 5 5 5")
    assert [sorted(held.dice) for held in stage.game.round.lap[:2]] == [[1, 5, 5, 5, 5], [5, 5, 5, 5, 5]]
    stage.play("abandon")
    stage.wait()
    stage.play("round")
    stage.act(moves.post_move, seat("A"), stage.table.version, "rolls", cheat=1)
    check = stage.table.scene.attempts[-1].check
    assert check.total == check.d20 - 2


def test_an_attempt_is_once_a_round_and_never_a_spin():
    stage = Stage(devil(), cheating=True)
    stage.play("round")
    with pytest.raises(TavernError, match="goes with a roll"):
        stage.act(moves.post_move, HOST, stage.table.version, "spins", cheat=1)
    stage.play("spins B")
    stage.cheat(1, 20, "2 2")
    with pytest.raises(TavernError, match="once in this round"):
        stage.act(moves.post_move, HOST, stage.table.version, "buys", True, 3)


def test_a_tell_goes_to_whoever_meets_the_total():
    stage = den()
    stage.act(characters.set_character, HOST, "B", {"insight": 4})
    stage.act(characters.set_character, HOST, "C", {"insight": 5})
    stage.act(characters.set_state, HOST, "C", "tipsy")
    stage.cheat(1, 14)
    assert [len(secrets(stage, name)) for name in "ABC"] == [1, 1, 0]


def test_one_honest_throw_in_twenty_gives_a_tell():
    rng, step = random.Random(0), throw(after(bones(), "round").pending())
    scene = Scene(Options(cheating=True))
    tells = sum(len(throw_as_seen(scene, bones(), 1, step, None, "ABC", (), rng)[1]) for _ in range(4000))
    assert 160 < tells < 240


@pytest.mark.parametrize("total", [25, 3])
def test_nobody_else_can_tell_a_cheated_throw_from_an_honest_one(total):
    def sent(cheats):
        stage = den()
        for name in "BC":
            stage.act(characters.set_character, HOST, name, {"insight": -5 if total > 5 else 0})
        stage.act(characters.set_total, HOST, "A", "sleight", total)
        stage.act(loads.load_dice, HOST, None, "7 7 7 7 7", None)
        stage.act(moves.post_move, seat("A"), stage.table.version, "rolls", cheat=7 if cheats else None)
        assert bool(stage.table.scene.attempts) == cheats
        stage.table = replace(stage.table, scene=replace(stage.table.scene, tells=()))
        update, seen = Update(stage.table, stage.draft.happenings), [stage.steps]
        for caller in (Caller(), seat("B"), seat("C"), Caller(True, ("B",))):
            you = own_view(stage.table, caller)
            seen += [update.message(you, False), update.state(you, True, 0, Company())]
        return msgspec.json.encode(seen)

    assert sent(cheats=True) == sent(cheats=False)


def test_nothing_found_reads_the_same_for_the_innocent_and_the_deft():
    def told(cheats):
        stage = den()
        stage.act(characters.set_total, HOST, "A", "sleight", 30)
        stage.act(loads.load_dice, HOST, None, "7 7 7 7 7", None)
        stage.act(moves.post_move, seat("A"), stage.table.version, "rolls", cheat=7 if cheats else None)
        stage.accuse("B", "A")
        views = [Update(stage.table).state(own_view(stage.table, seat("B")), False, 0, Company())]
        stage.rule()
        return stage.story, msgspec.json.encode([*views, Update(stage.table).view()])

    assert told(cheats=True) == told(cheats=False)
    assert told(cheats=True)[0][-1] == "Nothing is found on A."


def test_a_true_tell_is_worth_five_and_an_honest_player_is_never_caught():
    for accused, total, verdict in (("A", 5, "caught"), ("A", 4, "cleared"), ("C", 100, "cleared")):
        stage = den()
        stage.cheat(1, 10)
        stage.accuse("B", accused, total)
        stage.rule()
        assert stage.table.scene.accusations[0].verdict == verdict
    stage.accuse("A", "B")
    with pytest.raises(TavernError, match="cannot be caught"):
        stage.rule("caught")


def test_play_stops_until_the_ruling_and_the_fine_waits_for_the_rounds_end():
    stage = den()
    stage.play(f"{DEALT}; rolls 9 9 9 9 9; stays")
    stage.accuse("B", "A")
    assert (due(stage.table).by, due(stage.table).after, undoable(stage.table)) == ("ruling", 60, 0)
    with pytest.raises(Refusal, match="waits for the ruling"):
        stage.play("out")
    stage.wait()
    with pytest.raises(TavernError, match="one accusation"):
        stage.accuse("B", "C")
    stage.play("out; stays; keeps all; keeps all")
    assert coins(stage.game) == [5100, 4700, 5200]


def test_with_no_game_master_the_dice_decide_at_once():
    stage = den(host_here=False)
    stage.cheat(1, 2)
    stage.accuse("B", "A", 20)
    assert (stage.table.scene.open_accusation, stage.game.player("A").in_game) == (None, False)


def test_a_cheat_caught_in_mid_round_shares_out_what_they_paid_and_cannot_come_back():
    stage = Stage(bones(max_raise="none"), cheating=True)
    stage.deal("A: wagers 5gp against C")
    stage.play("round")
    stage.cheat(1, 10)
    stage.play(f"{DEALT}; raises 1cp")
    stage.accuse("B", "A", 20)
    stage.rule()
    assert stage.steps[-6:] == [
        "abandon",
        "A: pays 5sp 1cp to B",
        "A: pays 5sp to C",
        "A: concedes to C",
        "A: pays 2gp to B",
        "A: leaves",
    ]
    with pytest.raises(Refusal, match="was caught cheating"):
        stage.act(seats.come_back, seat("A"), "A")
    stage.act(seats.come_back, HOST, "A")
    assert stage.game.player("A").in_game


def test_a_cheat_caught_afterwards_gives_it_all_back_and_other_wagers_stand():
    stage = Stage(bones(player("A", map="100gp"), player("B", ring="300gp"), "C"), cheating=True)
    stage.deal("D: watches 9gp", "B: wagers ring for map against A", "D: wagers 4gp against C on A")
    stage.play("round")
    stage.cheat(9, 10, "9 9 9 9 9")
    stage.play(f"{DEALT}; stays; out; out")
    stage.accuse("D", "A", 20)
    stage.rule()
    assert coins(stage.game) == [4800, 5000, 4600, 1500]
    assert [[v.name for v in p.valuables] for p in stage.game.players] == [["map"], ["ring"], [], []]


@pytest.mark.parametrize("make", [bones, devil])
def test_being_caught_never_pays(make):
    rng, winners_caught = random.Random(3), 0
    for _ in range(300):
        before = make(*(player(name, rng.choice(["1gp", "3gp", "30gp"]), gem="4gp") for name in "ABC"))
        for _ in range(6):
            try:
                before, _ = before.apply(random_dealing(before, rng, "ABC"))
            except TavernError:
                continue
        game, steps, stop = before, [], rng.choice([4, 9, 999])
        while len(steps) < stop and (game.in_round or not steps):
            steps.append(random_step(game, rng))
            game, _ = game.apply(steps[-1])
        cheat = game.winner or "A"
        if game.opener and before.was_dealt_in(cheat):
            for step in caught_steps(game, before, steps, cheat, "B" if cheat == "A" else "A"):
                game, _ = game.apply(step)
            coin, things = gain(before, game, cheat)
            assert coin + sum(thing.worth * count for thing, count in things.items()) <= 0
            assert (game.bank.worth, game.player(cheat).in_game) == (before.bank.worth, False)
            winners_caught += game.rounds
    assert winners_caught > 50


def test_the_next_round_and_any_payment_wait_for_the_lull():
    stage = den()
    stage.play(f"{DEALT}; rolls 9 9 9 9 9; out; out")
    stage.propose("C: pays 1gp to A")
    with pytest.raises(Refusal, match="few seconds"):
        stage.play("round")
    assert (due(stage.table).after, coins(stage.game)) == (5, [4900, 4900, 5200])
    stage.wait()
    assert coins(stage.game) == [5000, 4900, 5100]


def test_an_npc_cheats_by_its_share_and_accuses_by_its_temper():
    stage = Stage(bones(), {"A": "steady", "B": "timid"}, cheating=True)
    stage.act(characters.set_character, HOST, "A", {"cheats": 1, "sleight": 20})
    stage.act(characters.set_character, HOST, "B", {"accuses": 1, "insight": 20})
    stage.act(characters.set_total, HOST, "A", "sleight", 15)
    stage.play("round")
    stage.wait()
    assert 1 in stage.game.round.lap[0].dice
    assert stage.table.scene.open_accusation.accuser == "B"
    assert [line.rpartition(" says ")[2] for line in stage.story[-3::2]] == ["B.", "A."]


def test_attempts_are_the_game_masters_until_revealed():
    stage = den()
    stage.cheat(4, 12)
    stage.play("abandon")
    assert own_view(stage.table, Caller(True, ("B",))).scene.host.secrets is None
    assert b"tried for" not in bytes(Update(stage.table).view())
    stage.act(cheating_and_drink.reveal, HOST)
    assert b"Round 1: A tried for a 4" in bytes(Update(stage.table).view())


def won_by_cheating(*players, deals=()):
    stage = Stage(bones(*players), cheating=True, false_tells=False)
    stage.deal(*deals)
    stage.play("round")
    stage.cheat(9, 10, "9 9 9 9 9")
    stage.play(f"{DEALT}; stays")
    return stage


@pytest.mark.parametrize("ends_first", [False, True])
def test_those_who_accused_a_cheat_in_vain_are_not_fined_once_they_are_caught(ends_first):
    stage = won_by_cheating()
    stage.accuse("B", "A", 0)
    stage.rule()
    if ends_first:
        stage.play("out; out")
    stage.accuse("C", "A", 20)
    stage.rule()
    assert coins(stage.game) == ([4800, 5000, 5200] if ends_first else [4700, 5050, 5250])


def test_the_very_thing_goes_back_and_so_does_the_change_for_it():
    stage = won_by_cheating(player("A", ring="1cp"), player("B", "0gp", ring="30gp"), "C")
    stage.play("out; out")
    stage.accuse("C", "A", 20)
    stage.rule()
    assert coins(stage.game) == [4800, 0, 5200]
    assert [[v.worth for v in p.valuables] for p in stage.game.players] == [[1], [3000], []]


def test_a_thing_just_won_cannot_be_put_out_of_reach_without_the_game_master():
    stage = won_by_cheating("A", player("B", map="100gp"), "C", deals=["B: stakes map"])
    stage.play("out; out")
    stage.wait()
    stage.propose("A: stakes map")
    assert "only just come by map" in own_view(stage.table, HOST).scene.requests[0].needs_host
