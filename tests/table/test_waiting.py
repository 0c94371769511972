"""Whatever waits at a table has an end, and undoes nothing that happened while it waited."""

import pytest
from msgspec.structs import replace

from tavern_dice import Player, TavernError, Valuable, read_record
from tavern_dice.records.ledger import ledger
from tavern_dice.registry import games
from tavern_dice.table.actions import closing, house_rules, loads, seats, settings, take_backs
from tavern_dice.table.actions.scene import cards, characters
from tavern_dice.table.local import HOST
from tavern_dice.table.stored.state import Card, Load
from tavern_dice.table.views.scene import own_scene
from tests.support.helpers import bones, coins, devil
from tests.support.scenes import Stage, seat
from tests.support.tavern import ok

MAP = Valuable("map", 10000, pocketed=True)
FLUTE = Valuable("flute", 500, pocketed=True)
C_WINS = "round; rolls 2 3 4 7 9; rolls 2 3 4 7 8; rolls 9 9 9 9 9; out; out"


def loadable(game):
    return game.new(game.players, game.rules, "loadable")


def things(stage):
    return [[thing.name for thing in player.valuables] for player in stage.game.players]


@pytest.mark.parametrize("cheating", [False, True])
def test_closing_in_mid_round_pays_what_was_agreed_and_drops_the_rest(cheating):
    stage = Stage(bones(Player("A", 5000, (MAP,)), "B", "C"), cheating=cheating)
    stage.play("round")
    stage.propose("A: wagers 5gp against B")
    stage.answer("B")
    for line in ("A: stakes map", "B: pays 2gp to C", "C: wagers 1gp against B"):
        stage.propose(line)
    for closed in (True, False):
        stage.act(closing.set_closed, HOST, closed)
        assert (coins(stage.game), things(stage)[0]) == ([5000, 4800, 5200], ["map"])
        assert not (stage.table.requests or stage.table.paused)
    assert sum("still waiting when the table closed" in line for line in stage.story) == 3


@pytest.mark.parametrize("given", ["while it waits", "agreed before it", "staked before it"])
def test_a_card_that_lists_the_map_does_not_make_a_second(given):
    stage = Stage(loadable(bones(Player("A", 5000, (MAP,)), "B", "C")))
    if given == "agreed before it":
        stage.play("round")
        stage.propose("A: gives map to B")
    elif given == "staked before it":
        stage.propose("A: stakes map")
    stage.act(cards.hand_in, seat("A"), "A", Card(valuables=(MAP, FLUTE)))
    if given == "while it waits":
        stage.propose("A: gives map to B")
    (shown,) = own_scene(stage.table, HOST).cards
    assert (shown.words, shown.added) == ("flute (5gp)", [FLUTE])
    stage.act(cards.answer_card, HOST, "A", True)
    if stage.game.in_round:
        stage.play("abandon")
    assert things(stage) == [["flute"], [] if given == "staked before it" else ["map"], []]


@pytest.mark.parametrize("handed_in", ["before", "after"])
def test_a_first_card_says_what_its_player_came_with_however_late_it_is(tavern, handed_in):
    table = tavern.table("knucklebones", "A", "B", "C", dice="real", rules={"max_ante": "1gp"})
    card = {"name": "A", "purse": "12gp", "valuables": [{"name": "flute", "worth": "5gp"}]}
    if handed_in == "before":
        ok(table.call("POST", "/cards", table.keys["A"], **card))
    table.play(C_WINS)
    if handed_in == "after":
        ok(table.call("POST", "/cards", table.keys["A"], **card))
    table.hosting("POST", "/cards/answer", name="A", approved=True)
    account = ledger(read_record(table.get("/record").text)).accounts[0]
    assert (account.start_coin, account.coin_won, account.coin_given, account.coin) == (1200, -100, 0, 1100)
    assert ([thing.name for thing in account.brought], account.given) == (["flute"], ())
    assert ok(table.get("/ledger"))["accounts"][0]["start"] == 1700


@pytest.mark.parametrize("is_first_card", [True, False])
@pytest.mark.parametrize("set_first", [True, False])
def test_a_card_is_not_added_to_what_the_game_master_gave_by_hand(set_first, is_first_card):
    stage = Stage(bones())
    if not is_first_card:
        stage.act(cards.hand_in, HOST, "A", Card(2000))
    stage.propose("B: pays 40gp to A")
    by_hand = ["A: purse 12gp", "A: gains flute worth 5gp"]
    if set_first:
        stage.deal(*by_hand)
    stage.act(cards.hand_in, seat("A"), "A", Card(1200, (FLUTE,)))
    if not set_first:
        stage.deal(*by_hand)
    stage.act(cards.answer_card, HOST, "A", True)
    assert (coins(stage.game)[0], things(stage)[0]) == (1200, ["flute"])


def test_a_card_that_cannot_be_followed_says_so():
    stage = Stage(bones(Player("A", 5000, (MAP,)), Player("B", 5000, (FLUTE,))))
    stage.act(cards.hand_in, seat("A"), "A", Card(100, (FLUTE,)))
    stage.deal("A: pays 40gp to B", "A: stakes map")
    assert "flute (5gp) like B's" in own_scene(stage.table, HOST).cards[0].words
    stage.act(cards.answer_card, HOST, "A", True)
    story = " ".join(stage.story)
    assert "is left with no coin" in story
    assert "It stays at stake" in story


def test_a_later_card_keeps_what_was_lost_while_it_waited():
    stage = Stage(loadable(bones()))
    stage.act(cards.hand_in, HOST, "A", Card(2000))
    stage.act(cards.hand_in, seat("A"), "A", Card(3000))
    stage.play(C_WINS)
    assert own_scene(stage.table, HOST).cards[0].words == "a purse of 29gp"
    stage.act(cards.answer_card, HOST, "A", True)
    assert coins(stage.game)[0] == 2900


def test_what_was_planned_for_one_games_dice_does_not_reach_the_other():
    stage = Stage(bones(), {"B": "steady"}, cheating=True)
    stage.act(loads.load_dice, HOST, None, "3 8", None)
    stage.act(loads.load_dice, HOST, "A", "2", None)
    stage.act(characters.set_face, HOST, "B", 9)
    stage.act(house_rules.change_game, HOST, games()["devil-fives"])
    assert (stage.table.loads, stage.table.scene.condition("B").face) == ((), 0)


def test_a_load_goes_once_it_can_no_longer_fall():
    stage = Stage(loadable(devil()))
    stage.table = replace(stage.table, loads=(Load(dice=(8,)), Load(target="B"), Load("A", (5,))))
    stage.act(seats.leave, HOST, "B")
    assert stage.table.loads == (Load("A", (5,)),)
    with pytest.raises(TavernError, match="only for those who are in the game"):
        stage.act(loads.load_dice, HOST, "B", "5", None)


def test_an_npc_keeps_the_hand_that_all_saw_when_a_slip_is_taken_back():
    game = bones()
    stage = Stage(game.new(game.players, game.rules, "real"), {"B": "steady"}, seed=None)
    stage.act(settings.set_options, HOST, npc_dice=True)
    stage.play("round")
    hands = []
    for faces in ("2 3 4 7 9", "2 3 4 7 8", "2 3 4 7 7"):
        stage.play(f"rolls {faces}")
        stage.wait()
        hands.append(stage.steps[-1])
        stage.act(take_backs.undo, HOST)
    assert hands[0].startswith("B: rolls")
    assert hands == hands[:1] * 3
    stage.play("abandon; round")
    assert stage.table.seen_throws == ()
