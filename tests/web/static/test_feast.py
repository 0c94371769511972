"""Contests and the lively rules in browsers."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.evenings import picture, table_on
from tests.support.pages import DESKTOP, caught_up, expect_no_barriers, press, table_url
from tests.support.tavern import eventually, ok, running

PARTY = ("Ada", "Bram", "Cole", "Dara", "Eve")
SHORT = {"width": 360, "height": 600}


def tap(page, table, *labels):
    """Taps that make one change."""
    caught_up(page, table)
    version = table.look()["version"]
    for label in labels:
        press(page, label)
    eventually(lambda: table.look()["version"] > version)


def play_out(table, phones, most=200):
    for _ in range(most):
        seen = eventually(lambda: (now := table.look()) and not now["automatic"] and now)
        if not seen["turn"]:
            return
        dares = seen["interlude"]["dares"]
        tap(phones[seen["turn"]], table, dares[len(dares) // 2]["label"] if dares else "Roll the d20")


def expect_it_to_fit(page):
    assert page.evaluate("document.getElementById('play').offsetHeight <= innerHeight + 1")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.slow
def test_the_harvest_feast_on_five_phones(visitors, tmp_path):
    visitors.expected += ["ERR_CONNECTION", "ERR_EMPTY_RESPONSE", "WebSocket"]
    with running(tmp_path) as tavern:
        host = visitors.visit(tavern.link, size=DESKTOP)
        press(host, "The Harvest Feast")
        press(host, "Open this den")
        table = table_on(tavern, host)
        for name in PARTY:
            table.sit(name)
        phones = {name: visitors.at(table, name, size=SHORT) for name in PARTY}
        ada, bram, cole, dara, eve = phones.values()
        brought = sum(player["coin"] for player in table.look()["players"])

        ada.get_by_role("group", name="Maud the Smith").click()
        tap(ada, table, "Challenge them", "Arm wrestling")
        tap(host, table, "Allow it")
        tap(bram, table, "Bet on Maud", "1gp")
        tap(cole, table, "Bet on Ada", "5sp")
        tap(host, table, "Begin")
        play_out(table, phones, most=1)
        caught_up(ada, table)
        picture(ada, "arms")
        under_way = eventually(lambda: (now := table.look()) and not now["automatic"] and now)
        tavern.restart()
        assert table.look()["interlude"] == under_way["interlude"]
        assert under_way["aside"] >= 250
        play_out(table, phones)
        expect(eve.locator("#dock")).to_contain_text("wins Arm wrestling")

        for contest, entrants, name in (
            ("Bone catching", (bram, dara, eve), "bones"),
            ("Log tossing", (cole,), "log"),
        ):
            tap(host, table, "Contest", contest)
            for phone in entrants:
                tap(phone, table, "Enter")
            tap(ada, table, "Bet on", "5sp")
            tap(host, table, "Begin")
            expect_no_barriers(entrants[0])
            expect_it_to_fit(entrants[0])
            expect(entrants[0].locator("#dagger")).to_be_hidden()
            picture(entrants[0], name)
            play_out(table, phones)

        tap(host, table, "Contest", "Rat race")
        for phone, rat in zip(
            phones.values(), ("Nip", "Nip", "The Bishop", "Half Tail", "Dumpling"), strict=True
        ):
            expect_it_to_fit(phone)
            tap(phone, table, f"Bet on {rat}", "5sp")
        tap(host, table, "Begin")
        play_out(table, phones)
        picture(eve, "rats")

        press(host, "Contest")
        press(host, "Your own")
        host.get_by_label("Its name").fill("<b>Liar's Dice</b>")
        tap(host, table, "Open it")
        tap(host, table, "Prize", "Reeve Oakshott’s barley crown")
        for phone in (dara, eve):
            tap(phone, table, "Enter")
        tap(host, table, "Begin")
        tap(host, table, "Eve")
        expect(dara.locator("#dock")).to_contain_text("Eve wins <b>Liar's Dice</b>")

        end = table.look()
        accounts = {account["name"]: account for account in ok(table.get("/ledger"))["accounts"]}
        assert (end["aside"], end["rounds"], sum(player["coin"] for player in end["players"])) == (
            0,
            0,
            brought,
        )
        assert all(each["coin"] == each["start_coin"] + each["coin_contested"] for each in accounts.values())
        assert [thing["name"] for thing in accounts["Eve"]["won"]] == ["barley crown"]
        record = table.get("/record").text
        assert all(
            re.search(f"{name}: enters", record) and re.search(f"{name}: backs", record) for name in PARTY
        )


def test_lively_is_remembered_on_the_front_page_and_is_one_tap_between_rounds(visitors, tavern):
    page = visitors.visit(tavern.link)
    page.get_by_role("switch", name="Lively").click()
    page.reload()
    expect(page.get_by_role("switch", name="Lively")).to_be_checked()
    press(page, "Open a table for friends")
    table = table_on(tavern, page)
    assert (table.look()["rules"]["pittance"], table.look()["lively"]) == ("2sp", True)
    expect(page.get_by_role("button", name="Contest")).to_have_count(0)
    page.get_by_role("switch", name="Lively").click()
    eventually(lambda: table.look()["rules"]["pick_ups"] == "any")


def test_lively_is_offered_once_and_shows_its_prices(visitors, tavern):
    table = tavern.table("devil-fives", "Ada", "Bram", dice="real")
    page = visitors.at(table, "Bram", host=True)
    won_by_bram = "round; spins Bram; rolls 1 2; buys; rolls 3; buys; rolls 4"
    for _ in range(3):
        table.play(won_by_bram)
    expect(page.locator("#dock")).to_contain_text("Ada has not rolled for three rounds")
    table.play(won_by_bram)
    caught_up(page, table)
    expect(page.get_by_role("button", name="Play lively")).to_have_count(0)
    table.hosting("PATCH", "", lively=True)
    table.play("round; spins Bram; rolls 1 1; buys; rolls 1")
    expect(page.locator("#tray")).to_contain_text("Next die: 4sp. 1 pick-up left")
    table.play("buys; rolls 1")
    expect(page.locator("#tray")).to_contain_text("Next die: 8sp. No die could win")
    expect(page.locator("#dock .move.primary")).to_contain_text("Pass")


def test_a_real_d20_is_typed_and_a_contest_raises_no_alarm_about_the_seal(visitors, tavern):
    for dice in ("thrown", "real"):
        table = tavern.table("knucklebones", "Ada", "Bram", dice=dice)
        ada = visitors.at(table, "Ada")
        screen = visitors.visit(f"{table_url(table)}/screen", size=DESKTOP)
        table.hosting("POST", "/challenges", by="Ada", other="Bram", contest="Brawl")
        table.hosting("POST", "/contests/entries", name="Bram", verb="enters")
        table.play("contest begins")
        if dice == "real":
            ada.set_viewport_size({"width": 740, "height": 360})
            assert ada.get_by_label("The total of d20").bounding_box()["width"] > 100
            ada.get_by_label("The total of d20").fill("71")
            press(ada, "Done")
            expect(ada.get_by_role("dialog")).to_contain_text("makes 1 to 20")
            press(ada, "Never mind")
            ada.get_by_label("The total of d20").fill("17")
        tap(ada, table, "Done" if dice == "real" else "Roll the d20")
        expect(screen.locator("#arena .total")).to_have_text("17" if dice == "real" else re.compile(r"\d"))
        expect(ada.locator("#strip")).to_have_text("A contest")
        ok(table.move("abandon", table.host))
        expect(ada.get_by_role("group", name="Bram")).to_be_visible()
        expect(ada.locator("#alarm")).to_be_empty()


def test_a_crowded_race_is_legible_and_drops_no_waiting_bet_unasked(visitors, tavern):
    table = tavern.table("knucklebones", "Ada", "Bram")
    ada, host = visitors.at(table, "Ada", size={"width": 360, "height": 600}), visitors.at(table, host=True)
    runners = [{"name": f"Slowcoach the Great {form}", "form": form} for form in range(10)]
    table.hosting("POST", "/contests", contest={"name": "Snails", "shape": "race", "runners": runners})
    expect(ada.locator(".lane")).to_have_count(10)
    spills = "(lanes) => lanes.filter((lane) => lane.firstChild.offsetHeight > lane.offsetHeight).length"
    assert ada.locator(".lane").evaluate_all(spills) == 0
    press(ada, "Bet on Slowcoach the Great 9")
    ada.get_by_label("Another sum").fill("49gp")
    press(ada, "Bet")
    expect(host.get_by_role("button", name="Allow it")).to_be_visible()
    press(host, "Begin")
    expect(host.get_by_role("dialog")).to_contain_text("Ada backs Slowcoach the Great 9 with 49gp.")
    press(ada, "Tale")
    assert ada.evaluate("() => (scrollTo(0, 400), scrollY)") > 0
    press(host, "Begin anyway")
    expect(ada.locator("#log")).to_contain_text(
        "Ada's bet of 49gp on Slowcoach the Great 9 is no longer possible"
    )
    ada.wait_for_function("() => scrollY === 0")


def test_arm_wrestling_an_npc_takes_the_game_master_three_taps(visitors, tavern):
    host = visitors.visit(tavern.link)
    press(host, "The Harvest Feast")
    press(host, "Open this den")
    table = table_on(tavern, host)
    table.sit("Ada")
    ada = visitors.at(table, "Ada")
    tap(host, table, "Contest", "Arm wrestling against Maud")
    expect(ada.locator("#arena")).to_contain_text("Maud the Smith")
    tap(ada, table, "Enter")
    tap(host, table, "Begin")
    expect(ada.get_by_role("button", name="Roll the d20")).to_be_visible()


def test_a_challenge_is_accepted_before_any_bet_and_a_bettor_follows_their_own(visitors, tavern):
    table = tavern.table("knucklebones", "Ada", "Bram", "Cole", dice="real")
    bram, cole = visitors.at(table, "Bram", size=SHORT), visitors.at(table, "Cole", size=SHORT)
    table.hosting("POST", "/challenges", by="Ada", other="Bram", contest="Log tossing")
    expect(cole.locator("#dock")).to_contain_text("Ada challenges Bram")
    expect(cole.get_by_role("button", name="Bet on")).to_have_count(0)
    tap(bram, table, "Accept")
    tap(bram, table, "Bet on Bram", "1gp")
    caught_up(cole, table)
    press(cole, "Bet on Ada")
    expect(cole.locator("#dock")).to_contain_text(
        "raise or lower what it pays. After a bet you cannot enter."
    )
    expect_it_to_fit(cole)
    tap(cole, table, "2gp")
    expect(cole.locator("#dock")).to_contain_text("Your 2gp is on Ada.")
    table.play("contest begins; tries 18; checks 17; tries 6; checks 20")
    expect(cole.locator(".tossed")).to_have_class(["tossed short", "tossed"])
    table.play("tries 9; checks 2")
    expect(cole.locator("#dock")).to_contain_text("Your 2gp on Ada is lost.")
    expect(bram.locator("#dock")).to_contain_text("Bram's bet of 1gp pays 3gp.")
    expect(bram.locator("#dock")).not_to_contain_text("lost")
