import pytest
from hypothesis import given
from hypothesis import strategies as st

from tavern_dice import IllegalStep, new_game
from tavern_dice.core.money import share_out
from tests.support.helpers import after, bones, coins, played, player

STRAIGHT, JUNK, ONES = "2 3 4 5 6", "2 3 4 7 9", "1 1 1 1 1"


def deal(*hands):
    return "round; " + "; ".join(f"{name}: rolls {hand}" for name, hand in zip("ABCD", hands, strict=False))


def all_say(move, names="ABC"):
    return "; ".join(f"{name}: {move}" for name in names)


def three_tied(**rules):
    return after(bones(**rules), f"{deal(*[STRAIGHT] * 3)}; {all_say('stays')}; {all_say('keeps all')}")


@pytest.mark.parametrize(("rule", "roller"), [("rotates", "B"), ("stays", "A"), ("winner", "C")])
def test_who_is_roller_next(rule, roller):
    game = after(bones(roller=rule), f"{deal(JUNK, JUNK, JUNK)}; A: out; B: out; round")
    assert game.pending().player == roller


def test_whoever_takes_the_role_over_keeps_it():
    game = after(bones(roller="stays"), f"{deal(JUNK, JUNK, JUNK)}; A: out; B: out; A: leaves; round")
    game = after(game, f"B: rolls {JUNK}; C: rolls {JUNK}; B: out; A: joins 0; round")
    assert game.pending().player == "B"


def test_after_a_judged_round_the_winner_rule_leaves_the_roller():
    game = after(three_tied(roller="winner"), "A: rolls 2; B: rolls 9; C: rolls 3; round")
    game = after(game, "; ".join(all_say(m, "BCA") for m in (f"rolls {STRAIGHT}", "stays", "keeps all")))
    game = after(game, "; ".join([all_say("rolls 7", "BCA")] * 5))
    assert game.bank.temple == 300
    assert after(game, "round").pending().player == "B"


def test_the_poorest_purse_caps_the_ante_and_one_possible_ante_is_no_step():
    option = (
        after(new_game("knucklebones", ["A", player("B", "1gp", pin="5sp")]), "round").pending().options[0]
    )
    assert (option.least, option.most) == (100, 150)
    assert after(new_game("knucklebones", ["A", player("B", "1gp")]), "round").pending().kind == "roll"


def test_a_short_purse_limits_raises_only_while_it_is_in():
    game = after(bones("A", player("B", "1gp"), "C"), deal(JUNK, JUNK, JUNK))
    assert game.pending().option("raises") is None
    assert after(game, "A: stays; B: out").pending().option("raises").most == 4900


@pytest.mark.parametrize(
    ("rolls", "winner"),
    [
        ("A: rolls 1; B: rolls 1", "C"),
        ("A: rolls 2; B: rolls 1; C: rolls 1", "A"),
        ("A: rolls 9; B: rolls 4; C: rolls 9; A: rolls 3; C: rolls 4", "C"),
        ("A: rolls 1; B: rolls 5; C: rolls 5; B: rolls 1", "C"),
    ],
)
def test_count_offs(rolls, winner):
    game = after(three_tied(), rolls)
    assert (game.rounds, game.winner) == (1, winner)


@pytest.mark.parametrize(("kickers", "phase"), [(True, "over"), (False, "count-off")])
def test_kickers(kickers, phase):
    steps = f"{deal('9 9 2 3 5', '9 9 2 3 4')}; {all_say('stays', 'AB')}; {all_say('keeps all', 'AB')}"
    assert after(bones("A", "B", kickers=kickers), steps).phase == phase


@pytest.mark.parametrize(
    ("rules", "fine"),
    [
        ({}, 0),
        ({"missed_death": "pays"}, 500),
        ({"missed_death": "pays", "death_penalty": "raised-ante"}, 1500),
    ],
)
def test_the_fine_for_a_miss(rules, fine):
    steps = f"{deal('1 2 3 7 9', STRAIGHT)}; A: declares; B: stays; A: raises 2gp; B: stays"
    game = after(bones("A", "B", **rules), f"{steps}; A: rolls {'2 3 7 9'}; B: keeps all")
    assert coins(game) == [4700 - fine, 5300 + fine]


def test_a_fine_counts_as_pot_and_a_count_off_loser_helps_pay():
    game = after(
        bones(missed_death="pays"),
        f"{deal(ONES, ONES, '1 2 3 7 9')}; A: declares; B: stays; C: stays; A: stays;"
        "B: declares; C: stays; A: stays; B: stays; C: declares; A: stays; B: stays; C: stays;"
        "C: rolls 2 3 7 9; A: rolls 2; B: rolls 3",
    )
    assert coins(game) == [4900 - 1600, 4900 + 4000, 4400 - 1600]


def test_a_declaration_lapses_with_its_player():
    steps = f"{deal(ONES, STRAIGHT, JUNK)}; A: declares; B: stays; C: stays; A: out; B: stays; C: stays"
    assert coins(after(bones(), f"{steps}; B: keeps all; C: keeps all")) == [4900, 5200, 4900]


def test_a_declarer_left_alone_takes_the_plain_pot():
    assert coins(after(bones(), f"{deal(ONES, JUNK, JUNK)}; A: declares; B: fold; C: fold")) == [
        5200,
        4900,
        4900,
    ]


def test_what_nobody_can_cover_is_announced():
    steps = f"{deal(ONES, JUNK)}; A: declares; B: stays; A: stays; B: stays; B: keeps all"
    game, story = played(bones("A", player("B", "2gp", ring="3gp")), steps)
    assert (coins(game), len(game.player("A").valuables)) == ([5200, 0], 1)
    assert "Nobody can cover the last 4gp" in story


def test_the_temple_keeps_a_valuable_and_gives_no_change():
    start = bones("A", player("B", "0", ring="25gp"))
    moves = [f"rolls {STRAIGHT}", "stays", "keeps all", *["rolls 7"] * 5]
    game = after(start, "round; " + "; ".join(all_say(move, "AB") for move in moves))
    assert (game.bank.temple, game.player("B").means) == (2600, 0)


def test_seats_cannot_shrink_below_the_players():
    game = after(bones(*"ABCD"), "rules seats = 5; E: joins 1gp")
    with pytest.raises(IllegalStep, match="too many for 4 seats"):
        after(game, "rules seats = 4")


@given(st.integers(0, 60), st.lists(st.integers(0, 25), min_size=1, max_size=7))
def test_shares_match_paying_a_copper_at_a_time(owed, means):
    shares, left = [0] * len(means), owed
    while left and shares != means:
        for i, most in enumerate(means):
            if left and shares[i] < most:
                shares[i] += 1
                left -= 1
    assert share_out(owed, means) == shares
