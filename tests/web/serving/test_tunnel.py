"""The tunnel, against a stand-in for cloudflared."""

import os
import sqlite3
from contextlib import closing

import httpx
import psutil
import pytest

from tests.support import cloudflared
from tests.support.tavern import eventually, ok, refused, running

REACH = "/api/server/reach"


def tunnel(tavern):
    return ok(tavern.call("GET", REACH, tavern.owner))["tunnel"]


def stored(tavern):
    with closing(sqlite3.connect(tavern.folder / "tables.sqlite3")) as database:
        return database.execute("SELECT value FROM settings WHERE name = 'tunnel_url'").fetchone()[0]


@pytest.mark.skipif(os.name == "nt", reason="the stand-in is a batch file there, whose child outlives it")
def test_guests_reach_only_their_tables_are_limited_apart_and_the_tunnel_dies_with_the_server(
    tmp_path, monkeypatch
):
    cloudflared.install(tmp_path / "bin", monkeypatch)
    with running(tmp_path / "tavern", "--limit", "new-players=1") as tavern:
        table = tavern.table("knucklebones")
        for _ in range(2):
            ok(tavern.call("PATCH", REACH, tavern.owner, tunnel=True))
        url = eventually(lambda: tunnel(tavern)["url"])
        assert stored(tavern) == url

        def call(address, method, path, headers=None, **body):
            with httpx.Client(transport=httpx.HTTPTransport(local_address=address)) as client:
                return client.request(method, url + path, json=body, headers=headers)

        owners = {"Authorization": f"Bearer {tavern.owner}"}
        for path, methods in ok(tavern.call("GET", "/openapi.json"))["paths"].items():
            if not path.startswith(("/api/tables/", "/api/games/", "/api/tavern", "/api/qr", "/healthz")):
                for method in {*methods} - ({"get"} if path.startswith("/api/chats/") else set()):
                    refused(call("127.0.0.1", method, path, owners), 403, "not-allowed")
        seats, forged = (
            f"{table.path}/seats",
            {"X-Forwarded-For": "127.0.0.9", "Cf-Connecting-Ip": "127.0.0.9"},
        )
        ok(call("127.0.0.2", "POST", seats, name="Ada"), 201)
        refused(call("127.0.0.2", "POST", seats, forged, name="Bea"), 429, "too-many")
        ok(call("127.0.0.3", "POST", seats, name="Tom"), 201)

        stand_in = cloudflared.started_by(tavern)
        tavern.restart()
        assert not psutil.wait_procs([stand_in], 20)[1]
        assert (tunnel(tavern)["state"], stored(tavern)) == ("shut", "")


def test_a_tunnel_that_cannot_open_says_why(tmp_path, monkeypatch):
    cloudflared.install(tmp_path / "bin", monkeypatch)
    (tmp_path / "data-offline").touch()
    with running(tmp_path / "tavern") as tavern:
        ok(tavern.call("PATCH", REACH, tavern.owner, tunnel=True))
        eventually(lambda: tunnel(tavern)["state"] == "shut")
        assert tunnel(tavern)["trouble"].endswith("no such host.")


def test_without_cloudflared_it_says_how_to_install_it(tavern):
    if not (command := tunnel(tavern)["install"]):
        pytest.skip("cloudflared is installed")
    assert command in refused(tavern.call("PATCH", REACH, tavern.owner, tunnel=True), 422, "illegal")
