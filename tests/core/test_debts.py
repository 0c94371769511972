import pytest

from tavern_dice import BadFile, IllegalStep, Record, narrate, read_record, read_step
from tavern_dice.core.bank import Debt
from tavern_dice.records.exact import read_stored_record
from tavern_dice.records.ledger import ledger
from tavern_dice.scene.state import Scene
from tavern_dice.scene.summaries import summaries
from tavern_dice.table.local import HOST
from tests.support.helpers import bones, coins, player
from tests.support.scenes import Stage, seat


def recorded(*lines, game=None):
    record = Record.begin(game or bones("A", "B", "C"))
    for line in lines:
        record, _ = record.apply(read_step(line, record.game))
    return record


def test_debts_keep_the_order_in_which_they_arose_and_are_never_set_against_each_other():
    lines = ["A: lends 3gp to B", "A: owes 1gp to B", "C: owes 2gp to A", "B: owes 1gp to A"]
    assert recorded(*lines).game.bank.debts == (Debt("B", "A", 400), Debt("A", "B", 100), Debt("C", "A", 200))
    game = recorded(*lines, "B: repays 4gp to A", "A: lends 1cp to B", "A: forgives C").game
    assert game.bank.debts == (Debt("A", "B", 100), Debt("B", "A", 1))
    assert coins(game) == [5099, 4901, 5000]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("A: lends 51gp to B", "only 45gp in coin"),
        ("A: lends 0 to B", "at least 1cp"),
        ("A: owes 1gp to A", "themselves"),
        ("A: repays 1gp to B", "A owes B nothing"),
        ("B: repays 6gp to A", "B owes A only 5gp"),
        ("B: forgives A", "A owes B nothing"),
        ("B: owes 1,000,000,000gp to A", "at most"),
    ],
)
def test_an_impossible_step_says_why(line, cause):
    with pytest.raises(IllegalStep, match=cause):
        recorded("A: lends 5gp to B", line)


def test_a_debt_outlasts_rounds_and_a_change_of_game_and_is_no_part_of_anyones_means():
    stage = Stage(bones("A", "B", max_ante="1gp"))
    stage.deal("A: owes 900gp to B")
    stage.play("round; rolls; rolls; out")
    stage.deal("game devil-fives")
    assert stage.game.bank.debts == (Debt("A", "B", 90_000),)
    assert stage.table.playing == ["A", "B"]


def test_a_record_with_a_debt_is_format_3_and_reads_back_whatever_the_names():
    game = bones("to A", "5 Aces", player("C", ring="1gp"))
    record = recorded(
        'C: lends 1gp to "to A"',
        'C: forgives "to A"',
        "C: lends 2gp to 5 Aces",
        "C: forgives 5 Aces",
        game=game,
    )
    text = record.to_toml()
    assert text.startswith("format = 3")
    assert read_record(text) == read_stored_record(text) == record
    assert narrate(list(record.replay())[-1][2]) == ["C forgives 5 Aces's debt of 2gp."]


def test_an_older_record_that_says_repays_for_a_payment_still_reads():
    text = 'format = 2\ngame = "knucklebones"\nplayers = ["A", "B"]\nsteps = "A: repays 2gp to B"'
    assert list(map(str, read_record(text).steps)) == ["A: pays 2gp to B"]
    with pytest.raises(BadFile, match="owes B nothing"):
        read_record(text.replace("format = 2", "format = 3"))


def test_a_loan_is_never_shown_as_winnings():
    record = recorded("A: lends 10gp to B", "B: repays 4gp to A")
    borrower = ledger(record).accounts[1]
    assert (borrower.net, borrower.coin_given, borrower.coin_paid, borrower.coin_loaned) == (0, 0, 0, 600)
    card = dict(summaries(record, Scene())[1].lines)
    assert (card["Came with"], card["In loans"], card["Owes"]) == ("50gp (even)", "+6gp", "6gp to A")


@pytest.mark.parametrize(
    ("line", "asker", "answerer"),
    [
        ("A: lends 1gp to B", "A", "B"),
        ("A: lends 1gp to B", "B", "A"),
        ("B: owes 1gp to A", "A", "B"),
        ("B: repays 1gp to A", "A", "B"),
        ("A: forgives B", "B", "A"),
        ("B: repays 46gp to A", "B", None),
    ],
)
def test_a_table_waits_for_whoever_must_agree(line, asker, answerer):
    stage = Stage(bones("A", "B"))
    stage.deal("B: owes 60gp to A")
    stage.propose(line, seat(asker))
    assert line not in stage.steps
    stage.answer(answerer)
    assert stage.steps[-1] == line


def test_the_host_must_allow_a_loan_that_leaves_its_lender_short():
    stage = Stage(bones("A", "B"))
    stage.propose("A: lends 46gp to B")
    stage.answer("B")
    assert not stage.game.bank.debts
    stage.answer(None)
    assert stage.game.bank.debts
    stage.propose("A: forgives B", HOST)
    assert not stage.game.bank.debts


def test_an_older_record_may_repay_more_than_was_lent():
    steps = "A: lends 5gp to B\\nB: repays 6gp to A"
    record = read_record(f'game = "knucklebones"\nplayers = ["A", "B"]\nsteps = "{steps}"')
    assert (record.game.bank.debts, record.game.player("A").coin) == ((), 5100)
