"""A night on the town, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.support.evenings import picture, table_on
from tests.support.nights import hand_over_the_prize
from tests.support.pages import expect_no_barriers, press

DENS = ("The Sleeping Goose", "The Harvest Feast", "The Deep Seam", "The Bilge Rat", "The Velvet Room")


@pytest.mark.slow
def test_it_begins_with_one_tap_is_put_down_and_taken_up_and_has_an_ending(tavern, visitors):
    page = visitors.visit(tavern.url)
    page.get_by_label("They call you").fill("Ada")
    expect(page.get_by_role("button", name="A night on the town")).to_be_in_viewport()
    press(page, "A night on the town")
    story = page.get_by_role("dialog")
    for den in DENS:
        expect(story.get_by_role("heading")).to_have_text(den)
        expect(story.get_by_role("button", name="Play for the")).to_be_visible()
        table = table_on(tavern, page)
        if den == DENS[0]:
            picture(page, "arrival")
            expect_no_barriers(page)
            press(page, "Not yet")
            expect(page.get_by_role("button", name="Game master")).to_have_count(0)
            table.hosting("PATCH", "/seats", name="Ada", purse=0)
            press(page, "Borrow")
            expect(page.locator(".seat.mine .purse")).to_have_text("3gp 6sp")
            page.goto(tavern.url)
            press(page, "Go on with the night")
            expect(page.locator("#stakes")).to_have_text("Hob the Miller has the boathouse key")
        elif den == DENS[2]:
            story.get_by_role("button", name="Play for the").click()
            expect(page.get_by_role("img", name="Brunna Deepdelve:")).to_be_visible()
            picture(page, "race")
            table.hosting("PATCH", "", held=True)
            if table.look()["in_play"]:
                table.play("abandon")
            table.hosting("DELETE", "/end")
        else:
            press(page, "Not yet")
        hand_over_the_prize(table)
        if den != DENS[-1]:
            press(page, "On to")
    expect(story.get_by_role("heading")).to_have_text("The night is won")
    expect(story.get_by_role("listitem")).to_have_count(6)
    expect(story).to_contain_text("You still owe Hob the Miller 3gp 6sp.")
    picture(page, "ending")
    page.get_by_role("link", name="Go home").click()
    expect(page.locator(".cover")).to_contain_text("The night is won")
    press(page, "Back to the last table")
    press(page, "The night is won")
    press(page, "Another night")
    expect(story.get_by_role("heading")).to_have_text(DENS[0])


def test_someone_who_is_cleaned_out_can_start_afresh(tavern, visitors):
    page = visitors.visit(tavern.url)
    press(page, "A night on the town")
    press(page, "Not yet")
    table_on(tavern, page).hosting("PATCH", "/seats", name="Stranger", purse=0)
    press(page, "Start afresh")
    page.get_by_role("dialog").get_by_role("button", name="Start afresh").click()
    expect(page.locator(".seat.mine .purse")).to_have_text("12gp")
    assert len(page.evaluate("JSON.parse(localStorage['tavern:campaigns'])")) == 1
