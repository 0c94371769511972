"""The page's own check of the dice, on plain http."""

import hashlib
import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.helpers import CASES
from tests.support.pages import LIVE, caught_up, randomness_in, table_url
from tests.support.tavern import running

CHEAT = (
    "from tavern_dice.fair_dice.seals import SealedSource; SealedSource.randrange = lambda _, stop: stop - 1"
)


def seated(tavern, visitors):
    table = tavern.table("knucklebones", "Ada", "Bram", rules={"max_ante": 1})
    page = visitors.at(table, "Ada")
    randomness_in(table, 1)
    return table, page


def play_round(table, page):
    table.play("round; rolls")
    caught_up(page, table)
    table.play("rolls; out")


def test_honest_rounds_earn_the_seal_across_a_reload(tavern, visitors):
    table = tavern.table("devil-fives", "Ada", "Bram")
    page, watcher = visitors.at(table, "Ada"), visitors.at(table)
    randomness_in(table, 1)
    table.play("round; spins")
    caught_up(page, table)
    page.reload()
    caught_up(page, table)
    table.finish_round()
    expect(page.locator(".dice-kind")).to_have_attribute("title", "Dice checked")
    expect(watcher.locator(".dice-kind")).to_have_attribute("title", "Dice checked, without you")
    expect(page.locator("#alarm")).to_be_empty()


def test_a_round_taken_up_again_raises_no_false_alarm(tavern, visitors):
    table, page = seated(tavern, visitors)
    play_round(table, page)
    randomness_in(table, 1)
    assert table.undo().is_success
    table.play("stays; stays")
    table.finish_round()
    randomness_in(table, 1)
    table.hosting("PATCH", "", dice="real")
    table.hosting("PATCH", "", dice="thrown")
    randomness_in(table, 1)
    page.wait_for_function(
        f"() => Object.keys(JSON.parse(localStorage['tavern:seals:{table.id}']).open).length == 1"
    )
    expect(page.locator(".dice-kind")).to_have_attribute("title", "Dice checked")


def test_a_server_that_picks_the_dice_raises_the_alarm_for_good(tmp_path, visitors):
    with running(tmp_path, setup=CHEAT) as liar:
        table, page = seated(liar, visitors)
        play_round(table, page)
        expect(page.get_by_role("alert").first).to_contain_text("is not what its secret gives")
        page.reload()
        expect(page.locator("#alarm")).to_contain_text("Do not trust")
        visitors.leave()


@pytest.mark.parametrize(
    ("lie", "words"),
    [
        ({"secret": "00" * 32}, "not the one that was promised"),
        ({"randomness": []}, "randomness was changed"),
        (None, "never revealed"),
    ],
)
def test_a_lying_reveal_raises_the_alarm(tavern, visitors, lie, words):
    table, page = seated(tavern, visitors)

    def answer(route):
        if lie is None:
            return route.fulfill(status=404, json={"code": "not-found", "message": "What seal?"})
        return route.fulfill(json=table.get(f"/seals/{route.request.url.rpartition('/')[2]}").json() | lie)

    visitors.expected.append("404")
    page.route("**/seals/*", answer)
    play_round(table, page)
    expect(page.locator("#alarm")).to_contain_text(words)


def test_a_secret_swapped_once_the_randomness_is_in_raises_the_alarm(tavern, visitors):
    table = tavern.table("devil-fives", "Ada", "Bram")
    page = visitors.visit(None)

    def swap(message):
        return re.sub(r'"hash":"\w+"', f'"hash":"{"ab" * 32}"', message) if '"update"' in message else message

    page.route_web_socket(LIVE, lambda ws: ws.connect_to_server().on_message(lambda m: ws.send(swap(m))))
    page.goto(table_url(table))
    caught_up(page, table)
    visitors.expected.append("403")
    table.play("round")
    expect(page.locator("#alarm")).to_contain_text("swapped")


def test_the_page_agrees_with_the_test_vectors_and_with_hashlib(tavern, visitors):
    page = visitors.at(tavern.table("devil-fives"))
    vectors = json.loads((CASES / "seal-vectors.json").read_text())
    draw = """async (vectors) => {
        const { drawn } = await import("/static/js/table/controller/seal.js");
        return vectors.map((v) => drawn(v.secret, v.randomness, v.number, v));
    }"""
    assert page.evaluate(draw, vectors) == [vector["picks"] for vector in vectors]
    messages = [list(range(length)) for length in range(200)]
    digest = """async (messages) => {
        const { sha256, toHex } = await import("/static/js/table/controller/sha256.js");
        return messages.map((bytes) => toHex(sha256(bytes)));
    }"""
    assert page.evaluate(digest, messages) == [hashlib.sha256(bytes(m)).hexdigest() for m in messages]


def test_the_tick_is_only_for_a_round_that_this_page_saw_and_checked(tavern, visitors):
    table, page = seated(tavern, visitors)
    shield = page.locator(".dice-kind")
    play_round(table, page)
    expect(shield).to_have_attribute("title", "Dice checked")
    table.hosting("PATCH", "", dice="loadable")
    table.play("round; rolls; rolls; out")
    table.hosting("PATCH", "", dice="thrown")
    expect(shield).to_have_attribute("title", "Sealed")
    table.play("round; rolls")
    late = visitors.at(table, "Bram")
    table.play("rolls; out")
    expect(late.locator(".dice-kind")).to_have_attribute("title", "Sealed, partly checked")
