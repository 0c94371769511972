import json
import os
from pathlib import Path

import pytest

from tavern_dice import BadFile, Record, Step, TavernError, load_record, read_record
from tavern_dice.core.limits import MAX_FILE_BYTES
from tavern_dice.parsing.rules_file import load_rules
from tavern_dice.records.ledger import ledger, worth_by_round
from tavern_dice.registry import games
from tavern_dice.table.stored.changes import table_from_record
from tavern_dice.table.stored.history import History
from tavern_dice.table.views import exports
from tests.support.helpers import CASES, bones

RELEASE = CASES / "releases" / "b4e2112"
HEAD = (
    'format = 1\ngame = "devil-fives"\nplayers = [\n{ name = "Zoë" },\n{ name = "O’Hara", purse = 3 },\n]\n'
)
STEPS = "round\n\n# A lucky start\nZoë: spins O’Hara\nO’Hara: rolls 1 2\n"
TEXT = f"# Tuesday\n{HEAD}steps = '''\n{STEPS}'''\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_file_reads_however_it_was_saved(tmp_path, encoding, line_end):
    path = tmp_path / "game.toml"
    path.write_bytes(TEXT.replace("\n", line_end).encode(encoding))
    assert load_record(path) == read_record(TEXT)


def test_a_record_pasted_from_a_chat_reads_like_a_clean_one():
    assert read_record("```toml\n" + TEXT.replace(" ", "\xa0") + "```\n") == read_record(TEXT)


def test_an_empty_rules_file_is_refused(tmp_path):
    (path := tmp_path / "rules.toml").touch()
    with pytest.raises(BadFile, match="no house rules"):
        load_rules(path, games()["knucklebones"])


BAD = STEPS + "O’Hara: rolls 1 2\n"


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (f"{HEAD}steps = '''\n{BAD}'''", 13),
        (f"{HEAD}steps = '''{BAD}'''", 12),
        (f'{HEAD}"steps"="""\\\n  {BAD}"""'.replace("Zoë: ", "Zo\\u00eb: \\\n"), 14),
        (f"{HEAD}steps = {json.dumps(BAD)}", 7),
        (
            f"game = 'devil-fives'\nsteps = '''\n{BAD}'''\n[[players]]\nname = 'Zoë'\n[[players]]\nname = 'O’Hara'",
            8,
        ),
    ],
)
def test_the_faulty_line_is_found_in_any_layout(text, line):
    with pytest.raises(BadFile) as refusal:
        read_record(text)
    assert refusal.value.line == line


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("format = 4\nholograms = true", 1, "newer Tavern Dice"),
        ("format = true", 1, "whole number"),
        ("", None, "not a record"),
        (f"Devil Fives\n{HEAD}", 1, "not valid TOML"),
        (HEAD.replace("devil-fives", "poker"), 2, "no game called"),
        (HEAD.replace("O’Hara", "ZOË"), 5, "Two players"),
        (HEAD.replace("purse = 3", "purce = 3"), 5, 'Did you mean "purse"'),
        (HEAD.replace("purse = 3", "purse = 3gp"), 5, "need quotes"),
        (HEAD.replace("purse = 3", "purse = 0.001"), 5, "fraction of a copper"),
        (HEAD.replace("purse = 3", "valuables = [{ name = 'ring' }]"), 5, "needs a name and a worth"),
        (HEAD.replace('"Zoë"', "“Zoë”"), 4, "straight quotes"),
        (HEAD + "[rules]\ndrinking = true\npitance = 1", 9, 'Did you mean "pittance"'),
        (HEAD + "steps = ['round']", 7, "one text"),
        ("a = " + "[" * 9000, None, "too big"),
    ],
)
def test_bad_records(text, line, cause):
    with pytest.raises(BadFile, match=cause) as refusal:
        read_record(text)
    assert refusal.value.line == line


def test_files_that_cannot_be_records(tmp_path):
    (tmp_path / "photo").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)))
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    for name, cause in [
        ("photo", "not a text file"),
        ("huge", "limit"),
        ("gone", "No such file"),
        (".", "Cannot"),
    ]:
        with pytest.raises(TavernError, match=cause):
            load_record(tmp_path / name)


def test_a_file_of_another_kind_is_called_what_it_is(tmp_path):
    record = load_record(RELEASE / "real.toml")
    past = History(record, {}, table_from_record("", record))
    for kind, content in [
        ("a ledger", exports.ledger_csv(past)),
        ("a ledger", exports.ledger_csv(past).replace(",", ";")),
        ("the story", exports.story(past)),
        ("the story", "Devil Fives, with Ada (50gp) and Tom (50gp).\n\nRound 1 begins.\n"),
        ("a spreadsheet", "rules,group,name\nA,pace,steps\n"),
        ("JSON", json.dumps(record.game.summary())),
        ("JSON", json.dumps([record.game.summary()], indent=1)),
        ("a web page", "\n<!DOCTYPE html>\n<title>Tavern</title>"),
        ("rich text", r"{\rtf1\ansi format = 1}"),
        ("a chat log", "[CHAT WINDOW TEXT] [Fri Mar  7 21:14:05] Ada: hello"),
        ("a database of tables, or a backup", (RELEASE / "tables.sqlite3").read_bytes()),
    ]:
        (path := tmp_path / "game.toml").write_bytes(
            content.encode() if isinstance(content, str) else content
        )
        with pytest.raises(TavernError, match=f"is {kind}.*, not a (record|text file)"):
            load_record(path)
        with pytest.raises(TavernError, match=f"is {kind}.*, not a (file of house rules|text file)"):
            load_rules(path, games()["knucklebones"])


@pytest.mark.parametrize("text", ['Max-Ante = "2gp"', 'game = "devil-fives"\n[rules]\ndrinking = true'])
def test_a_rules_file_is_not_a_record(text):
    with pytest.raises(BadFile, match="a file of house rules, not a record"):
        read_record(text)


def test_an_amount_that_is_refused_when_typed_keeps_its_meaning_in_a_file(tmp_path):
    text = """
        game = "knucklebones"
        players = [{ name = "A", purse = "1.250 pp" }, { name = "B", purse = "10²" }]
        rules = { max_ante = "1.100pp" }
        steps = "round\\nA: antes 1.005 pp"
    """
    game = read_record(text).game
    assert ([p.coin for p in game.players], game.pot) == ([1250 - 1005, 10200 - 1005], 2010)
    (path := tmp_path / "rules.toml").write_text(text, "utf-8")
    assert game.Rules().changed(load_rules(path, type(game))).max_ante == 1100
    with pytest.raises(BadFile, match="thousands"):
        read_record(text.replace("1.250 pp", "1.250 gp"))
    with pytest.raises(TavernError, match="thousands"):
        game.rules.changed({"max_ante": "1.100pp"})


def test_saving_keeps_comments_and_spells_out_every_rule_that_its_format_has():
    written = read_record(TEXT).to_toml()
    assert written.startswith("# Tuesday\n")
    assert "round\n# A lucky start\nZoë: spins" in written
    rules = games()["devil-fives"].Rules.catalogue()
    assert [name for name in rules if f"{name} = " not in written] == ["pick_ups", "dearer_dice"]


def test_a_failed_save_leaves_the_old_record_and_no_litter(tmp_path, monkeypatch):
    path, record = tmp_path / "game.toml", Record.begin(bones())
    record.save(path)

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(TavernError, match="No space"):
        record.apply(Step("round"))[0].save(path)
    assert load_record(path) == record
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    "text", ['Max-Ante = "2 GP"', '[rules]\nmax_ante = "2 GP"', Record.begin(bones(max_ante=2)).to_toml()]
)
def test_rules_files(tmp_path: Path, text):
    (path := tmp_path / "rules.toml").write_text(text, "utf-16")
    kind = games()["knucklebones"]
    assert kind.Rules().changed(load_rules(path, kind)).max_ante == 200


def test_the_ledger_counts_winnings_and_not_gifts():
    steps = """
        Zoë: gains ring worth 9gp
        Zoë: purse 0
        round
        Zoë: spins O’Hara
        O’Hara: rolls 6 6
        O’Hara: buys
        O’Hara: rolls 6
        O’Hara: buys
        O’Hara: rolls 6
        Cy: joins 7gp
        O’Hara: purse 100gp
        round
    """
    record = read_record(f"{HEAD}steps = '''{steps}'''")
    accounts = ledger(record)
    assert [(a.start, a.end, a.net) for a in accounts.accounts] == [
        (900, 300, -600),
        (300, 10900, 600),
        (700, 700, 0),
    ]
    assert [(a.start_coin, a.coin_won, a.coin_given, a.coin) for a in accounts.accounts] == [
        (0, 300, 0, 300),
        (300, -300, 10000, 10000),
        (700, 0, 0, 700),
    ]
    assert (
        [v.name for v in accounts.accounts[0].lost] == [v.name for v in accounts.accounts[1].won] == ["ring"]
    )
    assert worth_by_round(record) == {"Zoë": [900, 300], "O’Hara": [300, 900]}
