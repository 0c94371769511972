"""The tunnel, against a stand-in for cloudflared."""

import asyncio
import os
import sqlite3
from contextlib import closing

import httpx
import psutil
import pytest

from tavern_dice.web.serving.cloudflared import Cloudflared
from tavern_dice.web.serving.probe import tunnel_answers
from tavern_dice.web.serving.tunnel import Tunnel
from tests.support import cloudflared
from tests.support.seated import until
from tests.support.tavern import WITH_A_HASTY_TUNNEL, eventually, ok, refused, running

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
        watchable = ("/api/chats/", "/api/campaigns/")
        refused(call("127.0.0.1", "POST", f"{table.path}/campaign", owners, name="Ours"), 403, "not-allowed")
        for path, methods in ok(tavern.call("GET", "/openapi.json"))["paths"].items():
            if not path.startswith(("/api/tables/", "/api/games/", "/api/tavern", "/api/qr", "/healthz")):
                for method in {*methods} - (
                    {"get"} if path.startswith(watchable) and "file" not in path else set()
                ):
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
    cloudflared.weather("offline").touch()
    with running(tmp_path / "tavern") as tavern:
        ok(tavern.call("PATCH", REACH, tavern.owner, tunnel=True))
        eventually(lambda: tunnel(tavern)["state"] == "shut")
        assert tunnel(tavern)["trouble"].endswith("no such host.")


@pytest.mark.skipif(os.name == "nt", reason="the stand-in is a batch file there, whose child outlives it")
def test_a_dead_link_is_not_shown_as_open_and_is_replaced_only_once_it_is_gone_for_good(
    tmp_path, monkeypatch
):
    cloudflared.install(tmp_path / "bin", monkeypatch)
    with running(tmp_path / "tavern", setup=WITH_A_HASTY_TUNNEL) as tavern:
        ok(tavern.call("PATCH", REACH, tavern.owner, tunnel=True))
        url = eventually(lambda: tunnel(tavern)["url"])
        cloudflared.weather("asleep").touch()
        eventually(lambda: tunnel(tavern)["state"] == "opening" and not stored(tavern))
        assert "stopped working" in tunnel(tavern)["trouble"]
        cloudflared.weather("asleep").unlink()
        assert eventually(lambda: tunnel(tavern)["url"]) == url

        stand_in = cloudflared.started_by(tavern)
        cloudflared.weather("forgotten").touch()
        assert not psutil.wait_procs([stand_in], 20)[1]
        cloudflared.weather("forgotten").unlink()
        assert eventually(lambda: tunnel(tavern)["url"]) != url
        assert tunnel(tavern)["trouble"] == ""


@pytest.mark.skipif(os.name == "nt", reason="the stand-in is a batch file there, whose child outlives it")
def test_a_tunnel_that_never_connects_passes_on_what_cloudflared_said(tmp_path, monkeypatch, sqlite):
    class Blocked(Cloudflared):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            eventually(lambda: self.last_words)

    async def listen():
        return 1, lambda: asyncio.sleep(0)

    async def trouble(opening):
        opening.listen = listen
        opening.open()
        await until(lambda: opening.view().state == "shut")
        return opening.view().trouble

    cloudflared.install(tmp_path / "bin", monkeypatch)
    cloudflared.weather("blocked").touch()
    monkeypatch.setattr("tavern_dice.web.serving.tunnel.Cloudflared", Blocked)
    monkeypatch.setattr("tavern_dice.web.serving.tunnel.OPENING_SECONDS", 0)
    with sqlite.store() as store:
        assert "Unable to establish connection" in asyncio.run(trouble(Tunnel(store)))


def test_the_probe_never_looks_up_a_new_tunnels_name(monkeypatch):
    asked = []

    def unreachable(address, *_):
        asked.append(address)
        raise OSError

    monkeypatch.setattr("socket.create_connection", unreachable)
    assert not tunnel_answers("https://four-new-words-here.trycloudflare.com")
    assert asked == [("api.trycloudflare.com", 443)]


def test_without_cloudflared_it_says_how_to_install_it(tavern):
    if not (command := tunnel(tavern)["install"]):
        pytest.skip("cloudflared is installed")
    assert command in refused(tavern.call("PATCH", REACH, tavern.owner, tunnel=True), 422, "illegal")
