"""A table that says little until it is asked, and makes a moment of a win."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import DESKTOP, caught_up, press, table_url
from tests.support.tavern import Hosted, eventually, ok

LAPTOP = {"width": 1366, "height": 768}
WORDS_IN_SIGHT = """() => {
    const [walker, words] = [document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), []];
    while (walker.nextNode()) {
        const element = walker.currentNode.parentElement;
        const isSeen = element.offsetWidth > 1 && !element.closest(".die, .bubble, body:not(.has-aside) aside");
        if (isSeen) words.push(walker.currentNode.data);
    }
    return words.join(" ");
}"""
COVERED = """() => {
    const a = Array.from(document.querySelectorAll(".bubble")).pop().getBoundingClientRect();
    return Array.from(document.querySelectorAll(".seat, .tray, .pot p")).filter((part) => {
        const b = part.getBoundingClientRect();
        return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    }).length;
}"""
WATCH_THE_TRAY = """() => {
    window.shown = [];
    setInterval(() => {
        const now = document.querySelector("#tray .lit") && document.querySelector("#tray .caption").textContent;
        if (now && now !== shown.at(-1)) shown.push(now);
    }, 20);
}"""


def against_three(tavern):
    """With the longest names of hands, and a wild die, so that there is most to say."""
    table = tavern.table("knucklebones", "Ada", dice="loadable", preset="friendly")
    for style in ("reckless", "deathly", "steady"):
        table.hosting("POST", "/npcs", style=style)
    table.hosting("PATCH", "", coach=True)
    table.hosting("POST", "/loads", dice="1 8 8 2 4  7 7 7 2 3  6 6 6 2 3  5 5 5 2 3")
    table.play("round; calls 1gp; rolls")
    return table


def test_the_first_bet_on_a_laptop_takes_under_eighty_words(tavern, visitors):
    page = visitors.at(against_three(tavern), "Ada", host=True, size=LAPTOP)
    expect(page.get_by_role("button", name="Declare")).to_be_visible()
    words = page.evaluate(WORDS_IN_SIGHT)
    assert 40 < len(words.split()) < 80
    assert words.count("eights") == 1
    assert [word for word in ("Invite", "Take back", "tale so far", "%") if word in words] == []
    press(page, "More")
    expect(page.locator(".explain")).to_contain_text("Five 1s win five times the pot")
    press(page, "Raise")
    expect(page.locator(".amounts .move b")).to_have_text(["Raise: 5sp", "Raise: 1gp"])
    assert len({round(move.bounding_box()["width"]) for move in page.locator(".amounts .move").all()}) == 1
    press(page, "Hands")
    expect(page.get_by_role("listitem").filter(has_text="Bread Basket").locator(".die")).to_have_count(5)


@pytest.mark.parametrize("size", [{"width": 360, "height": 600}, {"width": 740, "height": 360}, LAPTOP])
def test_talk_covers_no_seat_and_no_die(tavern, visitors, size):
    table = against_three(tavern)
    page = visitors.at(table, "Ada", size=size)
    expect(page.get_by_role("button", name="Declare")).to_be_visible()
    for name in ("Ada", "Sister Morwen", "Old Tom"):
        words = f"I am {name}, and I have never once been lucky."
        ok(table.call("POST", "/talk", table.keys.get(name, table.host), name=name, text=words))
        expect(page.locator(".bubble").last).to_contain_text(f"I am {name}")
        assert page.evaluate(COVERED) == 0


def test_a_showdown_goes_from_worst_to_best_and_lights_the_dice_that_decide(tavern, visitors):
    table = tavern.table("knucklebones", "Ada", "Bram", "Cole", dice="real", rules={"max_ante": 1})
    page = visitors.at(table, "Ada", motion="no-preference")
    table.play("round; rolls 8 8 2 3 5; rolls 9 9 9 9 9")
    expect(page.locator(".banner")).to_contain_text("Rich Palm!")
    table.play("rolls 2 3 5 7 9; stays; stays; stays; keeps 8 8 2 3 5; keeps 9 9 9 9 9")
    caught_up(page, table)
    page.evaluate(WATCH_THE_TRAY)
    table.play("keeps 2 3 5 7 9")
    expect(page.locator(".seat.won .lit")).to_have_count(5)
    assert [line.partition(":")[0] for line in page.evaluate("shown")] == ["Cole", "Ada", "Bram"]
    expect(page.get_by_role("button", name="Sound on")).to_be_visible()
    table.play("round; rolls 8 8 2 3 5; rolls 9 9 2 3 5; rolls 2 3 5 7 9; out; stays; out")
    expect(page.locator(".seat.won .lit")).to_have_count(2)
    expect(page.get_by_role("button", name="Sound on")).to_have_count(0)


def test_the_game_masters_screen_stands_beside_the_table_on_a_laptop(tavern, visitors):
    table = tavern.table("knucklebones", "Ada", "Bram")
    page = visitors.at(table, "Ada", host=True, size=DESKTOP)
    press(page, "Game master")
    screen, stage = (part.bounding_box() for part in (page.get_by_role("dialog"), page.locator("#stage")))
    assert stage["x"] + stage["width"] <= screen["x"]
    press(page, "Start the round")
    expect(page.locator(".round")).to_have_text("Round 1")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_newcomer_picks_one_of_three_faces_and_only_their_own_room_is_fetched(tavern, visitors):
    opened = ok(tavern.call("POST", "/api/tables", den="bilge-rat"), 201)
    table, page, asked = Hosted(tavern, opened), visitors.visit(None), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(table_url(table))
    page.get_by_label("The dwarf").check()
    page.get_by_label("Your name").fill("Ada")
    press(page, "Sit down")
    eventually(lambda: "long beard" in table.look()["seats"][-1]["portrait"])
    assert [url.rpartition("/")[2] for url in asked if "/rooms/" in url] == ["dock.svg"]


def test_one_tall_panel_does_not_cost_the_evening_its_room(tavern, visitors):
    table = tavern.table(
        "knucklebones", "Ada", "Bram", "Cole", "Dara", dice="loadable", rules={"max_ante": 1}
    )
    page = visitors.at(table, "Ada", size={"width": 360, "height": 600})
    table.hosting("PATCH", "", held=True)
    table.hosting("PATCH", "/seats", name="Ada", purse="1sp", valuables=[{"name": "ring", "worth": "9gp"}])
    ok(
        table.call(
            "POST", "/requests", table.keys["Bram"], verb="wagers", player="Bram", amount="1sp", other="Ada"
        )
    )
    expect(page.locator("body.listed")).to_have_count(1)
    table.hosting("PATCH", "", held=False)
    table.play("round; rolls")
    caught_up(page, table)
    expect(page.locator("body.listed")).to_have_count(0)
