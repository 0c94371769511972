"""Whole rounds in three browsers, over plain http on a made-up host name."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.pages import DESKTOP, LIVE, caught_up, press, table_url, take_turns
from tests.support.tavern import eventually, running

NAMES = ["Ada", "<b>Bram</b>", "Zoë O'Neil"]
ADA, BRAM, ZOE = NAMES


def sit_down(visitors, table):
    pages = {}
    for name in NAMES:
        page = pages[name] = visitors.visit(table_url(table), **({"size": DESKTOP} if name == ADA else {}))
        page.get_by_label("Your name").fill(name)
        press(page, "Sit down")
        expect(page.locator(".seat.mine .name")).to_have_text(name)
    assert page.evaluate("isSecureContext") is False
    return pages


def expect_purses(pages, *purses):
    for page in pages.values():
        for name, purse in zip(NAMES, purses, strict=True):
            expect(page.get_by_role("group", name=name).locator(".purse")).to_have_text(purse)


def test_devil_fives_with_a_bargain_a_reload_and_a_restart(own_tavern, visitors):
    table = own_tavern.table("devil-fives", dice="loadable")
    pages = sit_down(visitors, table)
    table.hosting("POST", "/loads", target=BRAM)
    table.hosting("POST", "/loads", dice="5 5 1 2 3 6")
    take_turns(table, pages, "Start the round; Spin; Roll 2")
    bram = pages[BRAM]
    expect(pages[ZOE].locator(".banner")).to_contain_text("Devil Fives")
    bram.reload()
    expect(bram).to_have_title(f"▶ Your turn, {BRAM} · Devil Fives")
    expect(pages[ADA]).to_have_title(f"{BRAM}’s turn · Devil Fives")
    expect(pages[ADA].locator("#dock .move")).to_have_count(0)
    take_turns(table, pages, "Bargain: 3gp 1sp; Roll 1")

    visitors.expected.append("WebSocket connection to")
    visitors.expected.append("ERR_CONNECTION_REFUSED")
    own_tavern.kill()
    expect(bram.locator("#connection")).to_contain_text("Reconnecting")
    own_tavern.start()
    for page in pages.values():
        expect(page.locator("#connection")).to_be_empty()

    take_turns(table, pages, "Buy: 1sp; Buy")
    expect(bram.locator("#tray")).to_contain_text("Still needed: 4.")
    expect(bram.get_by_role("button", name="Buy: 1sp")).to_be_disabled()
    take_turns(table, pages, "Pick up die 1 + Buy")
    expect_purses(pages, "49gp", "52gp", "49gp")
    expect(pages[ZOE].get_by_role("log").get_by_text(f"{BRAM} strikes the devil's bargain")).to_have_count(1)


def test_knucklebones_with_a_hand_of_death_and_a_count_off(tavern, visitors):
    table = tavern.table("knucklebones", dice="loadable", preset="friendly")
    pages = sit_down(visitors, table)
    table.hosting("POST", "/loads", dice="1 1 1 4 9  2 3 4 7 9  7 7 8 8 2  1 1  2 3 4")
    take_turns(table, pages, "Start the round; Ante: 1gp; Roll 5; Roll 5; Roll 5")
    expect(pages[ZOE].get_by_role("group", name=ADA)).to_contain_text("Leads")
    expect(pages[ZOE].locator("#tray")).to_contain_text("Bread Basket, nines over")
    expect(pages[ZOE].get_by_role("group", name=ADA).get_by_label("1, wild, plays as 9")).to_have_count(2)
    take_turns(table, pages, "Declare; Stay; Full out; Raise + Raise: 1gp; Stay: 1gp; Roll 2")
    take_turns(table, pages, "Keep die 4 + Keep die 5 + Keep 7 9; Roll 3")
    expect(pages[ZOE].locator(".banner")).to_contain_text("Hand of Death")
    expect_purses(pages, "73gp", "28gp", "49gp")

    table.hosting("POST", "/loads", dice="2 3 4 5 6  1 2 3 4 5  2 2 4 7 9  7 7 3 9")
    take_turns(table, pages, "Next round; Ante: 1gp; Roll; Roll; Roll; Stay; Stay; Out; Keep all; Keep all")
    expect(pages[ADA].locator(".banner")).to_contain_text("Count Off")
    take_turns(table, pages, "Roll 1; Roll 1; Roll 1; Roll 1")
    expect_purses(pages, "72gp", "27gp", "51gp")


def test_one_click_seats_you_with_the_regulars(tavern, visitors):
    page = visitors.visit(f"http://tavern.test:{tavern.port}/")
    press(page, "Play with the regulars")
    expect(page.locator(".seat")).to_have_count(4)
    expect(page.get_by_role("button", name="Spin the dagger")).to_be_in_viewport()
    expect(page.locator(".tag.chance")).to_have_count(0)
    page.get_by_role("switch", name="Odds").click()
    expect(page.locator(".tag.chance")).to_have_count(4)


def test_real_dice_are_tapped_in_on_a_shared_device_and_the_host_undoes_a_slip(tavern, visitors):
    table = tavern.table("devil-fives", "Ada", "Bram", dice="real")
    shared, host = visitors.at(table, "Ada", "Bram"), visitors.at(table, host=True)
    take_turns(table, {"Ada": shared, "Bram": shared}, "Start the round; Bram; 1 + 5")
    expect(host.locator("#tray")).to_contain_text("2, 3 and 4")
    press(host, "Take back")
    expect(host.get_by_role("dialog")).to_contain_text("Bram: rolls 1 5")
    press(host, "Take it back")
    expect(shared.locator(".prompt")).to_contain_text("What came up?")
    visitors.expected.append("422")
    press(shared, "1")
    press(shared, "Enter")
    expect(shared.locator("#toast")).to_contain_text("this roll is of 2 dice")
    take_turns(table, {"Bram": shared}, "6")
    assert table.look()["board"]["dice"] == [1, 6]


def test_a_double_tap_and_a_second_tab_act_once(tavern, visitors):
    table = tavern.table("knucklebones", "Ada", "Bram", dice="loadable", rules={"max_ante": 1})
    page = visitors.at(table, "Ada", "Bram", brisk=False)
    table.play("round; rolls; rolls")
    tab = page.context.new_page()
    tab.route_web_socket(LIVE, lambda socket: socket.connect_to_server().on_message(_first_only(socket)))
    tab.goto(page.url)
    for each in (page, tab):
        caught_up(each, table)
    page.get_by_role("button", name=re.compile("^Stay")).dblclick(delay=40)
    eventually(lambda: table.look()["turn"] == "Bram")
    visitors.expected.append("409")
    press(tab, "Stay")
    expect(tab.locator("#toast")).to_contain_text("moved on")
    assert table.get("/record").text.count("stays") == 1


def _first_only(socket):
    """A tab that has not heard the latest."""
    return lambda message: '"type":"update"' in message or socket.send(message)


def test_an_animation_keeps_the_result_until_it_ends_and_can_be_skipped(tavern, visitors):
    table = tavern.table("devil-fives", "Ada", "Bram", dice="loadable")
    table.hosting("POST", "/loads", target="Bram")
    table.play("round")
    page = visitors.at(table, "Bram", motion="no-preference")
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    table.play("spins")
    expect(page.locator(".prompt")).to_have_text("Ada spins…")
    assert page.title().startswith("Ada’s turn")
    assert "points at Bram" not in page.locator("body").text_content()
    expect(page.locator(".seat.turn .name")).to_have_text("Ada")
    press(page, "Skip ahead")
    page.clock.run_for(200)
    expect(page.get_by_role("button", name="Roll 2 dice")).to_be_visible()
    expect(page.get_by_role("log")).to_contain_text("it points at Bram")


def test_a_double_tap_never_lands_on_the_button_that_comes_next(tavern, visitors):
    table = tavern.table("knucklebones", "Ada", "Bram", dice="real", rules={"max_ante": 1})
    page = visitors.at(table, "Ada", host=True, brisk=False)
    page.get_by_role("button", name="Add an NPC").dblclick()
    expect(page.locator(".seat")).to_have_count(3)
    table.play("round" + "; rolls 2 3 4 7 9" * 3)
    press(page, "Raise")
    page.get_by_role("button", name="Back", exact=True).dblclick()
    press(page, "Raise")
    assert (len(table.look()["players"]), table.look()["turn"]) == (3, "Ada")


def test_news_from_the_table_spares_what_is_half_typed(tavern, visitors):
    table = tavern.table("knucklebones", "Ada", "Bram", dice="real", rules={"max_ante": 1})
    host = visitors.at(table, host=True)
    press(host, "Game master")
    host.get_by_role("dialog").get_by_text("Ada", exact=True).click()
    host.get_by_label("A valuable for Ada").fill("glass e")
    table.sit("Cole")
    expect(host.get_by_role("dialog")).to_contain_text("Cole")
    expect(host.get_by_label("A valuable for Ada")).to_have_value("glass e")

    table.play("round")
    page = visitors.at(table, "Ada", "Bram")
    for face in "357":
        press(page, face)
    table.sit("Dara")
    expect(page.get_by_role("log")).to_contain_text("Dara will join")
    expect(page.get_by_role("textbox")).to_have_value("3 5 7 ")
    table.play("rolls 1 2 3 4 5")
    expect(page.get_by_role("textbox")).to_have_value("")


def test_an_ousted_player_is_told_why_and_a_lone_host_can_refill(tavern, visitors):
    table = tavern.table("devil-fives", "Ada", "Bram", dice="real")
    table.hosting("PATCH", "/seats", name="Bram", purse="1gp")
    table.play("round; spins Bram; rolls 1 2")
    guest, host = visitors.at(table, "Bram"), visitors.at(table, "Bram", host=True)
    expect(guest.locator("#dock")).to_contain_text("Ask the game master for coin.")
    expect(guest.locator("#dock")).to_contain_text("Bram cannot afford the 1sp pittance")
    press(host, "Refill to 50gp")
    expect(guest.get_by_role("button", name="Next round")).to_be_visible()


def test_the_log_keeps_its_newest_line_in_view_when_a_card_takes_some_room(tavern, visitors):
    table = tavern.table("devil-fives", "Ada", "Bram", dice="real")
    page = visitors.at(table, "Ada", size=DESKTOP)
    press(page, "Tale")
    table.play("round" + "; spins Bram; rolls 1 2; passes; spins Ada; rolls 1 2; passes" * 6)
    table.sit("Cole")
    expect(page.locator("#bench")).to_be_visible()
    table.play("fumbles")
    expect(page.get_by_role("log").get_by_text("fumbles")).to_be_in_viewport()


@pytest.mark.usefixtures("third_game")
def test_a_game_with_no_board_of_its_own_is_played_on_the_plain_one(tmp_path, visitors):
    with running(tmp_path) as tavern:
        page = visitors.visit(tavern.url)
        page.get_by_role("region", name="High Die").get_by_role("button", name="Play with").click()
        press(page, "Roll 1 die")
        expect(page.locator(".seat.mine .die")).to_have_count(1)
        press(page, "Push: 1gp")
        expect(page.locator(".explain")).to_contain_text(re.compile("has the highest die|highest dice tie"))
        expect(page.locator(".seat .die")).to_have_count(4)
        expect(page.locator(".dice-kind")).not_to_have_attribute("title", "Sealed")
        expect(page.locator("#alarm")).to_be_empty()
        visitors.leave()


def test_the_review_comes_with_its_meaning_and_says_when_it_cannot(tavern, visitors):
    table = tavern.table("knucklebones", "Ada", "Bram", dice="real", rules={"max_ante": 1})
    table.hosting("PATCH", "", coach=True)
    table.play("round; rolls 9 9 4 4 2; rolls 3 5 7 5 5; stays; stays; keeps all; keeps all")
    page = visitors.at(table, "Bram")
    visitors.expected.append("ERR_FAILED")
    page.route("**/review?*", lambda route: route.abort(), times=1)
    press(page, "Review")
    expect(page.get_by_role("dialog")).to_contain_text("cannot be reached")
    press(page, "Ask again")
    expect(page.get_by_role("dialog")).to_contain_text(
        re.compile("costliest mistake was keeping all.*Luck is")
    )
