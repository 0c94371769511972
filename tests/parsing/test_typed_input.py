"""Amounts, names and steps as people write them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tavern_dice import TavernError, format_amount, new_game, parse_amount, read_step
from tavern_dice.core.limits import MAX_AMOUNT
from tests.support.helpers import after, bones, devil

DEALT = after(bones("Ada", "Old Tom"), "round; Ada: rolls 1 10 10 3 7; Old Tom: rolls 2 3 4 7 9")
KEEPING = after(DEALT, "Ada: stays; Old Tom: stays")
SPINNING = after(devil("Ada", "Zoë O'Neil"), "round")


@pytest.mark.parametrize(
    ("written", "copper"),
    {
        "5gp": 500,
        " 5 GP ": 500,
        "2gp 5sp": 250,
        "2gp5sp": 250,
        "2 gold pieces, 5 silver and 1 copper": 251,
        "2.5 gold": 250,
        ".5": 50,
        "1,000gp": 100_000,
        "1\u00a0000 gp": 100_000,
        "1,000.50": 100_050,
        "1pp 1ep": 1050,
        "1.25pp": 1250,
        "0.125pp": 125,
        "1'250 gp": 125_000,
        "1\u2019250\u2019000.50": 125_000_050,
        "1'100.500gp": 110_050,
        "1\u202f250 gp": 125_000,
        "½ gp": 50,
        "1½gp": 150,
        "1,000 ¼": 100_025,
        "2 and 1/2 gold": 250,
        "1/2gp": 50,
        "2gp ½sp": 205,
        "\u200e5\u200bgp\ufeff": 500,
        "١٢٫٥ gp": 1250,
        "5.": 500,
        "５ｇｐ": 500,
        7: 700,
        0.07: 7,
        "0": 0,
    }.items(),
)
def test_amounts(written, copper):
    assert parse_amount(written) == copper


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("0.5cp", "fraction of a copper"),
        ("1.0000000000000000000000000000000001gp", "fraction of a copper"),
        ("-1gp", "below zero"),
        ("2,5gp", "comma"),
        ("1.500gp", "thousands"),
        ("1.250 pp", "thousands"),
        ("1.250 platinum", "thousands"),
        ("1.250 sp", "thousands"),
        ("1pp,1.250gp", "thousands"),
        ("1.000.000gp", "thousands"),
        ("1,2500gp", "comma"),
        ("10²gp", "plain figures"),
        ("\u20135gp", "below zero"),
        ("⅓gp", "fraction of a copper"),
        ("11/2gp", "not an amount"),
        ("1/0gp", "not an amount"),
        ("½5gp", "not an amount"),
        ("1'25gp", "which coin"),
        ("2gp 5", "which coin"),
        ("2gp 3gp", "twice"),
        ("5 ducats", "not a coin"),
        ("", "not an amount"),
        (True, "not an amount"),
        (float("inf"), "not an amount"),
        ("1000000001gp", "limit"),
        ("9" * 5000, "too long"),
    ],
)
def test_bad_amounts(written, cause):
    with pytest.raises(TavernError, match=cause):
        parse_amount(written)


@given(st.integers(0, MAX_AMOUNT))
def test_an_amount_reads_back(copper):
    assert parse_amount(format_amount(copper)) == copper


def test_amounts_are_shown_in_gp_sp_and_cp():
    assert [format_amount(c) for c in (0, 5, 50, 1001, 410)] == ["0gp", "5cp", "5sp", "10gp 1cp", "4gp 1sp"]


@pytest.mark.parametrize(
    ("game", "written", "step"),
    [
        (DEALT, "ADA : CHECK", "Ada: stays"),
        (DEALT, "ada calls.", "Ada: stays"),
        (DEALT, "Ada: folds", "Ada: out"),
        (after(DEALT, "Ada: declare"), "old  tom: fold", "Old Tom: full out"),
        (DEALT, "Ada: raise by 2.5 gold", "Ada: raises 2gp 5sp"),
        (DEALT, "Ada: raises to 3gp", "Ada: raises 2gp"),
        (DEALT, "Ada: bet 1", "Ada: raises 1gp"),
        (KEEPING, "Ada: keep 0, 0 and 1", "Ada: keeps 1 10 10"),
        (KEEPING, "Ada: reroll 3 7", "Ada: keeps 1 10 10"),
        (KEEPING, "Ada: keep all", "Ada: keeps 1 3 7 10 10"),
        (SPINNING, "Ada: spin at ZOE\u0308 o’neil", "Ada: spins Zoë O'Neil"),
        (SPINNING, "Ada: spins me", "Ada: spins Ada"),
        (bones(), "Rule Ante = 1,000gp, MAX-ANTE = auto", "rules ante = 1000gp, max_ante = auto"),
        (bones(), "Dara: joins", "Dara: joins 50gp"),
    ],
)
def test_steps(game, written, step):
    assert str(read_step(written, game)) == step


@pytest.mark.parametrize(
    ("game", "written", "cause"),
    [
        (DEALT, "Adda: stays", 'Did you mean "Ada"'),
        (DEALT, "Ada: rasies 1gp", 'Did you mean "raises"'),
        (DEALT, "Ada: all in", r"is not a move\.$"),
        (DEALT, "stays", "whose step"),
        (DEALT, "Ada: calls 2gp", "Staying costs 0gp"),
        (DEALT, "Ada: out now", "makes no sense"),
        (KEEPING, "Ada: reroll 1 3 7 10 10", "At least one"),
        (SPINNING, "Ada: rolls 0 1", "d6 has no 0"),
        (SPINNING, "Ada: rolls -1 1", "not a list of dice"),
        (SPINNING, "Ada: \x1b[2J", r"\\x1b"),
        (SPINNING, "x" * 3000, "at most"),
    ],
)
def test_bad_steps(game, written, cause):
    with pytest.raises(TavernError, match=cause):
        read_step(written, game)


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (["Zoë", "ZOE\u0308"], "Two players"),
        (["Straße", "STRASSE"], "Two players"),
        (["a:b"], "colon"),
        (["#1"], "start with #"),
        (["a'''"], "apostrophes"),
        (["a\x1b[0m"], "control"),
        (["a\u202eb"], "control"),
        (["\u200b "], "empty"),
        (["x" * 101], "at most"),
        (list("ABCDEFGHIJK"), "10 seats"),
    ],
)
def test_bad_names(names, cause):
    with pytest.raises(TavernError, match=cause):
        new_game("Devil Fives", names)


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"kikers": False}, 'Did you mean "kickers"'),
        ({"ante": "2gp", "max_ante": "1gp"}, "cannot be less"),
        ({"max_raise": 0}, "at least 1cp"),
        ({"seats": 9}, "4, 5, 6, 7 or 8"),
        ({"roller": "random"}, "rotates, stays or winner"),
        ({"max_ante": 1, "Max-Ante": 2}, "twice"),
    ],
)
def test_bad_rules(rules, cause):
    with pytest.raises(TavernError, match=cause):
        new_game("KNUCKLEBONES", rules=rules)


def test_the_friendly_preset_scales_with_the_ante_and_yields_to_settings():
    rules = new_game("knucklebones", rules={"ante": "5gp"}, preset="friendly").rules
    assert (rules.max_ante, rules.max_raise) == (1000, 500)
    assert new_game("knucklebones", rules={"max_raise": "none"}, preset="friendly").rules.max_raise is None


def test_only_caps_that_stand_at_their_friendly_values_follow_a_new_ante():
    rules = new_game("knucklebones", rules={"max_raise": "3gp"}, preset="friendly").rules.rescaled(
        {"ante": "5gp"}
    )
    assert (rules.ante, rules.max_ante, rules.max_raise) == (500, 1000, 300)


def test_a_name_given_under_an_ascii_locale_is_read_as_utf8():
    assert (
        new_game("knucklebones", ["Zoë".encode().decode("ascii", "surrogateescape")]).players[0].name == "Zoë"
    )
