"""Keeping compiled Python from one visit to the next, since compiling it is most of the time that a start takes."""

import asyncio
import gc
import io
import marshal
import os
import sys
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZipFile

CACHE = "/compiled"
_NEVER_STALE = MAGIC_NUMBER + b"\1\0\0\0" + bytes(8)
"""The head of a compiled file that is not checked against its source."""


def use(library: str) -> None:
    Path(CACHE).mkdir(exist_ok=True)
    sys.path.insert(0, library)
    sys.dont_write_bytecode = False
    sys.pycache_prefix = CACHE
    # Importing makes objects that last, and at its usual rate the collector would search them again and again.
    gc.set_threshold(100_000)


def stamp(folder: str, edition: int) -> None:
    """Python knows a stale file by its source's time. So each gets a time that only this edition has."""
    for parent, _, names in os.walk(folder):
        for name in names:
            os.utime(f"{parent}/{name}", (edition, edition))
    sys.path_importer_cache.clear()


def files(folder: str) -> list[str]:
    return [f"{parent}/{name}" for parent, _, names in os.walk(folder) for name in names]


async def standard_library() -> bytes:
    """Python's own zip, with all that has been imported from it compiled. Moves are answered meanwhile."""
    path = next(entry for entry in sys.path if entry.endswith(".zip"))
    imported = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    with ZipFile(path) as original, ZipFile(packed := io.BytesIO(), "w") as archive:
        for entry in original.infolist():
            source = original.read(entry)
            if f"{path}/{entry.filename}" in imported:
                code = compile(source, f"{path}/{entry.filename}", "exec", dont_inherit=True)
                archive.writestr(f"{entry.filename}c", _NEVER_STALE + marshal.dumps(code))
            else:
                archive.writestr(entry, source)
            await asyncio.sleep(0)
    return packed.getvalue()
