"""The parts of the scene that the evening at the Bilge Rat does not reach."""

import re

from playwright.sync_api import expect

from tavern_dice.scene.den import SHIPPED
from tests.support.pages import DESKTOP, caught_up, press
from tests.support.tavern import eventually


def test_a_den_is_made_in_the_form_kept_exported_and_imported(own_tavern, visitors):
    page = visitors.visit(f"http://tavern.test:{own_tavern.port}/", size=DESKTOP)
    visitors.expected.append("422")
    press(page, "Make a den")
    page.get_by_label("The den’s name").fill("<i>Cellar")
    page.get_by_label("The usual purse").fill("lots")
    expect(page.locator(".forecast")).to_contain_text('"lots" is not an amount')
    press(page, "Save the den")
    expect(page.get_by_label("The usual purse")).to_be_focused()
    page.keyboard.press("Escape")
    press(page, "Make a den")
    expect(page.get_by_label("The den’s name")).to_have_value("<i>Cellar")
    page.get_by_label("The usual purse").fill("9gp")
    page.get_by_role("dialog").get_by_text("Old Tom", exact=True).click()
    press(page, "Add a valuable")
    page.get_by_label("A valuable").fill("key")
    page.get_by_label("Its worth").fill("3")
    page.get_by_label("Old Tom’s Sleight").fill("4")
    page.get_by_label(re.compile("^Cheats")).fill("25")
    expect(page.locator(".forecast")).to_contain_text("Over an hour")
    page.get_by_role("button", name="Save the den").dblclick()
    expect(page.locator(".den-list > button")).to_have_count(len(SHIPPED) + 1)
    press(page, "<i>Cellar")
    with page.expect_download() as download:
        press(page, "Export")
    text = download.value.path().read_text("utf-8")
    assert all(line in text for line in ('purse = "9gp"', "sleight = 4", "cheats = 0.25", "pocketed = true"))

    other = visitors.visit(page.url)
    expect(other.locator(".den-list > button")).to_have_count(len(SHIPPED))
    other.locator("#den-file").set_input_files(download.value.path())
    press(other, "<i>Cellar")
    press(other, "Open this den")
    expect(other.locator("#title")).to_have_text("<i>Cellar")
    expect(other.get_by_role("group", name="Old Tom").get_by_label("key (3gp)")).to_be_visible()


def test_a_face_is_chosen_before_a_buy_and_a_shared_device_keeps_it_behind_a_tap(tavern, visitors):
    table = tavern.table("devil-fives", "Ada", "Bram", cheating=True)
    table.hosting("POST", "/loads", target="Bram")
    table.hosting("POST", "/loads", dice="1 2 1")
    table.hosting("PATCH", "/characters", name="Bram", totals={"sleight": 20})
    table.play("round; spins; rolls")
    page = visitors.at(table, "Ada", "Bram")
    before = page.locator("#dock").inner_text()
    for label in ("Cheat$", "4"):
        page.get_by_role("button", name=re.compile(f"^{label}")).first.click()
    page.reload()
    expect(page.locator("#dock")).to_have_text(before, use_inner_text=True)
    press(page, "Buy")
    assert eventually(lambda: table.look()["board"]["dice"][2:]) == [4]
    caught_up(page, table)
    expect(page.locator("body")).not_to_contain_text("tried for")
    expect(page.get_by_role("button", name="Cheat", exact=True)).to_have_count(0)
    press(page, "For Bram only")
    expect(page.get_by_role("dialog")).to_contain_text("Bram tried for a 4")


def test_an_accusation_after_a_payment_is_ruled_on_and_the_reveal_opens_on_every_screen(tavern, visitors):
    table = tavern.table("knucklebones", "Ada", "Bram", cheating=True)
    page = visitors.at(table, "Ada")
    table.hosting("POST", "/requests", verb="pays", player="Ada", other="Bram", amount="1gp")
    table.play("round")
    table.hosting("POST", "/accusations", accuser="Ada", accused="Bram", round=1)
    expect(page.locator("#log")).to_contain_text("Ada accuses Bram")
    table.hosting("POST", "/ruling", ruling="dice")
    expect(page.locator("#log")).to_contain_text("Nothing is found on Bram")
    assert table.move("abandon", table.host).status_code == 200
    table.hosting("PATCH", "/scene", reveal=True)
    expect(page.get_by_role("dialog", name="Who cheated")).to_be_visible()


def test_a_first_table_shows_none_of_it(tavern, visitors):
    table = tavern.table("knucklebones", "Ada", "Bram", dice="real", rules={"max_ante": 1})
    page = visitors.at(table, "Ada")
    for moves in ("round; rolls 2 3 4 7 9; rolls 9 9 9 9 9", "out"):
        table.play(moves)
        caught_up(page, table)
        assert not re.search("(?i)wager|cheat|accus|character", page.locator("body").inner_text())


def test_each_games_handout_prints_on_one_page(tavern, visitors):
    for game in ("devil-fives", "knucklebones"):
        page = visitors.visit(f"{tavern.url}{tavern.table(game, cheating=True).path}/handout")
        expect(page.locator(".house")).to_contain_text("Change: yes")
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1
