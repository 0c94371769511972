"""`simulate`, through the real command."""

import csv
import json
import os
import re
from html import escape

import pytest

from tests.support.helpers import ROOT, run


def test_json_of_exactly_so_many_rounds():
    options = "--rounds 130 --players 4 --npc random --workers 1 --json"
    result = run("simulate", "knucklebones", *options.split())
    report = json.loads(result.stdout)
    assert (report["rounds"], report["players"], result.stderr) == (130, 4, "")
    pot = report["results"]["pot"]["mean"]
    assert 400 < pot["low"] < pot["mean"] < pot["high"]


def test_two_sets_of_rules_side_by_side():
    options = ["simulate", "devil-fives", "--evenings", "15", "--seed", "1", "--versus", "as-written"]
    report = json.loads(run(*options, "--json").stdout)
    assert (report["rules"]["first_spinner"], report["versus"]["rules"]["first_spinner"]) == (
        "rotates",
        "owner",
    )
    assert report["difference"]["seat_net"]["Seat 1"]["high"] < 0
    shown = run(*options, env={"PYTHONIOENCODING": "ascii"}).stdout
    assert re.search(r"Seat 1 .*\+-.* \*\n", shown)
    assert max(map(len, shown.splitlines())) <= 80


def test_the_plug_in_from_the_docs_plays_in_every_worker_and_its_name_stays_text(tmp_path):
    name = "=A1&amp" if os.name == "nt" else "=<i>A1"
    code = re.search(r"```python\n(.*?)```", (ROOT / "docs" / "npcs.md").read_text("utf-8"), re.S)[1]
    (plugin := tmp_path / f"{name}.py").write_text(code)
    page = tmp_path / "report.html"
    options = [
        "--plugin",
        plugin,
        "--rounds",
        "600",
        "--workers",
        "2",
        "--seed",
        "<b>",
        "--html",
        page,
        "--csv",
    ]
    for game in ("devil-fives", "knucklebones"):
        rows = list(csv.DictReader(run("simulate", game, *options).stdout.splitlines()))
        assert f"'{name}" in {row["name"] for row in rows if row["group"] == "npc_net"}
    html = page.read_text("utf-8")
    assert "<svg" in html
    assert "Seed: &lt;b&gt;" in html
    assert not any(text in html for text in ("http", "<script"))
    assert escape(name) in html


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--players 5", "add --seats"),
        ("--npc sharpe", 'Did you mean "sharp"'),
        ("--rounds 5 --evenings 5", "not both"),
        ("--purse 5cp", "cannot pay"),
        ("--versus kicker=false", 'Did you mean "kickers"'),
        ("--versus friendly", "changes no rule"),
        ("--plugin nowhere.py", "no file nowhere.py"),
    ],
)
def test_a_refusal_names_its_cause(options, cause):
    result = run("simulate", "knucklebones", *options.split())
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr
