from typing import get_args

import pytest

from tavern_dice import BadFile, Record, Valuable, read_record
from tavern_dice.lab.plan import Plan
from tavern_dice.lab.runner import simulate
from tavern_dice.lab.verdict import verdict
from tavern_dice.npcs.habits import Moment
from tavern_dice.parsing.text_files import decode
from tavern_dice.scene.characters import Character
from tavern_dice.scene.den import SHIPPED, Den, Person
from tavern_dice.scene.den_file import den_data, den_text, read_den, shipped_den
from tavern_dice.table.actions import opening, seats
from tavern_dice.table.actions.scene import characters
from tavern_dice.table.keys import Caller
from tavern_dice.table.local import HOST
from tavern_dice.table.views import den
from tests.support.helpers import ROOT, devil, run
from tests.support.scenes import Stage

DEN = """den = 1
name = "The Café <Rat>"
game = "knucklebones"
rules = { ante = "5sp" }
cheating = true

[[npcs]]
name = "Sal"
purse = "30gp"
valuables = [{ name = "map", worth = "100gp", pocketed = true }, { name = "seal", worth = 4, hidden = true }]
sleight = 6
cheats = 0.25
lines = { wins = ["Mine, {all} of it."], accused = "Oh?" }

[[npcs]]
name = "Limpet"
style = "timid"
sleight = 1

[[party]]
name = "Ada"
purse = "12gp"
valuables = [{ name = "ring", worth = "300gp" }]
insight = 3
"""


def opened(den):
    stage = Stage(den.empty_game())
    stage.act(opening.open_den, den)
    return stage


@pytest.mark.parametrize("name", SHIPPED)
def test_each_den_that_ships_has_its_text_its_hook_and_its_prize(name):
    den = shipped_den(name)
    assert den.read_aloud and den.hook and any(v.pocketed for npc in den.npcs for v in npc.valuables)
    assert read_den(den_text(den_data(den))) == den == shipped_den(den.name)


@pytest.mark.parametrize(
    "saved",
    [
        DEN.replace("\n", "\r\n").encode("utf-16"),
        DEN.encode("cp1252"),
        f"```toml\n{DEN}```".replace(" = ", "\xa0= ").encode("utf-8-sig"),
        DEN.replace("sleight = 6", 'Sleight = "+6"')
        .replace("0.25", '"25%"')
        .replace("= true", '= "yes"')
        .encode(),
    ],
)
def test_a_den_reads_however_an_editor_saved_it(saved):
    assert read_den(decode(saved).text) == read_den(DEN)


@pytest.mark.parametrize(
    ("right", "wrong", "line", "cause"),
    [
        ("sleight = 1", "sleight = 99", 18, "from -5 to \\+20"),
        ("sleight = 1", "slight = 1", 18, 'Did you mean "sleight"'),
        ('style = "timid"', 'style = "timmid"', 17, 'Did you mean "timid"'),
        ("cheats = 0.25", "cheats = 25", 12, "share from 0 to 1"),
        ("cheats = 0.25", "cheats = nan", 12, "share from 0 to 1"),
        ('purse = "12gp"', 'purse = "lots"', 22, "not an amount"),
        ('name = "Ada"', 'name = "SAL"', 20, "Two people are called"),
        ('name = "Limpet"\n', "", 15, "needs a name"),
        ("wins = ", "winns = ", 13, 'Did you mean "wins"'),
        ('"Oh?"', '"\\u001b[2J"', 13, "control characters"),
        ('ante = "5sp"', 'pittance = "5sp"', 4, "no house rule"),
        ("den = 1", "den = 3", 1, "newer Tavern Dice"),
        ('"knucklebones"', "knucklebones", 3, "need quotes"),
    ],
)
def test_a_mistake_is_told_with_its_line_and_cause(right, wrong, line, cause):
    with pytest.raises(BadFile, match=cause) as fault:
        read_den(DEN.replace(right, wrong))
    assert fault.value.line == line


def test_a_den_and_a_record_are_not_taken_for_each_other():
    with pytest.raises(BadFile, match="This is a den"):
        read_record(DEN)
    with pytest.raises(BadFile, match="record of a game"):
        read_den(Record.begin(devil()).to_toml())


def test_the_party_finds_its_purses_and_npcs_speak_their_lines():
    stage = opened(read_den(DEN))
    stage.act(seats.sit, Caller(), "ada", "key")
    assert (stage.game.player("Ada").coin, stage.game.player("Ada").valuables[0].name) == (1200, "ring")
    assert [v.name for v in stage.game.player("Sal").valuables] == ["map"]
    stage.act(lambda draft: draft.say("Sal", "wins"))
    assert stage.story[-1] == '"Mine, {all} of it." says Sal.'
    stage.act(characters.bring_out, HOST, "Sal", "Seal")
    assert stage.game.player("Sal").valuables[1] == Valuable("seal", 400, pocketed=True)


def test_a_table_kept_as_a_den_opens_as_it_was_left():
    stage = opened(read_den(DEN))
    stage.act(seats.sit, Caller(), "Ada", "key")
    stage.deal("Ada: gives ring to Sal", "Limpet: pays 3gp to Ada", "Sal: wagers 1gp against Ada")
    next_week = opened(read_den(den_text(den_data(den.as_a_den(stage.table)))))
    next_week.act(seats.sit, Caller(), "Ada", "key")
    stage.deal("wagers off")
    assert next_week.game == stage.game
    assert next_week.table.scene.characters == stage.table.scene.characters


def forecast_for(sleight, insight):
    sal = Person("Sal", "sharp", character=Character(sleight=sleight, cheats=0.25))
    party = tuple(Person(name, character=Character(insight=insight)) for name in ("Ada", "Bram"))
    den = Den("Docks", "knucklebones", cheating=True, npcs=(sal,), party=party)
    return simulate(Plan.for_den(den, 150, "1"), 1)


def test_cheating_tempts_the_deft_and_ruins_the_clumsy():
    deft, clumsy = forecast_for(15, 0), forecast_for(0, 8)
    assert deft.results["cheating"]["Sal"].low > 0 > clumsy.results["cheating"]["Sal"].high
    assert deft.results["caught"]["Sal"].mean < 0.5 < clumsy.results["caught"]["Sal"].mean
    said = verdict([deft])
    assert said.sentences[0].startswith("Over an hour, about 20 rounds, the party can expect to lose")
    assert said.sentences[-1].startswith("Cheating is worth")
    assert "stands in for Sal" in said.assumes


def test_every_report_leads_with_its_verdict(tmp_path):
    (tmp_path / "den.toml").write_text(DEN, "utf-8")
    for options in (
        ["--den", tmp_path / "den.toml"],
        ["devil-fives", "--npc", "Sal: 30gp; sharp"],
        ["devil-fives"],
    ):
        shown = run("simulate", *options, "--evenings", 6, "--workers", 1).stdout
        assert shown.split("\n")[1].startswith("Over an ")


def test_the_den_in_the_docs_reads():
    page = (ROOT / "docs" / "dens.md").read_text("utf-8")
    assert read_den(page.partition("```toml")[2].partition("```")[0]).npcs[0].character.cheats == 0.25
    assert all(f"`{word}`" in page for word in (*SHIPPED, *get_args(Moment)))
