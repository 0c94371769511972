"""What the page says is true, can be read, and offers the way out."""

import io

from PIL import Image
from playwright.sync_api import expect

from tests.support.helpers import CASES
from tests.support.pages import DESKTOP, caught_up, press, randomness_in, table_url
from tests.support.tavern import WITH_A_NETWORK, Hosted, eventually, ok, running

LEFT_EDGES = """(line, words) => words.map((word) => {
    const [range, text] = [new Range(), line.firstChild];
    range.setStart(text, text.data.indexOf(word));
    range.setEnd(text, text.data.indexOf(word) + word.length);
    return range.getBoundingClientRect().left;
})"""
LOCK_THE_PHONE = """() => {
    window.matchMedia = () => ({ matches: true });
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_leaving_the_line_is_no_removal_and_a_locked_table_promises_no_way_back(tavern, visitors):
    table = tavern.table("knucklebones", "Ada", "Bram", "Dot", "Eve", rules={"seats": 4})
    table.sit("Cole", queue=True)
    cole, ada = visitors.at(table, "Cole"), visitors.at(table, "Ada")
    for name in ("You", "Leave the table", "Yes, leave"):
        press(cole, name)
    expect(cole.locator("#dock")).to_contain_text("Pull up a stool")
    expect(cole.locator("#dock .request")).to_have_count(0)

    table.hosting("PATCH", "", locked=True)
    expect(ada.locator("#log")).to_contain_text("locked")
    press(ada, "You")
    press(ada, "Leave the table")
    expect(ada.get_by_role("dialog").last).to_contain_text("only the game master can bring them back")
    press(ada, "Yes, leave")
    expect(ada.locator("#dock")).to_contain_text("only the game master can let Ada in")


def test_a_muted_player_does_not_silence_their_neighbour(tavern, visitors):
    table = tavern.table("knucklebones", "Ada", "Bram")
    table.hosting("PATCH", "/seats", name="Ada", muted=True)
    page = visitors.at(table, "Ada", "Bram", size=DESKTOP)
    press(page, "Talk")
    expect(page.get_by_role("dialog")).to_contain_text("has asked Ada for quiet")
    page.get_by_label("What you say").fill("Hello")
    press(page, "Say")
    expect(page.locator("#log")).to_contain_text("Bram: “Hello”")


def test_other_tabs_of_one_browser_share_its_part_in_the_seal(tavern, visitors):
    table = tavern.table("knucklebones", "Ada", "Bram", rules={"max_ante": "1gp"})
    first = visitors.at(table, "Ada")
    randomness_in(table, 1)
    second, screen = first.context.new_page(), first.context.new_page()
    second.goto(table_url(table))
    screen.goto(f"{table_url(table)}/screen")
    for page in (second, screen):
        caught_up(page, table)
    table.play("round; rolls")
    caught_up(screen, table)
    caught_up(first, table)
    first.reload()
    caught_up(first, table)
    table.play("rolls; stays; out")
    for page in (first, second):
        expect(page.locator(".dice-kind")).to_have_attribute("title", "Dice checked")


def test_a_locked_phone_is_away_at_once_and_still_is_after_a_restart(own_tavern, visitors):
    table = own_tavern.table("knucklebones", "Ada", "Bram")
    ada, bram = visitors.at(table, "Ada"), visitors.at(table, "Bram")
    visitors.expected = ["net::ERR_", "WebSocket"]
    seat = ada.locator(".seat[data-name=Bram]")
    expect(seat.locator(".here")).to_be_visible()
    bram.evaluate(LOCK_THE_PHONE)
    expect(seat.locator(".away")).to_be_visible()
    bram.close()
    own_tavern.restart()
    ada.reload()
    expect(ada.locator(".seat.mine .here")).to_be_visible()
    expect(seat.locator(".away")).to_be_visible()


def test_a_player_about_to_be_ousted_is_offered_her_ring(tavern, visitors):
    table = tavern.table("devil-fives", "Ada", "Bram")
    ring = {"name": "ring", "worth": "9gp", "pocketed": True}
    table.hosting("PATCH", "/seats", name="Ada", purse="1sp", valuables=[ring])
    page = visitors.at(table, "Ada")
    press(page, "Offer it")
    press(page, "Yes, offer")
    eventually(lambda: not table.look()["seats"][0]["broke"])


def test_names_are_whole_where_there_is_room_and_lose_only_whole_words(tavern, visitors):
    names = ["Alexandra Moon", "Alexander the Bold", "Sir Reginald Ponsonby-Smythe of the Northern Marches"]
    page = visitors.at(tavern.table("knucklebones", *names), size=DESKTOP)
    labels = page.locator(".seat .name")
    assert set(names[:2]) < set(labels.all_inner_texts())
    page.set_viewport_size({"width": 320, "height": 480})
    page.evaluate("dispatchEvent(new Event('resize'))")
    shown = labels.all_inner_texts()
    assert any("…" in label for label in shown)
    assert all(set(label.strip("…").split()) <= set(" ".join(names).split()) for label in shown)


def test_the_daggers_targets_can_be_told_apart(tavern, visitors):
    names = [f"Sir Reginald Ponsonby the {nth}" for nth in ("First", "Second", "Third")]
    table = tavern.table("devil-fives", *names, dice="real")
    table.play("round")
    page = visitors.at(table, *names)
    expect(page.locator(".targets button[title]")).to_contain_text(["First", "Second", "Third"])
    assert page.locator(".targets button").evaluate_all(
        "all => all.every((b) => b.scrollWidth <= b.clientWidth)"
    )


def test_right_to_left_names_leave_a_sentence_in_order(tavern, visitors):
    opened = ok(tavern.http.post("/api/records", content=(CASES / "faults" / "rtl.toml").read_bytes()), 201)
    page = visitors.at(Hosted(tavern, opened), host=True, size=DESKTOP)
    line = page.locator("#log p", has_text="5gp")
    edges = line.evaluate(LEFT_EDGES, sorted(["נועה", "דוד", "5", "gp"], key=line.text_content().index))
    assert edges == sorted(edges)


def test_a_drawing_on_a_clear_ground_is_not_blacked_out_by_the_page(tavern, visitors):
    table = tavern.table("knucklebones")
    table.hosting("POST", "/npcs", name="Nan")
    page = visitors.at(table, host=True, size=DESKTOP)
    press(page, "Game master")
    page.get_by_role("dialog").get_by_text("Nan", exact=True).click()
    press(page, "Change face")
    page.locator("input[type=file]").set_input_files(CASES / "faults" / "ink.png")
    eventually(lambda: table.look()["seats"][0]["picture"])
    darkest, lightest = (
        Image.open(io.BytesIO(table.get("/picture?name=Nan").content)).convert("L").getextrema()
    )
    assert darkest < 60 < 200 < lightest


def test_with_no_network_the_big_screen_is_still_offered(tmp_path, visitors):
    with running(tmp_path, "--no-lan", setup=WITH_A_NETWORK) as tavern:
        table = tavern.table("knucklebones")
        page = visitors.visit(f"{tavern.url}/t/{table.id}#owner={tavern.owner}")
        press(page, "Invite friends")
        expect(page.get_by_role("link", name="Open the big screen")).to_be_visible()
        expect(page.get_by_role("dialog")).to_contain_text("started with --no-lan")
        visitors.leave()
