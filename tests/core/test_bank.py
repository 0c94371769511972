import random

import pytest
from msgspec.structs import replace

from tavern_dice import Step, new_game
from tavern_dice.registry import games
from tests.support.helpers import after, random_step


@pytest.mark.parametrize("name", games())
def test_a_round_never_looks_at_those_who_have_left(name):
    """Otherwise a replay takes the steps times everyone who ever sat down."""
    game = after(new_game(name, ["Gone", "A", "B"]), "Gone: leaves")
    game = replace(game, bank=replace(game.bank, players=(None, *game.players[1:])))
    rng = random.Random(1)
    for _ in range(2):
        game, _ = game.apply(Step("round"))
        while game.in_round:
            assert "A" in game.contenders
            step = random_step(game, rng)
            game, _ = game.apply(replace(step, amount=100) if step.amount else step)
    assert game.rounds == 2
