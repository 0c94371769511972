import re
import sys

import pytest
from playwright.sync_api import expect

from tests.support.pages import DESKTOP, caught_up, press, table_url
from tests.support.tavern import WITH_A_NETWORK, eventually, running


def test_the_game_master_sets_the_table_from_the_page(tavern, visitors):
    table = tavern.table("knucklebones", "Ada", "Bram", dice="real")
    page = visitors.at(table, host=True, size=DESKTOP)
    press(page, "Game master")
    page.get_by_label("The NPC’s name").fill("Grub")
    page.get_by_role("button", name="Add", exact=True).click()
    page.get_by_role("dialog").get_by_text("Grub", exact=True).click()
    page.get_by_label("Grub’s purse").fill("2.5 gold")
    page.keyboard.press("Enter")
    expect(page.locator("details[open] > summary")).to_contain_text("2gp 5sp")
    page.get_by_label("A valuable for Grub").fill("glass eye")
    page.locator("details[open]").get_by_label("The worth of").fill("9")
    press(page, "Give")
    expect(page.get_by_role("dialog")).to_contain_text("glass eye (9gp)")
    press(page, "Move up")
    eventually(lambda: table.look()["players"][1]["name"] == "Grub")

    press(page, "House rules")
    press(page, "Friendly")
    page.get_by_label(re.compile("^Next Roller")).select_option("winner")
    press(page, "Use these rules")
    expect(page.get_by_role("log")).to_contain_text("Highest raise: 1gp. Next Roller: the winner.")
    press(page, "Dice")
    page.get_by_label(re.compile("^The game master may load")).check()
    page.get_by_label("Coming faces").fill("1 1 1 1 1")
    press(page, "Load dice")
    expect(page.get_by_role("dialog")).to_contain_text("will roll 1 1 1 1 1")
    page.keyboard.press("Escape")

    for name in (
        "Start the round",
        "Play for them",
        "Ante: 2gp",
        "Game master",
        "Table",
        "Abandon the round",
        "Abandon it",
    ):
        press(page, name)
    expect(page.get_by_role("log")).to_contain_text("The round is abandoned")
    for name in ("Game master", "Close the table", "Close it", "See the ledger"):
        press(page, name)
    with page.expect_download() as download:
        page.get_by_role("link", name="The whole record").click()
    page.goto(f"http://tavern.test:{tavern.port}/")
    page.locator("#record").set_input_files(download.value.path())
    press(page, "Take a seat")
    press(page, "I am Bram")
    expect(page.locator(".seat.mine .name")).to_have_text("Bram")
    expect(page.get_by_role("group", name="Grub").get_by_label("glass eye (9gp)")).to_be_visible()


def test_a_fifth_player_is_offered_a_seat_and_a_spectator_only_watches(tavern, visitors):
    table = tavern.table("knucklebones", *"ABCD", dice="real")
    host, watcher = visitors.at(table, host=True), visitors.visit(f"{table_url(table)}#watch")
    fifth = visitors.visit(table_url(table))
    fifth.get_by_label("Your name").fill("Edda")
    press(fifth, "Sit down")
    expect(fifth.locator("#dock")).to_contain_text("You are in line")
    press(host, "Add seats")
    expect(fifth.locator(".seat.mine")).to_be_visible()
    expect(watcher.locator(".seat")).to_have_count(5)
    expect(watcher.locator("#dock .move")).to_have_count(0)


def test_a_cleared_browser_recovers_hosting_and_a_player_their_seat(own_tavern, visitors):
    table = own_tavern.table("devil-fives", "Ada", "Bram", dice="real")
    old_phone, host = visitors.at(table, "Ada"), visitors.visit(own_tavern.link)
    expect(host).to_have_url(f"{own_tavern.url}/")
    host.get_by_role("link", name="Ada, Bram").click()
    press(host, "Game master")
    host.get_by_role("dialog").get_by_text("Ada", exact=True).click()
    press(host, "Lost their device")
    expect(old_phone.locator(".seat.mine")).to_have_count(0)
    new_phone = visitors.visit(table_url(table))
    press(new_phone, "I am Ada")
    press(new_phone, "Start the round")
    expect(new_phone).to_have_title(re.compile("Your turn"))


def test_inviting_shows_a_code_for_the_public_address_and_the_log_copies_on_plain_http(own_tavern, visitors):
    own_tavern.call("PATCH", "/api/server/reach", own_tavern.owner, public_url="dice.example")
    table = own_tavern.table("devil-fives", "Ada", dice="real")
    host = visitors.visit(own_tavern.link)
    host.get_by_role("link", name="Ada").click()
    press(host, "Invite friends")
    expect(host.locator(".link")).to_have_text(f"https://dice.example/t/{table.id}")
    expect(host.locator(".qr")).not_to_have_js_property("naturalWidth", 0)

    table.sit("Bram")
    table.play("round")
    page = visitors.visit(table_url(table))
    caught_up(page, table)
    press(page, "Tale")
    press(page, "Copy")
    expect(page.locator("#toast")).to_have_text("Copied.")
    page.get_by_label("Your name").press("ControlOrMeta+V")
    expect(page.get_by_label("Your name")).to_have_value(re.compile("Round 1 begins"))


def test_a_private_tavern_asks_for_its_password(tmp_path, visitors):
    with running(tmp_path, "--password", "sésame") as tavern:
        visitors.expected.append("401")
        page = visitors.visit(tavern.url)
        press(page, "Open a table for friends")
        page.get_by_label("Password").fill("sésame")
        press(page, "Go on")
        expect(page.locator(".prompt")).to_have_text("Waiting for players")
        visitors.leave()


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address")
def test_the_invitation_follows_the_network_or_tunnel_that_is_chosen(tmp_path, visitors):
    with running(tmp_path, setup=WITH_A_NETWORK) as tavern:
        page = visitors.visit(tavern.link)
        press(page, "Open a table for friends")
        expect(page.locator(".prompt")).to_have_text("Waiting for players")
        press(page, "Invite friends")
        expect(page.locator(".link")).to_contain_text(f"http://127.0.0.2:{tavern.port}/t/")
        page.get_by_role("combobox").select_option("127.0.0.3")
        expect(page.locator(".link")).to_contain_text(f"http://127.0.0.3:{tavern.port}/t/")
        page.get_by_text("Your own tunnel or proxy").click()
        page.get_by_label("Public address").fill("dice.example")
        press(page, "Use it")
        expect(page.locator(".link")).to_contain_text("https://dice.example/t/")
        visitors.leave()


def test_the_switches_on_the_game_masters_screen_reach_the_table(tavern, visitors):
    table = tavern.table("devil-fives", "Ada", "Bram", dice="real")
    table.hosting("POST", "/npcs", name="Grub")
    page = visitors.at(table, host=True)
    press(page, "Game master")
    press(page, "Free every seat")
    press(page, "Free them")
    eventually(lambda: [seat["free"] for seat in table.look()["seats"]] == [True, True, False])
    expect(page.get_by_role("dialog").get_by_text("free to claim")).to_have_count(2)
    page.get_by_role("dialog").get_by_text("Grub", exact=True).click()
    page.get_by_label("I play Grub").check()
    eventually(lambda: table.look()["seats"][2]["puppet"])
    page.locator("details[open]").get_by_role("button", name="Remove").click()
    press(page, "Yes, remove")
    eventually(lambda: not table.look()["seats"][2]["in_game"])
    press(page, "Table")
    page.get_by_label("Lock the seats").check()
    page.get_by_label("Let the coach in").check()
    page.get_by_label("Turn timer").select_option("60")
    eventually(lambda: table.look().items() >= {"locked": True, "coach": True, "timer": 60}.items())


def test_sound_is_made_only_once_it_is_turned_on(tavern, visitors):
    table = tavern.table("devil-fives", "Ada", "Bram", dice="real")
    page = visitors.at(table, "Ada")
    page.evaluate("() => { window.notes = 0; AudioBufferSourceNode.prototype.start = () => window.notes++; }")
    press(page, "Start the round")
    expect(page.locator(".prompt")).to_contain_text("Who is it pointing at?")
    assert page.evaluate("notes") == 0
    press(page, "You")
    page.get_by_label("Sound").check()
    heard = page.evaluate("notes")
    table.play("spins Bram; rolls 1 2; buys; rolls 3; buys; rolls 4")
    caught_up(page, table)
    assert page.evaluate("notes") > heard > 0


def test_what_is_chosen_or_typed_outlasts_redraws_and_tabs(tavern, visitors):
    table = tavern.table("devil-fives", "Ada", "Bram", dice="loadable")
    page = visitors.at(table, host=True)
    press(page, "Game master")
    press(page, "House rules")
    page.get_by_label(re.compile("^Pittance")).fill("3sp")
    press(page, "Dice")
    page.get_by_label("Thrown by").select_option("Bram")
    page.get_by_label("Coming faces").fill("1 2")
    table.sit("Cole")
    expect(page.get_by_label("Thrown by")).to_contain_text("Cole")
    expect(page.get_by_label("Coming faces")).to_be_focused()
    for faces in ("", "3 4"):
        page.keyboard.type(faces)
        page.keyboard.press("Enter")
        expect(page.get_by_label("Coming faces")).to_have_value("")
    expect(page.get_by_role("dialog").get_by_role("listitem")).to_have_text(
        ["Bram will roll 1 2", "Bram will roll 3 4"]
    )
    press(page, "House rules")
    press(page, "Use these rules")
    eventually(lambda: table.look()["rules"]["pittance"] == "3sp")


def test_a_setting_shows_what_is_saved_and_not_what_was_tried(tavern, visitors):
    table = tavern.table("devil-fives", "Ada", "Bram")
    page = visitors.at(table, host=True)
    press(page, "Game master")
    press(page, "Table")
    page.get_by_label("Turn timer").select_option("60")
    eventually(lambda: table.look()["timer"] == 60)
    table.hosting("PATCH", "", timer=30, closed=True)
    expect(page.get_by_label("Turn timer")).to_have_value("30")
    visitors.expected.append("409")
    page.get_by_label("Turn timer").select_option("15")
    page.get_by_label("Lock the seats").click()
    expect(page.locator("#toast")).to_contain_text("closed")
    expect(page.get_by_label("Turn timer")).to_have_value("30")
    expect(page.get_by_label("Lock the seats")).not_to_be_checked()
