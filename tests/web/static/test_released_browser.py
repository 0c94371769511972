"""What a browser kept under release 6903a56 still opens everything that it did."""

import json
import re
import shutil

from playwright.sync_api import expect

from tests.support.pages import press, table_url
from tests.support.releases import PATIENT, SECOND, released
from tests.support.tavern import Hosted, running


def test_a_returning_browser_has_its_seat_its_character_its_dens_and_its_chat_games(tmp_path, visitors):
    shutil.copyfile(SECOND / "tables.sqlite3", tmp_path / "tables.sqlite3")
    kept = {name.partition(":")[2]: json.loads(value) for name, value in released(SECOND, "browser").items()}
    with running(tmp_path, setup=PATIENT) as tavern:
        page = visitors.visit(
            table_url(Hosted(tavern, released(SECOND, "served")["tables"]["browser"])), storage=kept
        )
        expect(page.locator(".seat.mine .name")).to_have_text("Ada")
        expect(page.locator(".dice-kind")).to_have_attribute("title", "Dice checked")

        page.get_by_role("link", name="Back to the tavern").click()
        expect(page.locator("#table-list")).to_contain_text("Bram, Ada")
        expect(page.get_by_role("button", name="yours")).to_have_count(3)
        press(page, "Make a den")
        expect(page.get_by_label("The den’s name")).to_have_value("Half made")
        press(page, "Close")
        press(page, "Referee a chat game")
        page.get_by_role("link", name="Knucklebones with Ada and Tom").click()
        expect(page.locator(".question")).to_contain_text("Next Roller")

        # It has keys to tables that are not in this database.
        visitors.expected.append("404")
        next_week = tavern.table("devil-fives", "Bram")
        page.goto(table_url(next_week))
        press(page, "Sit down")
        expect(page.locator("#dock")).to_contain_text(re.compile("Ada left .*, with 13gp 5sp and flute"))
        expect(page.locator(".seat.mine .portrait")).to_be_visible()
        press(page, "Bring Ada")
        expect(page.locator("#dock")).to_contain_text("looking at Ada’s character")
        assert next_week.look()["seats"][1]["portrait"] == kept["portrait:Ada"]
        visitors.leave()
