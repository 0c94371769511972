"""How smoothly the page plays on a slow phone: Chromium, with its processor slowed four times."""

import shutil
import tempfile
from pathlib import Path
from statistics import median, quantiles

from benchmarks.timing import verdict

ONLY_WHEN_NAMED = True
TAPS = 60
_WATCH = """() => {
    Object.assign(window, { frameTimes: [], tapTimes: [] });
    let last = 0;
    const frame = (now) => {
        if (last && document.querySelector(".cast, .sliding, .skip")) frameTimes.push(now - last);
        last = now;
        requestAnimationFrame(frame);
    };
    requestAnimationFrame(frame);
    // A task that is set in the next frame runs once that frame is drawn.
    const drawn = (since) => requestAnimationFrame(() => setTimeout(() => tapTimes.push(performance.now() - since)));
    addEventListener("click", (event) => drawn(event.timeStamp), true);
}"""


def run() -> bool:
    from playwright.sync_api import sync_playwright

    from tests.support.tavern import running

    met, path = True, shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with (
        tempfile.TemporaryDirectory() as folder,
        running(Path(folder), "--pace", 1) as tavern,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=path)
        page = browser.new_page(viewport={"width": 375, "height": 667})
        page.goto(tavern.link)
        page.get_by_role("button", name="Play with the regulars").first.click()
        page.wait_for_selector("body[data-moved]")
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        page.evaluate(_WATCH)
        for _ in range(TAPS):
            page.locator(".move:enabled:not(.danger), .skip").first.click(timeout=90_000)
            page.wait_for_timeout(1600)
        for what, times, goal in (("a tap's response", "tapTimes", 100), ("a frame", "frameTimes", 34)):
            found = page.evaluate(times)
            slow = quantiles(found, n=20, method="inclusive")[-1]
            told = (
                f"median of {len(found)} {median(found):.0f} ms; 95% within {slow:.0f} ms, against {goal} ms"
            )
            met &= verdict(what, told, slow / goal, most=1)
    return met
