"""Keyboards, screen readers, small screens and slow lines."""

import re

import pytest
from playwright.sync_api import expect

from tavern_dice.web.app import STATIC
from tests.support.pages import DESKTOP, PHONE, caught_up, expect_no_barriers, press, table_url

CROWD = ["Ada", "Sir Bartholomew Featherstonehaugh the Third", "W" * 100, *"BCDEFGH"]


def key_to(page, name):
    """Once a control can be seen and pressed, reach it with Tab alone, and press it."""
    control = page.locator("#play").get_by_role("button", name=re.compile(f"^{re.escape(name)}")).first
    expect(control).to_be_visible()
    # A person sees a control only once a frame has shown it, and the page holds one back in that same frame.
    page.evaluate("new Promise(requestAnimationFrame)")
    for _ in range(40):
        page.keyboard.press("Tab")
        if control.evaluate("control => control === document.activeElement"):
            expect(control).to_be_enabled()
            return page.keyboard.press("Enter")
    raise AssertionError(f"Tab never reaches {name}")


@pytest.mark.parametrize(
    ("game", "loads", "presses"),
    [
        (
            "devil-fives",
            "1 1 2 3 3 4",
            [
                ("Start", "Round 1 begins"),
                ("Spin", "points at Bram"),
                ("Roll", "Bram rolls 1 1"),
                ("Buy", "making 1 1 2"),
                ("Buy", "making 1 1 2 3"),
                ("Buy", "making 1 1 2 3 3"),
                ("Pick up die 5", "roll the 3 again"),
                ("Buy", "Bram wins"),
            ],
        ),
        (
            "knucklebones",
            "9 9 2 3 5 2 3 4 7 8 9 9 9",
            [
                ("Start", "Round 1 begins"),
                ("Ante: 1gp", "Roll 5 dice"),
                ("Roll", "Your turn, Bram"),
                ("Roll", "Bram rolls"),
                ("Raise", "Raise: 5sp"),
                ("Raise: 5sp", "Stay: 5sp"),
                ("Stay: 5sp", "Keep some"),
                ("Keep die 4", "Keep 9"),
                ("Keep die 5", "Keep 9 9"),
                ("Keep 9 9", "Roll 3 dice"),
                ("Roll 3", "Keep all five"),
                ("Keep all", "Ada wins"),
            ],
        ),
    ],
)
def test_a_round_by_keyboard_alone(tavern, visitors, game, loads, presses):
    """Each press comes with the words by which a player would know that it has been taken."""
    table = tavern.table(game, "Ada", "Bram", dice="loadable")
    table.hosting("POST", "/loads", dice=loads)
    if game == "devil-fives":
        table.hosting("POST", "/loads", target="Bram")
    page = visitors.at(table, "Ada", "Bram", brisk=False)
    for name, seen in presses:
        key_to(page, name)
        expect(page.locator("body")).to_contain_text(seen)
        assert page.evaluate("document.getAnimations().length") == 0, "reduced motion was asked for"
    assert table.look()["rounds"] == 1
    expect(page.get_by_role("log")).to_contain_text(" wins ")


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
@pytest.mark.slow
def test_axe_finds_nothing_serious(tavern, visitors, size):
    table = tavern.table("knucklebones", "Ada", "Bram", "Cole", dice="real", rules={"max_ante": 1})
    expect_no_barriers(visitors.visit(tavern.link, size))
    page = visitors.at(table, "Ada", host=True, size=size)
    for moves in (
        "round",
        "rolls 1 5 5 7 9; rolls 2 3 4 7 9; rolls 2 2 4 7 9",
        "stays; out; stays",
        "keeps all; keeps all",
    ):
        table.play(moves)
        caught_up(page, table)
        expect_no_barriers(page)
    for name in ("Rules", "Ledger", "Invite friends", "Talk", "You", "Game master"):
        page.keyboard.press("Escape")
        press(page, name)
        expect(page.get_by_role("dialog")).to_be_visible()
        expect_no_barriers(page)
    for name in ("House rules", "Dice", "Table"):
        press(page, name)
        expect_no_barriers(page)
    page.keyboard.press("Escape")
    for name in ("You", "Change my face"):
        press(page, name)
    expect(page.locator(".looks")).to_be_visible()
    expect_no_barriers(page)
    screen = visitors.visit(f"{table_url(table)}/screen", size)
    caught_up(screen, table)
    expect_no_barriers(screen)
    devil = tavern.table("devil-fives", "Ada", "Bram", dice="real")
    devil.play("round; spins Bram; rolls 5 5")
    page = visitors.at(devil, "Bram", size=size)
    expect(page.get_by_role("status").filter(has_text="Your turn, Bram.")).to_have_count(1)
    expect_no_barriers(page)


@pytest.mark.parametrize(
    ("game", "count", "rules", "moves"),
    [
        ("devil-fives", 10, {}, "round; spins B; rolls 1 2; passes; spins Ada; rolls 5 5"),
        ("knucklebones", 8, {"seats": 8}, "round; antes 1" + "; rolls 1 2 3 7 9" * 8),
    ],
)
def test_at_a_full_table_a_phone_shows_dice_seats_and_buttons_together(
    tavern, visitors, game, count, rules, moves
):
    table = tavern.table(game, *CROWD[:count], dice="real", rules=rules)
    table.play(moves)
    page = visitors.at(table, "Ada")
    for part in page.locator(".seat, #tray, #dock .move").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    tray = page.locator("#tray").bounding_box()
    assert tray["y"] + tray["height"] <= page.locator("#dock").bounding_box()["y"]
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_the_first_load_is_small_and_all_our_own(tavern, visitors):
    page, asked = visitors.visit(None), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(table_url(tavern.table("devil-fives")))
    expect(page.get_by_label("Your name")).to_be_visible()
    files = {url.partition("/static/")[2] for url in asked if "/static/" in url}
    assert 0 < sum((STATIC / file).stat().st_size for file in files) < 400_000
    assert all(url.startswith(f"http://tavern.test:{tavern.port}/") for url in asked)
