"""What the regulars say: how often, how freshly, and about what."""

import random
from typing import get_args

import pytest

from tavern_dice import TavernError, new_game, npc_step
from tavern_dice.npcs.habits import Moment
from tavern_dice.npcs.lines import NAME, lines_for, spoken_line
from tavern_dice.npcs.regulars import REGULARS
from tavern_dice.npcs.talk import Chatter, Onlooker, noticed
from tavern_dice.scene.den import SHIPPED
from tavern_dice.scene.den_file import shipped_den
from tavern_dice.table.actions import moves, talk
from tavern_dice.table.actions.autoplay import due
from tavern_dice.table.actions.opening import start_with_regulars
from tavern_dice.table.local import HOST
from tavern_dice.table.stored.log import Talk
from tests.support.helpers import after, bones, player
from tests.support.releases import SECOND, released
from tests.support.scenes import Stage, seat

ABOUT_NOBODY = (
    "wins lucky opens dares raises yields drinks accuses accused caught cleared agrees declines proposes"
)
A_WINS = "round; A: rolls 9 9 9 9 2; B: rolls 8 8 3 2 2; C: rolls 2 3 5 7 9; A: stays; B: stays; C: out"
A_WINS += "; A: keeps 9 9 9 9 2"


def quick_table(game, seed):
    stage = Stage(new_game(game, [], preset="friendly"), seed=seed)
    stage.act(start_with_regulars, HOST, "Ada", "key")
    return stage


def said_in_each_round(stage, rounds=30):
    rng, said = random.Random(1), {}
    while stage.game.rounds < rounds:
        if due(stage.table):
            stage.wait()
        elif stage.game.in_round and stage.game.pending().kind == "choice":
            stage.act(moves.play, HOST, npc_step("steady", stage.game, rng))
        else:
            stage.play(stage.game.pending().kind + "s" if stage.game.in_round else "round")
        lines = [
            spoken_line(t.style, t.moment, t.line) for t in stage.draft.happenings if isinstance(t, Talk)
        ]
        said.setdefault(stage.table.rounds_begun, []).extend(lines)
    return list(said.values())


@pytest.mark.parametrize("game", ["devil-fives", "knucklebones"])
@pytest.mark.parametrize("seed", "abc")
def test_someone_speaks_in_most_rounds_and_seldom_repeats_a_line(game, seed):
    rounds = said_in_each_round(quick_table(game, seed))
    lines = [line for said in rounds for line in said]
    assert len(rounds) == 30
    assert sum(map(bool, rounds)) > 20
    assert len(lines) - len(set(lines)) < len(lines) / 10


def test_quick_tables_draw_different_company():
    assert len({frozenset(quick_table("devil-fives", seed).table.styles) for seed in "abcdefgh"}) > 3


def test_the_lines_in_a_released_journal_read_as_they_did():
    for style, moments in released(SECOND, "lines").items():
        for moment, lines in moments.items():
            assert [spoken_line(style, moment, at) for at in range(len(lines))] == lines


def test_no_two_regulars_share_a_line():
    lines = [
        line for style in REGULARS for moment in get_args(Moment) for line in lines_for(style, {}, moment)
    ]
    assert len(lines) == len(set(lines)) > 600
    assert lines_for("random", {}, "wins") == ()


def test_no_line_names_someone_when_there_is_nobody_to_name():
    dens = [(npc.style, npc.character.lines) for name in SHIPPED for npc in shipped_den(name).npcs]
    for style, own in [*dens, *((style, {}) for style in REGULARS)]:
        assert [
            line for moment in ABOUT_NOBODY.split() for line in lines_for(style, own, moment) if NAME in line
        ] == []


def what_is_noticed(npc, winners=(), purse="50gp"):
    base = bones("A", "B", player("C", purse))
    game, events = after(base, A_WINS).apply(after(base, A_WINS).pending().steps()[-1])
    return set(noticed(npc, base, game, events, Chatter(dict(enumerate([*winners, "A"])))))


@pytest.mark.parametrize(
    ("npc", "how", "moments"),
    [
        (Onlooker("A"), {}, {("wins", "")}),
        (Onlooker("A"), {"winners": "BBBA"}, {("wins", ""), ("lucky", ""), ("gloats", "B")}),
        (Onlooker("C"), {"winners": "A"}, {("loses", "A"), ("streak", "A")}),
        (Onlooker("C"), {"winners": "AAB"}, {("loses", "A"), ("rival", "A")}),
        (Onlooker("C", cheats=["A"], nemeses=["A"]), {}, {("loses", "A"), ("suspects", "A"), ("rival", "A")}),
        (Onlooker("C"), {"purse": "3gp"}, {("loses", "A"), ("short", "C")}),
        (Onlooker("A"), {"purse": "3gp"}, {("wins", ""), ("pities", "C")}),
    ],
)
def test_they_notice_what_happened_and_to_whom(npc, how, moments):
    assert what_is_noticed(npc, **how) == moments


def test_a_strong_hand_that_comes_second_is_a_bad_beat():
    base = bones("A", "B")
    dealt = after(
        base, "round; A: rolls 9 9 9 9 9; B: rolls 8 8 8 2 2; A: stays; B: stays; A: keeps 9 9 9 9 9"
    )
    game, events = dealt.apply(dealt.pending().steps()[-1])
    assert ("beaten", "A") in noticed(Onlooker("B"), base, game, events, Chatter())


@pytest.mark.parametrize(("emote", "moment"), [("toasts", "cheered"), ("glares", "slighted")])
def test_a_gesture_at_an_npc_is_answered_by_name(emote, moment):
    stage = Stage(bones("Ada", "Tom"), {"Tom": "steady"})
    stage.act(talk.speak, seat("Ada"), "Ada", "", emote, "tom")
    assert stage.story[-2] in ("Ada raises a cup to Tom.", "Ada glares at Tom.")
    assert (stage.table.log[-1].moment, "Ada" in stage.story[-1]) == (moment, True)
    with pytest.raises(TavernError, match="Nobody at this table"):
        stage.act(talk.speak, seat("Ada"), "Ada", "", emote, "Sal")
