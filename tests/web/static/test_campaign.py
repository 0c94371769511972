"""A campaign in browsers: the three evenings of the manual, and the game master's corrections."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.support.evenings import SAL, SHORT_LULL, as_host, choose, picture, play_on, table_on
from tests.support.pages import DESKTOP, expect_no_barriers, press, table_url
from tests.support.pocket import hosting
from tests.support.tavern import Hosted, eventually, ok, running

A_WEEK = 7 * 24 * 3600
STARTING = 90_000
LOW, HIGH = "2 3 4 7 8", "9 9 9 9 2"


def presses(page, *labels):
    for label in labels:
        press(page, label)


def expect_no_gold(*pages):
    for page in pages:
        assert not re.search(r"\b\d*[gsc]p\b", page.locator("body").inner_text())


def come_back(page, table, name, left_with):
    page.goto(table_url(table))
    expect(page.locator("#dock")).to_contain_text("Last time:")
    picture(page, "door")
    press(page, f"I am {name}")
    expect(page.locator("#dock")).to_contain_text(re.compile(f"{name} left with {left_with}"))
    picture(page, "back")
    press(page, "The same tonight")


def first_evening(tavern, visitors):
    """Bram borrows and is given the map, and Ada is caught cheating while the table is paused."""
    host = visitors.visit(tavern.link, size=DESKTOP)
    presses(host, "Coins: gold", "Crowns, shillings and pennies", "The Bilge Rat", "Open this den")
    expect(host.get_by_role("dialog").last).to_contain_text("30GC, smuggler's map (100GC)")
    host.get_by_role("button", name="Open it", exact=True).click()
    table = table_on(tavern, host)
    # The only things that are not done through a page are those that take the luck out of it.
    table.hosting("PATCH", "/scene", false_tells=False)
    table.hosting("PATCH", "", rules={"max_ante": "10ss", "roller": "stays"})
    as_host(table, SAL, cheats=0, accuses=0)
    as_host(table, "Limpet", accuses=0)
    for name in (SAL, "Limpet"):
        table.hosting("PATCH", "/seats", name=name, puppet=True)
    ada, bram = phones = [visitors.visit(table_url(table)) for _ in range(2)]
    for name, page in zip(("Ada", "Bram"), phones, strict=True):
        page.get_by_label("Your name").fill(name)
        presses(page, "Sit down", "Understood", "Not tonight")
    expect(ada.locator("#dock")).to_contain_text("The game master starts the round.")

    bram.get_by_role("group", name=SAL).click()
    presses(bram, "Loan", "Borrow")
    bram.get_by_label("Another sum").fill("1 crown")
    expect(bram.locator(".terms")).to_contain_text("One-Eyed Sal lends Bram 1GC.")
    picture(bram, "loan")
    press(bram, "Ask for the loan")
    press(host, "Agree for them")
    expect(host.locator("#debts")).to_contain_text("Bram owes One-Eyed Sal 1GC.")
    host.get_by_role("group", name="Bram").click()
    press(host, "Pay or give")
    choose(host, f"From {SAL}", "smuggler's map")
    press(host, "Hand it over")
    expect(ada.get_by_role("log")).to_contain_text("One-Eyed Sal gives Bram smuggler's map")

    as_host(table, "Ada", totals={"sleight": 10})
    as_host(table, "Bram", totals={"insight": 8})
    play_on(table, {"": host}, "Start the round; Roll; Roll")
    ada.get_by_role("button", name="Cheat", exact=True).click()
    ada.get_by_role("dialog").get_by_role("button", name="9").click()
    press(ada, "Roll")
    expect(bram.locator(".secret")).to_contain_text("Ada")
    press(host, "Pause")
    expect(bram.locator("#dock")).to_contain_text("The game master has paused the table.")
    for label in ("Accuse", "Accuse Ada", "Yes, accuse"):
        bram.get_by_role("button", name=label, exact=True).click()
    expect(host.locator(".trial")).to_contain_text("Bram accuses Ada!")
    assert table.look()["scene"]["paused_until"] is None
    press(host, "Go by the dice")
    expect(bram.locator("#dock")).to_contain_text(
        re.compile(r"Bram caught Ada cheating.*Ada hands Bram 1GC 3ss\.")
    )
    expect(ada.locator("#dock")).to_contain_text("8 and 5 make 13, against your 10")
    picture(ada, "verdict")
    presses(host, "Go on", "Game master", "Table", "Keep this for next time")
    host.get_by_label("The campaign’s name").fill("The Smuggler’s Map")
    press(host, "Keep it")
    expect(host.locator("#toast")).to_contain_text("It is kept")
    expect_no_gold(host, ada, bram)
    for page in (host, ada, bram):
        page.goto("about:blank")
    return host, ada, bram


def second_evening(tavern, host, ada, bram):
    """At a new address, where no browser has a key. Ada is known for a cheat, and Sal calls in her loan."""
    host.clock.set_system_time(time.time() + A_WEEK)
    host.goto(tavern.link)
    cover = host.get_by_role("region", name="The Smuggler’s Map")
    expect(cover).to_contain_text(re.compile("Bram caught Ada cheating.*Bram still owed One-Eyed Sal 1GC"))
    picture(host, "front")
    press(host, "Go on")
    table = table_on(tavern, host)
    come_back(bram, table, "Bram", "17GC 3ss and smuggler's map")
    come_back(ada, table, "Ada", "13GC 10ss")
    expect(host.get_by_role("log")).to_contain_text(
        re.compile("Bram owes One-Eyed Sal 1GC.*One-Eyed Sal: “(Hands where I can|I preferred your early)")
    )
    assert [player["name"] for player in table.look()["players"]] == [SAL, "Limpet", "Ada", "Bram"]

    table.hosting("POST", "/loads", dice=f"{LOW} {LOW} {LOW} {HIGH}")
    phones = {"": host, "Ada": ada, "Bram": bram}
    play_on(table, phones, "Start the round; Roll; Roll; Roll; Roll; Out; Out")
    table.hosting("PATCH", "/seats", name=SAL, puppet=False)
    play_on(table, phones, "Out")
    expect(bram.locator("#dock")).to_contain_text("Bram repays One-Eyed Sal 1GC, and owes them nothing more.")
    press(bram, "Agree")
    eventually(lambda: not table.look()["debts"])
    presses(host, "Game master", "Table", "Close the table", "Close it")
    expect_no_gold(host, ada, bram)


def third_evening(tavern, visitors, host, ada):
    """In another den, with Bram's phone wiped. The map is the prize of a tournament."""
    host.locator("#dock").get_by_role("link", name="The campaign").click()
    presses(host, "Open the next evening somewhere else", "The Sleeping Goose", "Open it")
    table = table_on(tavern, host)
    bram = visitors.visit(None)
    come_back(bram, table, "Bram", ".* and smuggler's map")
    ada.get_by_role("link", name="The campaign").click()
    expect(ada.get_by_role("article", name="Ada")).to_contain_text(
        re.compile("13GC.*Caught cheating by Bram")
    )
    expect(ada.get_by_role("article", name="Bram")).not_to_contain_text("GC")
    presses(ada, "Join the table", "I am Ada", "The same tonight")

    presses(host, "Game master", "Table", "Give the evening an end")
    host.get_by_label("How it ends").select_option("wins")
    host.get_by_label("Wins", exact=True).fill("1")
    host.get_by_label("The prize").select_option(label="smuggler's map (100GC), from Bram")
    press(host, "Begin the tournament")
    expect(bram.locator("#stakes")).to_contain_text("First to 1 win.")
    table.hosting("PATCH", "", dice="loadable")
    table.hosting("POST", "/loads", target="Ada")
    table.hosting("POST", "/loads", dice="1 2 3 4")
    play_on(table, {"": host, "Ada": ada}, "Start the round; Roll; Buy; Buy")
    expect(bram.locator("#stakes")).to_contain_text("Ada is the champion.")
    expect_no_gold(host, ada, bram)
    host.goto(f"{tavern.url}/c/{table.look()['campaign']['id']}")


def expect_it_all_remembered(page):
    expect(page.get_by_role("article", name="Ada")).to_contain_text(
        re.compile("smuggler's map.*Caught cheating.*Champion"), timeout=STARTING
    )
    evenings = page.get_by_role("region", name="The evenings")
    expect(evenings).to_contain_text(
        re.compile(
            "map passed from Bram to Ada.*Ada was crowned champion"
            ".*Bram paid off a debt.*map passed from One-Eyed Sal to Bram"
        )
    )
    return page.get_by_role("region", name="The party").inner_text()


@pytest.mark.slow
def test_three_evenings_of_one_campaign_and_a_fourth_in_a_pocket(tmp_path, visitors, site):
    with running(tmp_path, setup=SHORT_LULL) as tavern:
        host, ada, bram = first_evening(tavern, visitors)
        tavern.port = 0
        tavern.restart()
        second_evening(tavern, host, ada, bram)
        third_evening(tavern, visitors, host, ada)
        party = expect_it_all_remembered(host)
        picture(host, "campaign")
        expect_no_barriers(host)
        with host.expect_download() as download:
            press(host, "Export")
        download.value.save_as(tmp_path / "exported.json")
        visitors.leave()

    page = visitors.visit(None)
    frame = page.frame_locator("iframe")
    with hosting(site) as address:
        page.goto(f"{address}/any/path/")
        expect(page.locator("body")).to_have_attribute("data-offline", "ready", timeout=STARTING)
        frame.locator("#campaign-file").set_input_files(tmp_path / "exported.json")
        assert expect_it_all_remembered(frame) == party
        expect(frame.locator(".cover")).to_contain_text("Only an export is safe")
        presses(frame, "Go on", "I am Ada")
        expect(frame.locator("#dock")).to_contain_text(re.compile("Ada left with .*GC.* and smuggler's map"))
        page.goto(f"{address}/any/path/")
        expect(frame.get_by_role("button", name="Back to the table")).to_contain_text(
            "Evening 4", timeout=STARTING
        )
        visitors.leave()


def test_the_game_master_corrects_a_campaign_from_its_private_link(tavern, visitors):
    table = Hosted(tavern, ok(tavern.call("POST", "/api/tables", den="bilge-rat"), 201))
    table.sit("<b>Ada")
    campaign = ok(table.call("POST", "/campaign", table.host, name="<i>Ours"), 201)["id"]
    page = visitors.visit(f"http://tavern.test:{tavern.port}/c/{campaign}#key={table.host}")
    ada = page.get_by_role("article", name="<b>Ada")
    ada.get_by_role("button", name="Correct").click()
    press(page, "Close it")
    page.get_by_label("Purse").fill("7gp")
    page.get_by_label("’s Sleight").fill("20%")
    expect(page.get_by_role("dialog")).to_contain_text("Anything under 30% counts as −5")
    press(page, "Save")
    expect(ada).to_contain_text(re.compile("Sleight −5.*7gp"))
    presses(page, "Close", "Add a debt")
    page.get_by_label("All that is owed").fill("3gp")
    press(page, "Save")
    expect(page.get_by_role("region", name="Debts")).to_contain_text("One-Eyed Sal owes Limpet 3gp.")
    press(page, "Rewrite")
    page.get_by_label("The story", exact=True).fill("It <u>rained.")
    press(page, "Save")
    expect(page.locator(".cover")).to_contain_text("It <u>rained.")
    page.get_by_role("button", name="Go on").dblclick()
    expect(page.locator("#dock")).to_contain_text("Last time: It <u>rained.")
    assert len(ok(tavern.call("GET", f"/api/campaigns/{campaign}", table.host))["evenings"]) == 2
    assert table_on(tavern, page).look()["debts"] == [{"debtor": SAL, "creditor": "Limpet", "amount": 300}]
