"""The pocket edition's time to a first roll, beside a bare Pyodide, and its time to save a move."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.timing import verdict
from tavern_dice.pocket.build import build
from tests.support.pocket import hosting

ONLY_WHEN_NAMED = True
TURNS = 5
PILE_BYTES = 50_000_000

_BARE_WORKER = (
    'import { loadPyodide } from "./pyodide/pyodide.js"; await loadPyodide(); postMessage("ready");'
)
_BARE_PAGE = """<script>
const worker = new Worker("bare.js", { type: "module" });
window.started = new Promise((done) => (worker.onmessage = () => done(performance.now())));
</script>"""
_PLAY_AT_ONCE = """() => new Promise((done) => {
    let front = 0;
    const looking = setInterval(() => {
        const find = (selector) => document.querySelector("iframe")?.contentDocument.querySelector(selector);
        if (find(".seat .die:not(.empty)")) {
            clearInterval(looking);
            done([front, performance.now()]);
        }
        const play = !front && find(".game[aria-label=Knucklebones] .primary");
        if (play) front = performance.now();
        (play || find("#dock .move"))?.click();
    }, 25);
})"""
"""Both are timed in the page, since watching from outside would take a core from them."""
_IS_COMPILED = 'async () => Boolean(await (await import("./keeping.js")).kept("standard"))'
_TIME_MOVES = """async () => {
    const post = async (path, body, key) => {
        const headers = { "Content-Type": "application/json", Authorization: `Bearer ${key}` };
        return (await tavernPocket.fetch(path, { method: "POST", headers, body: JSON.stringify(body) })).json();
    };
    const { id, host_key } = await post("/api/tables", { game: "knucklebones" }, "pocket");
    const times = [];
    for (let n = 0; n < 40; n++) {
        const began = performance.now();
        await post(`/api/tables/${id}/talk`, { text: `Line ${n}.` }, host_key);
        times.push(performance.now() - began);
    }
    return times;
}"""


def visit(page: Page, url: str) -> tuple[float, float]:
    """Seconds to the front page, and to a die on the table."""
    page.goto(url)
    front, roll = page.evaluate(_PLAY_AT_ONCE)
    return front / 1000, roll / 1000


def bare_start(page: Page, host: str) -> float:
    page.goto(f"{host}/bare.html")
    return float(page.evaluate("started")) / 1000


def milliseconds_a_move(browser: Browser, host: str) -> float:
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(host)
        wait_until_kept(page)
        return float(median(page.evaluate(_TIME_MOVES)))


def wait_until_kept(page: Page) -> None:
    page.wait_for_selector("[data-offline]", timeout=120_000)
    while not page.evaluate(_IS_COMPILED):
        page.wait_for_timeout(250)


def pile_up(database: Path) -> None:
    """Only its size matters to the browser, which keeps the file without reading it."""
    with closing(sqlite3.connect(database)) as connection:
        connection.execute(f"CREATE TABLE pile AS SELECT randomblob({PILE_BYTES})")


def run() -> bool:
    with TemporaryDirectory() as name:
        folder = Path(name)
        build(folder, print)
        (folder / "bare.js").write_text(_BARE_WORKER)
        (folder / "bare.html").write_text(_BARE_PAGE)
        with hosting(folder) as host, sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell"))
            page = browser.new_page(viewport={"width": 375, "height": 667}, reduced_motion="reduce")
            page.set_default_timeout(120_000)
            front, cold = visit(page, host)
            wait_until_kept(page)
            turns = [(bare_start(page, host), visit(page, host)[1]) for _ in range(TURNS)]
            page.close()
            new = milliseconds_a_move(browser, host)
            pile_up(folder / "empty.sqlite3")
            piled = milliseconds_a_move(browser, host)
    bare, cached = (median(times) for times in zip(*turns, strict=True))
    met = [
        verdict(
            "The front page", f"{front:.1f} s against {cold:.1f} s to a first roll", front / cold, most=0.2
        ),
        verdict(
            "A first roll from the cache", f"{cached:.1f} s against {bare:.1f} s bare", cached / bare, most=2
        ),
        verdict("Saving beside 50 MB", f"{piled:.1f} ms against {new:.1f} ms", piled / new, most=1.5),
    ]
    return all(met)
