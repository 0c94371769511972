"""A bad connection, or a forgetful browser, never strands anyone."""

from playwright.sync_api import expect

from tests.support.pages import LIVE, caught_up, press, randomness_in, table_url
from tests.support.tavern import eventually

NO_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked'); } })"


def arriving(visitors, table, name):
    """A page that holds this seat's key, and has not opened the table yet."""
    return visitors.visit(None, storage={f"keys:{table.id}": {"seats": [[name, table.keys[name]]]}})


def test_without_websockets_the_page_shows_the_log_and_takes_its_turn(tavern, visitors):
    table = tavern.table("devil-fives", "Ada", "Bram", dice="real")
    table.play("round")
    page = arriving(visitors, table, "Ada")
    page.route_web_socket(LIVE, lambda socket: socket.close())
    page.goto(table_url(table))
    expect(page.get_by_role("log")).to_contain_text("Round 1 begins.")
    press(page, "Bram")
    expect(page.get_by_role("log")).to_contain_text("it points at Bram")
    expect(page.locator("#connection")).to_be_empty()


def test_a_socket_that_falls_silent_and_then_repeats_itself_loses_no_move_and_raises_no_alarm(
    tavern, visitors
):
    table = tavern.table("knucklebones", "Ada", "Bram", rules={"max_ante": 1})
    page, held, silent = arriving(visitors, table, "Ada"), [], []

    def relay(socket):
        socket.connect_to_server().on_message(
            lambda m: held.append((socket, m)) if silent else socket.send(m)
        )

    page.route_web_socket(LIVE, relay)
    page.goto(table_url(table))
    caught_up(page, table)
    page.wait_for_function("() => document.querySelector('.here')")
    randomness_in(table, 1)
    silent.append(True)
    press(page, "Start the round")
    press(page, "Roll 5")
    expect(page.get_by_role("log")).to_contain_text("Ada rolls")
    silent.clear()
    for socket, message in held:
        socket.send(message)
    table.play("rolls; out")
    expect(page.locator(".dice-kind")).not_to_have_attribute("title", "Sealed")
    expect(page.locator("#alarm")).to_be_empty()
    expect(page.get_by_role("log").get_by_text("Ada rolls")).to_have_count(1)


def test_a_lost_answer_costs_neither_the_seat_nor_a_second_move(tavern, visitors):
    table = tavern.table("devil-fives", "Ada", dice="loadable")
    page = visitors.visit(table_url(table))
    visitors.expected += ["ERR_FAILED", "409"]

    def lose_the_answer(route):
        sent, path = route.request, route.request.url.partition(str(tavern.port))[2]
        headers = {name: value for name, value in sent.headers.items() if name == "authorization"}
        assert tavern.http.post(path, json=sent.post_data_json, headers=headers).is_success
        route.abort()

    for path in ("seats", "moves"):
        page.route(f"**/{path}?*", lose_the_answer, times=1)
    page.get_by_label("Your name").fill("Bram")
    press(page, "Sit down")
    press(page, "Start the round")
    expect(page.locator(".seat.mine .name")).to_have_text("Bram")
    expect(page.locator(".prompt")).to_have_text("Ada’s turn")
    expect(page.locator("#toast")).to_be_empty()
    assert ([seat["name"] for seat in table.look()["seats"]], table.look()["rounds_begun"]) == (
        ["Ada", "Bram"],
        1,
    )


def test_with_storage_blocked_a_seat_outlasts_a_reload_and_its_private_link_works_anywhere(tavern, visitors):
    page = visitors.visit(None)
    page.add_init_script(NO_STORAGE)
    page.goto(f"http://tavern.test:{tavern.port}/")
    press(page, "Play with the regulars")
    expect(page.locator(".seat.mine")).to_be_visible()
    assert "key=" not in page.url
    page.reload()
    expect(page.get_by_role("button", name="Game master")).to_be_visible()
    press(page, "You")
    press(page, "Private link")
    elsewhere = visitors.visit(page.locator(".link").text_content())
    expect(elsewhere.locator(".seat.mine .name")).to_have_text("Stranger")
    expect(elsewhere.get_by_role("button", name="Game master")).to_have_count(0)


def test_a_player_who_drops_is_shown_as_away_until_they_return(tavern, visitors):
    table = tavern.table("devil-fives", "Ada", "Bram", dice="real")
    ada, bram = visitors.at(table, "Ada"), visitors.at(table, "Bram")
    seat = ada.get_by_role("group", name="Bram")
    expect(seat.get_by_label("Here")).to_be_visible()
    bram.goto("about:blank")
    expect(seat).to_contain_text("Away")
    bram.goto(table_url(table))
    expect(seat).not_to_contain_text("Away")


def test_the_servers_owner_hosts_a_table_at_its_own_address(own_tavern, visitors):
    table = own_tavern.table("devil-fives", "Ada")
    page = visitors.visit(own_tavern.link)
    eventually(lambda: "#" not in page.evaluate("location.href"))
    page.goto(f"{own_tavern.url}/t/{table.id}")
    expect(page.get_by_role("button", name="Game master")).to_be_visible()


def test_a_browser_that_is_too_old_is_told_so(tavern, visitors):
    page = visitors.visit(None)
    page.add_init_script("delete window.HTMLDialogElement")
    page.goto(tavern.url)
    expect(page.locator(".too-old")).to_contain_text("Safari 15.4")
