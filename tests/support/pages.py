"""Browsers at a table, for tests."""

import json
import re
from functools import partial

from axe_playwright_python.sync_playwright import Axe

from tests.support.tavern import eventually

PHONE, DESKTOP = {"width": 375, "height": 667}, {"width": 1440, "height": 900}
LIVE = re.compile(r"/live\?")
_BRISK = """{
    const later = setTimeout;
    window.setTimeout = (work, wait, ...more) => later(work, work.name === "release" ? 0 : wait, ...more);
    window.MutationObserver = class { observe() {} };
}"""
"""Blinds the guard that holds back a control which has just moved. A test taps sooner after a change than any
person could, so its tap would now and then be dropped. The tests of the guard itself are not `brisk`."""


class Visitors:
    """Each visitor is a browser of their own. Whatever any of them logs as an error is kept."""

    def __init__(self, browser):
        self.browser, self.contexts, self.errors = browser, [], []
        self.expected = []
        """Parts of the errors that a test brings about on purpose."""

    def visit(self, url, size=PHONE, motion="reduce", storage=None, brisk=True):
        context = self.browser.new_context(viewport=size, reduced_motion=motion)
        context.set_default_timeout(20_000)
        self.contexts.append(context)
        if brisk:
            context.add_init_script(_BRISK)
        for name, value in (storage or {}).items():
            context.add_init_script(
                f"if (location.host) localStorage[{json.dumps(f'tavern:{name}')}] ??= {json.dumps(json.dumps(value))}"
            )
        context.on("weberror", lambda error: self.errors.append(str(error.error)))
        context.on("console", lambda message: message.type == "error" and self._logged(message.text))
        page = context.new_page()
        if url:
            page.goto(url)
        return page

    def at(self, table, *names, host=False, **options):
        """A browser that already holds these players' keys."""
        keys = {
            "seats": [[name, table.keys[name]] for name in names],
            **({"host": table.host} if host else {}),
        }
        page = self.visit(table_url(table), storage={f"keys:{table.id}": keys}, **options)
        caught_up(page, table)
        return page

    def _logged(self, text):
        if not any(part in text for part in self.expected):
            self.errors.append(text)

    def leave(self):
        for context in self.contexts:
            context.close()
        self.contexts = []


def table_url(table):
    return f"http://tavern.test:{table.tavern.port}/t/{table.id}"


def caught_up(page, table):
    """The server is asked afresh each time, since a tap's move may still be on its way."""
    eventually(lambda: page.locator("body").get_attribute("data-moved") == str(table.look()["moved"]))


def press(page, name):
    """Press the button whose name starts so."""
    page.get_by_role("button", name=re.compile(f"^{re.escape(name)}")).first.click()


def take_turns(table, pages, presses):
    """Buttons parted by semicolons, each pressed on the page of whoever's turn it is, or else the first."""
    for names in presses.split(";"):
        moved, page = table.look()["moved"], pages.get(table.look()["turn"], next(iter(pages.values())))
        caught_up(page, table)
        for name in names.split("+"):
            press(page, name.strip())
        eventually(partial(_settled, table, moved, name.strip().startswith("Buy")))


def _settled(table, moved, rolls_by_itself):
    seen = table.look()
    return seen["moved"] != moved and not (rolls_by_itself and seen["board"]["phase"] == "roll")


def randomness_in(table, count):
    eventually(lambda: len(table.look()["seal"]["randomness"]) == count)


def expect_no_barriers(page):
    found = Axe().run(page).response["violations"]
    barriers = [(v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in ("serious", "critical")]
    assert not barriers, barriers
