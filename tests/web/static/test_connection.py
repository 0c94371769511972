"""A bad connection, or a forgetful browser, never strands anyone."""

from playwright.sync_api import expect

from tests.support.every_route import DEALT, DEN, NEW_CHAT, WAGER
from tests.support.pages import LIVE, caught_up, press, randomness_in, table_url
from tests.support.tavern import eventually, ok

NO_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked'); } })"


def arriving(visitors, table, name):
    """A page that holds this seat's key, and has not opened the table yet."""
    return visitors.visit(None, storage={f"keys:{table.id}": {"seats": [[name, table.keys[name]]]}})


def lose_answers(page, tavern, address, times=1):
    """The server gets each such change, and the page never hears of it. Returns the keys that were sent."""
    sent = []

    def lose(route):
        request = route.request
        if request.method == "GET" or len(sent) == times:
            return route.fallback()
        names = ("authorization", "x-other-keys", "idempotency-key", "content-type")
        headers = {name: value for name, value in request.headers.items() if name in names}
        path = request.url.partition(str(tavern.port))[2]
        assert tavern.http.request(
            request.method, path, content=request.post_data, headers=headers
        ).is_success
        sent.append(headers["idempotency-key"])
        return route.abort()

    page.route(address, lose)
    return sent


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
    visitors.expected += ["ERR_FAILED"]

    for path in ("seats", "moves"):
        lose_answers(page, tavern, f"**/{path}?*")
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


def test_a_payment_whose_answers_are_lost_is_made_once_and_never_said_to_have_failed(tavern, visitors):
    table = tavern.table("devil-fives", "Ada", "Bram")
    page = visitors.at(table, "Ada")
    visitors.expected.append("ERR_FAILED")
    sent = lose_answers(page, tavern, "**/requests?*", times=3)
    for name in ("You", "Wager, pay or give", "Pay or give"):
        press(page, name)
    page.get_by_label("Another sum from Ada").fill("20gp")
    press(page, "Hand it over")
    expect(page.locator("#toast")).to_contain_text("no need to do that again")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator("#toast")).to_be_empty(timeout=1000)
    assert (len(sent), len(set(sent))) == (3, 1)
    assert [player["coin"] for player in table.look()["players"]] == [3000, 7000]


def test_changes_made_in_an_outage_arrive_in_their_order(tavern, visitors):
    table = tavern.table("devil-fives", "Ada")
    page, down = visitors.at(table, host=True), [True]
    visitors.expected.append("ERR_FAILED")
    page.route(f"**/{table.id}?*", lambda route: route.abort() if down else route.fallback())
    for name in ("Game master", "Table"):
        press(page, name)
    for _ in range(3):
        page.get_by_label("Lock the seats").click()
    down.clear()
    locked, unlocked = "The seats are locked.", "The seats are open again."
    expect(page.get_by_role("log")).to_contain_text(locked + unlocked + locked)
    assert table.look()["locked"]


def test_a_real_refusal_after_a_lost_try_is_told(tavern, visitors):
    table = tavern.table("devil-fives", "Ada", "Bram")
    for amount in range(3, 7):
        ok(table.call("POST", "/requests", table.keys["Ada"], **{**WAGER, "amount": amount}))
    page = visitors.at(table, "Ada")
    visitors.expected += ["ERR_FAILED", "429"]
    page.route("**/requests?*", lambda route: route.abort(), times=1)
    for name in ("You", "Wager, pay or give", "Propose the wager"):
        press(page, name)
    expect(page.locator("#toast")).to_contain_text("Withdraw one first")


def test_a_den_a_chat_game_and_a_paste_whose_answers_are_lost_are_each_made_once(tavern, visitors):
    page = visitors.visit(f"http://tavern.test:{tavern.port}/")
    visitors.expected.append("ERR_FAILED")
    sent = [lose_answers(page, tavern, address) for address in ("**/api/dens", "**/api/chats", "**/chat?*")]
    for name in ("Make a den", "Save the den"):
        press(page, name)
    expect(page.get_by_role("button", name="yours")).to_have_count(1)
    press(page, "Referee a chat game")
    for chat, presses in ((DEALT, ["Read it", "Begin"]), ("Tom: What a night.", ["Read it"])):
        expect(page.get_by_label("Chat", exact=True)).to_be_visible()
        page.get_by_label("Chat", exact=True).fill(chat)
        for name in presses:
            press(page, name)
        expect(page.locator(".line").last).to_contain_text(chat.splitlines()[-1])
        expect(page.get_by_label("Chat", exact=True)).to_have_value("")
    expect(page.locator(".line")).to_have_count(4)
    key = page.evaluate("JSON.parse(localStorage['tavern:den-key'])")
    assert len(ok(tavern.call("GET", "/api/chats", key))) == 1
    assert list(map(len, sent)) == [1, 1, 1]


def test_a_browser_keeps_its_dens_and_chat_games_whichever_owners_links_it_opens(own_tavern, visitors):
    page = visitors.visit(own_tavern.url)
    for name in ("Make a den", "Save the den"):
        press(page, name)
    expect(page.get_by_role("button", name="yours")).to_have_count(1)
    key = page.evaluate("JSON.parse(localStorage['tavern:den-key'])")
    for keeper in (key, own_tavern.owner):
        ok(own_tavern.call("POST", "/api/chats", keeper, **NEW_CHAT), 201)
    ok(own_tavern.call("POST", "/api/dens", own_tavern.owner, den=DEN), 201)
    for owner in (own_tavern.owner, "out-of-date" * 3, "cut short…"):
        page.goto("about:blank")
        page.goto(f"{own_tavern.url}/#owner={owner}")
        expect(page.get_by_role("button", name="yours")).to_have_count(2)
        press(page, "Referee a chat game")
        expect(page.get_by_role("dialog").get_by_role("link")).to_have_count(2)
    page.get_by_role("dialog").get_by_role("link").last.click()
    expect(page.get_by_role("button", name="Your rulings")).to_be_visible()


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
