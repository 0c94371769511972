"""The guards and limits, each with its refusal."""

import json
import re
import socket
from contextlib import ExitStack, suppress
from dataclasses import asdict
from itertools import count

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tavern_dice import TavernError
from tavern_dice.service.workers import Queue
from tavern_dice.table.actions.seats import MAX_QUEUE
from tavern_dice.table.refusals import Refusal
from tavern_dice.web.serving.rate_limits import (
    Allowance,
    Limits,
    RateLimits,
    TooSoon,
    address_of,
    read_limits,
)
from tests.support.helpers import ROOT
from tests.support.tavern import ok, refused, running

STRICT = "new-tables=2 spectators=2 sockets=5 address-sockets=4 requests=50 costly=3 wrong-passwords=2"
PASSWORD = "mellön"
_addresses = (f"192.0.2.{number}" for number in count(1))


@pytest.fixture(scope="module")
def strict_server(tmp_path_factory):
    limits = [f"--limit={setting}" for setting in STRICT.split()]
    with running(tmp_path_factory.mktemp("strict"), "--password", PASSWORD, *limits) as server:
        yield server


def move_house(tavern):
    """From now on requests come from a new address, as a proxy on this machine would report it."""
    tavern.http.headers["X-Forwarded-For"] = next(_addresses)
    return {"X-Forwarded-For": tavern.http.headers["X-Forwarded-For"]}


@pytest.fixture
def strict(strict_server):
    move_house(strict_server)
    return strict_server


def new_table(tavern, key=None, password=PASSWORD):
    return tavern.call("POST", "/api/tables", key, game="devil-fives", password=password)


def first_word(line, *keys):
    line.send(json.dumps({"keys": keys}))
    return json.loads(line.recv(30))


def until_refused(ask):
    return next(answer for answer in (ask() for _ in range(2000)) if not answer.is_success)


def test_only_this_servers_names_and_pages_are_served(tavern):
    table = tavern.table("devil-fives")
    for host in ("localhost:1", "[::1]:8555", "192.168.1.7", "gm-laptop.local"):
        ok(tavern.http.get("/healthz", headers={"Host": host, "Origin": f"http://{host}"}))
    for headers in (
        {"Host": "evil.example"},
        {"Host": "127.0.0.1.evil.example"},
        {"Host": "[::1"},
        {"Origin": "https://evil.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ):
        refused(
            tavern.http.post("/api/tables", json={"game": "devil-fives"}, headers=headers), 403, "not-allowed"
        )
    with table.socket(origin=tavern.url) as line:
        assert first_word(line)["type"] == "state"
    for url, origin in (
        (f"ws://127.0.0.1:{tavern.port}{table.path}/live", "https://evil.example"),
        (f"ws://evil.example{table.path}/live", "http://evil.example"),
        (f"ws://127.0.0.1:{tavern.port}/static/index.html", None),
    ):
        with (
            socket.create_connection(("127.0.0.1", tavern.port)) as plain,
            pytest.raises(InvalidStatus, match="403"),
        ):
            connect(url, sock=plain, origin=origin, proxy=None)


@pytest.mark.parametrize(
    "path", ["/", "/t/any", "/static/table.html", "/api/games/knucklebones/rules", "/nowhere"]
)
def test_every_answer_has_a_strict_policy(tavern, path):
    policy = dict(
        part.split(None, 1) for part in tavern.http.get(path).headers["content-security-policy"].split(";")
    )
    assert policy["default-src"] == policy["frame-ancestors"] == "'none'"
    assert policy.pop("img-src") == "'self' data:"
    assert set(policy.values()) == {"'none'", "'self'"}


def test_bodies_and_messages_that_are_too_large(tavern):
    assert "64 kB" in refused(tavern.http.post("/api/tables", content=bytes(2**16 + 1)), 413, "too-large")
    refused(tavern.http.post("/api/tables", content=iter([bytes(2**15)] * 3)), 413, "too-large")
    with socket.create_connection(("127.0.0.1", tavern.port), 30) as line:
        line.sendall(b"POST /api/records HTTP/1.1\r\nHost: localhost\r\nContent-Length: 4194305\r\n\r\n")
        assert line.recv(100).startswith(b"HTTP/1.1 413"), "refused before any of it is sent"
    table = tavern.table("devil-fives")
    with table.socket() as line, pytest.raises(ConnectionClosed, match=r"1009.*4096"):
        line.send("x" * 4097)
        list(line)
    for nonsense in ("{}", b"\xff", '{"x":' + "[" * 4000):
        with table.socket() as line:
            line.recv(30)
            line.send(nonsense)
            assert json.loads(line.recv(30))["code"] == "illegal"


def test_a_record_with_an_endless_round(tavern):
    record = "game = 'devil-fives'\nplayers = ['A', 'B']\nsteps = '''\n" + "A: sits 2\n" * 20_001 + "'''"
    assert "20,000 steps" in refused(tavern.http.post("/api/records", content=record), 413, "too-large")


def test_seats_and_the_queue_for_them(tavern):
    table = tavern.table("devil-fives", *"ABCDEFGHIJ")
    assert "All 10 seats" in refused(table.call("POST", "/seats", name="K"), 409, "table-full")
    for number in range(MAX_QUEUE):
        table.sit(f"Waiter {number}", queue=True)
    refused(table.call("POST", "/seats", name="K", queue=True), 409, "table-full")


def test_the_password_cannot_be_guessed_at_leisure(strict):
    assert "needs the password" in refused(new_table(strict, password=None), 401, "password")
    record = 'game = "devil-fives"\nplayers = []'
    refused(strict.http.post("/api/records", content=record), 401, "password")
    ok(strict.http.post("/api/records", content=record, headers={"X-Password": "mell%C3%B6n"}), 201)
    for guess in ("mellon", "friend"):
        refused(new_table(strict, password=guess), 401, "password")
    assert "wrong passwords" in refused(new_table(strict), 429, "too-many")
    ok(new_table(strict, strict.owner, password=None), 201)


def test_a_flood_is_refused_and_others_are_served(strict):
    answer = until_refused(lambda: strict.call("GET", "/healthz"))
    assert "Too many requests" in refused(answer, 429, "too-many")
    assert answer.headers["Retry-After"] == "1"
    move_house(strict)
    table = strict.table("devil-fives", password=PASSWORD)
    with table.socket(additional_headers=move_house(strict)) as line:
        with suppress(ConnectionClosed):
            for _ in range(200):
                line.send('{"keys": []}')
        while (message := json.loads(line.recv(30)))["type"] != "refused":
            pass
    assert "Too many requests" in message["message"]


@pytest.mark.parametrize("path", ["/record", "/ledger.csv", f"/seals/{'0' * 64}"])
def test_costly_calls_run_out_while_play_goes_on(strict, path):
    table = strict.table("devil-fives", "Ada", "Bram", password=PASSWORD)
    assert 429 not in [table.get(path).status_code for _ in range(3)]
    assert "exports" in refused(table.get(path), 429, "too-many")
    table.hosting("PATCH", "", coach=True)
    assert table.play("round")["turn"]
    refused(table.get("/chances"), 429, "too-many")
    refused(strict.call("GET", "/api/qr.svg?text=a"), 429, "too-many")


def test_a_crowd_of_spectators_cannot_shut_out_the_players(strict):
    table, here = strict.table("devil-fives", "Ada", password=PASSWORD), move_house(strict)
    with ExitStack() as lines:

        def enter(address, *keys):
            line = lines.enter_context(table.socket(additional_headers=address))
            # A refusal may close the socket before the hello goes.
            try:
                return first_word(line, *keys)
            except ConnectionClosed:
                return json.loads(line.recv(30))

        assert [enter(here)["type"] for _ in range(2)] == ["state"] * 2
        assert "2 are watching" in enter(here, "a made-up key")["message"]
        assert [enter(here, key)["type"] for key in (table.keys["Ada"], table.host)] == ["state"] * 2
        assert "Your address has 4 pages" in enter(here, table.host)["message"]
        assert enter(move_house(strict), table.host)["type"] == "state"
        assert "The tavern is full" in enter(move_house(strict), table.host)["message"]


def test_tables_run_out_for_an_address_and_then_for_the_server(tmp_path):
    with running(tmp_path, "--limit=new-tables=2", "--limit=tables=3") as tavern:
        assert [new_table(tavern).status_code for _ in range(2)] == [201, 201]
        assert "new tables" in refused(new_table(tavern), 429, "too-many")
        move_house(tavern)
        ok(new_table(tavern), 201)
        assert "3 tables" in refused(new_table(tavern, tavern.owner), 429, "too-many")


def test_places_are_given_back():
    rate_limits = RateLimits(Limits(sockets=1, address_sockets=1, spectators=1))
    for _ in range(2):
        with (
            rate_limits.socket("a"),
            rate_limits.place_at("t", False),
            pytest.raises(Refusal),
            rate_limits.socket("b"),
        ):
            pass


def test_an_allowance_comes_back_evenly_and_forgets_the_quiet():
    now = 0.0
    allowance = Allowance("things", 10, 100, lambda: now)
    allowance.spend("a", 10)
    with pytest.raises(TooSoon, match="20 seconds"):
        allowance.spend("a", 2)
    now = 20.0
    allowance.spend("a", 2)
    with pytest.raises(TooSoon):
        allowance.spend("a")
    for number in range(20_000):
        now += 1
        allowance.spend(str(number))
    assert len(allowance) < 1100


def imported_by(script, found=None):
    """With itself, and without what is loaded only when it is asked for."""
    found = found or set()
    found.add(script)
    for target in re.findall(r'from "(\.[^"]+)"', script.read_text("utf-8")):
        if (other := (script.parent / target).resolve()) not in found:
            imported_by(other, found)
    return found


def test_a_club_of_two_hundred_phones_meets_no_limit():
    """All load the page within 20 seconds. Then 50 tables move every 3 seconds for hours, with the coach in."""
    limits, now = Limits(), 0.0
    static = ROOT / "src/tavern_dice/web/static"
    files = len(imported_by(static / "js/table.js")) + len([*static.glob("css/*"), *static.glob("art/*")])
    requests, costly = (
        Allowance("", limits.requests, 10, lambda: now),
        Allowance("", limits.costly, 60, lambda: now),
    )
    for _ in range(200):
        now += 20 / 200
        requests.spend("club", files + 5)
    for _ in range(4 * 3600 // 3):
        now += 3
        requests.spend("club", 50 + 200 * 2)
        costly.spend("club", 50)
    assert min(limits.address_sockets, limits.new_tables, limits.spectators) >= 200


@pytest.mark.asyncio
async def test_a_full_queue_refuses_at_once():
    queue = Queue(2, 2, "Busy.")
    for _ in range(2):
        async with queue.turn(), queue.turn():
            with pytest.raises(Refusal, match="Busy"):
                await queue.turn().__aenter__()


def test_an_ipv6_subscriber_is_one_address():
    hosts = ["2001:db8::1", "2001:db8::ffff:2", "2001:db8:0:1::1", "::ffff:192.0.2.1", "192.0.2.1", "not:one"]
    found = [address_of({"client": (host, 1)}) for host in hosts]
    assert [found.index(address) for address in found] == [0, 0, 2, 3, 3, 5]


def test_limits_are_read_as_typed_and_stated_in_the_docs():
    assert read_limits(["New_Tables = 1,000"]) == Limits(new_tables=1000)
    for wrong in ("tabels=1", "tables", "tables=0", "tables=-1", "tables=1.5", "tables=" + "9" * 5000):
        with pytest.raises(TavernError):
            read_limits([wrong])
    page = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    stated = re.findall(r"^\| `([a-z-]+)` \| ([\d,]+)", page, re.MULTILINE)
    assert (len(stated), read_limits(map("=".join, stated))) == (len(asdict(Limits())), Limits())


def test_one_guest_cannot_use_up_a_tables_names(tmp_path):
    with running(tmp_path, "--limit", "new-players=2") as tavern:
        table = tavern.table("devil-fives", "Ada", "Bram")
        assert "new players" in refused(table.call("POST", "/seats", name="Cole"), 429, "too-many")
        ok(table.call("POST", "/seats", table.host, name="Cole"), 201)
        table.hosting("PATCH", "/seats", name="Ada", free=True)
        table.sit("Ada")
        tavern.table("devil-fives", "Dara")
