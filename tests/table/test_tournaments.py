import pytest

from tavern_dice import TavernError, Valuable, read_record
from tavern_dice.table.actions import closing, purses, seats, take_backs
from tavern_dice.table.actions.opening import restore_setup
from tavern_dice.table.actions.scene import accusations
from tavern_dice.table.draft import Draft
from tavern_dice.table.local import HOST
from tavern_dice.table.stored.changes import table_from_record
from tavern_dice.table.typed_lines.orders import read_order
from tavern_dice.table.views.den import as_a_den
from tavern_dice.table.views.table import table_view
from tests.support.helpers import bones, player
from tests.support.scenes import Stage


def tournament(order, *players, **options):
    stage = Stage(bones(*players or ("A", "B"), max_ante="1gp", roller="stays"), **options)
    stage.act(read_order(order), HOST)
    return stage


def win(stage, name):
    """Whoever else is asked goes out."""
    stage.play("round")
    while stage.game.in_round:
        asked = stage.game.pending()
        stage.play("rolls" if asked.kind == "roll" else "stays" if asked.player == name else "out")


def end_of(stage):
    return table_view(stage.table).end


def test_the_greatest_gain_from_pots_wins_and_a_tie_plays_on():
    stage = tournament("end after 2 rounds for 20gp")
    stage.deal("A: wagers 30gp against B")
    win(stage, "A")
    assert end_of(stage).progress == "1 of 2 rounds played. A leads, with +1gp."
    win(stage, "B")
    assert (end_of(stage).champion, end_of(stage).progress) == (None, "A tie plays on.")
    win(stage, "B")
    assert end_of(stage).champion == "B"
    assert stage.steps[-1] == "The house: pays 20gp to B"
    win(stage, "A")
    assert (end_of(stage).champion, stage.table.scene.champions) == ("B", (("B", 2000),))


def test_the_first_to_so_many_wins_takes_a_prize_that_someone_put_up():
    stage = tournament("First to 2 wins, for map from B", "A", player("B", map="9gp"))
    assert stage.game.player("B").valuables == ()
    for name in "ABA":
        win(stage, name)
    assert stage.game.player("A").valuables == (Valuable("map", 900, True),)


def test_the_last_one_standing_wins_once_the_rest_are_ousted():
    stage = tournament("last one standing for cup worth 5gp", "A", player("B", "1gp"))
    win(stage, "A")
    assert end_of(stage).champion is None
    stage.play("round")
    assert (end_of(stage).champion, stage.game.player("A").valuables[0].name) == ("A", "cup")


@pytest.mark.parametrize("prize", ["5gp", "cup worth 5gp", "5gp from A", "map from A"])
@pytest.mark.parametrize(
    "cut", [read_order("no end"), lambda draft, host: closing.set_closed(draft, host, True)]
)
def test_a_prize_goes_back_if_the_evening_is_cut_short(prize, cut):
    stage = tournament(f"first to 3 wins for {prize}", player("A", map="9gp"), "B")
    assert stage.game.player("The house").worth
    stage.act(cut, HOST)
    assert [each.worth for each in stage.game.players] == [5900, 5000, 0]
    assert end_of(stage) is None


def test_changing_the_end_keeps_the_score_and_the_prize():
    stage = tournament("first to 3 wins for 5gp")
    win(stage, "A")
    stage.act(read_order("first to 1 win"), HOST)
    assert (end_of(stage).champion, stage.game.player("A").coin) == ("A", 5600)


def test_a_round_that_is_taken_back_no_longer_counts():
    stage = tournament("first to 2 wins")
    win(stage, "B")
    stage.act(take_backs.undo, HOST)
    assert end_of(stage).standings == [("A", "0 wins"), ("B", "0 wins")]
    stage.play("stays; out")
    assert end_of(stage).standings[0] == ("A", "1 win")


def test_a_cheat_who_is_caught_after_the_last_round_is_not_crowned():
    stage = tournament("first to 1 win for 5gp", "A", "B", "C", cheating=True)
    stage.play("round")
    stage.cheat(3, 1)
    stage.play("rolls; rolls; stays; out; out")
    assert end_of(stage).progress == "A will be the champion, unless that round is questioned."
    stage.accuse("B", "A", 20)
    stage.rule()
    stage.wait()
    stage.act(seats.come_back, HOST, "A")
    assert (end_of(stage).champion, dict(end_of(stage).standings)["B"]) == (None, "0 wins")
    assert stage.table.scene.tournament.wins["A"] == 0


def test_the_house_does_nothing_else():
    stage = tournament("first to 3 wins for 5gp", cheating=True)
    for attempt in (
        lambda: stage.propose("The house: pays 1gp to A", HOST),
        lambda: stage.deal("the house: joins"),
        lambda: stage.act(seats.come_back, HOST, "The house"),
        lambda: stage.act(seats.free_seat, HOST, "The house"),
        lambda: stage.act(accusations.accuse, HOST, "A", 0, "The house"),
        lambda: stage.act(purses.set_purse, HOST, "THE HOUSE", 0),
    ):
        with pytest.raises(TavernError, match="holds the prize"):
            attempt()


def test_the_last_round_can_be_questioned_for_as_long_as_the_table_is_paused_and_no_longer():
    stage = tournament("first to 1 win for 5gp", cheating=True)
    win(stage, "A")
    stage.act(read_order("pause"), HOST)
    stage.wait()
    assert (end_of(stage).champion, end_of(stage).winning) == (None, "A")
    stage.act(read_order("go on"), HOST)
    assert end_of(stage).champion == "A"
    with pytest.raises(TavernError, match="has been crowned"):
        stage.accuse("B", "A")


def test_a_table_saved_as_a_den_gives_the_prize_back_to_its_donor():
    stage = tournament("first to 3 wins for map from A", player("A", map="9gp"), "B")
    assert [thing.name for thing in as_a_den(stage.table).party[0].valuables] == ["map"]


@pytest.mark.parametrize(("prize", "is_kept"), [('"prize":200', True), ('"prize":201', False)])
def test_a_table_that_is_opened_from_its_record_goes_on_with_its_tournament(prize, is_kept):
    stage = tournament("first to 3 wins for 2gp from A")
    win(stage, "B")
    text = stage.history().record.to_toml().replace('"prize":200', prize)
    draft = Draft(table_from_record("", read_record(text)))
    restore_setup(draft, text)
    assert (draft.table.scene.tournament == stage.table.scene.tournament) == is_kept
    assert draft.table.seat("The house").free != is_kept
