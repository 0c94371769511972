"""A call that is sent again under one Idempotency-Key has its effect once, whatever the route."""

import secrets
import zlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
import sqlalchemy as sa

from tavern_dice.storage import schema
from tests.support.every_route import PAYMENT, Call, answer_shape, example, routes_of
from tests.support.tavern import eventually, ok, refused, running

QUESTIONS = {"state", "rules-preview", "preview", "forecast", "chat-speakers", "qr.svg", "den-in-coins"}
"""The last words of the POSTs that change nothing."""
STORES_NOTHING = "POST /api/tables/{id}/hurry"
ROWS = {
    "POST /api/tables/{id}/campaign": 2,
    "POST /api/campaigns/{id}/evenings": 3,
    "POST /api/nights": 2,
    "POST /api/campaigns/{id}/night": 3,
    "POST /api/campaigns/{id}/hosts": 2,
    "PATCH /api/campaigns/{id}/people/{person}": 2,
    "DELETE /api/campaigns/{id}/people/{person}": 2,
    "PUT /api/campaigns/{id}/debts": 2,
    "DELETE /api/campaigns/{id}/places/{place}": 2,
}
"""These write a version of a campaign, and one of each table that they close or open."""


def keyed():
    return {"Idempotency-Key": secrets.token_hex(16)}


def changing_routes(tavern):
    routes = routes_of(tavern)
    questions = [r for r in routes if r.rpartition("/")[2] in QUESTIONS or r == "POST /api/coins"]
    changing = [r for r in routes if not r.startswith("GET") and r not in questions]
    described = [
        r for r in routes if "Idempotency-Key" in {p["name"] for p in routes[r].get("parameters", ())}
    ]
    assert changing == described
    assert len(changing) > 40
    return changing


def contents(database):
    """Every row that a call could change."""
    with database.connection() as connection:
        queries = [
            sa.select(schema.entries.c.table_id, schema.entries.c.version),
            sa.select(schema.dens.c.id, schema.dens.c.version),
            sa.select(schema.chats.c.id, schema.chats.c.version),
            sa.select(schema.campaigns.c.id, schema.campaigns.c.version),
            sa.select(schema.settings).where(schema.settings.c.name != "owners"),
        ]
        return {tuple(row) for query in queries for row in connection.execute(query)}


def assert_same_answer(again, first, route):
    assert answer_shape(again) == answer_shape(first), (route, again.text)
    assert not first.content or again.json() == first.json(), route


def test_every_changing_route_has_one_effect_even_across_a_kill(database):
    with database.serving() as tavern:
        sent = {}
        for route in changing_routes(tavern):
            call, headers = example(tavern, route), keyed()
            before = contents(database)
            first = call.send(tavern, headers)
            after = contents(database)
            assert first.is_success, (route, first.text)
            assert (after == before) == (route == STORES_NOTHING), route
            assert_same_answer(call.send(tavern, headers), first, route)
            assert contents(database) == after, route
            sent[route] = call, headers, first
        tavern.restart()
        for route, (call, headers, first) in sent.items():
            assert_same_answer(call.send(tavern, headers), first, route)
            other = replace(call, path=f"{call.path}?another=call")
            assert "another call" in refused(other.send(tavern, headers), 422, "illegal"), route
        assert contents(database) == after


def test_every_changing_route_has_one_effect_when_two_processes_get_it_at_once(database, tmp_path):
    with (
        database.serving() as one,
        running(tmp_path / "other", *database.options) as other,
        ThreadPoolExecutor(4) as pool,
    ):
        for route in changing_routes(one):
            # One thread of a client may close an idle connection that another has just taken up, so none is kept.
            call, headers = example(one, route), {**keyed(), "Connection": "close"}
            before = contents(database)
            first, *again = pool.map(call.send, [one, other, one, other], [headers] * 4)
            assert first.is_success, (route, first.text)
            assert len(contents(database) - before) <= ROWS.get(route, 1), route
            for answer in again:
                assert answer.status_code == first.status_code, (route, answer.text)
                # The rest of what can be reached, such as the port, is each process's own.
                if "/reach" not in route:
                    assert_same_answer(answer, first, route)


def coin(table):
    return [player["coin"] for player in table.look()["players"]]


@pytest.fixture
def payment(tavern):
    table = tavern.table("knucklebones", "Ada", "Bram")
    return table, Call("POST", f"{table.path}/requests", table.keys["Ada"], PAYMENT)


def test_only_the_same_key_from_the_same_caller_is_the_same_call(tavern, payment):
    table, call = payment
    small, headers = replace(call, body={**PAYMENT, "amount": "1gp"}), keyed()
    for _ in range(2):
        ok(small.send(tavern, headers))
    assert coin(table) == [4900, 5100]
    refused(call.send(tavern, headers), 422, "illegal")
    ok(replace(small, key=table.host).send(tavern, headers))
    ok(small.send(tavern, keyed()))
    ok(small.send(tavern))
    assert coin(table) == [4600, 5400]


def test_a_refused_call_uses_up_no_key(tavern, payment):
    table, call = payment
    headers = keyed()
    refused(replace(call, body={**PAYMENT, "amount": "900gp"}).send(tavern, headers), 422, "illegal")
    ok(call.send(tavern, headers))
    assert coin(table) == [3000, 7000]


def test_a_call_that_found_nothing_to_change_changes_nothing_later(tavern):
    table = tavern.table("knucklebones")
    unlock, headers = Call("PATCH", table.path, table.host, {"locked": False}), keyed()
    ok(unlock.send(tavern, headers))
    table.hosting("PATCH", "", locked=True)
    assert ok(unlock.send(tavern, headers))["locked"]
    assert table.look()["locked"]


def test_an_answer_is_given_again_only_with_all_the_keys_that_earned_it(tavern):
    call = replace(example(tavern, "POST /api/server/tables/{id}/hosts"), key=None)
    headers = keyed()
    ok(call.send(tavern, {**headers, "X-Other-Keys": tavern.owner}), 201)
    refused(call.send(tavern, headers), 422, "illegal")


@pytest.mark.parametrize(("key", "status"), [("", 422), ("k" * 200, 200), ("k" * 201, 422)], ids=range(3))
def test_a_key_is_up_to_200_characters(tavern, payment, key, status):
    assert payment[1].send(tavern, {"Idempotency-Key": key}).status_code == status


def test_a_change_is_not_saved_without_its_receipt(sqlite):
    with sqlite.serving() as tavern:
        sqlite.sql("CREATE TRIGGER full BEFORE INSERT ON receipts BEGIN SELECT RAISE(ABORT, 'no room'); END")
        for route in set(changing_routes(tavern)) - {"PATCH /api/server/reach", STORES_NOTHING}:
            call = example(tavern, route)
            before = contents(sqlite)
            refused(call.send(tavern, keyed()), 503, "not-saved")
            assert contents(sqlite) == before, route
        assert ok(example(tavern, "PATCH /api/server/reach").send(tavern, keyed()))["embedders"]


def test_a_receipt_gives_no_key_away_and_is_kept_for_an_hour_but_not_for_ever(sqlite):
    with sqlite.serving() as tavern:
        call, old, recent = example(tavern, "POST /api/tables"), keyed(), keyed()
        forgotten = ok(call.send(tavern, old), 201)
        sqlite.sql("UPDATE receipts SET at = at - 7200")
        opened = ok(call.send(tavern, recent), 201)
        for (stored,) in sqlite.sql("SELECT answer FROM receipts"):
            assert opened["host_key"].encode() not in stored
            with pytest.raises(zlib.error):
                zlib.decompress(stored[16:])
        sqlite.sql("UPDATE receipts SET at = at - 3600")
        tavern.restart()
        eventually(lambda: sqlite.sql("SELECT count(*) FROM receipts") == [(1,)])
        assert ok(call.send(tavern, recent), 201) == opened
        assert ok(call.send(tavern, old), 201)["id"] != forgotten["id"]
