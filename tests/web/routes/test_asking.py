"""Tables, dens and chat games are all asked in one way: by the same keys, version and password."""

import secrets

import pytest

from tests.support.every_route import DEN, NEW_CHAT, example
from tests.support.tavern import ok, refused, running


def test_a_caller_owns_all_that_any_of_its_keys_own(own_tavern):
    tavern, own = own_tavern, secrets.token_hex(16)
    made = {
        kind: [ok(tavern.call("POST", f"/api/{kind}", key, **body), 201)["id"] for key in (own, tavern.owner)]
        for kind, body in {"dens": {"den": DEN}, "chats": NEW_CHAT}.items()
    }
    both = {"Authorization": f"Bearer {own}", "X-Other-Keys": f"{'x' * 32} {tavern.owner}"}
    for kind, ids in made.items():
        assert set(ids) <= {each["id"] for each in ok(tavern.http.get(f"/api/{kind}", headers=both))}
    for den, chat in zip(made["dens"], made["chats"], strict=True):
        ok(tavern.http.put(f"/api/dens/{den}", json={"den": DEN}, headers=both))
        ok(tavern.http.post("/api/tables", json={"den": den}, headers=both), 201)
        assert ok(tavern.http.post(f"/api/chats/{chat}/undo", headers=both))["roller"]
    refused(tavern.call("GET", f"/api/dens/{made['dens'][1]}", own), 404, "not-found")
    new = ok(tavern.http.post("/api/dens", json={"den": DEN}, headers=both), 201)["id"]
    ok(tavern.call("GET", f"/api/dens/{new}", tavern.owner))
    refused(tavern.http.get("/api/dens", headers={"X-Other-Keys": " ".join("k" * 33)}), 422, "illegal")


@pytest.mark.parametrize(
    "route", ["POST /api/tables/{id}/talk", "PUT /api/dens/{id}", "POST /api/chats/{id}/undo"]
)
def test_a_change_to_a_version_that_has_passed_is_refused(tavern, route):
    call = example(tavern, route)
    thing = "/".join(call.path.split("/")[:4])
    call.path += f"?version={ok(tavern.call('GET', thing, call.key))['version']}"
    ok(call.send(tavern))
    refused(call.send(tavern), 409, "stale")
    if "/tables/" not in route:
        refused(tavern.call("DELETE", f"{thing}?version=1", call.key), 409, "stale")
        assert tavern.call("DELETE", f"{thing}?version=2", call.key).status_code == 204


def test_whatever_is_made_takes_the_password_in_one_header(tmp_path):
    routes = ["POST /api/tables", "POST /api/records", "POST /api/den-files", "POST /api/chats"]
    with running(tmp_path, "--password", "café") as tavern:
        for call in (example(tavern, route) for route in routes):
            refused(call.send(tavern), 401, "password")
            ok(call.send(tavern, {"X-Password": "caf%C3%A9"}), 201)


@pytest.mark.parametrize("route", ["POST /api/records", "POST /api/den-files"])
def test_a_file_that_was_not_unicode_is_opened_and_said_to_be(tavern, route):
    call = example(tavern, route)
    assert ok(call.send(tavern), 201)["notice"] == ""
    call.body += "# Корчма".encode("cp1251")
    assert "not in Unicode" in ok(call.send(tavern), 201)["notice"]
