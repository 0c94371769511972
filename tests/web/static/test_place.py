"""Faces, talk, the big screen, sound, and real dice at speed."""

import io

from PIL import Image
from playwright.sync_api import expect

from tests.support.pages import DESKTOP, caught_up, press, table_url
from tests.support.tavern import eventually


def test_a_face_is_built_and_talk_is_heard_on_a_big_screen_that_shows_no_secret(tavern, visitors):
    table = tavern.table("knucklebones", "Ada", cheating=True)
    table.hosting("POST", "/npcs", name="Grub")
    page = visitors.at(table, "Ada", host=True)
    keys = {f"keys:{table.id}": {"host": table.host, "seats": [["Ada", table.keys["Ada"]]]}}
    screen = visitors.visit(f"{table_url(table)}/screen", size={"width": 1920, "height": 1080}, storage=keys)
    expect(screen.locator("#join img")).to_be_visible()
    for name in ("You", "Change my face", "tiefling", "Keep this face"):
        press(page, name)
    eventually(lambda: table.look()["seats"][0]["portrait"].startswith("tiefling"))
    expect(page.get_by_role("dialog")).to_have_count(1)
    press(page, "Close")
    press(page, "Talk")
    page.get_by_label("What you say").fill("<b>Deal</b>")
    page.keyboard.press("Enter")
    expect(screen.locator(".bubble")).to_have_text("<b>Deal</b>")

    press(page, "Game master")
    page.locator("summary", has_text="Grub").click()
    page.locator("details[open]").get_by_role("button", name="Change face").click()
    Image.effect_noise((2000, 3000), 90).save(photograph := io.BytesIO(), "JPEG")
    file = {"name": "grub.jpg", "mimeType": "image/jpeg", "buffer": photograph.getvalue()}
    page.locator("input[type=file]").set_input_files(file)
    expect(screen.locator(".portrait img")).to_have_js_property("naturalWidth", 192)

    table.play("round")
    caught_up(screen, table)
    expect(screen.locator("#join")).to_be_hidden()
    expect(screen.locator("button:visible, a:visible, input, .secret, .tag.you")).to_have_count(0)


def test_real_dice_cost_one_tap_each_or_are_typed_or_pasted(tavern, visitors):
    table = tavern.table("devil-fives", "Ada", "Bram", dice="real")
    table.play("round; spins Bram")
    page = visitors.at(table, "Bram", size=DESKTOP)

    def shows(*faces):
        eventually(lambda: table.look()["board"]["dice"] == list(faces))
        caught_up(page, table)

    page.keyboard.type("16")
    shows(1, 6)
    press(page, "Undo")
    shows()
    page.evaluate("document.activeElement.blur()")
    page.evaluate("import('/static/js/shared/toast.js').then((toast) => toast.copyText('2d6 (1, 2) = 3'))")
    page.keyboard.press("ControlOrMeta+v")
    shows(1, 2)
    page.locator(".pad").get_by_role("button", name="3").click()
    shows(1, 2, 3)
    page.keyboard.type("4")
    shows(1, 2, 3, 4)
    assert table.get("/record").text.count("Bram: buys") == 2


def test_no_sound_is_loud_and_each_starts_and_ends_in_silence(tavern, visitors):
    levels = visitors.visit(tavern.url).evaluate("""async () => {
        const { VOICES, samples } = await import("/static/js/shared/voices.js");
        return Object.keys(VOICES).map((name) => {
            const wave = samples(name).map(Math.abs);
            return [wave.reduce((a, b) => Math.max(a, b)), wave[0], Math.max(...wave.slice(-50))];
        });
    }""")
    assert len(levels) == 6
    assert all(0.05 < peak < 0.3 and first == 0 and last < 0.002 for peak, first, last in levels)


def test_a_phone_stays_awake_and_buzzes_on_its_turn(tavern, visitors):
    table = tavern.table("devil-fives", "Ada", "Bram", dice="real")
    page = visitors.visit(None, storage={f"keys:{table.id}": {"seats": [["Bram", table.keys["Bram"]]]}})
    page.add_init_script("""window.asked = [];
        const lock = { released: false, release: () => (lock.released = asked.push("sleep") > 0) };
        Object.defineProperty(navigator, "wakeLock", { value: { request: async () => asked.push("wake") && lock } });
        navigator.vibrate = () => asked.push("buzz");""")
    page.goto(table_url(table))
    page.get_by_role("heading", level=1).click()
    table.play("round; spins Bram; rolls 1 2")
    caught_up(page, table)
    table.hosting("PATCH", "", closed=True)
    eventually(lambda: page.evaluate("asked") == ["wake", "buzz", "sleep"])
