import random
import tracemalloc
from collections import Counter

import pytest

from tavern_dice.kits.devil_fives.solver.sheets import first_spinner_net
from tavern_dice.lab.plan import Plan
from tavern_dice.lab.runner import simulate
from tavern_dice.lab.tally import Ratio
from tavern_dice.registry import games

QUICK = ("steady", "timid", "reckless", "deathly", "drunk")


def plan(game, rounds, styles=QUICK, players=4, rules=None, **more):
    kind = games()[game]
    settings = {"length": 24, "seed": "1", **more}
    rules = kind.Rules.preset("friendly", rules)
    return Plan(game=kind, rules=rules, players=players, styles=styles, rounds=rounds, **settings)


def test_the_result_depends_on_the_seed_and_not_on_the_workers():
    same = plan("devil-fives", 72, ("sharp", "drunk", "random"), purse=900)
    assert simulate(same, 1) == simulate(same, 3)
    assert (
        simulate(same, 1).results
        != simulate(plan("devil-fives", 72, same.styles, purse=900, seed="2"), 1).results
    )


@pytest.mark.parametrize(
    ("game", "rules"),
    [("knucklebones", {"max_raise": "none"}), ("devil-fives", {"drinking": True, "pittance": "2gp"})],
)
@pytest.mark.parametrize("rounds", [1, 25, 301])
def test_exactly_so_many_rounds_are_played_however_poor_the_players(game, rules, rounds):
    heard = []
    run = simulate(chosen := plan(game, rounds, ("random",), 3, rules, purse=250), 1, heard.append)
    assert (run.rounds, sum(heard)) == (rounds, chosen.evenings)
    assert sum(run.results["seat_net"][f"Seat {n}"].mean for n in (1, 2, 3)) == pytest.approx(0)
    assert sum(found.mean for found in run.results["pots"].values()) == pytest.approx(1)


def test_an_evening_without_refills_ends_when_one_purse_is_left():
    run = simulate(plan("knucklebones", 240, ("random",), 2, purse=100, refills=False), 1)
    assert run.rounds == 10
    assert run.results["broke"]["everyone"].mean == 0.5
    assert run.results["lasts"]["everyone"].mean == (1 + 24) / 2


def test_drinks_are_counted_only_where_there_is_drinking():
    dry, wet = (simulate(plan("devil-fives", 120, rules={"drinking": on}), 1).results for on in (False, True))
    assert not dry["drinks"]
    assert wet["drinks"]["everyone"].low > 0.1


def test_every_npc_has_every_seat_equally_often():
    seats = Counter(pair for n in range(40) for pair in enumerate(plan("knucklebones", 1).cast(n)))
    assert all(len({seats[seat, style] for seat in range(4)}) == 1 for style in QUICK)
    assert {style for _, style in seats} == set(QUICK)


def test_memory_does_not_grow_with_the_rounds():
    peaks = []
    for rounds in (24, 960, 2880):
        tracemalloc.start()
        simulate(plan("devil-fives", rounds, ("steady",), 2), 1)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 1.5 * peaks[1]


def test_intervals_cover_the_truth_nineteen_times_in_twenty():
    rng, covered = random.Random(0), 0
    for _ in range(2000):
        total = Ratio()
        for _ in range(6):
            rounds = rng.randint(15, 24)
            total.add(Ratio.of(round(rng.gauss(7 * rounds, 300)), rounds))
        found = total.estimate()
        covered += found.low < 7 < found.high
    assert 0.935 < covered / 2000 < 0.965


def test_an_event_never_seen_is_not_called_impossible():
    never = simulate(plan("knucklebones", 120), 1).results["events"]["Judged By The Dead"]
    assert (never.mean, never.low) == (0, 0)
    assert 0.02 < never.high < 0.04


def test_play_on_the_engine_agrees_with_the_solver():
    rules = {"pittance": "3sp", "devil_fives": "rolled", "after_bargain": "three-showing"}
    sharps = plan("devil-fives", 3000, ("sharp",), 3, rules, purse=10**9)
    found = simulate(sharps, 1).results["seat_net"]["first spinner"]
    assert found.low < first_spinner_net(sharps.rules, 3) < found.high < -50


def test_the_sharp_takes_coin_from_the_timid():
    for game in games():
        assert simulate(plan(game, 720, ("sharp", "timid"), 2), 1).results["npc_net"]["sharp"].low > 0


def test_the_friendly_preset_is_a_good_game():
    bones, devil = (simulate(plan(game, 2400), 1).results for game in ("knucklebones", "devil-fives"))
    assert bones["events"]["showdown"].low > 0.8
    as_written = simulate(plan("devil-fives", 2400, rules={"first_spinner": "owner"}), 1).results
    assert as_written["seat_net"]["Seat 1"].high < -40
    for results in (bones, devil):
        assert all(abs(results["seat_net"][f"Seat {n}"].mean) < 20 for n in range(1, 5))
