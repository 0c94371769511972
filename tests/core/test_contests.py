"""The rules of contests, beyond what the cases show."""

import pytest

from tavern_dice import Record, TavernError, read_record, read_step
from tavern_dice.records.ledger import ledger
from tests.support.helpers import after, coins, devil, played, player

TABLE = devil("A", player("B", ring="5gp"), "C", player("D", "1sp"))
TUG = "contest tug for 1gp named Tug; A: enters; B: enters"
RACE = "contest race named Race; runner Nip; runner Tuck"
TOSS = "contest best-try for 1gp named Toss; A: enters; B: enters; contest begins"


@pytest.mark.parametrize(
    ("steps", "why"),
    [
        ("round; contest tug named Tug", "A round is being played"),
        ("contest tug for 0gp named Tug", "at least 1cp"),
        ("contest dance named Tug", "No contest has the shape"),
        ("contest begins", "No contest is open"),
        (f"{TUG}; contest race named Race", "Tug is under way"),
        (f"{TUG}; A: pays 1gp to B", "Tug is under way"),
        (f"{TUG}; A: enters", "entered already"),
        (f"{TUG}; C: enters", "holds 2, and is full"),
        (f"{TUG}; runner Nip", "Only a race or a called"),
        (f"{TUG}; D: backs A with 2sp", "only 1sp in coin"),
        (f"{TUG}; C: backs D with 1sp", "not in this contest"),
        (f"{TUG}; A: checks 3", "has not begun"),
        (f"{TUG}; contest begins; B: checks 3", "It is A's turn"),
        (f"{TUG}; contest begins; A: checks 100", "from -20 to 99"),
        (f"{TUG}; contest begins; A: checks", "from -20 to 99"),
        (f"{TUG}; contest begins; B: stakes ring", "too late"),
        (f"{TUG}; contest begins; contest won by A", "played out"),
        ("contest tug for 1gp named Tug; D: enters", "only 1sp in coin"),
        ("contest tug named Tug; A: enters; contest begins", "needs two entrants"),
        ("contest tug named Tug; A: enters; B: backs A with 1gp; B: enters", "has backed someone"),
        (f"{RACE}; A: enters", "no people as entrants"),
        (f"{RACE}; B: stakes ring", "no prize"),
        (f"{RACE}; runner nip", "entered already"),
        (f"{RACE}; runner a", "needs another name"),
        ("contest race for 1gp named Race; runner Nip", "has no stake"),
        (f"{TOSS}; A: tries 7", "not a mark above"),
        (f"{TOSS}; A: tries 9; A: checks 9; B: tries 9", "not a mark above"),
    ],
)
def test_what_is_refused(steps, why):
    *before, last = steps.split(";")
    game = after(TABLE, ";".join(before))
    with pytest.raises(TavernError, match=why):
        after(game, last)


def test_bets_share_the_pool_and_the_first_has_what_is_left_over():
    bets = "A: backs Nip with 1cp; B: backs Nip with 2cp; C: backs Tuck with 1sp"
    game = after(TABLE, f"{RACE}; {bets}; contest begins; Nip: checks 50; Tuck: checks 49")
    assert coins(game) == [5004, 5006, 4990, 10]


def test_a_best_try_that_nobody_makes_gives_everything_back():
    tries = "A: tries 6; A: checks 5; B: tries 6; B: checks 1;" * 2
    game, story = played(
        TABLE, TOSS.replace("contest begins", f"C: backs A with 1gp; contest begins; {tries}")
    )
    assert game == TABLE
    assert story.endswith("Nobody wins Toss, and everything goes back.")


def test_the_last_mark_is_no_choice_and_making_it_wins_at_once():
    game = after(TABLE, f"{TOSS}; A: tries 27; A: checks 27")
    assert (game.pending().kind, game.pending().player) == ("check", "B")
    assert coins(after(game, "B: checks 30"))[:2] == [4900, 5100]


def test_it_leaves_the_dice_games_prize_and_counts_in_the_ledger_apart():
    record = Record.begin(devil(player("A", cup="1gp"), player("B", ring="5gp"), "C"))
    steps = f"A: stakes cup; {TUG}; b: stakes RING; c: backs a with 1gp; B: backs me with 2gp; contest begins"
    for line in f"{steps}; A: checks 20; B: checks 1; A: checks 2; B: checks -3".split(";"):
        record, _ = record.apply(read_step(line, record.game))
    assert (record.format, record.game.rounds, record.game.bank.aside.worth) == (3, 0, 100)
    assert read_record(record.to_toml()) == record
    a, b, c = ledger(record).accounts
    assert [each.coin_contested for each in (a, b, c)] == [100, -300, 200]
    assert ([thing.name for thing in a.won], a.contests_won, a.coin_won, a.coin_given) == (
        ["ring"],
        ("Tug",),
        0,
        0,
    )
