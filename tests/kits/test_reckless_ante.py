import random

import pytest

from tavern_dice import npc_step
from tests.support.helpers import after, bones


@pytest.mark.parametrize(("highest", "called"), [("30gp", 3000), ("none", 1000)])
def test_a_reckless_roller_calls_the_highest_ante_but_not_a_whole_purse(highest, called):
    game = after(bones("Ada", "Tom", max_ante=highest), "round")
    assert npc_step("reckless", game, random.Random(1)).amount == called
