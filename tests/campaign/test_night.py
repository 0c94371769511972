"""A night on the town, with its luck taken out."""

import json

import pytest

from tavern_dice import TavernError
from tavern_dice.campaign.night import new_night, rewarded
from tavern_dice.campaign.opening import Venue
from tavern_dice.core.steps import Step
from tavern_dice.lab.night import play_a_night
from tavern_dice.scene.den import SHIPPED
from tavern_dice.scene.den_file import den_data, den_text, read_den, shipped_den
from tavern_dice.table.actions import night, seats
from tavern_dice.table.actions.autoplay import due
from tavern_dice.table.actions.scene import requests
from tavern_dice.table.local import HOST
from tavern_dice.table.views.den import as_a_den
from tavern_dice.table.views.log import worded
from tavern_dice.table.views.night import night_view
from tavern_dice.table.views.table import table_view
from tests.support.campaigns import Chronicle
from tests.support.helpers import run

TEXT = """name = "Cellar"
game = "knucklebones"
rules = { max_ante = "1gp", roller = "stays" }
cheating = true
[[npcs]]
name = "Sal"
purse = "30gp"
accuses = 0
valuables = [{ name = "map", worth = "9gp", pocketed = true }]
[night]
prize = "Map"
price = "3gp"
purse = "10gp"
reward = "7gp"
wins = 2
"""
GOOD, BAD = "9 9 9 9 8", "2 3 5 7 10"


class Night(Chronicle):
    def __init__(self, text=TEXT, name="Ada"):
        super().__init__()
        self.den = read_den(text)
        self.save(new_night(self.den, name, "", "key"))
        self.open(Venue("cellar", self.den))

    @property
    def seen(self):
        return night_view(self.table)

    def holds(self, name):
        return self.game.player(name).coin, [thing.name for thing in self.game.player(name).valuables]

    def round(self, winner):
        if not self.game.in_round:
            self.play("round")
        hands = (GOOD, BAD) if winner == "Sal" else (BAD, GOOD)
        self.play("rolls {}; rolls {}".format(*hands) + ("; stays; out" if winner == "Sal" else "; out"))
        while due(self.table):
            self.wait()


def test_the_prize_goes_to_whoever_wins_the_race_and_a_lost_try_costs_its_price():
    ours = Night()
    ours.act(night.try_for_the_prize, HOST)
    with pytest.raises(TavernError, match="cannot be played for just now"):
        ours.act(night.try_for_the_prize, HOST)
    for winner in ("Ada", "Sal", "Sal"):
        assert ours.seen.stage == "trying"
        ours.round(winner)
    assert (ours.seen.stage, ours.seen.wins, ours.holds("Sal")) == ("ready", (1, 2), (3400, ["map"]))
    ours.act(night.try_for_the_prize, HOST)
    ours.round("Ada")
    ours.round("Ada")
    assert (ours.seen.stage, ours.holds("Ada")) == ("won", (500, ["map"]))
    assert as_a_den(ours.table).night is None
    ours.end()
    ours.edit(rewarded)
    ours.open(Venue("cellar", ours.den))
    ours.end()
    assert rewarded(ours.campaign).players[0].coin == 1200


@pytest.mark.parametrize(
    ("winner", "stage", "held"), [("Ada", "won", (1100, ["map"])), ("Sal", "ready", (600, []))]
)
def test_with_no_race_and_no_contest_the_price_is_wagered(winner, stage, held):
    ours = Night(TEXT.replace("wins = 2", ""))
    ours.act(night.try_for_the_prize, HOST)
    ours.round(winner)
    assert (ours.seen.stage, ours.holds("Ada")) == (stage, held)


def test_a_contest_is_begun_with_the_prize_staked():
    ours = Night(TEXT.replace("wins = 2", 'contest = "arm wrestling"'))
    ours.act(night.try_for_the_prize, HOST)
    contest = ours.game.contest
    assert ([e.name for e in contest.entrants], [p.valuable.name for p in contest.prizes]) == (
        ["Ada", "Sal"],
        ["map"],
    )
    assert (ours.game.pending().player, ours.seen.stage) == ("Ada", "trying")


def test_someone_who_is_cleaned_out_may_borrow_once_and_the_debt_is_remembered():
    ours = Night(TEXT.replace('"10gp"', '"4gp"'))
    ours.act(night.try_for_the_prize, HOST)
    ours.round("Sal")
    assert (ours.seen.stage, ours.holds("Sal")[1]) == ("broke", ["map"])
    ours.act(night.borrow, HOST)
    with pytest.raises(TavernError, match="no need for a loan"):
        ours.act(night.borrow, HOST)
    assert (ours.seen.stage, ours.holds("Ada")) == ("ready", (1600, []))
    ours.end()
    assert [debt.amount for debt in ours.campaign.debts] == [1600]
    assert rewarded(ours.campaign) == ours.campaign


@pytest.mark.parametrize("trial", ["wins = 5", ""])
@pytest.mark.parametrize(("cheat", "accuser", "stage"), [("Sal", "Ada", "won"), ("Ada", "Sal", "thrown-out")])
def test_whoever_is_caught_cheating_loses_the_prize(trial, cheat, accuser, stage):
    ours = Night(TEXT.replace("wins = 2", trial))
    ours.act(night.try_for_the_prize, HOST)
    if cheat == "Ada":
        ours.play("rolls")
    ours.cheat(1, 10)
    ours.accuse(accuser, cheat, 20)
    while due(ours.table):
        ours.wait()
    assert (ours.seen.stage, ours.holds(accuser)[1]) == (stage, ["map"])
    if stage == "thrown-out":
        ours.open(Venue("cellar", ours.den))
        assert ours.seen.stage in ("ready", "short")


def test_someone_who_only_leaves_the_table_is_not_cleaned_out():
    ours = Night()
    ours.act(seats.leave, HOST, "Ada")
    assert ours.seen.stage == "away"
    with pytest.raises(TavernError, match="no need for a loan"):
        ours.act(night.borrow, HOST)


def test_a_prize_that_is_renamed_in_mid_night_can_still_be_played_for():
    ours = Night()
    ours.open(Venue("cellar", read_den(TEXT.replace('"map"', '"chart"').replace('"Map"', '"chart"'))))
    assert (ours.seen.stage, ours.seen.prize) == ("ready", "chart")


def test_a_namesake_of_the_rival_is_not_their_own_rival():
    ours = Night(name="Sal")
    ours.act(night.try_for_the_prize, HOST)
    assert (ours.seen.player, ours.seen.rival) == ("Sal", "Sal 2")


def test_a_rival_who_is_cleaned_out_gives_up_the_prize():
    ours = Night(TEXT.replace('"30gp"', '"1gp"'))
    ours.round("Ada")
    assert ours.seen.stage == "won"


@pytest.mark.parametrize(
    ("was", "now", "line", "cause"),
    [
        ('prize = "Map"', 'prize = "mop"', 10, 'No NPC has "mop" in their pocket'),
        (", pocketed = true", "", 10, "in their pocket"),
        ('price = "3gp"', "", 10, "needs a prize, and a price"),
        ("wins = 2", "wins = 0", 15, "wins"),
        ("wins = 2", 'wins = 2\ncontest = "Brawl"', 10, "not by both"),
        ("wins = 2", 'contest = "Rat race"', 10, "cannot enter Rat race"),
        ("wins = 2", 'contest = "Chess"', 10, "No contest here is called"),
        ("wins = 2", "wnis = 2", 15, "wins"),
    ],
)
def test_a_mistake_is_told_with_its_line(was, now, line, cause):
    with pytest.raises(TavernError, match=f"line {line}.*{cause}"):
        read_den(TEXT.replace(was, now))


def shipped_night():
    dens = [shipped_den("sleeping-goose")]
    while name := dens[-1].night.next:
        dens.append(shipped_den(name))
    return dens


def test_the_shipped_night_goes_through_every_den_and_is_written_as_it_is_read():
    dens = shipped_night()
    assert (len(dens), dens[-1].name) == (len(SHIPPED), "The Velvet Room")
    assert [read_den(den_text(den_data(den))) for den in dens] == dens


def test_the_lab_plays_the_same_night_from_the_same_seed():
    dens = shipped_night()[:3]
    outing = play_a_night(dens, "a")
    assert outing == play_a_night(dens, "a") != play_a_night(dens, "b")
    assert outing.prizes == 3


def test_the_lab_follows_a_night_from_file_to_file(tmp_path):
    first, second = tmp_path / "cellar.toml", tmp_path / "loft.toml"
    first.write_text(TEXT.replace('"10gp"', '"500gp"') + 'next = "Loft"')
    nights = ("simulate", "--den", first, "--nights", "2", "--workers", "1", "--seed", "1", "--json")
    assert "none that can be read here has that name" in run(*nights).stderr
    second.write_text(TEXT.replace("Cellar", "Loft").replace("map", "key").replace("Map", "key"))
    assert json.loads(run(*nights).stdout)["prizes"] == {"Cellar": 1, "Loft": 1}


def test_with_no_game_master_an_npc_turns_down_a_loan_for_themselves():
    ours = Night()
    ours.act(requests.propose, HOST, Step("lends", "Sal", amount=100, other="Ada"), "Ada")
    ours.wait()
    assert (ours.table.requests, ours.game.bank.debts) == ((), ())
    assert worded(ours.table.log[-1], ours.table.scene).startswith("Sal turns down")


def test_leaving_in_a_race_warns_of_the_forfeit_and_the_house_stays_out_of_the_story():
    ours = Night()
    assert {seat.leaving_warning for seat in table_view(ours.table).seats} == {""}
    ours.act(night.try_for_the_prize, HOST)
    ada = next(seat for seat in table_view(ours.table).seats if seat.name == "Ada")
    assert "gives up this try" in ada.leaving_warning
    ours.round("Sal")
    ours.round("Sal")
    tale = " ".join(filter(None, (worded(each, ours.table.scene) for each in ours.table.log)))
    assert "Sal puts up map (9gp) as the prize" in tale
    assert "The house" not in tale
    assert "Sal won 5gp, and Ada lost 5gp." in ours.end()
    assert [deed for person in ours.campaign.people.values() for deed in person.deeds] == []


def test_a_wager_is_seen_to_stand_when_its_player_is_cleaned_out():
    limpet = '[[npcs]]\nname = "Limpet"\naccuses = 0\n[night]'
    ours = Night(TEXT.replace("wins = 2", "").replace('"10gp"', '"4gp"').replace("[night]", limpet))
    ours.act(night.try_for_the_prize, HOST)
    ours.play(f"rolls {BAD}; rolls {GOOD}; rolls {BAD}; out; stays; out")
    while due(ours.table):
        ours.wait()
    assert (ours.seen.stage, ours.seen.at_stake) == ("broke", True)
