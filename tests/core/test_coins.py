"""Every amount goes through one reader and one writer, so other coins change how it is written and nothing else."""

import random
import re

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tavern_dice import (
    Step,
    TavernError,
    Valuable,
    format_amount,
    new_game,
    parse_amount,
    read_record,
)
from tavern_dice.coach.solver import hint
from tavern_dice.core.coinage import NAMED
from tavern_dice.core.coins import STANDARD, using
from tavern_dice.core.limits import MAX_AMOUNT
from tavern_dice.core.money import usual_purse, with_own_coins
from tavern_dice.narration.rulebook import rules_page
from tavern_dice.narration.steps import show_step
from tavern_dice.parsing.coins import as_typed, read_coins
from tavern_dice.parsing.steps import read_step
from tavern_dice.records.exact import read_stored_record
from tavern_dice.registry import games
from tavern_dice.scene.den import SHIPPED
from tavern_dice.scene.den_file import den_data, den_text, read_den, shipped_den
from tavern_dice.scene.den_scaling import in_coins
from tavern_dice.service.workers import FairQueue, Processes
from tavern_dice.table.actions.moves import post_move
from tavern_dice.table.actions.purses import set_valuables
from tavern_dice.table.actions.turns import postable_moves
from tavern_dice.table.local import HOST
from tavern_dice.table.views import exports
from tavern_dice.table.views.den import amounts_in, as_a_den
from tavern_dice.table.views.table import own_view, table_view
from tavern_dice.web.handout import handout
from tests.support.scenes import Stage, seat

CROWNS = NAMED["crowns"]
ODD = read_coins(
    "écu (₣) = 493 unwritten, piece of eight/pieces of eight = 29 usual, half-groat (hg.) = 2, лев/лева = 1"
)
STANDARD_COIN = re.compile(r"\b\d*[gsc]p\b")


@given(st.integers(0, MAX_AMOUNT), st.sampled_from([*NAMED.values(), ODD]))
def test_an_amount_reads_back_in_any_coins(amount, coins):
    with using(coins):
        assert parse_amount(format_amount(amount)) == parse_amount(coins.write(amount, True)) == amount


@pytest.mark.parametrize(
    ("coins", "typed", "written"),
    [
        ("credits", "500 credits", "500 credits"),
        ("Credit", "1", "1 credit"),
        ("dollars", "$2.50", "$2 50¢"),
        ("Dollars and cents", "1,000 dollars and 1 cent", "$1000 1¢"),
        ("crowns", "3 Crowns", "3GC"),
        (as_typed(ODD), "1 ₣ 3 half-groats", "17 pieces of eight 3hg."),
        (as_typed(ODD), "2", "2 pieces of eight"),
    ],
)
def test_a_settings_coins_are_read_as_people_type_them(coins, typed, written):
    with using(read_coins(coins)):
        assert format_amount(parse_amount(typed)) == written


@pytest.mark.parametrize(
    ("coins", "cause"),
    [
        ([], "from 1 to 6 coins"),
        (", ".join(f"{name} = {at}" for at, name in enumerate("abcdefg", 1)), "from 1 to 6 coins"),
        ("crown = 240, shilling = 12", "least coin must be worth 1"),
        ("mark = 16, groat = 16, penny = 1", "cannot both be worth 16"),
        ("mark (p) = 16, penny (P) = 1", '"p" cannot mean two coins'),
        ("marks = 16, mark = 1", '"marks" cannot mean two coins'),
        ("mark = 16, penny = 1 unwritten", "must be written"),
        ("mark = 16 usual, penny = 1 usual", "Only one coin"),
        ("mark = 1.5, penny = 1", "a whole number"),
        ("2d6 = 1", "made of letters"),
        ("coin to spend = 1", 'cannot hold the word "to"'),
        ([{"name": "mark", "value": 1}], 'no key "value"'),
        ([{"name": "mark"}], "needs a name and a worth"),
        ("crwons", "crowns"),
    ],
)
def test_coins_that_cannot_work_are_refused_with_the_cause(coins, cause):
    with pytest.raises(TavernError, match=re.escape(cause)):
        read_coins(coins)


@pytest.mark.parametrize(
    ("coins", "stakes"),
    [("crowns", ["1GC", "2ss", "50GC"]), ("credits", ["10 credits", "1 credit", "500 credits"])],
)
def test_a_new_table_starts_from_round_sums_and_a_record_keeps_the_numbers(coins, stakes):
    with using(read_coins(coins)):
        rules = new_game("devil-fives", "AB", preset="friendly").rules.written()
        assert [rules["offering"], rules["pittance"], format_amount(usual_purse())] == stakes
    game = read_record(f'game = "devil-fives"\ncoins = "{coins}"\nplayers = ["A"]\nsteps = "B: joins"').game
    assert (game.buy_in, [player.coin for player in game.players]) == (100, [5000, 5000])


def test_a_den_in_other_coins_is_scaled_by_the_usual_coin_and_reads_back():
    den = in_coins(shipped_den("bilge-rat"), CROWNS)
    assert dict(amounts_in(den)) == {
        "Ante": "10ss",
        "Highest ante": "1GC",
        "Highest raise": "10ss",
        "The usual purse": "15GC",
        "One-Eyed Sal": "30GC, smuggler's map (100GC) and harbour master's seal (40GC)",
        "Limpet": "8GC",
    }
    assert den_data(den)["den"] == 2
    assert read_den(den_text(den_data(den))) == den
    assert den_data(replace(in_coins(den, STANDARD), contests=(), night=None, npcs=()))["den"] == 1


@pytest.mark.parametrize("name", SHIPPED)
def test_a_den_in_credits_keeps_its_stakes_in_proportion_to_its_purses(name):
    own, scaled = (in_coins(shipped_den(name), coins) for coins in (STANDARD, NAMED["credits"]))
    assert scaled.purse / scaled.empty_game().buy_in == own.purse / own.empty_game().buy_in
    assert scaled.purse * 100 / own.purse in (1, 10, 100)


def test_only_the_coins_in_use_are_read_or_named():
    with using(CROWNS):
        assert [parse_amount(text) for text in ("2GC 5ss 6d", "2 crowns 6 pennies", 2)] == [546, 486, 480]
        for text in ("5 gold", "lots", "2,5", "1.500", "0.001", "1 2", "9" * 14):
            with pytest.raises(TavernError) as refusal:
                parse_amount(text)
            assert not STANDARD_COIN.search(str(refusal.value))
    assert format_amount(546) == "5gp 4sp 6cp"


def test_a_step_is_shown_in_the_coins_in_use_and_is_the_same_step():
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
    """All that it showed or wrote, and its steps."""
    plain, rng, shown = new_game(name, ["Ada", "Bram"], preset="friendly"), random.Random(1), []
    game = plain.new(plain.players, plain.rules, coins=coins)
    with using(coins):
        stage = Stage(game, cheating=True)
        stage.deal(
            f"rules {game.stake_rule} = {format_amount(50)}", f"Ada: lends {format_amount(250)} to Bram"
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
        past = stage.history()
        shown += [
            stage.story,
            exports.story(past),
            exports.ledger_csv(past),
            exports.summaries_json(past).decode(),
        ]
        shown.append(handout(stage.table))
    text = past.record.to_toml()
    den = den_text(den_data(as_a_den(stage.table)))
    assert read_record(text).steps == read_stored_record(text).steps == past.record.steps
    assert read_den(den).empty_game().rules == stage.game.rules
    return msgspec.json.encode([*shown, text, den]).decode(), stage.steps


@pytest.mark.parametrize("coins", [CROWNS, NAMED["dollars"], ODD], ids=["crowns", "dollars", "odd"])
@pytest.mark.parametrize("game", games())
def test_an_evening_in_other_coins_names_only_those_and_plays_the_same(game, coins):
    shown, steps = an_evening(game, coins)
    shown_as_usual, steps_as_usual = an_evening(game, STANDARD)
    assert STANDARD_COIN.findall(shown) == []
    assert STANDARD_COIN.search(shown_as_usual)
    assert steps == steps_as_usual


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


@pytest.mark.parametrize("mark", ["'", "\u2019", "\u02bc"])
def test_a_coin_with_any_apostrophe_in_its_name_reads_back(mark):
    with using(read_coins(f"da{mark}ri=10, bit=1")):
        assert parse_amount(format_amount(25)) == 25
