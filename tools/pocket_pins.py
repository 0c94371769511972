"""Pins what the pocket edition is built from, at the versions in uv.lock. Run it after changing those."""

import json
import tomllib
from pathlib import Path

import msgspec

from tavern_dice.pocket.registries import Pins, Wheel, fetch, npm_registry, wheels_of

ROOT = Path(__file__).parent.parent
TARGET = ROOT / "src" / "tavern_dice" / "pocket" / "pins.json"
PYODIDE, PLATFORM = "314.0.8", "cp314-pyemscripten_2026_0_wasm32"
NUMPY = "2.6.0rc1"
"""The first that is built for Pyodide."""
NEEDED = [
    "alembic",
    "charset-normalizer",
    "fastapi",
    "ifaddr",
    "markdown-it-py",
    "msgspec",
    "platformdirs",
    "segno",
    "sqlalchemy",
    "tomli-w",
]


def locked_versions() -> dict[str, str]:
    locked = {p["name"]: p for p in tomllib.loads((ROOT / "uv.lock").read_text())["package"]}
    names = list(NEEDED)
    for name in names:
        names += {needed["name"] for needed in locked[name].get("dependencies", [])} - set(names)
    return {name: locked[name]["version"] for name in sorted(names)}


def wheel(name: str, version: str) -> Wheel:
    found = {file: url for file, url in wheels_of(name).items() if file.split("-")[1] == version}
    # MarkupSafe has only compiled wheels. Any will do, since the build leaves out its optional compiled part.
    tags = ["win_amd64"] if name == "markupsafe" else ["none-any", PLATFORM]
    file = next(file for tag in tags for file in found if file.endswith(f"{tag}.whl"))
    return Wheel(name, file, found[file].partition("#sha256=")[2])


if __name__ == "__main__":
    integrity = json.loads(fetch(f"{npm_registry()}/pyodide"))["versions"][PYODIDE]["dist"]["integrity"]
    pins = Pins(
        PYODIDE, integrity, [wheel(*each) for each in locked_versions().items()], wheel("numpy", NUMPY)
    )
    TARGET.write_bytes(msgspec.json.format(msgspec.json.encode(pins)) + b"\n")
