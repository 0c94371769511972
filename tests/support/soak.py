"""A server killed at random moments under play, and the audit of what it kept."""

import asyncio
import random
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any

import aiohttp

from tavern_dice.core.money import parse_amount
from tavern_dice.fair_dice.verifying import verify
from tavern_dice.parsing.record_file import read_record
from tavern_dice.records.exact import read_stored_record
from tavern_dice.storage.store import Store
from tavern_dice.table.stored.changes import apply_entry, table_from_record
from tavern_dice.table.stored.history import history
from tavern_dice.table.stored.journal import Stepped
from tests.support.helpers import modest_move
from tests.support.server_process import Server

PURSE = "1,000,000gp"
PEOPLE = ("Ada", "Bram", "Zoë")
Json = dict[str, Any]


class Witness:
    """Plays at one table, and notes all that the server tells it. An NPC has the fourth seat."""

    def __init__(self, http: aiohttp.ClientSession, seed: int) -> None:
        self.http, self.rng, self.path = http, random.Random(seed), "/api/tables"
        self.id, self.keys, self.first_version = "", dict[str, str](), 0
        self.posted: dict[int, str] = {}
        """Each move sent, by the version that it was sent against."""
        self.acknowledged: set[int] = set()
        self.shown: list[Json] = []
        self.cut_off = 0
        self.faults: list[str] = []

    async def sit_down(self, game: str) -> None:
        table = await self._call("POST", "", game=game)
        self.id, self.path = table["id"], f"{self.path}/{table['id']}"
        await self._call("PATCH", "", table["host_key"], purse=PURSE)
        for name in PEOPLE:
            self.keys[name] = (await self._call("POST", "/seats", name=name))["seat_key"]
        self.first_version = (await self._call("POST", "/npcs", table["host_key"], style="timid"))["version"]

    async def play(self) -> None:
        view = await self._call("GET", "")
        while True:
            if view.get("automatic", True):
                view = await self._call("GET", "")
            elif not view["seal"]["randomness"] and not view["seal"]["throws"]:
                mine = {"seal": view["seal"]["hash"], "value": secrets.token_hex(16)}
                view = await self._call("POST", "/randomness", self.keys[PEOPLE[0]], **mine)
            else:
                version, key = view["version"], self.keys[view["turn"] or PEOPLE[0]]
                move = self.posted.setdefault(version, modest_move(view["moves"], self.rng))
                view = await self._call("POST", "/moves", key, version=version, move=move)
                if "version" in view:
                    if version in self.acknowledged:
                        self.faults.append(f"A move against version {version} was accepted twice.")
                    self.acknowledged.add(version)
            self._note(view)

    async def watch(self) -> None:
        while True:
            with suppress(aiohttp.ClientError, OSError):
                async with self.http.ws_connect(f"{self.path}/live") as socket:
                    async for frame in socket:
                        if frame.type is aiohttp.WSMsgType.TEXT:
                            self._note(frame.json().get("table", {}))
            await asyncio.sleep(0.05)

    def _note(self, view: Json) -> None:
        if "version" in view:
            self.shown.append(
                {key: view[key] for key in ("version", "rounds", "turn", "pot", "players", "seal")}
            )

    async def _call(self, method: str, path: str, key: str = "none", **body: object) -> Json:
        """Sends the very same request again until a server answers it."""
        headers, was_cut_off = {"Authorization": f"Bearer {key}"}, False
        while True:
            try:
                async with self.http.request(
                    method, self.path + path, json=body or None, headers=headers
                ) as got:
                    answer: Json = await got.json()
            except aiohttp.ClientConnectorError:
                await asyncio.sleep(0.05)
            except (aiohttp.ClientError, OSError):
                was_cut_off = True
            else:
                self.cut_off += was_cut_off and path == "/moves"
                if not got.ok and answer["code"] != "stale":
                    self.faults.append(f"{method} {path} {body}: {answer}")
                return answer

    def audit(self, store: Store) -> list[str]:
        """Replay the journal from its start, and hold it against all that was sent and shown."""
        opening, entries = read_stored_record(store.journal(self.id)[0]), store.since(self.id, 0)
        table, tables, made, faults = table_from_record(self.id, opening), {}, {}, list(self.faults)
        for entry in entries:
            table = tables[entry.version] = apply_entry(table, entry)[0]
            if entry.version >= self.first_version:
                if table.game.bank.worth != (len(PEOPLE) + 1) * parse_amount(PURSE):
                    faults.append(f"Worth is not conserved at version {entry.version}.")
                steps = [c.step for c in entry.changes if isinstance(c, Stepped) and c.by == "person"]
                if steps and entry.version > self.first_version:
                    made[entry.version - 1] = steps
        faults += [f"The move against version {v} was lost." for v in self.acknowledged - made.keys()]
        for version, steps in made.items():
            if len(steps) > 1 or self.posted.get(version) not in (steps[0].move, steps[0].verb):
                faults.append(f"Version {version + 1} holds a move that was not sent for it.")
        for view in self.shown:
            saved = tables.get(view["version"])
            facts = saved and saved.sealing and {**saved.game.summary(), "hash": saved.sealing.seal.hash}
            shown = {**view, "hash": view["seal"]["hash"]}
            if not facts or any(facts[key] != shown[key] for key in facts.keys() & shown.keys()):
                faults.append(f"Version {view['version']} was shown, but is not what was saved.")
        record = read_record(history(self.id, opening, entries).record.to_toml())
        if store.load(self.id) != table or record.game != table.game:
            faults.append("The snapshot or the record does not lead to what the journal does.")
        finished = verify(record)[: table.rounds_begun - table.game.in_round]
        faults += [
            f"Round {r.round} is {r.verdict}." for r in finished if r.verdict in ("altered", "unverifiable")
        ]
        return [f"Table {self.id}: {fault}" for fault in faults]


async def soak(folder: Path, database: str, kills: int, tables: int) -> list[Witness]:
    rng, server = random.Random(kills), Server.tavern(folder, database)
    try:
        async with aiohttp.ClientSession(server.url) as http, asyncio.timeout(60 + 30 * kills):
            witnesses = [Witness(http, number) for number in range(tables)]
            for number, witness in enumerate(witnesses):
                await witness.sit_down(("knucklebones", "devil-fives")[number % 2])
            async with asyncio.TaskGroup() as group:
                tasks = [group.create_task(work()) for w in witnesses for work in (w.play, w.watch)]
                for left in reversed(range(kills + 1)):
                    # Every table must move again, which also shows that its NPC has woken.
                    counts = [len(witness.acknowledged) for witness in witnesses]
                    while any(len(w.acknowledged) == n for w, n in zip(witnesses, counts, strict=True)):
                        await asyncio.sleep(0.01)
                    if left:
                        await asyncio.sleep(rng.uniform(0, 0.5))
                        server.kill()
                        await asyncio.to_thread(server.start)
                for task in tasks:
                    task.cancel()
    finally:
        server.kill()
    return witnesses
