"""The pocket edition's time to a first roll, cold and from the browser's cache."""

import shutil
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from benchmarks.timing import verdict
from tavern_dice.pocket.build import build
from tests.support.pocket import hosting

ONLY_WHEN_NAMED = True


def visit(page: Page, url: str) -> tuple[float, float]:
    """Seconds to the front page, and to a die on the table."""
    began, frame = time.perf_counter(), page.frame_locator("iframe")
    page.goto(url)
    play = frame.get_by_role("region", name="Knucklebones").get_by_role("button", name="Play with")
    play.wait_for()
    front = time.perf_counter() - began
    play.click()
    die = frame.locator(".seat .die:not(.empty)")
    while not die.count():
        frame.locator("#dock .move").or_(die).first.evaluate("it => it.click?.()")
    return front, time.perf_counter() - began


def run() -> bool:
    with TemporaryDirectory() as folder:
        build(Path(folder), print)
        with hosting(folder) as host, sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell"))
            page = browser.new_page(viewport={"width": 375, "height": 667}, reduced_motion="reduce")
            page.set_default_timeout(120_000)
            front, cold = visit(page, host)
            page.wait_for_selector("[data-offline]")
            page.wait_for_timeout(3000)
            page.goto("about:blank")
            _, cached = visit(page, host)
    met = verdict(
        "The front page", f"{front:.1f} s against {cold:.1f} s to a first roll", front / cold, most=0.2
    )
    return (
        verdict(
            "A first roll from the cache",
            f"{cached:.1f} s against {cold:.1f} s cold",
            cached / cold,
            most=0.8,
        )
        and met
    )
