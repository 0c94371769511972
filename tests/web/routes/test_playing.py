"""The HTTP calls that scripts rely on."""

import random

import pytest

from tavern_dice import read_record
from tavern_dice.registry import games
from tests.support.tavern import ok, refused


@pytest.mark.parametrize("dice", ["thrown", "loadable"])
@pytest.mark.parametrize("game", games())
def test_every_listed_move_can_be_posted_and_the_record_replays(tavern, game, dice):
    table, rng = tavern.table(game, "Ada", "Old Tom", "李", dice=dice), random.Random(1)
    seen = table.look()
    while seen["moves"] and (seen["rounds"] < 2 or seen["turn"] is None):
        key = table.keys[seen["turn"] or "Ada"]
        following = ok(
            table.call("POST", "/moves", key, version=seen["version"], move=rng.choice(seen["moves"]))
        )
        assert following["version"] > seen["version"]
        seen = following
    assert seen["rounds"] > 0
    assert seen.items() >= read_record(table.get("/record").text).game.summary().items()


def test_a_table_opens_as_written_unless_a_preset_is_named(tavern):
    assert tavern.call("GET", "/healthz").status_code == 200
    plain = tavern.table("Devil Fives", "Ada", rules={"pittance": "2sp"}).look()
    assert (plain["rules"]["pittance"], plain["rules"]["first_spinner"], plain["moves"]) == (
        "2sp",
        "owner",
        [],
    )
    assert tavern.table("devil-fives", preset="friendly").look()["rules"]["first_spinner"] == "rotates"
    assert "pittance" in refused(
        tavern.call("POST", "/api/tables", game="devil-fives", rules={"pitance": 1}), 422, "illegal"
    )


def test_refusals_change_nothing_and_say_why(tavern):
    table = tavern.table("devil-fives", "Ada", "Bram")
    other = tavern.table("devil-fives", "Ada")
    before = table.play("round")
    ada, bram, version = table.keys["Ada"], table.keys["Bram"], before["version"]
    for key, body, status, code in [
        (None, {"version": version, "move": "spins"}, 401, "no-key"),
        (other.keys["Ada"], {"version": version, "move": "spins"}, 401, "no-key"),
        (bram, {"version": version, "move": "spins"}, 403, "not-your-turn"),
        (ada, {"version": version, "move": "abandon"}, 403, "not-allowed"),
        (ada, {"version": version, "move": "Abandon round!"}, 403, "not-allowed"),
        (ada, {"version": version - 1, "move": "spins"}, 409, "stale"),
        (ada, {"version": version, "move": "spins Bram"}, 422, "illegal"),
        (ada, {"version": version, "move": "fumbles"}, 422, "illegal"),
        (ada, {"version": version, "move": "rolls"}, 422, "illegal"),
        (ada, {"version": version, "move": "Bram passes"}, 422, "illegal"),
        (ada, {"version": version, "move": "purse 900gp"}, 422, "illegal"),
        (ada, {"version": version, "move": ""}, 422, "illegal"),
        (ada, {"move": "spins"}, 422, "illegal"),
    ]:
        assert refused(table.call("POST", "/moves", key, **body), status, code)
    refused(tavern.call("GET", "/api/tables/nowhere"), 404, "not-found")
    assert table.look() == before


def test_a_move_is_answered_alike_whichever_way_its_json_is_labelled(tavern):
    answers = []
    for media_type in ("application/json", "application/json; charset=utf-8"):
        table = tavern.table("knucklebones", "Ada", "Bram", dice="real")
        headers = {"Content-Type": media_type, "Authorization": f"bearer {table.keys['Ada']}"}
        bodies = ['{"version": 3.0, "move": "round"}', "[", *['{"version": 3, "move": "round"}'] * 2]
        got = [tavern.http.post(f"{table.path}/moves", content=body, headers=headers) for body in bodies]
        answers.append([(a.status_code, a.text.replace(table.id, ""), sorted(a.headers)) for a in got])
    assert answers[0] == answers[1]
    assert [status for status, *_ in answers[0]] == [422, 422, 200, 409]


def test_between_rounds_a_player_can_only_call_the_round(tavern):
    table = tavern.table("knucklebones", "Ada", "Bram")
    for move in ("purse 900gp", "joins 900gp", "rules ante = 1cp", "dice real", "gains crown worth 900gp"):
        refused(table.move(move, table.keys["Ada"]), 422, "illegal")
    for method, path, body in [
        ("PATCH", "", {"locked": True}),
        ("PATCH", "/seats", {"name": "Ada", "purse": "900gp"}),
        ("POST", "/npcs", {}),
        ("POST", "/leave", {"name": "Bram"}),
        ("POST", "/undo", {"version": 1}),
        ("POST", "/loads", {"dice": "1"}),
        ("DELETE", "/loads", {}),
    ]:
        refused(table.call(method, path, table.keys["Ada"], **body), 403, "not-allowed")
    assert ok(table.move("round", table.keys["Bram"]))["turn"] == "Ada"


def test_seats_that_are_refused(tavern):
    table = tavern.table("knucklebones", "Zoë", "B", "C")
    refused(table.call("POST", "/seats", name="ZOE\u0308"), 409, "name-taken")
    refused(table.call("POST", "/seats", name="a:b"), 422, "illegal")
    table.hosting("PATCH", "", locked=True)
    refused(table.call("POST", "/seats", name="D"), 403, "locked")
    table.hosting("PATCH", "", locked=False)
    table.sit("D")
    refused(table.call("POST", "/seats", name="E"), 409, "table-full")


def test_keys_are_never_stored_or_shown(own_tavern):
    table = own_tavern.table("devil-fives", "Ada", "Bram")
    table.play("round; spins")
    shown = "".join(table.get(path).text for path in ("", "/record", "/log", "/ledger"))
    stored = b"".join(path.read_bytes() for path in own_tavern.folder.iterdir())
    assert b"Bram" in stored
    for key in (own_tavern.owner, table.host, *table.keys.values()):
        assert len(key) >= 32
        assert key not in shown
        assert key.encode() not in stored


def test_openapi_describes_the_contract(tavern):
    paths = ok(tavern.call("GET", "/openapi.json"))["paths"]
    wanted = [
        "/healthz",
        "/api/tables",
        *(f"/api/tables/{{id}}{end}" for end in ("", "/seats", "/moves", "/record")),
    ]
    assert set(wanted) <= set(paths)
