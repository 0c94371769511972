"""Every amount goes through one reader and one writer, so other coins change what is shown and nothing stored."""

import random
import re

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tavern_dice import (
    Record,
    Step,
    TavernError,
    Valuable,
    format_amount,
    new_game,
    parse_amount,
    read_record,
)
from tavern_dice.coach.solver import hint
from tavern_dice.core.coins import STANDARD, Coin, Coins, using
from tavern_dice.core.limits import MAX_AMOUNT
from tavern_dice.core.money import with_own_coins
from tavern_dice.narration.rulebook import rules_page
from tavern_dice.narration.steps import show_step
from tavern_dice.parsing.steps import read_step
from tavern_dice.registry import games
from tavern_dice.scene.den_file import den_data, den_text, read_den
from tavern_dice.service.workers import FairQueue, Processes
from tavern_dice.table.actions.moves import post_move
from tavern_dice.table.actions.purses import set_valuables
from tavern_dice.table.actions.turns import postable_moves
from tavern_dice.table.local import HOST
from tavern_dice.table.stored.history import History
from tavern_dice.table.views import exports
from tavern_dice.table.views.den import as_a_den
from tavern_dice.table.views.table import own_view, table_view
from tavern_dice.web.handout import handout
from tests.support.scenes import Stage, seat

CROWN = Coin("crown", "GC", 240)
CROWNS = Coins((CROWN, Coin("shilling", "ss", 12), Coin("penny", "d", 1, ("pennies",))), usual=CROWN)
STANDARD_COIN = re.compile(r"\b\d*[gsc]p\b")


@given(st.integers(0, MAX_AMOUNT))
def test_an_amount_reads_back_in_any_coins(amount):
    with using(CROWNS):
        assert parse_amount(format_amount(amount)) == amount


def test_only_the_coins_in_use_are_read_or_named():
    with using(CROWNS):
        assert [parse_amount(text) for text in ("2GC 5ss 6d", "2 crowns 6 pennies", 2)] == [546, 486, 480]
        for text in ("5 gold", "lots", "2,5", "1.500", "0.001", "1 2", "9" * 14):
            with pytest.raises(TavernError) as refusal:
                parse_amount(text)
            assert not STANDARD_COIN.search(str(refusal.value))
    assert format_amount(546) == "5gp 4sp 6cp"


def test_a_step_is_shown_in_the_coins_in_use_and_stored_in_the_standard_ones():
    game = new_game("knucklebones", ["Ada", "Bram"])
    with using(CROWNS):
        steps = [read_step(text, game) for text in ("Ada: pays 1GC 1d to Bram", "rules ante = 2 shillings")]
        assert list(map(show_step, steps)) == ["Ada: pays 1GC 1d to Bram", "rules ante = 2ss"]
        assert list(map(str, steps)) == ["Ada: pays 2gp 4sp 1cp to Bram", "rules ante = 2sp 4cp"]


def test_help_and_the_rules_pages_give_their_examples_in_the_coins_in_use():
    with using(CROWNS):
        assert with_own_coins("NAME: joins 20gp") == "NAME: joins 20GC"
        for game in games().values():
            assert "play money: 1GC is 20ss, or 240d." in rules_page(game)
            assert STANDARD_COIN.findall(rules_page(game)) == []


@pytest.mark.asyncio
async def test_a_worker_process_is_told_the_coins():
    workers = Processes(1, FairQueue(1, 16, "Too many."))
    try:
        with using(CROWNS):
            assert await workers.solve("one", format_amount, 241) == "1GC 1d"
        assert await workers.solve("one", format_amount, 241) == "2gp 4sp 1cp"
    finally:
        workers.close()


def an_evening(name, coins):
    """All that it showed, and all that it stored."""
    game, rng, shown = new_game(name, ["Ada", "Bram"], preset="friendly"), random.Random(1), []
    with using(coins):
        stage = Stage(game, cheating=True)
        stage.deal(
            f"rules {game.stake_rule} = {format_amount(50)}", f"Ada: pays {format_amount(250)} to Bram"
        )
        stage.act(set_valuables, HOST, "Ada", [Valuable("ring", 900)])
        for _ in range(40):
            if not stage.game.in_round:
                stage.wait()
                stage.propose(f"Ada: wagers {format_amount(13)} against Bram")
                shown.append(own_view(stage.table, seat("Bram")))
                stage.answer("Bram")
            shown += [table_view(stage.table), hint(stage.game)]
            with pytest.raises(TavernError) as refusal:
                stage.play(f"raises {format_amount(MAX_AMOUNT)}")
            shown.append(str(refusal.value))
            stage.act(post_move, HOST, stage.table.version, rng.choice(postable_moves(stage.table)))
        record = read_record(
            Record.begin(game).to_toml().replace("'''\n'''", "\n".join(["'''", *stage.steps, "'''"]))
        )
        past = History(record, {}, stage.table.scene)
        shown += [
            stage.story,
            exports.story(past),
            exports.ledger_csv(past),
            exports.summaries_json(past).decode(),
        ]
        shown.append(handout(stage.table))
        den = den_text(den_data(as_a_den(stage.table)))
        stored = stage.steps, record.to_toml(), den, read_den(den).empty_game(), stage.game
    return msgspec.json.encode(shown).decode(), stored


@pytest.mark.parametrize("game", games())
def test_an_evening_in_other_coins_shows_only_those_and_stores_the_same(game):
    shown, stored = an_evening(game, CROWNS)
    shown_as_usual, stored_as_usual = an_evening(game, STANDARD)
    assert STANDARD_COIN.findall(shown) == []
    assert STANDARD_COIN.search(shown_as_usual)
    assert stored == stored_as_usual


@pytest.mark.parametrize(
    ("step", "line", "meaning"),
    [
        (Step.spin("Ada", "Bram"), "Ada: spins Bram", {"pointed_at": "Bram"}),
        (Step.sit("Ada", 2), "Ada: sits 2", {"place": 2}),
        (Step.with_thing("gains", "Ada", "ring", 5), "Ada: gains ring worth 5cp", {"thing": "ring"}),
        (Step.change_dice("real"), "dice real", {"new_dice": "real"}),
        (Step.change_game("knucklebones"), "game knucklebones", {"new_game": "knucklebones"}),
    ],
)
def test_a_step_means_one_thing_by_each_name(step, line, meaning):
    found = {name: getattr(step, name) for name in ("pointed_at", "place", "thing", "new_dice", "new_game")}
    assert {name: value for name, value in found.items() if value is not None} == meaning
    assert str(step) == line
