"""Where files are kept, and writing them so that a crash loses nothing."""

import glob
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeVar

from platformdirs import user_data_path

from tavern_dice.core.errors import TavernError, printable

if sys.platform == "darwin":
    import fcntl

T = TypeVar("T")


class NotSaved(TavernError):
    """A file could not be written. What it held before is not lost."""


def data_folder() -> Path:
    return Path(os.environ.get("TAVERN_DICE_DATA") or user_data_path("tavern-dice", appauthor=False))


def beside(path: Path, suffix: str) -> Path:
    """A hidden file that belongs to this one, by whatever link it is reached."""
    target = Path(os.path.realpath(path))
    return target.parent / f".{target.name}.{suffix}"


@contextmanager
def saving(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise NotSaved(f"Cannot save {printable(str(path))}: {error.strerror}.") from None


def write_atomically(path: Path, text: str) -> None:
    with saving(path):
        replace_file(path, text.encode())


def replace_file(path: Path, data: bytes) -> None:
    """Whenever the power fails, the file holds either what it did or this."""
    target, draft = Path(os.path.realpath(path)), beside(path, f"{os.getpid()}.tmp")
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        with draft.open("wb") as file:
            # Windows has only a read-only flag, with which the draft could not be deleted.
            if sys.platform != "win32":
                with suppress(OSError):
                    shutil.copymode(target, draft)
            file.write(data)
            sync(file)
        patiently(lambda: draft.replace(target))
    finally:
        draft.unlink(missing_ok=True)
    _sync_folder(target.parent)


def remove_drafts(path: Path) -> None:
    """Those that a killed process left. Only whoever holds the file's lock knows that none is in use."""
    stem = beside(path, "")
    for draft in stem.parent.glob(f"{glob.escape(stem.name)}*.tmp"):
        if draft.name.removeprefix(stem.name).removesuffix(".tmp").isdigit():
            draft.unlink(missing_ok=True)


def sync(file: BinaryIO) -> None:
    file.flush()
    if sys.platform == "darwin":
        # There fsync stops at the drive's cache. Not every file system takes the stronger call.
        with suppress(OSError):
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)
            return
    os.fsync(file.fileno())


def _sync_folder(folder: Path) -> None:
    """Make a new name last. Windows and some network drives have no such call."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def patiently(action: Callable[[], T]) -> T:
    """On Windows a virus scanner or a sync client holds a fresh file open for a moment."""
    for pause in (0.05, 0.2, 0.5):
        with suppress(PermissionError):
            return action()
        time.sleep(pause)
    return action()
