"""A quick question beside another table's heaviest work, and shutting down in the middle of that work."""

import base64
import io
import json
import random
import statistics
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import cycle
from pathlib import Path

import httpx
from PIL import Image

from benchmarks.timing import verdict
from tavern_dice import Player, Record, Step, new_game, throw
from tavern_dice.storage.keepers import MOST_EACH
from tests.support.server_process import Server

SLACK_SECONDS = 0.25
SHUTDOWN_SECONDS = 5
QUESTIONS = 20
_JSON = {"Content-Type": "application/json"}


def _crowded_round(seed: int) -> str:
    """Eight players who all stay, so that the review has the most to weigh."""
    rng = random.Random(seed)
    record = Record.begin(new_game("knucklebones", "ABCDEFGH", {"seats": 8, "max_ante": 1}))
    record, _ = record.apply(Step("round"))
    while record.game.in_round:
        asked = record.game.pending()
        staying = Step("stays", asked.player)
        step = throw(asked, rng) if asked.kind != "choice" else rng.choice(asked.steps())
        record, _ = record.apply(staying if asked.allows(staying) else step)
    return record.to_toml()


def _long_evening(departed: int, rounds: int) -> str:
    opening = Record.begin(new_game("devil-fives", [Player("A", 10**8), Player("B", 10**8)])).to_toml()
    comings = "".join(f"P{n}: joins 1gp\nP{n}: leaves\n" for n in range(departed))
    played = "round\nA: spins B\nB: rolls 1 2\nB: buys\nB: rolls 3\nB: buys\nB: rolls 4\n" * rounds
    return opening.replace("steps = '''\n", f"steps = '''\n{comings}{played}")


def _painted_npcs() -> list[dict[str, object]]:
    """As many as a den may have, each with a picture that is about as large as one may be."""
    noise = Image.frombytes("RGB", (76, 76), random.Random(0).randbytes(3 * 76 * 76))
    noise.save(file := io.BytesIO(), "PNG")
    return [{"name": name, "picture": base64.b64encode(file.getvalue()).decode()} for name in "ABCDEFG"]


def _chatterboxes(count: int) -> list[dict[str, object]]:
    return [{"name": f"N{n}", "lines": {"wins": ["Ha."] * 52}} for n in range(count)]


def _worst_chats() -> list[str]:
    """Each as long as one may be: lines of digits, of dice that never add up, and of a stranger's rolls."""
    rng = random.Random(0)

    def digits(between: str) -> str:
        return between.join(str(rng.randint(1, 9)) for _ in range(1990 // (1 + len(between))))

    chats = [[f"Ada: {digits(between)}" for _ in range(1500)] for between in ("", ",", " d")]
    chats.append([f"Zed: 1d10 ({rng.randint(1, 10)})" for _ in range(50_000)])
    players = [{"name": "Ada"}, {"name": "Tom"}]
    return [
        json.dumps({"game": "knucklebones", "players": players, "text": "\n".join(lines)}) for lines in chats
    ]


def _den_as_json(npcs: list[dict[str, object]]) -> str:
    return json.dumps({"den": {"name": "The Gallery", "game": "devil-fives", "npcs": npcs}})


def _open(http: httpx.Client, record: str) -> str:
    opened = http.post("/api/records", content='# table: {"coach": true}\n' + record).json()
    return f"/api/tables/{opened['id']}"


def _seconds(http: httpx.Client, paths: list[str]) -> float:
    taken = []
    for path in paths:
        # Spread out, or they could all fall between two stalls.
        time.sleep(0.1)
        start = time.perf_counter()
        http.get(path).raise_for_status()
        taken.append(time.perf_counter() - start)
    return statistics.quantiles(taken, n=10)[-1]


def _in_background(work: Callable[[], object]) -> threading.Event:
    stop = threading.Event()

    def repeat() -> None:
        with suppress(httpx.HTTPError, KeyError):
            while not stop.is_set():
                work()

    threading.Thread(target=repeat, daemon=True).start()
    time.sleep(0.5)
    return stop


def run() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        server = Server.tavern(Path(folder))
        try:
            return _measure(server, httpx.Client(base_url=server.url, trust_env=False, timeout=120))
        finally:
            with suppress(Exception):
                server.kill()


def _measure(server: Server, http: httpx.Client) -> bool:
    seeds, rng = iter(range(10**6)), random.Random(0)
    longest, long = _open(http, _long_evening(998, 6600)), _open(http, _long_evening(0, 300))

    def fresh_hint() -> str:
        record = Record.begin(new_game("knucklebones", "AB", {"max_ante": 1})).apply(Step("round"))[0]
        while record.game.pending().kind == "roll":
            record, _ = record.apply(throw(record.game.pending(), rng))
        return f"{_open(http, record.to_toml())}/hint"

    def review() -> None:
        http.get(f"{_open(http, _crowded_round(next(seeds)))}/review")

    def export() -> None:
        http.get(f"{longest}/ledger")

    keyed = {"Authorization": f"Bearer {'k' * 40}"}
    # Written once, so that the client's own work is not what is measured.
    huge, largest = (_den_as_json(npcs) for npcs in (_chatterboxes(9000), _painted_npcs()))
    for _ in range(MOST_EACH - 2):
        http.post("/api/dens", content=largest, headers=keyed | _JSON).raise_for_status()

    def send_huge_den() -> None:
        # The server may hang up before it has all been sent.
        with suppress(httpx.TransportError):
            http.post("/api/dens", content=huge, headers=_JSON)

    def race_saves() -> None:
        with ThreadPoolExecutor(4) as threads:
            for _ in range(4):
                threads.submit(http.post, "/api/dens", content=largest, headers=keyed | _JSON)

    def abandon_forecast() -> None:
        with suppress(httpx.TimeoutException):
            wanted = {"den": json.loads(largest)["den"], "evenings": 1000}
            http.post("/api/forecast", json=wanted, timeout=0.5)

    def list_dens() -> None:
        http.get("/api/dens", headers=keyed).raise_for_status()

    chats = cycle(_worst_chats())

    def begin_worst_chat() -> None:
        with suppress(httpx.TimeoutException):
            http.post("/api/chats", content=next(chats), headers=keyed | _JSON, timeout=3)

    met = True
    for what, quick, heavy in (
        ("A hint beside eight-player reviews", fresh_hint, review),
        (
            "A ledger of 2,100 steps beside one of 48,000",
            lambda: f"{long}/ledger",
            export,
        ),
        ("A look at a table beside 3.6 MB dens with no key", lambda: long, send_huge_den),
        ("A look beside racing saves of the largest dens", lambda: long, race_saves),
        ("A look beside lists of 100 dens with pictures", lambda: long, list_dens),
        ("A hint beside forecasts whose callers go", fresh_hint, abandon_forecast),
        ("A look beside the worst chats", lambda: long, begin_worst_chat),
        ("A hint beside the worst chats", fresh_hint, begin_worst_chat),
        ("A ledger beside the worst chats", lambda: f"{long}/ledger", begin_worst_chat),
    ):
        http.get(quick())
        heavy()
        alone, asked = (
            _seconds(http, [quick() for _ in range(QUESTIONS)]),
            [quick() for _ in range(QUESTIONS)],
        )
        stop = _in_background(heavy)
        beside = _seconds(http, asked)
        stop.set()
        figures = f"{beside * 1000:.0f} ms against {alone * 1000:.0f} ms alone"
        met &= verdict(what, figures, beside / alone, most=max(3, 1 + SLACK_SECONDS / alone))
    kept = sum(den["own"] for den in http.get("/api/dens", headers=keyed).json())
    met &= verdict("Dens kept after the race", f"{kept} against {MOST_EACH}", kept / MOST_EACH, most=1)
    _in_background(review)
    _in_background(lambda: http.get(f"{longest}/log"))
    start = time.perf_counter()
    server.process.terminate()
    server.process.wait()
    taken = time.perf_counter() - start
    return met & verdict("Shutting down under both", f"{taken:.1f} s", taken / SHUTDOWN_SECONDS, most=1)
