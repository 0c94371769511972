"""What each release offered, served and stored, as that release itself wrote it down."""

import inspect
import json
import shutil

import pytest

from tests.support.helpers import CASES

FIRST, SECOND = RELEASES = [CASES / "releases" / commit for commit in ("b4e2112", "6903a56")]
PATIENT = "from tavern_dice.service import turn_scheduler as s; s.GRACE_SECONDS = 600"
"""The frozen tables' timers ran out long ago, and would move while the answers are compared."""
CORRECTED = {
    "change: ante is now 2gp, max_ante is now 4gp and max_raise is now 2gp.": (
        "change. Ante: 2gp. Highest ante: 4gp. Highest raise: 2gp."
    ),
    "keeps a copper back": "keeps a coin back",
    "6gp 4sp, with silver ring": "5gp 4sp and silver ring",
    '"leads": true, "count_off": [4]': '"leads": false, "count_off": [4]',
}
"""What was wrong, or badly put, and has been corrected since."""
ADDED = ("pick_ups", "dearer_dice", "harvest-feast")


def released(release, name):
    text = (release / f"{name}.json").read_text("utf-8")
    for then, now in CORRECTED.items():
        text = text.replace(then, now)
    return json.loads(text)


def cut_to(now, then):
    """Today's JSON without the keys that have been added since, or the house rules and dens."""
    if isinstance(now, list):
        now = [
            each for each in now if not (isinstance(each, dict) and each.get("id", each.get("name")) in ADDED)
        ]
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: cut_to(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(cut_to, now, then))
    return pytest.approx(now, rel=1e-12) if isinstance(now, float) else now


def assert_holds(now, then):
    assert cut_to(now, then) == then


def parameters(found):
    try:
        signature = inspect.signature(found)
    except (TypeError, ValueError):
        return None
    return [[p.name, p.kind.name, p.default is not p.empty] for p in signature.parameters.values()]


def lay_down(release, sqlite, snapshots):
    """Put a release's database in the data folder, with its snapshots "kept" or "dropped"."""
    sqlite.folder.mkdir()
    shutil.copyfile(release / "tables.sqlite3", sqlite.folder / "tables.sqlite3")
    if snapshots == "dropped":
        sqlite.sql("UPDATE tables SET snapshot = NULL")
