"""What a person has typed is kept, and is what is used."""

import re

from playwright.sync_api import expect

from tests.support.pages import DESKTOP, caught_up, press
from tests.support.tavern import Hosted, eventually, ok

KEY = "d" * 48
THINGS = [{"name": name, "worth": 5, "pocketed": True} for name in ("ring", "map", "flute")]
PASTE = """(box, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""


def coins(table):
    return [seat["coin"] for seat in table.look()["seats"]]


def things(table):
    return [thing["name"] for thing in table.look()["seats"][0]["valuables"]]


def my_character(page):
    press(page, "You")
    press(page, "My character")
    return page.get_by_role("dialog")


def test_the_sum_in_the_box_is_the_sum_that_is_paid(tavern, visitors):
    table = tavern.table("knucklebones", "Ada", "Bram", "Cole")
    page = visitors.at(table, "Ada")
    for name in ("You", "Wager, pay or give", "Pay or give"):
        press(page, name)
    box = page.get_by_label("Another sum from Ada")
    box.fill("7gp")
    press(page, "5gp")
    expect(box).to_have_value("")
    box.fill("3gp")
    page.get_by_label("With").select_option("Cole")
    expect(box).to_have_value("3gp")
    press(page, "Hand it over")
    eventually(lambda: coins(table) == [4700, 5000, 5300])


def test_a_card_is_reopened_as_it_was_sent_and_a_stake_undoes_no_removal(tavern, visitors):
    table = tavern.table("knucklebones", "Ada", "Bram")
    table.hosting("PATCH", "/seats", name="Ada", valuables=THINGS)
    page, host = visitors.at(table, "Ada"), visitors.at(table, host=True)
    card = my_character(page)
    card.locator(".stake", has_text="map").get_by_role("button", name="Remove").click()
    press(page, "Keep it")
    card.locator(".stake", has_text="flute").get_by_role("button", name="Remove").click()
    card.locator(".stake", has_text="ring").get_by_role("button", name="Stake it").click()
    press(page, "Yes, stake")
    expect(card.locator(".stake")).to_have_count(1)
    for label, text in {
        "Purse": "12gp",
        "A valuable": "lute",
        "Its worth": "2gp",
        "Ada’s Sleight": "3",
    }.items():
        card.get_by_label(label).fill(text)
    press(page, "Send to the game master")
    expect(page.get_by_role("dialog")).to_have_count(0)

    page.reload()
    card = my_character(page)
    expect(card.get_by_label("Purse")).to_have_value("12gp")
    expect(card.locator(".stake p")).to_contain_text(["map", "lute"])
    expect(card.get_by_label("Ada’s Sleight")).to_have_value("3")
    press(page, "Send to the game master")
    expect(page.get_by_role("dialog")).to_have_count(0)
    ok(
        table.call(
            "POST", "/requests", table.keys["Bram"], verb="wagers", player="Bram", other="Ada", amount="1gp"
        )
    )
    expect(host.locator("#dock .request")).to_contain_text(["Bram wagers", "gives up flute"])
    press(host, "Approve")
    eventually(lambda: things(table) == ["map", "lute"])
    assert coins(table)[0] == 1200


def test_the_game_masters_forms_outlast_a_round_and_a_change_of_game(tavern, visitors):
    table = tavern.table("knucklebones", "Ada", "Bram", dice="real")
    page = visitors.at(table, host=True, size=DESKTOP)
    press(page, "Game master")
    page.get_by_role("dialog").get_by_text("Ada", exact=True).click()
    page.get_by_label("A valuable for Ada").fill("silver ri")
    for move in ("round", "abandon"):
        ok(table.move(move, table.host))
        caught_up(page, table)
    expect(page.get_by_label("A valuable for Ada")).to_have_value("silver ri")

    press(page, "House rules")
    page.locator("[name=ante]").fill("2gp")
    table.hosting("PATCH", "/scene", game="devil-fives")
    page.locator("[name=offering]").fill("3gp")
    press(page, "Use these rules")
    eventually(lambda: table.look()["rules"]["offering"] == "3gp")


def test_real_dice_that_are_miscounted_or_refused_say_so_and_spoil_nothing(tavern, visitors):
    table = tavern.table("knucklebones", "Ada", "Bram", dice="real", rules={"max_ante": "1gp"})
    table.play("round")
    page = visitors.at(table, "Ada", "Bram", size=DESKTOP)
    visitors.expected = ["422"]
    box, toast = page.locator("#faces"), page.locator("#toast")
    for text, why in [("1 2 3", "is of 5 dice"), ("4d6 (1, 2, 3, 4)", "d6"), ("1 2 3 4 5 6", "is of 5 dice")]:
        box.evaluate(PASTE, text)
        expect(toast).to_contain_text(why)
        expect(box).to_have_value("")
    box.press_sequentially("3 4 11 5")
    box.press("Enter")
    expect(toast).to_contain_text("A d10 has no 11")
    box.evaluate(PASTE, "2 3 4 7 9")
    expect(page.locator("#log")).to_contain_text("Ada rolls 2 3 4 7 9")


def test_saving_a_table_replaces_its_den_only_when_that_is_chosen_and_says_what_is_lost(tavern, visitors):
    written = {"name": "The Eel Trap", "game": "knucklebones", "npcs": [{"name": "Sal"}, {"name": "Nan"}]}
    den_id = ok(tavern.call("POST", "/api/dens", KEY, den=written), 201)["id"]
    table = Hosted(tavern, ok(tavern.call("POST", "/api/tables", KEY, den=den_id), 201))
    table.hosting("PATCH", "/seats", name="Sal", purse="9gp")
    table.hosting("POST", "/leave", name="Nan")
    keys = {"seats": [], "host": table.host}
    page = visitors.visit(
        f"{tavern.url}/t/{table.id}", DESKTOP, storage={f"keys:{table.id}": keys, "den-key": KEY}
    )

    def choose(way):
        for name in ("Game master", "Scene", "Save as a den", way):
            press(page, name)

    def save():
        press(page, "Save the den")
        expect(page.get_by_role("dialog")).to_have_count(0)
        own = [
            ok(tavern.call("GET", f"/api/dens/{den['id']}", KEY))["den"]
            for den in ok(tavern.call("GET", "/api/dens", KEY))
            if den["own"]
        ]
        return {den["name"]: [npc.get("purse") for npc in den["npcs"]] for den in own}

    choose("Make a new den")
    assert save() == {"The Eel Trap": [None, None], "The Eel Trap 2": ["9gp"]}
    choose("Replace The Eel Trap")
    expect(page.get_by_role("dialog").last).to_contain_text(
        re.compile("Sal as you wrote them.*Nan altogether")
    )
    press(page, "Replace it")
    assert save() == {"The Eel Trap": ["9gp"], "The Eel Trap 2": ["9gp"]}


def test_each_den_has_its_own_draft_which_keeps_its_rules_and_asks_before_removing(tavern, visitors):
    page = visitors.visit(tavern.url, DESKTOP)

    def edit(den):
        press(page, den)
        press(page, "Make it yours")

    edit("The Bilge Rat")
    page.get_by_label("The den’s name").fill("My Rat")
    page.get_by_role("dialog").get_by_text("House rules").click()
    page.get_by_label("Least ante").fill("7sp")
    for game in ("devil-fives", "knucklebones"):
        page.get_by_role("dialog").get_by_label("Game").first.select_option(game)
    page.get_by_role("dialog").get_by_text("Limpet", exact=True).click()
    press(page, "Remove Limpet")
    press(page, "Never mind")
    press(page, "Close")
    edit("The Sleeping Goose")
    page.get_by_label("The den’s name").fill("My Goose")
    page.reload()
    edit("The Bilge Rat")
    expect(page.get_by_label("The den’s name")).to_have_value("My Rat")
    expect(page.get_by_label("Least ante")).to_have_value("7sp")
    expect(page.get_by_role("dialog").get_by_text("Limpet", exact=True)).to_be_visible()
