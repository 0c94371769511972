"""The referee's page, as a Roller and a watcher use it."""

from playwright.sync_api import expect

from tests.support.pages import DESKTOP, press

CHAT = """Ada: Ante is 2gp
Ada: 5d10 (3, 5, 7, 5, 5) = 25
Wren: <img src=x> a secret night
Tom: 5d10 (9, 9, 4, 4, 2) = 28
Ada: raise 1
Tom: By the nine hells"""


def begin(visitors, url, **options):
    page = visitors.visit(url, **options)
    press(page, "Referee a chat game")
    return page


def paste(page, text):
    page.get_by_label("Chat", exact=True).fill(text)
    press(page, "Read it")


def test_a_round_from_pasted_chat_with_a_question_a_correction_and_a_watcher(tavern, visitors):
    page = begin(visitors, f"http://tavern.test:{tavern.port}/")
    paste(page, CHAT)
    expect(page.get_by_label("Tom plays")).to_be_checked()
    expect(page.get_by_label("Wren plays")).not_to_be_checked()
    press(page, "Begin")
    expect(page.locator("#next")).to_contain_text("No coin is named")
    watcher = visitors.visit(page.url, DESKTOP)
    page.get_by_role("button", name="Ada raises 1gp").dblclick()
    expect(page.locator(".line.unread")).to_contain_text("nine hells")
    press(page, "Tom: By the nine hells")
    page.get_by_label("What it means").fill("out")
    press(page, "Read on from here")
    expect(page.locator("#next")).to_contain_text("Ada 52gp, Tom 48gp")
    paste(page, CHAT + "\nTom: Ante is 1gp")
    expect(page.locator("#next")).to_contain_text("Skipped 6 lines")
    expect(page.locator("#chat")).to_contain_text("<img src=x> a secret night")
    expect(watcher.locator("#chat")).to_contain_text("Round 2 begins")
    assert "secret" not in watcher.content()
    page.reload()
    expect(page.locator("#next")).to_contain_text("Tom: roll 5d10.")


def test_a_suggestion_a_doubtful_paste_a_take_back_and_new_purses(tavern, visitors):
    dealt = CHAT.rpartition("\nAda: raise")[0]
    page = begin(visitors, f"http://tavern.test:{tavern.port}/")
    paste(page, dealt + "\nAda: I'll stand.\nTom: I raise 1gp")
    press(page, "Begin")
    expect(page.get_by_role("group", name="A suggestion")).to_contain_text("I'll stand.")
    press(page, "Ada stays")
    expect(page.locator("#next")).to_contain_text("Pot 5gp")
    paste(page, dealt + "\nAda: I'll stand.\nTom: I raise 3gp (edited)\nAda: I fold")
    expect(page.locator("#next")).to_contain_text("differs at this line")
    page.reload()
    press(page, "Take the changes")
    expect(page.locator("#next")).to_contain_text("Ada 48gp, Tom 52gp")
    press(page, "Ada: I fold")
    press(page, "Why was it read that way?")
    expect(page.get_by_role("dialog")).to_contain_text('So it is "Ada: out"')
    page.keyboard.press("Escape")
    press(page, "Take back the last paste")
    press(page, "Take it back")
    expect(page.locator("#next")).to_contain_text("Tom raises by 1gp")
    press(page, "Your rulings")
    press(page, "Change the players")
    page.get_by_label("Tom’s purse").fill("30gp")
    press(page, "Read it again")
    expect(page.locator("#stage")).to_contain_text("27gp")


def test_the_owner_follows_a_log(tavern, visitors, tmp_path):
    log = tmp_path / "chat.txt"
    log.write_text("Ada: 2d6 (1, 2) = 3\nTom: 1d6 (4) = 4\n")
    page = begin(visitors, tavern.link, size=DESKTOP)
    press(page, "Follow a log")
    page.get_by_label("The path of the log").fill(str(log))
    press(page, "Follow it")
    press(page, "Begin")
    expect(page.locator("#next")).to_contain_text("Ada: roll 1d4 for the dagger")
    with log.open("a") as file:
        file.write("Ada: 1d4 (4) = 4\n")
    expect(page.locator("#next")).to_contain_text("Tom: roll 2d6.")
