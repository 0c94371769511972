"""Keeps as people say them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tavern_dice import Ambiguous, TavernError, read_step
from tavern_dice.table.typed_lines.answers import read_answer
from tests.support.helpers import after, bones


def holding(dice):
    return after(bones("Ada", "Tom"), f"round; Ada: rolls {dice}; Tom: rolls 2 3 4 7 9; Ada: stay; Tom: stay")


@pytest.mark.parametrize(
    ("dice", "said", "kept"),
    [
        ("3 5 7 5 5", "Keeping my fives", "5 5 5"),
        ("3 5 7 5 5", "Keeping the three of a kind.", "5 5 5"),
        ("3 5 7 5 5", "Rerolling the 3 and 7.", "5 5 5"),
        ("3 5 7 5 5", "I’m keeping the three 5’s", "5 5 5"),
        ("3 5 7 5 5", "I'll re-roll the three and the seven!", "5 5 5"),
        ("3 5 7 5 5", "keeping all my fives and rerolling the rest", "5 5 5"),
        ("3 5 7 5 5", "keep 5 5 5, reroll 3 7", "5 5 5"),
        ("3 5 7 5 5", "reroll everything but the fives", "5 5 5"),
        ("3 5 7 5 5", "keep all except the 3", "5 5 5 7"),
        ("3 5 7 5 5", "keep two fives and the 7", "5 5 7"),
        ("3 5 7 5 5", "keep a five", "5"),
        ("3 5 7 5 5", "keep one 5", "5"),
        ("3 5 7 5 5", "keeps 5", "5"),
        ("3 5 7 5 5", "keeping them all", "3 5 5 5 7"),
        ("3 5 7 5 5", "keeping 'em all", "3 5 5 5 7"),
        ("3 5 7 5 5", "keep all five", "3 5 5 5 7"),
        ("3 5 7 5 5", "rerolling nothing", "3 5 5 5 7"),
        ("3 5 7 5 5", "I stand pat", "3 5 5 5 7"),
        ("9 9 4 4 2", "keep both pairs", "4 4 9 9"),
        ("9 9 4 4 2", "keep a pair of nines", "9 9"),
        ("9 9 4 4 4", "keep the pair", "9 9"),
        ("9 9 4 4 4", "keep the bread basket", "4 4 4 9 9"),
        ("6 6 10 10 2", "keep my sixes and 10s", "6 6 10 10"),
        ("1 5 5 7 9", "keep my fives and the wild", "1 5 5"),
        ("1 5 5 7 9", "keep just the fives", "5 5"),
        ("1 5 5 7 9", "keep the three of a kind", "1 5 5"),
        ("1 5 5 7 9", "keep the two pair", "1 5 5 9"),
        ("1 2 4 7 9", "keep the pair", "1 9"),
        ("1 1 4 7 9", "keeping my ones", "1 1"),
        ("1 3 4 5 6", "keep the straight", "1 3 4 5 6"),
    ],
)
def test_a_phrase_with_one_meaning(dice, said, kept):
    game = holding(dice)
    assert str(read_step(f"Ada: {said}", game)) == str(read_answer(said, game)) == f"Ada: keeps {kept}"


def test_a_prompt_needs_no_verb():
    assert read_answer("my fives", holding("3 5 7 5 5")).dice == (5, 5, 5)


@pytest.mark.parametrize(
    ("dice", "said", "choice"),
    [
        ("9 9 4 4 2", "keep the pair", '"keep 4 4" or "keep 9 9"'),
        ("1 5 5 7 9", "keeping my fives", '"keep 5 5" or "keep 1 5 5"'),
        ("3 5 7 5 5", "keep the 5", '"keep 5" or "keep 5 5 5"'),
        ("3 5 7 5 5", "keep 3 5s", '"keep 5 5 5" or "keep 3 5 5 5"'),
        ("3 5 7 5 5", "keep five", '"keep 5" or "keep 3 5 5 5 7"'),
        ("3 5 7 5 5", "reroll three", '"keep 3 5", '),
    ],
)
def test_a_phrase_with_two_meanings_is_asked_about(dice, said, choice):
    with pytest.raises(Ambiguous, match=choice):
        read_step(f"Ada: {said}", holding(dice))


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ("keep my nines", "does not fit the dice, which are 3 5 5 5 7"),
        ("keep four fives", "does not fit"),
        ("keep the straight", "does not fit"),
        ("keep my fives and reroll the 3", "does not fit"),
        ("reroll them all", "At least one"),
        ("keep nothing", "At least one"),
        ("keep my eye on you", "does not say which dice"),
        ("keep the change", "does not say which dice"),
        ("keep " + "3 5s " * 300, "does not say which dice"),
    ],
)
def test_a_phrase_that_fits_nothing(said, cause):
    with pytest.raises(TavernError, match=cause):
        read_step(f"Ada: {said}", holding("3 5 7 5 5"))


WORDS = "the my all but and a one two 3 5 fives 5s nines pair pairs wilds of kind three rest rerolling keep"


@given(
    st.lists(st.integers(1, 10), min_size=5, max_size=5),
    st.sampled_from(["keeping", "rerolling"]),
    st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=4).filter(
        lambda w: not "".join(w).isdigit()
    ),
)
def test_any_phrase_that_is_read_is_a_legal_keep(dice, verb, words):
    game = holding(" ".join(map(str, dice)))
    try:
        step = read_step(f"Ada: {verb} {' '.join(words)}", game)
    except TavernError:
        return
    assert game.pending().allows(step) or all(word.isdigit() or word == "and" for word in words)
