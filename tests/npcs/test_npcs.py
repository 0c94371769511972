import random
import subprocess
import sys
from collections import Counter

import pytest
from msgspec.structs import replace

from tavern_dice import IllegalStep, Step, TavernError, Unreadable, add_npc, npc_step, throw
from tavern_dice.coach.solver import advise
from tavern_dice.npcs import styles
from tavern_dice.npcs.regulars import REGULARS
from tavern_dice.records.record import Record
from tavern_dice.table.actions.seats import add_npc as add_npc_to_table
from tavern_dice.table.keys import Caller
from tavern_dice.table.local import LocalTable
from tests.support.helpers import after, bones, devil, player

QUICK = [style for style, regular in REGULARS.items() if not regular.thinks]
HANDS = "round; A: rolls 1 3 6 9 9; B: rolls 2 2 7 7 8; C: rolls 2 4 5 8 10"


@pytest.fixture(autouse=True)
def no_added_styles(monkeypatch):
    monkeypatch.setattr(styles, "_added", {})


def moves(style, table, rounds, seed=0):
    """Each step of A's, and the game before it, against reckless company. Every round starts afresh."""
    rng = random.Random(seed)
    for _ in range(rounds):
        game, _ = table.apply(Step("round"))
        while game.in_round:
            mine, asked = game.pending().player == "A", game.pending()
            step = npc_step(style if mine else "reckless", game, rng) if asked.options else throw(asked, rng)
            if mine and asked.options:
                yield game, step
            game, _ = game.apply(step)


@pytest.mark.parametrize("style", QUICK)
@pytest.mark.parametrize("purse", ["1gp", "3gp", "20gp"])
def test_nobody_stakes_more_than_their_character_would(style, purse):
    regular, me = REGULARS[style], player("A", purse, ring="5gp")
    most = max(me.means * regular.nerve // 100, 100)
    for table in (bones(me, "B", "C"), devil(me, "B", "C", drinking=True)):
        for game, step in moves(style, table, 60):
            cost, now = game.pending().cost(step), game.player("A")
            assert step.verb != "refuses"
            assert regular.stakes_valuables or not now.would_stake(cost)
            if cost and step.verb != "buys":
                assert me.means - now.means + cost <= 100 + most


def test_the_styles_can_be_told_apart():
    table = bones(max_ante="3gp")
    seen = {style: Counter(step.verb for _, step in moves(style, table, 150)) for style in QUICK}
    assert max(seen, key=lambda style: seen[style]["out"]) == "timid"
    assert seen["timid"]["raises"] == seen["reckless"]["out"] == 0
    assert seen["reckless"]["raises"] > 2 * seen["steady"]["raises"] > 0
    assert seen["deathly"]["declares"] > 40
    assert seen["steady"]["declares"] == 0


def test_each_has_their_own_way_with_the_devil():
    seen = {style: Counter(step.move for _, step in moves(style, devil(), 200)) for style in QUICK}
    assert seen["reckless"]["passes"] == seen["steady"]["bargains"] == 0
    assert seen["timid"]["passes"] > 1.5 * seen["steady"]["passes"] > 0
    full = after(
        devil(),
        "round; A: spins B; B: rolls 1 1; B: buys; B: rolls 2; B: buys; B: rolls 3; B: buys; B: rolls 5",
    )
    assert [npc_step(style, full, random.Random()).move for style in ("reckless", "deathly")] == [
        "buys 5",
        "buys 1",
    ]


def test_the_drunk_gets_worse_with_each_cup():
    game, rng, slips = after(devil(), "round; A: spins B; B: rolls 1 2"), random.Random(0), []
    for cups in (0, 4, 10):
        tipsy = replace(game, bank=game.bank.with_player(1, replace(game.players[1], drinks=cups)))
        slips.append(sum(npc_step("drunk", tipsy, rng).verb == "passes" for _ in range(400)))
    assert slips[0] < 25 < slips[1] < 90 < slips[2]


def test_the_sharp_plays_the_solvers_move():
    for table in (bones("A", "B"), devil("B", "A")):
        played = [step == advise(game).best.step for game, step in moves("sharp", table, 5)]
        assert played
        assert all(played)


def test_an_unknown_style_plays_steadily_and_loads_nothing():
    game = after(bones(), HANDS)
    assert npc_step("os.py:system", game, random.Random(1)) == npc_step("steady", game, random.Random(1))


def test_only_the_sharp_needs_numpy():
    script = (
        "import random, sys, tavern_dice as t\n"
        "game = t.new_game('knucklebones', 'AB').apply(t.Step('round'))[0]\n"
        "for style in ('steady', 'sharp'):\n"
        "    t.npc_step(style, game, random.Random())\n"
        "    print('numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["False", "True"]


def test_one_function_plugs_in():
    add_npc("Grub", lambda game, rng: "raises 5sp")
    assert npc_step("Grub", after(bones(), HANDS), random.Random()) == Step("raises", "A", amount=50)
    with pytest.raises(Unreadable, match="is taken"):
        add_npc("Sharp", print)


@pytest.mark.parametrize(
    ("choose", "cause"),
    [
        (lambda game, rng: "keeps 9 9", 'chose "A: keeps 9 9". Possible here'),
        (lambda game, rng: Step("abandon"), "chose"),
        (lambda game, rng: None, 'chose "None"'),
        (lambda game, rng: 1 / 0, "failed. ZeroDivisionError"),
    ],
)
def test_a_faulty_plug_in_is_named(choose, cause):
    add_npc("Grub", choose)
    with pytest.raises(TavernError, match=f'The NPC "Grub" {cause}'):
        npc_step("Grub", after(bones(), HANDS), random.Random())


def test_npcs_never_throw_the_dice():
    with pytest.raises(IllegalStep, match="no choice"):
        npc_step("steady", after(devil(), "round"), random.Random())


def test_a_second_sharp_is_still_a_sharp():
    draft = LocalTable(Record.begin(devil("Ada", "Vesper"))).draft()
    names = [add_npc_to_table(draft, Caller(host=True)) for _ in REGULARS]
    assert (names[-1], draft.table.seat(names[-1]).npc) == ("Vesper 2", "sharp")
