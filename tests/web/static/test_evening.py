"""One evening at the Bilge Rat, on a game master's screen and three phones."""

import re

import pytest
from playwright.sync_api import expect

from tavern_dice import read_record
from tests.support.evenings import SAL, SHORT_LULL, as_host, choose, picture, play_on, table_on
from tests.support.pages import DESKTOP, press, table_url
from tests.support.tavern import eventually, running


def open_the_den(tavern, visitors):
    host = visitors.visit(tavern.link, size=DESKTOP)
    press(host, "The Bilge Rat")
    picture(host, "den")
    press(host, "Open this den")
    expect(host.locator("#title")).to_have_text("The Bilge Rat")
    return host, table_on(tavern, host)


def arrive(visitors, table, host, name, purse, thing=None, how="Sit down"):
    page = visitors.visit(table_url(table))
    page.get_by_label("Your name").fill(name)
    for label in (how, "Understood", "My character"):
        press(page, label)
    page.get_by_label("Purse").fill(purse)
    page.get_by_label(f"{name}’s Insight").fill("3")
    if thing:
        page.get_by_label("A valuable").fill(thing)
        page.get_by_label("Its worth").fill("300gp")
        picture(page, "card")
    press(page, "Send to the game master")
    expect(host.locator("#dock")).to_contain_text(f"{name} brings a purse of {purse}")
    press(host, "Approve")
    eventually(lambda: next(seat for seat in table.look()["seats"] if seat["name"] == name)["carded"])
    return page


@pytest.fixture
def tavern(tmp_path, visitors):
    with running(tmp_path, setup=SHORT_LULL) as server:
        yield server
        visitors.leave()


@pytest.mark.slow
def test_an_evening_at_the_bilge_rat(tavern, visitors):
    host, table = open_the_den(tavern, visitors)
    # From here the only things that are not done through a page are those that take the luck out of it.
    table.hosting("PATCH", "/scene", false_tells=False)
    table.hosting("PATCH", "", coach=True, rules={"max_ante": "5sp"})
    as_host(table, SAL, cheats=0)
    as_host(table, "Limpet", accuses=0)
    ada = arrive(visitors, table, host, "Ada", "12gp", "opal ring")
    bram = arrive(visitors, table, host, "Bram", "6sp")
    fenn = arrive(visitors, table, host, "Fenn", "20gp", how="Watch with a purse")
    phones = {"Ada": ada, "Bram": bram}

    ada.get_by_role("group", name=SAL).click()
    choose(ada, "Ada puts up", "opal ring")
    expect(ada.locator(".terms")).to_contain_text(
        re.compile("against One-Eyed Sal's smuggler's map.*Ada wins this about")
    )
    picture(ada, "wager")
    press(ada, "Propose the wager")
    expect(fenn.locator("#stakes")).to_contain_text("Ada wagers opal ring")

    press(fenn, "Place a bet")
    fenn.get_by_label("With", exact=True).select_option("Ada")
    choose(fenn, "Decided by", "Limpet winning")
    press(fenn, "Propose the wager")
    expect(ada.locator("#dock")).to_contain_text("Fenn wagers 1gp against Ada's 1gp, that Limpet wins")
    picture(ada, "request")
    press(ada, "Agree")
    expect(host.locator("#stakes")).to_contain_text("+1")

    # Sal cheats, Ada notices and accuses, and the server dies before the ruling.
    as_host(table, SAL, face=1, totals={"sleight": 13})
    table.hosting("POST", "/loads", dice="9 9 9 9 9  2 3 4 7 8  2 3 5 7 9  2 4 5 7 9")
    play_on(table, {"": host}, "Start the round")
    expect(ada.locator(".secret")).to_contain_text("Sal")
    expect(host.locator("#behind")).to_contain_text("One-Eyed Sal tried for a 1")
    picture(ada, "tell")
    as_host(table, "Ada", insight=7)
    for label in ("Accuse", f"Accuse {SAL}", "Yes, accuse"):
        ada.get_by_role("button", name=label, exact=True).click()
    expect(fenn.locator(".trial")).to_contain_text(
        re.compile(r"Ada accuses One-Eyed Sal!.*\+7 for Insight.*sweetheart")
    )
    picture(host, "accusation")
    visitors.expected += ["WebSocket connection to", "ERR_CONNECTION_"]
    before = table.look()
    tavern.restart()
    assert table.look() == before
    bram.reload()
    expect(bram.locator(".trial")).to_contain_text("sweetheart")
    press(host, "Go by the dice")
    expect(fenn.get_by_role("log")).to_contain_text(
        re.compile("is caught cheating!.*concedes the wager, and Ada takes smuggler's map")
    )
    picture(ada, "caught")

    # Bram is cleaned out, borrows from Fenn, and comes back.
    table.hosting("DELETE", "/loads")
    table.hosting("PATCH", "/seats", name="Limpet", puppet=True)
    table.hosting("POST", "/loads", dice="9 9 9 9 9  2 3 4 7 8  2 3 5 7 9")
    phones["Limpet"] = host
    play_on(table, phones, "Start the round; Roll; Roll; Roll; Stay; Out; Out; Next round; Roll; Roll; Out")
    expect(bram.locator("#dock")).to_contain_text("Bram is out of the game and cannot afford a round")
    picture(bram, "broke")
    press(bram, "Borrow")
    bram.get_by_label("With", exact=True).select_option("Fenn")
    choose(bram, "How much", "5gp")
    press(bram, "Ask for the loan")
    press(fenn, "Agree")
    press(bram, "Sit back down")
    expect(bram.locator(".seat.mine .purse")).to_have_text(re.compile("^5gp"))

    # Devil Fives, and spirits.
    for label in ("Game master", "Scene", "Change to Devil Fives", "Change game", "Game master"):
        press(host, label)
    host.get_by_label(re.compile("^Drink")).first.select_option("spirits")
    press(host, "Close")
    eventually(lambda: table.look()["rules"].get("drinking"))
    table.hosting("POST", "/loads", target="Bram")
    table.hosting("POST", "/loads", dice="6 1 6 6")
    play_on(table, phones, "Next round; Spin; Roll")
    for presses in ("Drink; Buy", "Drink; Buy", "Drink"):
        as_host(table, "Bram", totals={"stamina": 1})
        if presses == "Drink":
            picture(bram, "drunk")
        play_on(table, phones, presses)
    expect(ada.get_by_role("log")).to_contain_text(
        re.compile("Bram is tipsy.*Bram is drunk.*Bram wins.*slides under the table")
    )
    expect(bram.locator("#dock")).to_contain_text("Bram is under the table")

    check_the_books(table, host, ada)
    next_week(tavern, visitors, table, host, ada)


def check_the_books(table, host, ada):
    record, seen = read_record(table.get("/record").text), table.look()
    assert (record.format, record.game.summary()["players"]) == (3, seen["players"])
    accounts = {account["name"]: account for account in table.get("/ledger").json()["accounts"]}
    parts = ("start_coin", "coin_won", "coin_wagered", "coin_paid", "coin_loaned", "coin_given")
    assert all(sum(account[part] for part in parts) == account["coin"] for account in accounts.values())
    assert [sum(account[part] for account in accounts.values()) for part in parts[1:5]] == [0, 0, 0, 0]
    assert (accounts["Fenn"]["coin_wagered"], accounts["Fenn"]["coin"]) == (100, 1600)
    assert (
        accounts["Ada"]["won"]
        == accounts[SAL]["lost"]
        == [{"name": "smuggler's map", "worth": 10000, "pocketed": False}]
    )
    press(ada, "Ledger")
    expect(ada.get_by_role("dialog")).to_contain_text("Won smuggler's map (100gp)")
    picture(ada, "ledger")
    press(ada, "Close")
    for label in ("Game master", "Table", "Close the table", "Close it"):
        press(host, label)
    press(ada, "My evening")
    expect(ada.get_by_role("dialog")).to_contain_text("Catching One-Eyed Sal cheating")
    picture(ada, "evening")


def next_week(tavern, visitors, table, host, ada):
    for label in ("Game master", "Scene", "Save as a den"):
        press(host, label)
    expect(host.locator(".forecast")).to_contain_text("Over an hour")
    host.locator(".forecast").scroll_into_view_if_needed()
    picture(host, "editor")
    press(host, "Save the den")
    expect(host.locator("#toast")).to_contain_text("is saved")
    tavern.restart()
    _, again = open_the_den(tavern, visitors)
    ada.goto(table_url(again))
    press(ada, "I am Ada")
    expect(ada.locator(".seat.mine")).to_be_visible()
    then, now = (
        {p["name"]: (p["coin"], p["valuables"]) for p in t.look()["players"]} for t in (table, again)
    )
    assert (again.look()["game"], now) == (
        "devil-fives",
        {name: then[name] for name in (SAL, "Limpet", "Ada")},
    )

    ada.goto(table_url(elsewhere := tavern.table("knucklebones")))
    press(ada, "Sit down")
    expect(ada.locator("#dock")).to_contain_text("Ada left The Bilge Rat")
    press(ada, "Bring Ada")
    eventually(
        lambda: elsewhere.call("POST", "/cards/answer", elsewhere.host, name="Ada", approved=True).is_success
    )
    assert elsewhere.look()["players"] == [next(p for p in again.look()["players"] if p["name"] == "Ada")]
