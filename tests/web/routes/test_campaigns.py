"""Campaigns over HTTP: who may see and change one, and that it comes through anything."""

import itertools
import re
import secrets

import httpx
import pytest

from tests.support.helpers import run
from tests.support.pocket import InAPocket
from tests.support.tavern import Hosted, ok, refused, running


class Kept:
    def __init__(self, tavern, campaign_id, host):
        self.tavern, self.path, self.host = tavern, f"/api/campaigns/{campaign_id}", host

    def call(self, method, path="", key=None, **body):
        return self.tavern.call(method, self.path + path, key or self.host, **body)

    def look(self, key=None):
        return ok(self.call("GET", key=key))

    def go_on(self, *names, **venue):
        opened = ok(self.call("POST", "/evenings", close_last=True, **venue), 201)
        table = Hosted(self.tavern, {**opened, "host_key": self.host})
        for name in names:
            table.sit(name)
        return table

    def holdings(self):
        seen = self.look()
        return {person["name"]: person["holds"] for person in seen["people"]}, seen["debts"]


def first_evening(tavern, **options):
    """Bram has borrowed from Sal, and Ada's wager against the map still stands."""
    table = Hosted(tavern, ok(tavern.call("POST", "/api/tables", den="bilge-rat", **options), 201))
    for name in ("Ada", "Bram"):
        table.sit(name)
    table.hosting("PATCH", "/seats", name="One-Eyed Sal", puppet=True)
    wager = {
        "verb": "wagers",
        "player": "One-Eyed Sal",
        "thing": "smuggler's map",
        "other": "Ada",
        "their_amount": 2,
    }
    for dealing in ({"verb": "lends", "player": "One-Eyed Sal", "amount": 10, "other": "Bram"}, wager):
        table.hosting("POST", "/requests", **dealing)
        (request,) = ok(table.call("POST", "/state", keys=[table.host]))["you"]["scene"]["requests"]
        table.hosting("POST", "/requests/answer", request=request["id"], agrees=True)
    return table, Kept(
        tavern, ok(table.call("POST", "/campaign", table.host, name="Ours"), 201)["id"], table.host
    )


def test_only_its_game_master_its_players_and_the_owner_reach_a_campaign(tavern):
    table, ours = first_evening(tavern)
    ada = table.keys["Ada"]
    refused(ours.call("GET", key=secrets.token_hex(16)), 401, "no-key")
    refused(table.call("POST", "/campaign", table.host, name="Again"), 409, "stale")
    other = tavern.table("knucklebones", "Ada")
    refused(other.call("POST", "/campaign", other.keys["Ada"], name="Mine"), 403, "not-allowed")
    assert ours.look(tavern.owner) == ours.look()
    assert not re.search("harbour master|dead man|Sal cheats", ours.call("GET", key=ada).text)
    for method, path in (("POST", "/evenings"), ("GET", "/file"), ("POST", "/hosts"), ("DELETE", "")):
        refused(ours.call(method, path, ada), 403, "not-allowed")
    linked = ok(ours.call("POST", "/hosts", tavern.owner), 201)["host_key"]
    ok(table.call("PATCH", "", linked, locked=True))
    assert ours.look(linked)["host"]


def test_one_evening_is_open_at_a_time_and_an_old_one_changes_nothing(tavern):
    first, ours = first_evening(tavern)
    before = ours.holdings()
    assert "still open" in refused(ours.call("POST", "/evenings"), 409, "stale")
    assert "at its table" in refused(ours.call("PATCH", "/people/1", purse=1), 403, "not-allowed")
    seen = ours.look()["version"]
    second = ours.go_on("ada", "Bram")
    refused(ours.call("POST", f"/evenings?version={seen}", close_last=True), 409, "stale")
    assert (first.look()["closed"], first.look()["aside"], ours.holdings()) == (True, 0, before)
    assert "moved on" in refused(first.call("PATCH", "", first.host, closed=False), 409, "closed")
    assert second.get("/last-time").text.endswith("Bram still owed One-Eyed Sal 10gp.")
    assert ours.call("PUT", "/evenings/1/story", story="<b>It rained.</b>").status_code == 204
    assert second.get("/last-time").text == "<b>It rained.</b>"
    assert "One-Eyed Sal: lends 10gp to Bram" in ours.call("GET", "/evenings/1/record").text


def test_an_edited_den_shows_and_a_deleted_one_still_opens(tavern):
    den = {"name": "The Loft", "game": "devil-fives", "read_aloud": "Dust.", "npcs": [{"name": "Owl"}]}
    den_id = ok(tavern.call("POST", "/api/dens", tavern.owner, den=den), 201)["id"]
    ours = Kept(tavern, ok(tavern.call("POST", "/api/campaigns", name="Ours"), 201)["id"], tavern.owner)
    ours.go_on(den=den_id)
    ok(tavern.call("PUT", f"/api/dens/{den_id}", tavern.owner, den={**den, "read_aloud": "Feathers."}))
    assert ours.go_on().look()["scene"]["read_aloud"] == "Feathers."
    tavern.call("DELETE", f"/api/dens/{den_id}", tavern.owner)
    assert ours.go_on().look()["scene"]["read_aloud"] == "Feathers."


def test_importing_a_den_twice_makes_one_and_tables_are_listed_by_their_dens(own_tavern):
    headers, text = (
        {"Authorization": f"Bearer {own_tavern.owner}"},
        b'name = "The Loft"\ngame = "devil-fives"',
    )
    first, again = (
        ok(own_tavern.http.post("/api/den-files", content=text, headers=headers), 201) for _ in range(2)
    )
    assert first["id"] == again["id"]
    ok(own_tavern.call("POST", "/api/tables", own_tavern.owner, den=first["id"]), 201)
    first_evening(own_tavern)
    listed = ok(own_tavern.call("GET", "/api/server/tables", own_tavern.owner))["tables"]
    assert [table["label"] for table in listed] == ["Ours, evening 1", "The Loft"]


def test_nothing_that_is_served_in_a_settings_coins_says_gp(tavern):
    table, ours = first_evening(tavern, coins="crowns")
    table.hosting("PATCH", "", coach=True)
    table.hosting("PUT", "/end", kind="wins", count=2, prize={"amount": "3 crowns"})
    table.hosting("PATCH", "/seats", name="Limpet", puppet=True)
    table.play("round")
    paths = ["", "/record", "/log", "/ledger.csv", "/summaries", "/handout", "/hint", "/chances"]
    answers = [table.get(path) for path in paths]
    den = ok(table.call("GET", "/den", table.host))["den"]
    answers += [
        tavern.call("POST", "/api/forecast", den=den, evenings=10),
        tavern.call("GET", f"/api/games/knucklebones/rules?coins={table.look()['coinage']}"),
        ours.call("GET"),
    ]
    assert all(answer.is_success for answer in answers)
    refusals = [
        table.move("antes 900", table.host),
        table.call("POST", "/cards", table.host, name="Ada", purse="lots"),
    ]
    assert all("GC" in refusal.json()["message"] for refusal in refusals)
    assert re.findall(r"\b\d*[gsc]p\b", "".join(answer.text for answer in answers + refusals)) == []


def test_a_chat_game_is_refereed_in_a_settings_coins(tavern):
    key, players = secrets.token_hex(16), [{"name": "Ada", "purse": "500 credits"}, {"name": "Tom"}]
    chat = {
        "game": "knucklebones",
        "coins": "credits",
        "players": players,
        "text": "Ada: The ante is twenty credits.",
    }
    path = f"/api/chats/{ok(tavern.call('POST', '/api/chats', key, **chat), 201)['id']}"
    seen = tavern.call(
        "PUT", f"{path}/players", key, players=[players[0], {"name": "Tom", "purse": "90 credits"}]
    )
    assert [player["coin"] for player in ok(seen)["table"]["players"]] == [480, 70]
    ok(tavern.call("POST", f"{path}/steps", key, step="abandon"))
    lent = tavern.call("POST", f"{path}/steps", key, step="Ada: lends 5 credits to Tom")
    assert ok(lent)["table"]["debts"] == [{"debtor": "Tom", "creditor": "Ada", "amount": 5}]
    assert "gp" not in lent.text + tavern.call("GET", f"{path}/record").text


def test_it_is_in_backups_needs_no_snapshot_and_goes_on_in_the_pocket_edition(database, tmp_path):
    with database.serving() as tavern:
        _, ours = first_evening(tavern, coins="crowns")
        ours.go_on("Ada", den="sleeping-goose")
        seen, held, exported = ours.look(), ours.holdings(), ours.call("GET", "/file").content
        database.sql("UPDATE campaigns SET snapshot = :nothing", nothing=b"")
        assert ours.look() == seen
        backup = run("backup", tmp_path / "backup", "--data", database.folder, *database.options)
        assert backup.returncode == 0, backup.stderr
    assert run("backup", tmp_path / "backup", "--restore", "--data", tmp_path / "new").returncode == 0
    with running(tmp_path / "new") as ours.tavern:
        assert ours.holdings() == held
    pocket = InAPocket(tmp_path / "pocket.sqlite3")
    imported = ok(pocket.http.post("/api/campaign-files", content=exported), 201)
    theirs = Kept(pocket, imported["id"], imported["host_key"])
    assert theirs.holdings() == held
    assert [each["story"] for each in theirs.look()["evenings"]] == [
        each["story"] for each in seen["evenings"]
    ]
    assert theirs.go_on("Bram", den="bilge-rat").look()["debts"][0]["amount"] == 2400
    pocket.kill()


def test_a_damaged_table_does_not_take_its_campaign_with_it(sqlite):
    with sqlite.serving() as tavern:
        _, ours = first_evening(tavern)
        held = ours.holdings()
        second = ours.go_on("Ada")
        sqlite.sql(f"UPDATE entries SET changes = 'x' WHERE table_id = '{second.id}'")
        tavern.restart()
        assert "damaged" in ours.look()["evenings"][0]["story"]
        ours.go_on("Ada", "Bram")
        assert ours.holdings() == held


DIES = """
import os, pathlib, sqlalchemy as sa
fuse = pathlib.Path({fuse!r})
def burn(*_):
    if fuse.exists():
        left = int(fuse.read_text())
        fuse.write_text(str(left - 1)) if left else (fuse.unlink(), os._exit(9))
def on_write(connection, cursor, statement, *_):
    if statement.startswith(("INSERT", "UPDATE")):
        burn()
sa.event.listen(sa.Engine, "after_cursor_execute", on_write)
from tavern_dice.storage import campaigns
save = campaigns.save
campaigns.save = lambda *arguments: (save(*arguments), burn())[0]
"""
"""The server dies after so many writes, or just after the commit that follows them."""


@pytest.mark.slow
def test_a_kill_at_any_write_of_closing_and_opening_neither_loses_nor_doubles_anything(database, tmp_path):
    fuse = tmp_path / "fuse"
    with running(database.folder, *database.options, setup=DIES.format(fuse=str(fuse))) as tavern:
        for writes in itertools.count():
            _, ours = first_evening(tavern)
            held = ours.holdings()
            headers = {"Authorization": f"Bearer {ours.host}", "Idempotency-Key": secrets.token_hex(8)}
            request = {"url": f"{ours.path}/evenings", "json": {"close_last": True}, "headers": headers}
            fuse.write_text(str(writes))
            try:
                tavern.http.post(**request)
                break
            except httpx.TransportError:
                tavern.restart()
            assert ours.holdings() == held
            table = Hosted(tavern, {**ok(tavern.http.post(**request), 201), "host_key": ours.host})
            for name in ("Ada", "Bram"):
                table.sit(name)
            assert (len(ours.look()["evenings"]), ours.holdings(), len(table.look()["debts"])) == (2, held, 1)
        assert writes > 6
