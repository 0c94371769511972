#!/usr/bin/env python3
"""Run Tavern Dice from a clone, installing what it needs into this folder.

python3 run.py [ARGUMENTS]   the tavern-dice command
python3 run.py test          the tests
python3 run.py bench         the benchmarks
python3 run.py uv ...        uv itself, for the other tools
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
TOOLS = ROOT / ".tools"
UV = "uv>=0.8"


def find_uv() -> str:
    """The uv on PATH, or else a private copy, installed on first use."""
    path = os.pathsep.join([str(TOOLS / "bin"), str(TOOLS / "Scripts"), os.environ.get("PATH", "")])
    if found := shutil.which("uv", path=path):
        return found
    print("Setting up Tavern Dice. This happens once.", file=sys.stderr)
    install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", UV]
    if subprocess.run([sys.executable, "-m", "venv", str(TOOLS)], capture_output=True).returncode == 0:
        subprocess.run([str(TOOLS / ("Scripts" if os.name == "nt" else "bin") / "python"), *install])
    else:
        # Debian and Ubuntu ship Python without venv, but often with pip.
        subprocess.run([sys.executable, *install, "--upgrade", "--target", str(TOOLS)])
    return shutil.which("uv", path=path) or sys.exit(
        "Could not install uv, which sets up the rest. Check the network connection; "
        "on Debian or Ubuntu, also run: sudo apt install python3-venv"
    )


def command(arguments: list[str]) -> list[str]:
    uv = find_uv()
    run = [uv, "run", "--frozen", "--project", str(ROOT)]
    if arguments[:1] == ["uv"]:
        return [uv, *arguments[1:]]
    if arguments[:1] == ["test"]:
        return [*run, "--all-extras", "--directory", str(ROOT), "pytest", "-n", "auto", *arguments[1:]]
    if arguments[:1] == ["bench"]:
        bench = ["--all-extras", "--group", "bench", "--directory", str(ROOT), "python", "-m", "benchmarks"]
        return [*run, *bench, *arguments[1:]]
    asked = [*arguments, os.environ.get("TAVERN_DICE_DATABASE", "")]
    wanted = {"discord": "discord" in asked, "postgres": any("postgres" in word for word in asked)}
    extras = [f"--extra={extra}" for extra in wanted if wanted[extra]]
    return [*run, "--no-dev", *extras, "tavern-dice", *arguments]


def main() -> int:
    line = command(sys.argv[1:])
    if "tavern-dice" in line:
        os.environ["TAVERN_DICE_COMMAND"] = f"{'py' if os.name == 'nt' else 'python3'} {sys.argv[0]}"
        # iCloud marks .pth files as hidden, and Python then skips the one that leads to the source.
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(ROOT / "src"), os.getenv("PYTHONPATH")]))
    if os.name != "nt":
        os.execv(line[0], line)
    child = subprocess.Popen(line)
    while True:
        try:
            return child.wait()
        except KeyboardInterrupt:
            continue  # The game hears Ctrl-C too, and has its farewell to print.


if __name__ == "__main__":
    sys.exit(main())
