"""A refereed game of 50,000 lines against one of 500, over HTTP."""

import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

import httpx
from websockets.sync.client import connect

from benchmarks.timing import verdict
from tests.support.chats import NAMES, an_evening
from tests.support.server_process import Server

ONLY_WHEN_NAMED = True
TIMES = 40
WATCHERS = 30
_KEY = {"Authorization": f"Bearer {'k' * 40}"}


class Chat:
    """A game with all but its last lines read."""

    def __init__(self, http: httpx.Client, length: int) -> None:
        lines, _ = an_evening(length)
        self.http = http
        self.coming = lines[-3 * TIMES :]
        players = [{"name": name, "purse": "1,000,000gp"} for name in NAMES]
        body = {"game": "knucklebones", "preset": "friendly", "players": players}
        self.path = f"/api/chats/{self._json('POST', '/api/chats', json=body)['id']}"
        for start in range(0, len(lines) - len(self.coming), 20_000):
            self._paste(lines[start : min(start + 20_000, len(lines) - len(self.coming))])

    def _json(self, method: str, path: str, **more: object) -> dict:
        return self.http.request(method, path, headers=_KEY, **more).raise_for_status().json()

    def _paste(self, lines: list[str]) -> None:
        self.view = self._json("POST", f"{self.path}/chat", json={"text": "\n".join(lines)})
        if self.view["roller"]["question"]:
            # A lone line that is like one just before it is asked about.
            answers = self.view["roller"]["question"]["answers"]
            self.view = self._json("POST", f"{self.path}/answer", json={"choice": len(answers)})

    def add_a_line(self) -> None:
        self._paste([self.coming.pop(0)])

    def poll(self) -> None:
        self._json("GET", self.path, params={"version": self.view["version"]})

    def correct(self) -> None:
        line = self.view["roller"]["lines"][-3]
        words = {"speaker": line["speaker"], "text": None if line["meant"] == "" else ""}
        self.view = self._json("PUT", f"{self.path}/lines/{line['number']}", json=words)


def _seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def _compare(what: str, against: str, first: list[float], second: list[float]) -> bool:
    ours, base = statistics.median(first), statistics.median(second)
    return verdict(what, f"{ours * 1000:.1f} ms against {base * 1000:.1f} ms {against}", ours / base, most=2)


def run() -> bool:
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        server = Server.tavern(Path(folder))
        stack.callback(server.kill)
        http = httpx.Client(base_url=server.url, trust_env=False, timeout=300)
        long, short = Chat(http, 49_900), Chat(http, 500)
        met = True
        for what, work in (("One more line", Chat.add_a_line), ("An idle poll", Chat.poll)):
            times = [[_seconds(lambda: work(chat)) for chat in (long, short)] for _ in range(TIMES)]  # noqa: B023
            met &= _compare(f"{what} at 50,000 lines", "at 500", *map(list, zip(*times, strict=True)))
        alone = [_seconds(long.add_a_line) for _ in range(TIMES)]
        for _ in range(WATCHERS):
            address = f"ws://127.0.0.1:{server.port}{long.path}/live"
            stack.enter_context(connect(address, proxy=None, max_queue=None)).send('{"keys": []}')
        watched = [_seconds(long.add_a_line) for _ in range(TIMES)]
        met &= _compare(f"One more line with {WATCHERS} watchers", "with none", watched, alone)
        times = [[_seconds(chat.correct) for chat in (long, short)] for _ in range(TIMES)]
        met &= _compare("A correction at 50,000 lines", "at 500", *map(list, zip(*times, strict=True)))
        for _ in range(20):
            http.get(f"{long.path}/record").raise_for_status()
        print(
            f"  After 20 downloads of its record, the server and its worker hold {server.megabytes():.0f} MB."
        )
    return met
