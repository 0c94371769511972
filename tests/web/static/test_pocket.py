"""The pocket edition, built and then played with no server."""

import os
import shutil
from http.server import SimpleHTTPRequestHandler
from types import MappingProxyType

import pytest
from playwright.sync_api import expect

from tests.support.pages import press
from tests.support.pocket import hosting
from tests.support.releases import SECOND, released
from tests.support.tavern import ok

STARTING = 90_000
CHAT = "Ada: Ante is 1gp\nAda: 5d10 (3, 5, 7, 5, 5) = 25\nTom: 5d10 (9, 9, 4, 4, 2) = 28\nAda: Ah'm oot"


MAKE_A_MOVE = """dock => {
    const moves = [...dock.querySelectorAll(".move:enabled")];
    const named = (words) => moves.find((move) => words.test(move.textContent));
    if (named(/^Next round/)) return false;
    (named(/^(Out|Full out|Pass)/) ?? moves[0])?.click();
    return true;
}"""
"""It looks and taps at once, or the round could end in between and the tap begin another."""


def make_a_move(frame):
    """The way out where there is one, so that a round is short. False once the round is over."""
    frame.locator("#dock .move:enabled").first.wait_for(timeout=STARTING)
    return frame.locator("#dock").evaluate(MAKE_A_MOVE)


KEEP_TABLES = """async (bytes) => {
    const { keep } = await import("/any/path/keeping.js");
    await keep("tables", Uint8Array.from(bytes));
}"""


@pytest.mark.slow
def test_the_games_that_a_release_left_in_a_browser_are_migrated_once_and_go_on(site, visitors):
    then = released(SECOND, "pocket")["tables"]["sealed"]
    keys = {"host": then["host_key"], "seats": list(then["keys"].items())}
    page, asked = visitors.visit(None, storage={f"keys:{then['id']}": keys}), []
    frame = page.frame_locator("iframe")
    with hosting(site) as host:
        page.route("**/blank", lambda route: route.fulfill(content_type="text/html", body=""))
        page.goto(f"{host}/any/path/blank")
        page.evaluate(KEEP_TABLES, list((SECOND / "pocket.sqlite3").read_bytes()))
        page.goto(f"{host}/any/path/")
        expect(frame.get_by_role("button", name="yours")).to_have_count(2, timeout=STARTING)
        expect(page.locator("body")).to_have_attribute("data-offline", "ready", timeout=STARTING)
        frame.get_by_role("link", name="1 round").filter(has_not_text="Cole").click()
        press(frame, "Roll 5")
        expect(frame.locator("#dock")).to_contain_text("Raise")
        page.context.on("request", lambda request: asked.append(request.url))
        page.reload()
        expect(frame.locator("#dock")).to_contain_text("Raise", timeout=STARTING)
    assert {url.rpartition("/")[2] for url in asked} & {"python.zip", "alembic.zip"} == {"python.zip"}


@pytest.mark.slow
def test_both_games_are_played_offline_across_a_reload_and_open_on_a_server(site, visitors, tavern):
    page, asked = visitors.visit(None), []
    page.context.on("request", lambda request: asked.append(request.url))
    frame = page.frame_locator("iframe")
    with hosting(site) as host:
        page.goto(f"{host}/any/path/")
        expect(frame.get_by_role("heading", name="Devil Fives")).to_be_visible()
        expect(page.locator("body")).to_have_attribute("data-offline", "ready", timeout=STARTING)

    frame.get_by_role("region", name="Knucklebones").get_by_role("button", name="Play with").click()
    frame.get_by_role("switch", name="Odds").click(timeout=STARTING)
    expect(frame.locator(".tag.chance").first).to_be_visible(timeout=STARTING)
    while not frame.locator(".seat.mine .die:not(.empty)").count():
        make_a_move(frame)
        frame.locator(".seat.mine .die:not(.empty)").or_(
            frame.get_by_role("button", name="Roll")
        ).first.wait_for()
    hand = frame.locator(".seat.mine .dice").text_content()
    page.reload()
    expect(frame.locator(".seat.mine .dice")).to_have_text(hand, timeout=STARTING)
    while make_a_move(frame):
        frame.locator("#stage").evaluate("stage => stage.click()")
    press(frame, "Ledger")
    with page.expect_download() as download:
        frame.locator("a[href$='/record']").click()
    opened = ok(tavern.http.post("/api/records", content=download.value.path().read_bytes()), 201)
    assert ok(tavern.call("GET", f"/api/tables/{opened['id']}"))["rounds"] == 1

    page.go_back()
    expect(frame.locator("#table-list")).to_contain_text("1 round")
    frame.get_by_role("region", name="Devil Fives").get_by_role("button", name="Pass this").click()
    for name in ("Ada", "Bram"):
        press(frame, "Add a player")
        frame.get_by_label("Your name").fill(name)
        page.keyboard.press("Enter")
        expect(frame.get_by_role("dialog")).to_have_count(0)
    press(frame, "Game master")
    press(frame, "Dice")
    frame.locator("[name=dice][value=real]").check()
    for name in ("Close", "Start the round", "Bram", "1", "2"):
        press(frame, name)
    expect(frame.locator("#log")).to_contain_text("Bram rolls 1 2")
    page.reload()
    expect(frame.locator("#log")).to_contain_text("Bram rolls 1 2", timeout=STARTING)
    press(frame, "3")
    expect(frame.locator("#log")).to_contain_text("making 1 2 3")
    press(frame, "4")
    expect(frame.locator(".seat.won")).to_contain_text("Bram")
    press(frame, "Game master")
    for name in (
        "Players",
        "Open a contest",
        "Animal fight",
        "Bet on The red cockerel",
        "1gp",
        "Begin",
        "The red cockerel",
    ):
        press(frame, name)
    expect(frame.locator("#log")).to_contain_text("The red cockerel wins Animal fight")
    expect(frame.locator(".ground")).to_have_css("position", "relative")

    frame.get_by_role("link", name="Back to the tavern").click()
    press(frame, "Referee a chat game")
    frame.get_by_label("Chat", exact=True).fill(CHAT)
    press(frame, "Read it")
    press(frame, "Begin")
    expect(frame.locator("#next")).to_contain_text("Ada 49gp, Tom 51gp")
    assert {url for url in asked if not url.startswith((f"{host}/any/path/", "blob:"))} == set()


class CarelessHost(SimpleHTTPRequestHandler):
    """It does not know what a wasm file is."""

    extensions_map = MappingProxyType({".wasm": "application/octet-stream"})


@pytest.mark.slow
def test_it_says_what_became_of_its_engine_its_offline_copy_and_an_update(site, visitors, tmp_path):
    own = shutil.copytree(site / "any" / "path", tmp_path / "site")
    engine, icon = own / "pyodide" / "pyodide.asm.wasm", own / "icon-512.png"
    page = visitors.visit(None)
    news, frame = page.locator("#news"), page.frame_locator("iframe")
    visitors.expected = ["cut short", "404", "wasm", "WebAssembly"]
    with hosting(own, CarelessHost) as host:
        engine.write_bytes(engine.read_bytes()[:100_000])
        os.utime(engine, (0, 0))
        page.goto(host)
        expect(news).to_contain_text("its download was cut short", timeout=STARTING)

        shutil.copyfile(site / "any" / "path" / "pyodide" / engine.name, engine)
        icon.rename(icon.with_suffix(".away"))
        page.reload()
        expect(news).to_contain_text("could not be saved", timeout=STARTING)

        icon.with_suffix(".away").rename(icon)
        page.reload()
        expect(news).to_have_text("Ready to play offline.", timeout=STARTING)

        (own / "offline.js").write_text(
            (own / "offline.js").read_text().replace('EDITION = "', 'EDITION = "new')
        )
        os.utime(own / "offline.js", (2**32, 2**32))
        page.reload()
        expect(news).to_contain_text("A newer Tavern Dice is ready", timeout=STARTING)

    frame.get_by_role("region", name="Devil Fives").get_by_role("button", name="Pass this").click()
    press(frame, "Rules")
    with page.context.expect_page() as opened:
        frame.locator("a[href$='/handout']").click()
    expect(opened.value.locator(".columns")).not_to_have_css("column-count", "auto")


SAVE_A_FILE_WITH_A_GAP = """async () => {
    const { loadPyodide } = await import("/any/path/pyodide/pyodide.js");
    const { DATABASE, DatabaseFile } = await import("/any/path/database.js");
    const { FS } = await loadPyodide();
    const file = new DatabaseFile(FS);
    await file.restore(async () => new Uint8Array(20_000).fill(1).buffer);
    await file.save();
    FS.write(FS.open(DATABASE, "r+"), new Uint8Array(10).fill(2), 0, 10, 100_000);
    await file.save();
    const written = FS.readFile(DATABASE).join();
    FS.unlink(DATABASE);
    await new DatabaseFile(FS).restore(null);
    return [FS.stat(DATABASE).size, FS.readFile(DATABASE).join() === written];
}"""


@pytest.mark.slow
def test_a_database_that_grows_by_more_than_was_written_comes_back_whole(site, visitors):
    page = visitors.visit(None)
    with hosting(site) as host:
        page.route("**/blank", lambda route: route.fulfill(content_type="text/html", body=""))
        page.goto(f"{host}/any/path/blank")
        assert page.evaluate(SAVE_A_FILE_WITH_A_GAP) == [100_010, True]
