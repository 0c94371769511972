"""Wagers, payments and characters at a table: who must agree, and when they happen."""

import random

import pytest

from tavern_dice import (
    Ambiguous,
    Player,
    Record,
    Step,
    Valuable,
    npc_step,
    read_record,
    read_step,
)
from tavern_dice.coach.review import reviewing
from tavern_dice.coach.solver import hint
from tavern_dice.narration.prompts import doubts
from tavern_dice.npcs.regulars import REGULARS
from tavern_dice.records.ledger import ledger
from tavern_dice.registry import games
from tavern_dice.scene.summaries import summaries
from tavern_dice.scene.wagering import chance, wager_of
from tavern_dice.table.actions import closing, house_rules, purses, seats
from tavern_dice.table.actions.scene import cards, characters, requests
from tavern_dice.table.local import HOST
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.stored.state import Card
from tavern_dice.table.views.table import table_view
from tests.support.helpers import after, bones, coins, devil, player
from tests.support.scenes import Stage, seat

MAP = Valuable("map to the mine", 10000, pocketed=True)
ROUND = "round; rolls 2 3 4 7 9; rolls 2 3 4 7 8; rolls 9 9 9 9 9"


def real(game):
    return game.new(game.players, game.rules, "real")


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("A: gives the map to the mine to Old Tom.", 'A: gives "map to the mine" to Old Tom'),
        ("A lends Old Tom 2.5 gold", "A: lends 2gp 5sp to Old Tom"),
        ("a: bets 1gp on me against old tom", "A: wagers 1gp against Old Tom on A"),
        (
            "A: wager my map to the mine for 9gp against Old Tom",
            'A: wagers "map to the mine" for 9gp against Old Tom',
        ),
        ("Game Knucklebones, Ante = 2gp", "game knucklebones, ante = 2gp"),
    ],
)
def test_a_dealing_is_read_as_people_write_it(typed, written):
    assert str(read_step(typed, devil(Player("A", 5000, (MAP,)), "Old Tom"))) == written


def test_a_dealing_that_could_mean_two_things_is_refused():
    game = devil(player("A", **{"key": "1gp", "key to B": "1gp"}), "C", "B to C")
    with pytest.raises(Ambiguous, match="Use quotes"):
        read_step("A: gives key to B to C", game)


def test_a_record_is_format_two_only_when_it_must_be():
    plain = Record.begin(devil())
    paid, _ = plain.apply(Step("pays", "A", amount=1, other="B"))
    pocketed = Record.begin(devil(Player("A", 1, (MAP,)), "B"))
    assert [record.to_toml()[:10] for record in (plain, paid, pocketed)] == [
        "format = 1",
        "format = 2",
        "format = 2",
    ]
    assert read_record(pocketed.to_toml()).game == pocketed.game


def test_whoever_parts_with_something_agrees_and_the_host_may_for_anyone():
    stage = Stage(bones())
    stage.propose("A: wagers 5gp against B")
    with pytest.raises(Refusal):
        stage.answer("C")
    assert coins(stage.game) == [5000] * 3
    stage.answer("B")
    stage.propose("C: pays 3gp to A", seat("A"))
    assert coins(stage.game) == [4500, 4500, 5000]
    stage.answer(None)
    assert coins(stage.game) == [4800, 4500, 4700]
    with pytest.raises(Refusal):
        stage.propose("B: pays 3gp to C", seat("A"))


def test_a_request_waits_for_the_rounds_end_and_is_dropped_if_it_cannot_be_met():
    stage = Stage(real(bones()))
    stage.play(ROUND)
    stage.propose("C: pays 9gp to B")
    stage.propose("A: pays 50gp to B", HOST)
    assert coins(stage.game) == [4900] * 3
    stage.play("out; out")
    assert (coins(stage.game), stage.table.requests) == ([4900, 5800, 4300], ())
    assert "no longer possible" in stage.story[-1]


def test_parking_coin_needs_the_game_master():
    stage = Stage(bones())
    stage.propose("A: pays 46gp to B")
    assert coins(stage.game)[0] == 5000
    stage.answer(None)
    assert coins(stage.game)[0] == 400


def test_leaving_and_offering_say_what_they_risk():
    game = after(devil(Player("A", 5000, (MAP,)), "B"), "A: wagers 1gp against B")
    assert "can then only be lost" in doubts(game, Step("leaves", "A"))[0]
    assert "up to 100gp in change" in doubts(game, Step("offers", "A", target=MAP.name))[0]


@pytest.mark.parametrize(("terms", "agrees"), [("9gp for 2gp", True), ("1gp for 9gp", False)])
def test_an_npc_weighs_a_wager(terms, agrees):
    stage = Stage(bones(), {"B": "steady"})
    stage.propose(f"A: wagers {terms} against B")
    stage.wait()
    assert (bool(stage.game.bank.aside.wagers), stage.table.requests) == (agrees, ())


def test_the_odds_of_a_wager_come_from_these_seats():
    game = bones(*"ABCD")
    on_one, head_to_head = (
        wager_of(game, read_step(f"A: wagers 1gp against B{on}", game)) for on in (" on C", "")
    )
    assert chance(game, {}, on_one) == pytest.approx(0.25, abs=0.06)
    assert chance(game, {}, head_to_head) == pytest.approx(0.5, abs=0.08)


def test_an_npc_proposes_only_if_its_den_says_so_and_is_ignored_by_a_new_round():
    for share, proposals in ((0, 0), (1, 1)):
        stage = Stage(real(bones()), {"C": "reckless"})
        stage.act(characters.set_character, HOST, "C", {"wagers": share})
        stage.play(f"{ROUND}; out; out")
        assert len(stage.table.requests) == proposals
        stage.play("round")
        assert stage.table.requests == ()


@pytest.mark.parametrize("style", REGULARS)
def test_no_npc_folds_away_the_map_for_five_silver(style):
    game = bones("A", Player("B", 5000, (MAP,)))
    raised = "round; A: rolls 9 9 9 4 4; B: rolls 2 3 5 7 10; A: raises 5sp"
    rng = random.Random(0)
    if style in ("timid", "sharp"):
        assert npc_step(style, after(game, raised), rng).verb == "out"
    assert npc_step(style, after(game, f"B: stakes map to the mine; {raised}"), rng).verb in (
        "stays",
        "raises",
    )


def test_the_coach_leaves_wagers_out_and_says_so():
    dealt = "round; A: rolls 9 9 9 4 4; B: rolls 2 3 5 7 10"
    plain, wagered = (
        bones("A", "B", max_raise="1gp"),
        after(bones("A", "B", max_raise="1gp"), "A: wagers 9gp against B"),
    )
    assert hint(after(wagered, dealt)).reason == hint(after(plain, dealt)).reason
    assert hint(after(wagered, dealt)).assumes.endswith("leaves out wagers, prizes and cheating.")
    steps = [
        Step("round"),
        Step("rolls", "A", (9, 9, 9, 4, 4)),
        Step("rolls", "B", (2, 3, 5, 7, 10)),
        Step("out", "A"),
    ]
    assert [p.net for p in list(reviewing(wagered, steps))[-1].players] == [-100, 100]


def test_a_card_waits_for_approval_and_keeps_what_was_lost_meanwhile():
    stage = Stage(real(bones()))
    stage.act(cards.hand_in, seat("A"), "A", Card(1200, (Valuable("ring", 900),), {"insight": 3}))
    stage.play(ROUND)
    assert stage.table.scene.modifier("A", "insight") == 0
    with pytest.raises(Refusal):
        stage.act(cards.answer_card, seat("A"), "A", True)
    stage.act(cards.answer_card, HOST, "A", True)
    stage.play("out; out")
    assert stage.game.player("A") == Player("A", 1100, (Valuable("ring", 900, pocketed=True),))
    assert stage.table.scene.modifier("A", "insight") == 3


def test_a_watcher_who_comes_in_mid_round_can_bet_on_the_next():
    stage = Stage(real(bones()))
    stage.play(ROUND)
    stage.act(seats.sit, seat(""), "D", "key", watch=True)
    stage.play("out; out")
    stage.propose("D: wagers 5gp against A on B")
    stage.answer("A")
    assert (coins(stage.game)[3], stage.game.player("D").in_game) == (4500, False)


def test_a_change_of_game_keeps_the_stake_and_finds_the_seats():
    stage = Stage(real(devil(*"ABCDE", offering="2gp")))
    stage.play("round; spins B; rolls 1 2; buys; rolls 3; buys; rolls 4")
    stage.act(house_rules.change_game, HOST, games()["knucklebones"])
    assert stage.steps[-1].startswith(
        "game knucklebones, ante = 2gp, max_ante = 4gp, max_raise = 2gp, seats = 5"
    )
    view = table_view(stage.table)
    assert (view.rounds, view.board, view.outcome, view.winner) == (1, None, "", None)


def test_the_ledger_and_the_card_follow_every_coin_and_thing():
    record = Record.begin(devil(Player("A", 5000, (MAP,)), player("B", ring="9gp"), "C"))
    script = """D: watches 20gp; D: wagers 5gp for 15gp against C on B; B: wagers ring for map to the mine against A;
        round; A: spins B; B: rolls 1 2; B: buys; B: rolls 3; B: buys; B: rolls 4;
        B: pays 1gp 2cp to A; B: gives ring to D; C: wagers 2gp against A"""
    for line in script.split(";"):
        record, _ = record.apply(read_step(line, record.game))
    book = ledger(record)
    assert [(a.coin_won, a.coin_wagered, a.coin_paid, a.coin_aside, a.coin) for a in book.accounts] == [
        (-100, 0, 102, 200, 4802),
        (200, 0, -102, 0, 5098),
        (-100, -1500, 0, 200, 3200),
        (0, 1500, 0, 0, 3500),
    ]
    assert dict(summaries(record, Stage(devil()).table.scene)[1].lines) == {
        "Coin": "50 gp, 9 sp, 8 cp",
        "Came with": "50gp (+9sp 8cp)",
        "Carrying": "map to the mine (100gp)",
        "Won": "map to the mine (100gp)",
        "Parted with": "ring (9gp)",
        "Best moment": "Winning 2gp and map to the mine (100gp) in round 1",
    }


def test_a_wager_that_a_later_payment_spoils_is_dropped_before_an_npc_weighs_it():
    stage = Stage(real(bones()), {"C": "steady"})
    stage.play(ROUND)
    stage.propose("A: wagers 30gp against C")
    stage.propose("A: pays 25gp to B")
    stage.play("abandon")
    assert (coins(stage.game), stage.table.requests) == ([2500, 7500, 5000], ())


def test_nobody_is_held_to_a_namesake_of_the_thing_that_they_agreed_to():
    stage = Stage(bones("A", Player("B", 5000, (Valuable("ring", 10000), Valuable("ring", 1))), "C"))
    stage.propose("B: wagers ring for 40gp against A")
    stage.propose("B: gives ring to C")
    assert (stage.table.requests, stage.game.bank.aside.wagers) == ((), ())


def test_a_dealing_is_written_with_the_names_that_the_game_knows():
    game, step = (
        bones(player("A", **{"silver ring": "1gp"}), "B"),
        Step("gives", "a", target="Silver\nring", other="b\xa0"),
    )
    stage = Stage(game)
    stage.act(requests.propose, seat("A"), step)
    assert stage.steps == [str(Record.begin(game).apply(step)[0].steps[0])] == ["A: gives silver ring to B"]


def test_coin_cannot_be_parked_by_leaving_for_a_moment():
    stage = Stage(bones())
    stage.act(seats.leave, seat("A"), "A")
    stage.propose("A: pays 49gp to B")
    with pytest.raises(Refusal, match="given away"):
        stage.act(seats.come_back, seat("A"), "A")


def test_a_card_does_not_bring_a_staked_thing_again():
    stage = Stage(bones(player("A", ring="9gp"), "B"))
    stage.deal("A: stakes ring")
    stage.act(cards.hand_in, HOST, "A", Card(valuables=(Valuable("ring", 900), MAP)))
    assert stage.game.player("A").valuables == (MAP,)


def test_a_watcher_whose_purse_is_set_in_mid_round_still_only_watches():
    stage = Stage(real(bones()))
    stage.play(ROUND)
    stage.act(seats.sit, seat(""), "D", "key", watch=True)
    stage.act(purses.set_purse, HOST, "D", 700)
    stage.play("abandon")
    assert stage.steps[-1] == "D: watches 7gp"


def test_a_character_brought_after_a_first_bet_is_what_they_came_with():
    stage = Stage(bones())
    stage.deal("A: wagers 1gp against B")
    stage.act(cards.hand_in, HOST, "A", Card(1200, (MAP,)))
    record = Record.begin(bones())
    for line in stage.steps:
        record, _ = record.apply(read_step(line, record.game))
    account = ledger(record).accounts[0]
    assert (account.start_coin, account.coin, account.coin_aside, account.coin_given) == (1200, 1100, 100, 0)
    assert ([thing.name for thing in account.brought], account.given) == ([MAP.name], ())


def test_closing_the_table_hands_back_what_is_at_stake():
    stage = Stage(bones(player("A", ring="9gp"), "B"))
    stage.deal("A: wagers ring for 5gp against B")
    stage.act(closing.set_closed, HOST, True)
    assert (coins(stage.game), stage.game.player("A").valuables[0].name) == (coins(bones("A", "B")), "ring")
