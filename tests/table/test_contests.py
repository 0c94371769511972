"""Contests at a table: who may do what, the NPCs, the d20s, and what waits for a contest to end."""

import pytest
from msgspec.structs import replace

from tavern_dice import Step, TavernError, read_record, read_step
from tavern_dice.pastimes.pastime import Pastime, Runner, shipped_pastimes
from tavern_dice.scene.summaries import summaries
from tavern_dice.table.actions import closing, moves, seats, take_backs
from tavern_dice.table.actions.autoplay import due
from tavern_dice.table.actions.contests import entries, opening
from tavern_dice.table.actions.opening import restore_setup
from tavern_dice.table.actions.scene import characters
from tavern_dice.table.actions.settings import set_options
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.local import HOST
from tavern_dice.table.stored.changes import table_from_record
from tavern_dice.table.stored.setup import setup_comments
from tavern_dice.table.typed_lines.orders import read_order
from tavern_dice.table.views.exports import ledger_csv, story
from tavern_dice.table.views.table import own_view, table_view
from tests.support.campaigns import Chronicle
from tests.support.helpers import bones, coins, devil
from tests.support.scenes import Stage, seat

NPCS = {"Tom": "steady", "Brasko": "reckless", "Wren": "timid"}


def opened(order, *players, dice="thrown", npcs=None, **options):
    game = devil(*players)
    stage = Stage(game.new(game.players, game.rules, dice), npcs, **options)
    stage.act(read_order(order), HOST)
    return stage


def take_part(stage, *lines):
    for line in lines:
        step = read_step(line, stage.game)
        stage.act(entries.take_part, seat(step.player), step)


def post(stage, name, move):
    stage.act(moves.post_move, seat(name), stage.table.version, move)


def tugging(**options):
    stage = opened("contest arm wrestling", **options)
    take_part(stage, "A: enters", "B: enters")
    stage.play("contest begins")
    return stage


def test_moves_lists_what_the_turn_can_post_and_never_a_round():
    stage = opened("contest log tossing for 2gp")
    assert table_view(stage.table).moves == []
    take_part(stage, "A: enters", "B: enters")
    assert table_view(stage.table).moves == ["contest begins"]
    with pytest.raises(TavernError, match="Only the game master"):
        post(stage, "A", "contest begins")
    stage.play("contest begins")
    assert table_view(stage.table).moves[:2] == ["tries 6", "tries 9"]
    post(stage, "A", "tries 9")
    assert (table_view(stage.table).moves, table_view(stage.table).contest) == (["checks"], "Log tossing")


def test_only_the_host_or_real_dice_give_a_total_and_only_that_can_be_taken_back():
    stage = tugging()
    with pytest.raises(TavernError, match="throws the d20"):
        post(stage, "A", "checks 20")
    with pytest.raises(TavernError, match="A's turn"):
        post(stage, "B", "checks")
    stage.play("checks 20")
    stage.act(take_backs.undo, HOST)
    post(stage, "A", "checks")
    assert table_view(stage.table).undo is None
    real = tugging(dice="real")
    post(real, "A", "checks 17")
    assert real.steps[-1] == "A: checks 17"


def test_drink_tells_on_a_check_of_stamina_and_a_total_from_the_real_table_is_used_once():
    stage = opened("contest bone catching")
    stage.act(characters.set_character, HOST, "B", {"stamina": 3})
    stage.act(characters.set_state, HOST, "B", "drunk")
    stage.act(characters.set_total, HOST, "B", "stamina", 50)
    take_part(stage, "A: enters", "B: enters")
    assert [entrant.modifier for entrant in table_view(stage.table).interlude.entrants] == [0, -2]
    stage.play("contest begins; hurls; checks")
    assert (stage.steps[-1], stage.table.scene.condition("B").totals) == ("B: checks 50", {})


def test_the_least_bet_and_the_hosts_leave_for_a_large_one():
    stage = opened("contest rat race")
    with pytest.raises(TavernError, match="least bet here is 1sp"):
        take_part(stage, "A: backs Nip with 9cp")
    take_part(stage, "A: backs Nip with 46gp", "B: backs Nip with 47gp")
    assert "under 5gp" in own_view(stage.table, HOST).scene.requests[0].needs_host
    stage.answer(None)
    stage.play("contest begins")
    assert (coins(stage.game), stage.table.requests) == ([400, 5000, 5000], ())
    assert "is no longer possible" in stage.story[-1]


def test_a_late_tap_does_not_land_on_the_next_contest():
    stage = opened("contest brawl")
    stage.play("abandon")
    stage.act(read_order("contest log tossing for 20gp"), HOST)
    with pytest.raises(TavernError, match="That contest is over"):
        stage.act(entries.take_part, seat("A"), Step("enters", "A"), 1)


@pytest.mark.parametrize("pastime", shipped_pastimes(), ids=lambda pastime: pastime.name)
@pytest.mark.parametrize("seed", "123")
def test_npcs_bet_last_and_play_every_shipped_contest_out(pastime, seed):
    stage = Stage(devil("A", *NPCS), NPCS, seed)
    stage.act(opening.open_contest, HOST, pastime)
    for name in ("Tom", "Brasko") if pastime.shape == "tug" else ():
        stage.act(entries.take_part, HOST, Step("enters", name))
    if len(stage.game.contest.entrants) < 2:
        take_part(stage, "A: enters")
    take_part(stage, f"A: backs {stage.game.contest.entrants[-1].name} with 1sp")
    assert len(stage.game.contest.bets) == 1
    stage.play("contest begins")
    assert max(bet.amount for bet in stage.game.contest.bets) <= 20 < stage.game.contest.pool + 11
    while stage.game.contest:
        stage.wait() if due(stage.table) else stage.play(table_view(stage.table).moves[0])
    assert (sum(coins(stage.game)), table_view(stage.table).interlude.phase) == (20000, "over")


def test_a_challenge_waits_for_the_host_and_keeps_a_place_for_whoever_is_challenged():
    stage = Stage(devil())
    stage.act(read_order("A: challenges b to arm wrestling for 3gp"), seat("A"))
    assert table_view(stage.table).challenge.words == "A challenges B: Arm wrestling, for 3gp each."
    with pytest.raises(TavernError, match="Only the game master"):
        stage.act(opening.answer_challenge, seat("B"), True)
    stage.act(opening.answer_challenge, HOST, True)
    assert coins(stage.game) == [4700, 5000, 5000]
    with pytest.raises(TavernError, match="between A and B"):
        take_part(stage, "C: enters")
    take_part(stage, "B: enters")
    stage.play("abandon")
    assert stage.table.challenge is None


@pytest.mark.parametrize(
    "end", [lambda stage: stage.play("round"), lambda s: s.act(closing.set_closed, HOST, True)]
)
def test_a_challenge_lapses_with_a_round_or_the_evening(end):
    stage = Stage(devil())
    stage.act(read_order("A: challenges B to a brawl"), seat("A"))
    end(stage)
    assert stage.table.challenge is None


def test_an_npc_takes_up_a_challenge_unless_it_is_too_dear():
    for stake, entrants in (("2gp", 2), ("40gp", 1)):
        stage = opened(f"A: challenges Tom to a brawl for {stake}", "A", "Tom", npcs={"Tom": "steady"})
        assert len(stage.game.contest.entrants) == entrants


def test_opening_one_ends_the_time_for_accusations():
    stage = Stage(bones("A", "B"), cheating=True)
    stage.play("round; rolls; rolls; out")
    stage.act(read_order("contest brawl"), HOST)
    stage.play("abandon")
    with pytest.raises(TavernError, match="too late"):
        stage.accuse("A", "B")


def test_newcomers_and_payments_wait_and_closing_gives_everything_back():
    stage = tugging()
    stage.act(seats.sit, Caller(), "D", "key")
    stage.propose("C: pays 1gp to A")
    assert coins(stage.game) == [4900, 4900, 5000]
    stage.act(closing.set_closed, HOST, True)
    assert coins(stage.game) == [5100, 5000, 4900, 5000]


def test_someone_who_leaves_or_runs_out_of_time_is_played_for():
    stage = tugging()
    stage.act(seats.leave, seat("A"), "A")
    stage.act(set_options, HOST, timer=30)
    while stage.game.contest:
        stage.wait()
    assert stage.table.playing == ["B", "C"]


def test_the_wrong_winner_of_a_called_contest_can_be_taken_back():
    stage = Stage(devil())
    stage.act(opening.open_contest, HOST, Pastime("Liar's Dice", "called"))
    take_part(stage, "A: enters", "B: enters")
    stage.play("contest begins")
    with pytest.raises(TavernError, match="Only the game master"):
        post(stage, "A", "contest won by A")
    stage.play("contest won by A")
    stage.act(take_backs.undo, HOST)
    stage.play("contest won by B")
    assert coins(stage.game) == [4900, 5100, 5000]


def test_a_runner_never_takes_the_name_of_someone_at_the_table():
    stage = opened("contest rat race", "Nip", "B")
    assert "Nip 2" in [entrant.name for entrant in stage.game.contest.entrants]
    assert table_view(stage.table).interlude.entrants[1].modifier == 1


def test_the_story_the_ledger_the_cards_and_the_campaign_follow_a_contest_in_its_own_words():
    ours = Chronicle()
    ours.open("sleeping-goose", "Ada")
    ours.act(read_order("contest darts for 1gp"), HOST)
    take_part(ours, "Ada: enters")
    ours.act(entries.take_part, HOST, Step.with_thing("stakes", "Hob the Miller", "boathouse key"))
    ours.play("contest begins")
    while ours.game.contest:
        is_ada = ours.game.pending().player == "Ada"
        ours.act(moves.play, HOST, read_step(f"{ours.game.pending().player}: tries 30", ours.game))
        ours.play("checks 30" if is_ada else "checks 1")
    history = ours.history()
    assert "Ada buries all three in the cork: 30 against 30." in story(history)
    assert "Coin won in contests" in ledger_csv(history)
    assert dict(summaries(history.record, history.scene)[-1].lines)["First in"] == "Darts"
    assert "Ada came first in Darts. The boathouse key passed from Hob the Miller to Ada." in ours.end()
    assert [deed.kind for deed in ours.person("Ada").deeds] == ["contest", "prize"]


def test_a_newcomer_cannot_take_a_runners_name():
    stage = opened("contest rat race", dice="real")
    with pytest.raises(TavernError, match="The Bishop is running"):
        stage.act(seats.sit, Caller(), "the bishop", "k" * 30)


def test_a_challenge_that_changed_is_not_allowed_unread_and_ends_when_its_maker_leaves():
    stage = Stage(devil())
    stage.act(read_order("A: challenges B to brawl for 1sp"), seat("A"))
    seen = table_view(stage.table).challenge.mark
    stage.act(read_order("A: challenges B to brawl for 12gp"), seat("A"))
    with pytest.raises(TavernError, match="no longer waiting"):
        stage.act(opening.answer_challenge, HOST, True, seen)
    stage.act(seats.leave, seat("A"), "A")
    assert stage.table.challenge is None


def test_only_the_game_master_types_an_opponents_total():
    stage = opened("A: challenges Tom to brawl", "A", "Tom", dice="real", npcs={"Tom": "steady"})
    stage.play("contest begins")
    post(stage, "A", "checks 19")
    with pytest.raises(TavernError, match="Tom's turn"):
        post(stage, "A", "checks 1")


def test_what_was_agreed_in_a_round_is_paid_before_a_contest_cuts_the_pause_short():
    game = devil()
    stage = Stage(game.new(game.players, game.rules, "loadable"), cheating=True)
    stage.play("round; spins B; rolls 1 2")
    stage.propose("B: pays 30gp to C")
    stage.play("buys; rolls 3; buys; rolls 4")
    assert stage.table.lull
    stage.act(read_order("contest brawl"), HOST)
    assert [step.verb for step in stage.history().record.steps[-2:]] == ["pays", "contest"]


def test_a_record_saved_in_mid_contest_keeps_its_runners_form_and_its_thrown_checks():
    runners = (Runner("Rex's Pride", 8), Runner("Łobuz", -3))
    stage = Stage(devil())
    stage.act(opening.open_contest, HOST, Pastime("Dogs", "race", runners=runners))
    stage.play("contest begins")
    stage.wait()
    record = stage.history().record
    text = replace(record, comments=setup_comments(stage.table)).to_toml()
    draft = Draft(table_from_record("", read_record(text)))
    restore_setup(draft, text)
    assert [entrant.modifier for entrant in table_view(draft.table).interlude.entrants] == [8, -3]
    assert take_backs.undoable(draft.table) == 0


def test_coin_parked_in_a_bet_needs_the_game_master_to_come_back():
    stage = Stage(devil())
    stage.act(seats.leave, seat("A"), "A")
    stage.act(read_order("contest animal fight"), HOST)
    take_part(stage, "A: backs The red cockerel with 49gp", "B: backs The black cockerel with 1sp")
    stage.play("contest begins; contest won by The black cockerel")
    with pytest.raises(TavernError, match="game master"):
        stage.act(seats.come_back, seat("A"), "A")


def test_a_watcher_who_enters_and_goes_is_played_for():
    stage = Stage(devil())
    stage.act(seats.sit, Caller(), "W", "k" * 30, watch=True)
    stage.act(read_order("contest brawl"), HOST)
    take_part(stage, "W: enters", "A: enters")
    stage.play("contest begins")
    stage.act(seats.leave, HOST, "W")
    assert due(stage.table).by == "absence"


def test_the_npcs_bets_are_taken_back_with_the_beginning():
    stage = opened("contest rat race", "A", *NPCS, npcs=NPCS)
    take_part(stage, "A: backs Nip with 5gp")
    stage.play("contest begins")
    assert len(stage.game.contest.bets) > 1
    stage.act(take_backs.undo, HOST)
    assert [bet.player for bet in stage.game.contest.bets] == ["A"]


def test_a_race_slows_once_the_post_is_near():
    stage = opened("contest rat race", dice="loadable")
    stage.play("contest begins; checks 34")
    brisk = due(stage.table).after
    stage.play("checks 35")
    assert due(stage.table).after > 2 * brisk


@pytest.mark.parametrize(
    ("backed", "told"),
    [
        ("A", "A takes 2gp. C's bet of 1gp pays 1gp."),
        ("B", "A takes 2gp. Nobody backed the winner, so the bets go back."),
    ],
)
def test_the_result_says_what_the_winner_and_the_bets_take(backed, told):
    stage = opened("contest arm wrestling", dice="real")
    take_part(stage, "A: enters", "B: enters", f"C: backs {backed} with 1gp")
    stage.play("contest begins; checks 20; checks 1; checks 20; checks 1")
    assert table_view(stage.table).interlude.standing == told
