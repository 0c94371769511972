"""Outside a campaign, a phone offers a character as their latest evening left them."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.pages import caught_up, press, table_url
from tests.support.tavern import Hosted, eventually, ok

KEY = "k" * 32


def sit(page, table, name="Ada"):
    page.goto(table_url(table))
    page.get_by_label("Your name").fill(name)
    press(page, "Sit down")
    expect(page.locator(".seat.mine")).to_be_visible()


def hand_in(page, table, purse, approved=True):
    for label in ("You", "My character"):
        press(page, label)
    page.get_by_label("Purse").fill(purse)
    press(page, "Send to the game master")
    eventually(
        lambda: table.call("POST", "/cards/answer", table.host, name="Ada", approved=approved).is_success
    )
    caught_up(page, table)


@pytest.fixture
def last_week(tavern, visitors):
    page, table = visitors.visit(None), tavern.table("knucklebones", "Bram")
    sit(page, table)
    hand_in(page, table, "12gp")
    return page, table


def expect_offered(tavern, page, words, name="Ada"):
    sit(page, tavern.table("devil-fives", "Bram"), name)
    expect(page.locator("#dock")).to_contain_text(re.compile(words))


def test_a_card_that_was_sent_back_is_not_remembered(tavern, last_week):
    page, table = last_week
    hand_in(page, table, "900gp", approved=False)
    expect_offered(tavern, page, r"Ada left Knucklebones on .+, with 12gp\.")


def test_what_happened_after_the_page_was_closed_counts_whatever_the_case_of_the_name(tavern, last_week):
    page, table = last_week
    page.goto("about:blank")
    table.hosting("POST", "/requests", verb="pays", player="Bram", amount=5, other="Ada")
    expect_offered(tavern, page, "with 17gp", "ADA")


def test_a_night_at_a_saved_den_counts_and_a_look_at_an_older_table_does_not(tavern, last_week):
    page, older = last_week
    den = {"name": "The Loft", "game": "devil-fives", "party": [{"name": "Ada", "purse": "33gp"}]}
    den_id = ok(tavern.call("POST", "/api/dens", KEY, den=den), 201)["id"]
    page.goto(table_url(Hosted(tavern, ok(tavern.call("POST", "/api/tables", KEY, den=den_id), 201))))
    press(page, "I am Ada")
    expect(page.locator(".seat.mine")).to_be_visible()
    page.goto(table_url(older))
    caught_up(page, older)
    expect_offered(tavern, page, "Ada left The Loft on .+, with 33gp")


def test_a_table_that_cannot_be_asked_leaves_what_it_last_confirmed(tavern, visitors, last_week):
    page, table = last_week
    expect(page.locator(".seat.mine .purse")).to_contain_text("12gp")
    visitors.expected.append("ERR_FAILED")
    page.route(f"**/{table.id}/sheet*", lambda route: route.abort())
    expect_offered(tavern, page, "with 12gp")
