"""Both games, from sitting down to the last one standing, in Firefox and in WebKit, which is Safari's engine."""

import os
import shutil
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException

from tests.support.tavern import eventually

NEXT_TAP = """
    const usable = (selector) => document.querySelector(`${selector}:not(:disabled)`);
    const control = usable("dialog[open] .danger")
        ?? (document.querySelector(".move.primary:disabled") && usable(".tray .tap"))
        ?? usable(".move:not(.danger)");
    const busy = document.querySelector("#dock[aria-busy=true]") || control?.getAttribute("aria-disabled");
    return busy ? null : control;
"""


def program(*names):
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    missing = f"this browser test needs {names[0]}"
    return pytest.fail(missing) if os.environ.get("CI") else pytest.skip(missing)


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox", "firefox-esr")
    options.add_argument("-headless")
    options.set_preference("network.proxy.type", 0)
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


@contextmanager
def webkit():
    driver, options = program("WebKitWebDriver"), webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4*/MiniBrowser")))
    options.add_argument("--automation")
    with subprocess.Popen([program("Xvfb"), "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            env = {**os.environ, "DISPLAY": f":{screen.stdout.readline().strip()}"}
            with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver, env=env)) as browser:
                yield browser
        finally:
            screen.terminate()


@pytest.fixture(scope="module", params=[firefox, webkit])
def other_browser(request):
    with request.param() as browser:
        yield browser


def text_of(browser, selector):
    return browser.execute_script("return document.querySelector(arguments[0])?.textContent ?? ''", selector)


def tap(browser, find):
    """The page may have been drawn again since the control was found."""
    with suppress(WebDriverException):
        if control := find():
            control.click()
            return True
    return False


@pytest.mark.parametrize(("game", "purse"), [("devil-fives", "1gp 2sp"), ("knucklebones", "1gp")])
def test_a_game_is_played_to_its_end(tavern, other_browser, game, purse):
    browser, table = other_browser, tavern.table(game, preset="friendly")
    table.hosting("PATCH", "", purse=purse)
    table.hosting("POST", "/npcs", style="steady")
    browser.get(f"{tavern.url}/t/{table.id}")
    browser.execute_script(
        "window.faults = []; onerror = onunhandledrejection = (e) => faults.push(String(e))"
    )
    box = eventually(lambda: browser.find_elements("css selector", "#dock [name=name]"))[0]
    box.clear()
    box.send_keys("Zoë", webdriver.Keys.ENTER)
    eventually(lambda: text_of(browser, ".seat.mine .name") == "Zoë")

    def over():
        tap(
            browser, lambda: browser.execute_script(NEXT_TAP) or browser.find_element("css selector", ".skip")
        )
        return text_of(browser, ".prompt").endswith(("the last one standing", "Nobody is left"))

    eventually(over, 120)
    eventually(lambda: "checked" in text_of(browser, ".dice-kind"))
    assert (text_of(browser, "#alarm"), browser.execute_script("return faults")) == ("", [])
    assert (table.look()["rounds"] > 0, text_of(browser, ".too-old")) == (True, "")
    assert " wins " in text_of(browser, "#log") or table.look()["temple"]
