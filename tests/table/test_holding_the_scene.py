"""Pause, who starts a round, Ask me, and what everyone is told of a verdict."""

import asyncio

import pytest
from msgspec.structs import replace

from tavern_dice import Record, Step, TavernError
from tavern_dice.scene.characters import read_modifier
from tavern_dice.service import turn_scheduler
from tavern_dice.table.actions import autoplay, closing, moves, seats
from tavern_dice.table.actions.autoplay import due
from tavern_dice.table.actions.scene import accusations, characters
from tavern_dice.table.actions.scene.cheating_and_drink import set_scene
from tavern_dice.table.actions.settings import set_options
from tavern_dice.table.actions.talk import speak
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.local import HOST
from tavern_dice.table.views.table import own_view, table_view
from tests.support import seated
from tests.support.helpers import bones, devil, player
from tests.support.scenes import Stage, seat


def cheated(total=11, npcs=None, host_here=True, **options):
    """A has just cheated, with a ring wagered against B."""
    stage = Stage(
        bones(player("A", ring="9gp"), "B", max_ante="1gp"),
        npcs,
        host_here=host_here,
        cheating=True,
        **options,
    )
    stage.deal("A: wagers ring for 2gp against B")
    stage.play("round")
    stage.cheat(3, total)
    return stage


def test_a_pause_stops_npcs_timers_rulings_and_the_next_round_but_not_talk():
    stage = Stage(bones("A", "B", max_ante="1gp"), {"B": "steady"}, host_here=False, cheating=True)
    stage.act(set_options, HOST, timer=5, held=True)
    with pytest.raises(TavernError, match="paused"):
        stage.play("round")
    assert table_view(stage.table).moves == []
    for script, waiting in (("round", "timer"), ("rolls", "npc")):
        stage.act(set_options, HOST, held=False)
        stage.play(script)
        assert due(stage.table).by == waiting
        stage.act(set_options, HOST, held=True)
        assert due(stage.table) is None
    stage.act(speak, seat("A"), "A", "Wait.")
    stage.accuse("A", "B")
    assert stage.table.scene.open_accusation, "it waits although no game master's page is open"
    assert due(stage.table) is None
    stage.rule("dropped")
    stage.act(closing.set_closed, HOST, True)
    assert not stage.table.settings.held


def test_the_clock_starts_afresh_when_a_pause_is_lifted():
    stage = Stage(bones("A", "B"))
    stage.act(set_options, HOST, timer=30)
    stage.play("round")
    stage.act(set_options, HOST, held=True)
    set_options(draft := Draft(stage.table, at=1000), HOST, held=False)
    assert table_view(draft.table).deadline == 1030


@pytest.mark.parametrize(
    ("starter", "may"), [("anyone", [True, True]), ("host-first", [False, True]), ("host", [False, False])]
)
def test_the_game_master_may_keep_the_right_to_start_a_round(starter, may):
    stage, found = Stage(bones("A", "B", max_ante="1gp")), []
    stage.act(set_options, HOST, starter=starter)
    for _ in may:
        try:
            moves.play(Draft(stage.table), seat("A"), Step("round"))
            found.append(True)
        except TavernError:
            found.append(False)
        assert table_view(stage.table).host_starts != found[-1]
        stage.play("round; rolls; rolls; out")
    assert found == may


@pytest.mark.asyncio
async def test_an_accusation_waits_for_as_long_as_the_game_masters_page_is_open(sqlite, monkeypatch):
    monkeypatch.setattr(autoplay, "RULING_SECONDS", 0.01)
    monkeypatch.setattr(turn_scheduler, "LOOK_FOR_HOST_SECONDS", 0.01)

    def prepare(draft, host):
        for name in "AB":
            seats.sit(draft, host, name, name)
        set_scene(draft, host, {"cheating": True})
        set_options(draft, host, ruling_seconds=0)

    async with sqlite.tables() as tables:
        table = (await tables.open(Record.begin(bones().new((), bones().rules)), seated.HOST, prepare)).table
        presence = await tables.presence(table.id)
        presence.hear("page", Caller(host=True), editing=False, beating=False)
        await seated.act(tables, table, moves.play, Step("round"))
        table = await seated.act(tables, table, accusations.accuse, "B", 1, key="A")
        assert table_view(table).scene.paused_until is None
        live, timers = tables.in_memory[table.id], set()
        while len(timers) < 5:
            timers.add(live.timer.when())
            await asyncio.sleep(0.005)
            assert live.table.scene.open_accusation
        presence.close("page")
        await seated.until(lambda: not live.table.scene.open_accusation)


def test_everyone_is_told_what_changed_hands_and_the_accused_why():
    stage = cheated(total=10)
    stage.accuse("B", "A", 8)
    stage.rule()
    assert table_view(stage.table).scene.accusation.settlement == ["A hands B 3gp and ring (9gp)."]
    told = "B had noticed something, which adds 5: 8 and 5 make 13, against your 10."
    assert told in own_view(stage.table, seat("A")).scene.seats[0].secrets
    assert told not in own_view(stage.table, seat("B")).scene.seats[0].secrets


def test_a_false_accusers_fine_is_told_before_and_after_it_is_paid():
    stage = cheated()
    stage.accuse("A", "B")
    stage.rule()
    assert table_view(stage.table).scene.accusation.settlement == [
        "A will pay B a fine of 2gp when the round ends."
    ]
    stage.play("rolls; out")
    assert table_view(stage.table).scene.accusation.settlement == ["A has paid B a fine of 2gp."]


@pytest.mark.parametrize(("npcs", "insight"), [({"B": "timid"}, 2), ({}, 0)])
def test_an_npc_has_two_more_insight_against_a_known_cheat(npcs, insight):
    stage = Stage(bones("A", "B", max_ante="1gp"), npcs, cheating=True)
    stage.act(characters.set_character, HOST, "B", {"accuses": 0} if npcs else {})
    stage.act(lambda draft: draft.do(draft.table.scene.changed("A", known_cheat=True)))
    stage.play("round")
    stage.cheat(3, 12)
    assert len(stage.table.scene.tells) == bool(insight)
    stage.accuse("B", "A")
    assert stage.table.scene.open_accusation.insight == insight


@pytest.mark.parametrize(
    ("accuser", "accused", "ruling", "verdict"),
    [
        ("B", "A", "worked", "caught"),
        ("B", "A", "cleared", "cleared"),
        ("A", "B", "worked", "cleared"),
        ("B", "A", "dice", "dropped"),
    ],
)
def test_with_ask_me_no_d20_is_thrown_for_an_accusation(accuser, accused, ruling, verdict):
    stage = cheated(ask_me=True)
    stage.accuse(accuser, accused)
    assert stage.story[-1] == f"{accuser} accuses {accused} of cheating!"
    stage.rule(ruling)
    assert stage.table.scene.accusations[0].verdict == verdict


def test_with_ask_me_a_drink_waits_for_the_game_masters_word_and_play_goes_on():
    stage = Stage(devil("A", "B"), drink="wine", ask_me=True)
    stage.deal("dice loadable")
    stage.play("round; spins B; rolls 6 1; drinks; buys; rolls 6; drinks")
    assert own_view(stage.table, HOST).scene.host.drinks == [("B", 5)]
    stage.act(characters.judge_drink, HOST, "B", False)
    assert (stage.story[-1], own_view(stage.table, HOST).scene.host.drinks) == ("B is tipsy.", [("B", 6)])
    stage.act(set_scene, HOST, {"ask_me": False})
    assert stage.table.scene.condition("B") == replace(stage.table.scene.condition("B"), state=1, unjudged=())
    with pytest.raises(TavernError, match="No drink"):
        stage.act(characters.judge_drink, HOST, "B", True)


def test_a_percentage_becomes_the_modifier_with_the_nearest_chance_of_making_ten():
    def chance(modifier):
        return 5 * sum(d20 + modifier >= 10 for d20 in range(1, 21))

    for percent in range(101):
        nearest = min(abs(chance(modifier) - percent) for modifier in range(-5, 21))
        assert abs(chance(read_modifier(f"{percent} %", "sleight")) - percent) == nearest
    with pytest.raises(TavernError, match="from 0% to 100%"):
        read_modifier("140%", "sleight")
