"""A tap does only what its owner saw and meant."""

import re

from playwright.sync_api import expect

from tests.support.pages import caught_up, press
from tests.support.tavern import eventually


def centre(page, name):
    found = page.get_by_role("button", name=re.compile(f"^{name}")).first
    found.click(trial=True)
    box = found.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap_twice(page, name, between, resume=True):
    """The second tap comes 450 ms after `between` has seen the page change."""
    place = centre(page, name)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)
    page.mouse.click(*place)
    between()
    page.clock.run_for(450)
    page.mouse.click(*place)
    if resume:
        page.clock.resume()


def at_the_players_tab(tavern, visitors, name):
    table = tavern.table("devil-fives", "Ada", "Bram", "Cole", dice="real")
    goods = [{"name": "ring", "worth": 5}, {"name": "map", "worth": 9}]
    table.hosting("PATCH", "/seats", name=name, valuables=goods)
    page = visitors.at(table, host=True, brisk=False)
    page.clock.install()
    press(page, "Game master")
    page.get_by_role("dialog").get_by_text(name, exact=True).click()
    return table, page


def test_a_late_tap_on_skip_strikes_no_bargain(tavern, visitors):
    table = tavern.table("devil-fives", "Ada", "Bram", dice="loadable")
    table.hosting("POST", "/loads", target="Bram")
    table.hosting("POST", "/loads", dice="5 5")
    table.play("round; spins")
    page = visitors.at(table, "Bram", motion="no-preference", brisk=False)
    press(page, "Roll 2")
    place = page.get_by_role("button", name="Skip ahead").bounding_box()
    bargain = page.get_by_role("button", name=re.compile("^Bargain"))
    bargain.click(trial=True)
    page.mouse.click(place["x"] + place["width"] / 2, place["y"] + place["height"] / 2)
    take = page.get_by_role("button", name=re.compile("^Pass"))
    take.click()
    expect(page.get_by_role("log")).to_contain_text("Bram passes")
    assert "bargains" not in table.get("/record").text


def test_a_double_tap_moves_a_player_one_place_and_frees_nobody(tavern, visitors):
    table, page = at_the_players_tab(tavern, visitors, "Cole")
    tap_twice(
        page, "Move up", lambda: expect(page.locator(".player > summary b").nth(1)).to_have_text("Cole")
    )
    centre(page, "Move up")
    assert [(s["name"], s["free"]) for s in table.look()["seats"]] == [("Ada", 0), ("Cole", 0), ("Bram", 0)]
    expect(page.get_by_role("dialog")).to_have_count(1)


def test_a_double_tap_takes_one_valuable_away(tavern, visitors):
    table, page = at_the_players_tab(tavern, visitors, "Ada")
    tap_twice(page, "Take away", lambda: expect(page.get_by_role("dialog")).not_to_contain_text("ring ("))
    centre(page, "Take away")
    assert table.look()["players"][0]["valuables"] == ["map"]


def test_a_question_about_one_round_is_withdrawn_when_that_round_ends(tavern, visitors):
    table = tavern.table("knucklebones", "Ada", "Bram", dice="loadable", rules={"max_ante": 1})
    table.play("round; rolls; rolls")
    page = visitors.at(table, host=True)
    for name in ("Game master", "Table", "Abandon the round"):
        press(page, name)
    table.play("out; round")
    expect(page.locator("#toast")).to_contain_text("no longer stands")
    expect(page.get_by_role("button", name="Abandon it")).to_have_count(0)
    assert table.look()["turn"]


def test_leaving_and_a_buy_with_the_last_coin_ask_twice(tavern, visitors):
    table = tavern.table("devil-fives", "Ada", "Bram", dice="real")
    table.hosting("PATCH", "/seats", name="Bram", purse="1gp 1sp")
    table.play("round; spins Bram; rolls 1 2")
    page = visitors.at(table, "Bram")
    for taps, words in ((["Buy"], "ousted"), (["You", "Leave the table"], "will probably be lost")):
        for name in taps:
            press(page, name)
        expect(page.get_by_role("dialog").last).to_contain_text(words)
        press(page, "Never mind")
    assert table.look()["seats"][1].items() >= {"coin": 10, "leaving": False}.items()


def test_the_next_round_is_offered_only_to_those_who_could_play_it(tavern, visitors):
    table = tavern.table("devil-fives", "Ada", "Bram", "Cole", dice="real")
    table.hosting("POST", "/leave", name="Cole")
    host, guest, removed = (
        visitors.at(table, host=True),
        visitors.at(table, "Ada"),
        visitors.at(table, "Cole"),
    )
    start = re.compile("^Start the round")
    expect(removed.locator("#dock")).to_contain_text("The game master has removed Cole")
    expect(removed.get_by_role("button", name=start)).to_have_count(0)
    press(host, "Game master")
    press(host, "House rules")
    expect(guest.locator("#dock")).to_contain_text("is changing the house rules")
    expect(guest.get_by_role("button", name=start)).to_have_count(0)
    press(host, "Close")
    expect(guest.get_by_role("button", name=start)).to_be_visible()


def test_the_second_to_ask_for_a_round_gets_no_error(tavern, visitors):
    table = tavern.table("devil-fives", "Ada", "Bram", dice="real")
    page = visitors.at(table, "Bram")
    visitors.expected.append("409")
    page.route("**/moves?*", lambda route: (table.play("round"), route.continue_()))
    with page.expect_response(re.compile(r"/tables/\w+\?")):
        press(page, "Start the round")
    caught_up(page, table)
    expect(page.locator("#toast")).to_be_empty()


def test_the_rules_form_saves_what_it_shows(tavern, visitors):
    table = tavern.table("knucklebones", "Ada", "Bram", preset="friendly")
    page = visitors.at(table, host=True)
    press(page, "Game master")
    press(page, "House rules")
    page.get_by_label(re.compile("^Ante")).fill("2gp")
    expect(page.get_by_label(re.compile("^Highest ante"))).to_have_value("4gp")
    page.get_by_label(re.compile("^Highest ante")).fill("2gp")
    page.get_by_label(re.compile("^Highest raise")).fill("1gp")
    press(page, "Use these rules")
    wanted = {"ante": "2gp", "max_ante": "2gp", "max_raise": "1gp"}
    eventually(lambda: table.look()["rules"].items() >= wanted.items())


def one_die_short_of_a_hand(tavern, visitors):
    table = tavern.table("knucklebones", "Ada", "Bram", dice="real", rules={"max_ante": "1gp"})
    table.play("round")
    page = visitors.at(table, "Ada", "Bram", brisk=False)
    page.clock.install()
    page.locator("#faces").fill("2 3 4 7 ")
    return page


def test_the_next_players_first_tap_counts_unless_it_may_be_a_double_tap_and_then_they_are_told(
    tavern, visitors
):
    page = one_die_short_of_a_hand(tavern, visitors)
    four = centre(page, "4")

    def next_player_is_asked():
        page.clock.run_for(120)
        expect(page.locator(".prompt")).to_contain_text("Bram rolls")

    tap_twice(page, "9", next_player_is_asked, resume=False)
    expect(page.locator("#toast")).to_contain_text("did not count")
    page.mouse.click(*four)
    expect(page.locator("#faces")).to_have_value("4 ")


MAKE_A_TAP = """([x, y]) => {
    const tap = new MouseEvent("click", { bubbles: true, cancelable: true, clientX: x, clientY: y, detail: 2 });
    window.hearTheTap = () => document.elementFromPoint(x, y).dispatchEvent(tap);
    return tap.timeStamp;
}"""


def test_a_double_tap_is_known_for_one_though_a_busy_phone_hears_its_second_half_late(tavern, visitors):
    page = one_die_short_of_a_hand(tavern, visitors)
    nine = centre(page, "9")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)
    page.mouse.click(*nine)
    page.evaluate(MAKE_A_TAP, nine)
    page.clock.run_for(120)
    expect(page.locator(".prompt")).to_contain_text("Bram rolls")
    page.clock.run_for(450)
    assert page.evaluate("hearTheTap()") is False
    expect(page.locator("#toast")).not_to_contain_text("did not count")
