import pytest

from tavern_dice import IllegalStep
from tests.support.helpers import after, coins, devil, played, player

B_WINS = "B: rolls 6 6; B: buys; B: rolls 6; B: buys; B: rolls 6"
FIVE_DOWN = "round; A: spins B; B: rolls 5 1; B: buys; B: rolls 1; B: buys; B: rolls 2; B: buys; B: rolls 2"


def verbs(game):
    return [option.verb for option in game.pending().options]


@pytest.mark.parametrize(("rule", "spinner"), [("owner", "A"), ("winner", "C"), ("rotates", "B")])
def test_who_spins_first_next_round(rule, spinner):
    game = after(devil(first_spinner=rule), f"round; A: spins C; {B_WINS.replace('B', 'C')}; round")
    assert game.pending().player == spinner


@pytest.mark.parametrize("rule", ["winner", "rotates"])
def test_the_first_spinner_is_chosen_after_the_oustings(rule):
    game = after(devil(first_spinner=rule), f"round; A: spins B; {B_WINS}; B: purse 1sp; round")
    assert game.pending().player == "C"


def test_an_abandoned_round_undoes_its_oustings_and_does_not_rotate():
    start = devil("A", "B", player("C", "1cp"), first_spinner="rotates", drinking=True)
    assert after(start, "round; A: spins B; B: rolls 6 1; B: drinks; abandon") == start


@pytest.mark.parametrize(("rule", "verb"), [("showing", "buys"), ("rolled", "bargains")])
def test_a_five_picked_up_and_rolled_again(rule, verb):
    assert verbs(after(devil(devil_fives=rule), f"{FIVE_DOWN}; B: buys 5; B: rolls 5")) == [verb, "passes"]


def test_three_showing_forgives_a_five_that_was_picked_up():
    game = after(devil(after_bargain="three-showing"), f"{FIVE_DOWN}; B: buys 1; B: rolls 5; B: bargains 5")
    game = after(game, "B: rolls 5")
    assert verbs(game) == ["buys", "passes"]
    assert after(game, "B: buys 2; B: rolls 5").pending().kind == "spin"


def test_the_extra_five_forces_a_pass_before_poverty_ousts():
    game = after(
        devil("A", player("B", "3gp 1sp")), "round; A: spins B; B: rolls 5 5; B: bargains; B: rolls 5"
    )
    assert (game.player("B").coin, game.player("B").in_game, game.pending().player) == (0, True, "B")


def test_the_last_copper_can_still_win():
    game = after(devil("A", player("B", "1gp 2sp")), f"round; A: spins B; {B_WINS}")
    assert coins(game) == [4900, 220]


def test_a_spinner_who_cannot_pay_for_pointing_back_is_ousted_and_the_next_spins():
    game = after(devil(player("A", "1gp"), "B", "C"), "round; A: spins A")
    assert (game.pending().player, game.pending().targets) == ("B", ("B", "C"))
    with pytest.raises(IllegalStep, match="not in the game"):
        after(game, "B: spins A")


def test_with_five_down_the_die_must_be_named_and_not_before():
    with pytest.raises(IllegalStep, match="name the one to pick up"):
        after(devil(), f"{FIVE_DOWN}; B: buys")
    with pytest.raises(IllegalStep, match="only when all five are down"):
        after(devil(), "round; A: spins B; B: rolls 5 1; B: buys 5")


def test_change_goes_round_from_the_winner_as_far_as_their_coin_goes():
    start = devil(player("A", "0", ring="10gp"), player("B", "2gp"), player("C", "0", cup="2gp"))
    game, story = played(start, f"round; A: spins B; {B_WINS}")
    assert coins(game) == [100, 0, 100]
    assert [v.name for v in game.player("B").valuables] == ["ring", "cup"]
    assert "A gets nothing back for 8gp" in story


def test_credit_pays_before_coin_and_valuables_go_in_whole_and_in_order():
    start = devil("A", player("B", "3sp", pin="2sp", ring="5gp", cup="1gp"))
    game = after(start, "round; A: spins B; B: rolls 1 2; B: buys")
    b = game.player("B")
    assert (b.coin, b.credit, [v.name for v in b.valuables], game.pot) == (30, 410, ["cup"], 210)


def test_a_booted_player_still_gets_change():
    start = devil("A", player("B", "0", ring="5gp"), drinking=True)
    assert coins(after(start, "round; A: spins B; B: rolls 6 1; B: refuses")) == [4600, 400]
