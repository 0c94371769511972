"""A real server process on loopback, and a table on it, for tests."""

import re
import time
from contextlib import contextmanager
from uuid import uuid4

import httpx
from websockets.sync.client import connect

from tests.support.forking import start_command

WITH_A_NETWORK = (
    "from tavern_dice.web.serving import reach;"
    "reach.rank_adapters = lambda _: [reach.Adapter('127.0.0.2', 'Wi-Fi'), reach.Adapter('127.0.0.3', 'Ethernet')]"
)
"""Two more loopback addresses stand in for a network."""
WITH_A_HASTY_TUNNEL = (
    "from tavern_dice.web.serving import tunnel as t; t.PROBE_SECONDS = 0.05; t.MISSES_TO_GIVE_UP = 10**6"
)
"""The tunnel is probed often, and never given up merely because time has passed."""


class Tavern:
    def __init__(self, folder, *options, setup="", fresh=False):
        self.folder, self.options, self.setup, self.fresh, self.port = folder, options, setup, fresh, 0
        # What it prints has the owner's key, which must be nowhere in its folder.
        self.printed, self.errors = folder.with_name(f"{uuid4()}.txt"), folder / "stderr.txt"
        folder.mkdir(parents=True, exist_ok=True)
        self.start()

    def start(self):
        line = ["serve", "--port", self.port, "--data", self.folder, "--no-browser", "--pace", 0]
        self.printed.write_text("")
        arguments = [str(word) for word in (*line, *self.options)]
        self.process = start_command(arguments, self.setup, self.printed, self.errors, self.fresh)
        found = eventually(self._owners_link, seconds=60)
        self.link, self.url, self.port, self.owner = found[0], found[1], int(found[2]), found[3]
        self.http = httpx.Client(base_url=self.url, trust_env=False, timeout=30)

    def _owners_link(self):
        assert self.process.is_alive(), self.errors.read_text()
        return re.search(r"(http://[\d.]+:(\d+))/#owner=(\S+)(?=\n)", self.printed.read_text("utf-8"))

    def kill(self):
        self.process.kill()
        self.process.join()
        self.http.close()

    def restart(self):
        self.kill()
        self.start()

    def call(self, method, path, key=None, **body):
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        return self.http.request(method, path, json=body if method != "GET" else None, headers=headers)

    def table(self, game, *names, **options):
        table = Hosted(self, ok(self.call("POST", "/api/tables", game=game, **options), 201))
        for name in names:
            table.sit(name)
        return table


@contextmanager
def running(folder, *options, **more):
    tavern = Tavern(folder, *options, **more)
    try:
        yield tavern
    finally:
        tavern.kill()
        tavern.printed.unlink()
    assert "Traceback" not in tavern.errors.read_text(), tavern.errors.read_text()


def ok(response, status=200):
    assert response.status_code == status, response.text
    return response.json()


def refused(response, status, code):
    assert (response.status_code, response.json().get("code")) == (status, code), response.text
    return response.json()["message"]


def eventually(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


class Hosted:
    def __init__(self, tavern, opened):
        self.tavern, self.id, self.host = tavern, opened["id"], opened["host_key"]
        self.path, self.keys = f"/api/tables/{self.id}", {}

    def get(self, path=""):
        return self.tavern.call("GET", self.path + path)

    def socket(self, **options):
        return connect(f"ws://127.0.0.1:{self.tavern.port}{self.path}/live", proxy=None, **options)

    def look(self):
        return ok(self.get())

    def call(self, method, path, key=None, **body):
        return self.tavern.call(method, self.path + path, key, **body)

    def hosting(self, method, path, **body):
        return ok(self.call(method, path, self.host, **body))

    def sit(self, name, **more):
        self.keys[name] = ok(self.call("POST", "/seats", name=name, **more), 201)["seat_key"]

    def move(self, move, key):
        return self.call("POST", "/moves", key, version=self.look()["version"], move=move)

    def play(self, moves):
        """Moves parted by semicolons, each posted with the key of whoever's turn it is, or else the host's."""
        for move in map(str.strip, moves.split(";")):
            table = ok(self.move(move, self.keys.get(self.look()["turn"], self.host)))
        return table

    def finish_round(self):
        """Make the first move on offer for every person, and wait for the NPCs."""
        while (table := eventually(lambda: (t := self.look()) and not t["automatic"] and t))["turn"]:
            self.play(table["moves"][0])
        return table

    def undo(self):
        return self.call("POST", "/undo", self.host, version=self.look()["version"])
