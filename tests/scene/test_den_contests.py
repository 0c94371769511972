"""A den's `[[contests]]`."""

import pytest

from tavern_dice import BadFile
from tavern_dice.core.coinage import NAMED
from tavern_dice.pastimes.pastime import Runner
from tavern_dice.scene.den import SHIPPED
from tavern_dice.scene.den_file import den_data, den_text, read_den, shipped_den
from tavern_dice.scene.den_scaling import in_coins

TOP = 'name = "The Yard"\ngame = "devil-fives"\n[[contests]]\nname = "Arm wrestling"\n[[contests]]\n'


@pytest.mark.parametrize(
    ("lines", "line", "why"),
    [
        ('shape = "tug"', 5, "needs a name"),
        ('name = "Darts"', 5, "needs a shape"),
        ('name = "Darts"\nshape = "best-tri"', 7, 'Did you mean "best-try"'),
        ('name = "Darts"\nshape = "tug"\nskill = "luck"', 8, "sleight, insight, stamina or might"),
        ('name = "Darts"\nshape = "tug"\ndrawn = "rats"', 8, "plain, arms or brawl"),
        ('name = "Darts"\nshape = "tug"\nrunners = ["A", "B"]', 8, "Only a race"),
        ('name = "Snails"\nshape = "race"\nrunners = ["A", "a"]', 8, "Two runners"),
        ('name = "Snails"\nshape = "race"\nrunners = ["A"]', 8, "2 to 10 runners"),
        ('name = "Rat race"\nstake = "1gp"', 7, "has no stake"),
        ('name = "Brawl"\nsucess = "hits"', 7, 'Did you mean "success"'),
        ('name = "a: b"\nshape = "tug"', 6, "cannot hold a colon"),
        ('name = "arm wrestling"', 5, "Two contests"),
    ],
)
def test_a_mistake_is_told_with_its_line(lines, line, why):
    with pytest.raises(BadFile, match=why) as fault:
        read_den(TOP + lines)
    assert fault.value.line == line


def test_a_contest_starts_from_its_shipped_namesake_and_reads_back():
    own = 'name = "Snails"\nShape = "Race"\nrunners = ["Slick", { name = "Dash", form = "+2" }]\n'
    den = read_den(
        f'{TOP}{own}[[contests]]\nname = "Brawl"\nstake = "2gp"\nsuccess = "{{name}} <b>hits</b>."'
    )
    arms, snails, brawl = den.contests
    assert (arms.drawn, snails.runners, brawl.success) == (
        "arms",
        (Runner("Slick"), Runner("Dash", 2)),
        "{name} <b>hits</b>",
    )
    assert (den_data(den)["den"], read_den(den_text(den_data(den)))) == (2, den)
    assert in_coins(den, NAMED["crowns"]).contests[2].stake == 480


@pytest.mark.parametrize("name", SHIPPED)
def test_every_shipped_den_has_a_contest_and_plays_lively_where_it_can(name):
    den = shipped_den(name)
    assert den.contests
    assert den.empty_game().rules.is_lively is not False
