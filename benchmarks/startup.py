"""How long a command takes to start, against importing Typer and Rich alone."""

import os
import subprocess
import sys
import tempfile
import time
from statistics import median

from benchmarks.timing import verdict

PEER = ["-c", "import typer, rich.console"]
COMMANDS = ("--help", "hand 1 5 5 7 9", "hand 1 5 5 7 9 --json")


def seconds(arguments: list[str], cache: str) -> float:
    # Both sides get compiled bytecode, as an installed copy has.
    env = os.environ | {"PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}
    start = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True, env=env)
    return time.perf_counter() - start


def run() -> bool:
    lines = [PEER, *(["-m", "tavern_dice", *command.split()] for command in COMMANDS)]
    with tempfile.TemporaryDirectory() as cache:
        turns = [[seconds(line, cache) for line in lines] for _ in range(22)][1:]
    peer, *ours = map(median, zip(*turns, strict=True))
    met = True
    for command, took in zip(COMMANDS, ours, strict=True):
        figures = f"{took * 1000:.0f} ms against {peer * 1000:.0f} ms"
        met &= verdict(command, figures, took / peer, most=2 if command == "--help" else 3)
    return met
