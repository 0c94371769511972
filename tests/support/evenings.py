"""What the tests that play a whole evening in browsers share."""

import os
import re
from pathlib import Path

from tests.support.pages import caught_up, press
from tests.support.tavern import Hosted, eventually

SAL = "One-Eyed Sal"
TAKEN = set()
SHORT_LULL = "from tavern_dice.table.actions import autoplay; autoplay.LULL_SECONDS = 0.3"


def picture(page, name):
    """The manual's pictures are taken here, when a folder is named for them."""
    if (folder := os.environ.get("TAVERN_DICE_TEST_PICTURES")) and name not in TAKEN:
        TAKEN.add(name)
        # Until any speech bubble has gone.
        page.wait_for_timeout(400 if name in ("caught", "accusation") else 3600)
        page.screenshot(path=Path(folder, f"{name}.jpg"), quality=70)


def choose(page, group, chip):
    page.get_by_role("group", name=group).get_by_role(
        "button", name=re.compile(f"^{re.escape(chip)}")
    ).click()


def play_on(table, phones, presses):
    """Each is pressed on the phone of whoever's turn it is, once the NPCs have had theirs."""
    for label in presses.split(";"):
        seen = eventually(lambda: (now := table.look())["moves"] and not now["automatic"] and now)
        page = phones.get(seen["turn"], next(iter(phones.values())))
        caught_up(page, table)
        press(page, label.strip())
        eventually(lambda moved=seen["moved"]: table.look()["moved"] != moved)


def as_host(table, name, **changes):
    table.hosting("PATCH", "/characters", name=name, **changes)


def table_on(tavern, host):
    """The one that this game master's page shows."""
    host.wait_for_url("**/t/*")
    table_id = host.url.rpartition("/")[2]
    keys = host.evaluate(f"JSON.parse(localStorage['tavern:keys:{table_id}'])")
    return Hosted(tavern, {"id": table_id, "host_key": keys["host"]})
