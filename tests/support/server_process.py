"""A server in a process of its own, on loopback."""

import re
import subprocess
import sys
from pathlib import Path

import psutil

from tests.support.helpers import ROOT

# Everything comes from one address here, far faster than from any club.
_UNLIMITED = ["--limit", "requests=999999999", "--limit", "costly=999999999"]


class Server:
    def __init__(self, *arguments: object) -> None:
        self._arguments, self.port = arguments, 0
        self.start()

    @classmethod
    def tavern(cls, folder: Path, database: str = "") -> "Server":
        options = ["--no-browser", "--no-lan", "--pace", 0, "--data", folder, "--database", database]
        return cls("tavern_dice", "serve", *options, *_UNLIMITED)

    def start(self) -> None:
        line = [sys.executable, "-m", *map(str, self._arguments), "--port", str(self.port)]
        self.process = psutil.Popen(line, stdout=subprocess.PIPE, encoding="utf-8", cwd=ROOT)
        for printed in self.process.stdout:
            if found := re.search(r"http://127\.0\.0\.1:(\d+)", printed):
                self.url, self.port = found[0], int(found[1])
                return
        raise RuntimeError("The server did not start.")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def cpu_seconds(self) -> float:
        return sum(self.process.cpu_times()[:2])

    def megabytes(self) -> float:
        """Resident memory, with that of any workers."""
        return sum(each.memory_info().rss for each in (self.process, *self.process.children(True))) / 1e6
