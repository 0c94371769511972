"""A campaign of 200 evenings is shown, and goes on, about as fast as one of 2."""

import random
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.timing import verdict
from tavern_dice.scene.den import SHIPPED
from tests.support.helpers import modest_move
from tests.support.tavern import Hosted, Tavern, eventually, ok, running

ONLY_WHEN_NAMED = True
_PARTY = ("Ada", "Bram", "Cole")
_TIMES = 25


class _Campaign:
    def __init__(self, tavern: Tavern, evenings: int, dens: tuple[str, ...]) -> None:
        self.tavern = tavern
        begun = ok(tavern.call("POST", "/api/campaigns", name="Ours"), 201)
        self.path = f"/api/campaigns/{begun['id']}"
        self.key = begun["host_key"]
        for number in range(evenings):
            self.play(self.go_on(dens[number % len(dens)]))

    def look(self) -> None:
        ok(self.tavern.call("GET", self.path, self.key))

    def go_on(self, den: str = SHIPPED[0]) -> Hosted:
        opened = ok(
            self.tavern.call("POST", f"{self.path}/evenings", self.key, den=den, close_last=True), 201
        )
        return Hosted(self.tavern, {**opened, "host_key": self.key})

    def play(self, table: Hosted) -> None:
        """One round, after which a new debt is made."""
        rng = random.Random(0)
        table.hosting("PATCH", "/scene", cheating=False, drink="off")
        for name in _PARTY:
            table.sit(name, queue=True)
            table.hosting("PATCH", "/seats", name=name, purse="500gp")
        seen = table.play("round")
        while seen["turn"]:
            seen = eventually(lambda: not (now := table.look())["automatic"] and now)
            if seen["turn"]:
                table.play(modest_move(seen["moves"], rng))
        table.hosting(
            "POST", "/requests", verb="owes", player="Ada", amount=1, other=seen["players"][0]["name"]
        )


def _seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def run() -> bool:
    limits = [f"--limit={name}=9999999" for name in ("costly", "requests", "new-tables")]
    with tempfile.TemporaryDirectory() as folder, running(Path(folder), *limits) as tavern:
        long = _Campaign(tavern, 200, SHIPPED)
        times: dict[str, tuple[list[float], list[float]]] = {
            "Show it": ([], []),
            "Open the next evening": ([], []),
        }
        for _ in range(_TIMES):
            short = _Campaign(tavern, 2, SHIPPED[:1])
            for at, campaign in enumerate((long, short)):
                times["Show it"][at].append(_seconds(campaign.look))
                times["Open the next evening"][at].append(_seconds(campaign.go_on))
            long.play(long.go_on())
    met = []
    for what, (of_long, of_short) in times.items():
        slow, quick = statistics.median(of_long), statistics.median(of_short)
        met.append(verdict(what, f"{slow * 1000:.1f} ms against {quick * 1000:.1f} ms", slow / quick, most=2))
    return all(met)
