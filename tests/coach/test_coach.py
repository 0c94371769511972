import pickle
import random
import statistics

import pytest

from tavern_dice import Step, TavernError, npc_step, read_step, throw
from tavern_dice.coach.review import reviewing
from tavern_dice.coach.solver import advise, hint, win_chances
from tavern_dice.coach.wording import percent
from tests.support.helpers import after, bones, devil, player, random_step

SHORT = [player("A", "3gp", ring="5gp"), player("B", "1gp"), player("C", "9gp")]
TABLES = [
    devil(*"ABCDEFGHIJ"),
    devil(*SHORT, drinking=True, pittance="7sp"),
    devil(*SHORT[:2], drinking=True, change=False),
    bones(*SHORT, max_ante="3gp", change=False),
    bones("A", "B", max_ante="3gp", kickers=False),
    bones(*"ABCDEF", seats=6, kickers=False, max_ante="2gp"),
]


def review_round(before, steps):
    *_, whole = reviewing(before, steps)
    return whole


def steps_of(game, text):
    steps = []
    for line in text.split(";"):
        steps.append(read_step(line, game))
        game, _ = game.apply(steps[-1])
    return steps


@pytest.mark.parametrize("table", TABLES)
def test_the_coach_has_an_answer_at_every_step(table):
    rng = random.Random(4)
    for _ in range(3):
        assert win_chances(table) is hint(table) is None
        steps = [Step("round")]
        game, _ = table.apply(steps[0])
        while game.in_round:
            chances, given = pickle.loads(pickle.dumps((win_chances(game), hint(game))))
            assert min(chances.chances.values()) >= -1e-12
            assert sum(chances.chances.values()) == pytest.approx(1, abs=1e-4)
            assert (given is not None) == (game.pending().kind == "choice")
            if given:
                assert game.pending().allows(read_step(f"{game.pending().player}: {given.move}", game))
                assert given.reason[0].isupper()
                assert given.reason.endswith(".")
            steps.append(random_step(game, rng))
            game, _ = game.apply(steps[-1])
        review = pickle.loads(pickle.dumps(review_round(table, steps)))
        assert [p.net for p in review.players] == [p.worth - table.player(p.name).worth for p in game.players]


def test_every_legal_move_is_weighed_best_first():
    game = after(bones(), "round; A: rolls 1 2 3 7 7; B: rolls 4 4 6 9 9; C: rolls 2 5 6 8 10")
    for position in (game, after(game, "A: stays; B: stays; C: stays")):
        moves = advise(position).moves
        assert {move.step.verb for move in moves} == {option.verb for option in position.pending().options}
        assert {step for step in position.pending().steps() if not step.amount} <= {
            move.step for move in moves
        }
        values = [round(move.value, 6) for move in moves]
        assert values == sorted(values, reverse=True)


def test_there_is_no_advice_without_a_choice():
    with pytest.raises(TavernError, match="Nobody has a choice"):
        advise(after(devil(), "round"))


def test_the_review_names_the_costliest_mistake():
    game = bones("A", "B")
    text = "round; A: rolls 9 9 4 4 2; B: rolls 3 5 7 5 5; A: stays; B: stays; A: keeps all; B: keeps all"
    mine = review_round(game, steps_of(game, text)).players[1]
    assert (mine.net, mine.mistake.better.move, mine.mistake.cost) == (-100, "keeps 5 5 5", pytest.approx(88))
    assert "keeping all five, 8sp 8cp worse on average than keeping 5 5 5" in mine.summary


def test_the_review_does_not_call_a_seat_or_a_gift_luck():
    game = devil(*"ABCD")
    text = "round; A: spins B; B: rolls 1 2; B: buys; B: rolls 3; B: buys; B: rolls 4"
    spinner, winner, *_ = review_round(game, steps_of(game, text)).players
    assert (spinner.net, spinner.luck, spinner.mistake) == (-100, -20, None)
    assert (winner.net, winner.luck) == (300, 273)


def test_luck_averages_out_even_for_a_bad_player():
    rng, game, nets, lucks = random.Random(1), devil("A", "B"), [], []
    for _ in range(300):
        steps = [Step("round")]
        now, _ = game.apply(steps[0])
        while now.in_round:
            style = "random" if now.pending().player == "A" else "steady"
            steps.append(
                npc_step(style, now, rng) if now.pending().kind == "choice" else throw(now.pending(), rng)
            )
            now, _ = now.apply(steps[-1])
        careless = review_round(game, steps).players[0]
        nets.append(careless.net)
        lucks.append(careless.luck)
    margin = 3 * statistics.stdev(lucks) / len(lucks) ** 0.5
    assert abs(statistics.mean(lucks)) < margin < -statistics.mean(nets)


def test_a_round_called_off_has_no_review():
    assert review_round(devil(), [Step("round"), Step("abandon")]).players == ()


def test_a_chance_is_never_rounded_to_certainty():
    assert list(map(percent, (0, 0.004, 0.44, 0.996, 1))) == ["0%", "under 1%", "44%", "over 99%", "100%"]


def test_a_review_grows_a_choice_at_a_time_and_says_what_luck_is():
    game = bones("A", "B")
    text = "round; A: rolls 9 9 4 4 2; B: rolls 3 5 7 5 5; A: stays; B: stays; A: keeps all; B: keeps all"
    *growing, whole = reviewing(game, steps_of(game, text))
    assert [(r.progress.weighed, r.progress.choices) for r in growing] == [(n, 4) for n in range(5)]
    assert growing[0].progress.mistakes == ()
    assert "B's costliest mistake so far was keeping all five" in growing[-1].progress.mistakes[-1]
    assert (whole.progress, whole.luck_means[:7]) == (None, "Luck is")


def test_a_hint_to_go_out_says_so():
    game = after(bones("A", "B"), "round; A: rolls 9 9 9 9 9; B: rolls 2 3 5 7 8; A: raises 5gp")
    assert (hint(game).move, hint(game).reason.split(":")[0]) == ("out", "Going out is best")


def test_a_hint_whose_chance_is_not_the_seats_says_why():
    rng, explained = random.Random(2), 0
    for _ in range(12):
        game = after(bones(max_raise="2gp"), "round")
        while game.pending().kind == "roll":
            game, _ = game.apply(throw(game.pending(), rng))
        reason, shown = hint(game).reason, percent(win_chances(game).chances[game.pending().player])
        assert "%" not in reason or shown in reason
        explained += "if everyone stays to the showdown" in reason
    assert explained
