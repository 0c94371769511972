"""The file that a terminal game is kept in."""

import errno
import os
import shlex
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from tavern_dice.core.errors import TavernError, printable
from tavern_dice.core.steps import Step
from tavern_dice.records.files import NotSaved, beside, data_folder, patiently
from tavern_dice.records.growing_file import GrowingFile, remove_leftovers
from tavern_dice.records.lines import line_of
from tavern_dice.records.record import LAST_LINE, Record

REFEREED = "referee-"
"""Starts the name of a refereed game in the data folder."""

_LOCK = "tavern-lock"
_LOCK_SECONDS = 0.5
_READ_ONLY = (errno.EACCES, errno.EPERM, errno.EROFS)


def shell_path(path: Path) -> str:
    """A path as it would be typed in this system's shell."""
    return f'"{path}"' if os.name == "nt" else shlex.quote(str(path))


class Save:
    """Make one before reading the record, so that it notices any change from then on."""

    def __init__(self, path: Path) -> None:
        self.path, self._file = path, GrowingFile(path)

    @classmethod
    def fresh(cls, game: str, path: Path | None) -> "Save":
        if path is None:
            stem = f"{game}-{datetime.now():%Y-%m-%d-%H%M%S}"
            paths = (data_folder() / "records" / f"{stem}{f'-{n}' if n else ''}.toml" for n in count())
            path = next(path for path in paths if not os.path.lexists(path))
        elif os.path.isdir(path):  # noqa: PTH112  Path.is_dir raises where a folder may not be entered.
            raise TavernError(f"{printable(str(path))} is a folder. Give --record a file's name.")
        elif os.path.lexists(path):
            raise TavernError(
                f"{printable(str(path))} exists already. Add --resume to go on with it, or choose another name."
            )
        return cls(path)

    @classmethod
    def latest(cls, game: str = "") -> "Save":
        """With no game named, the latest that was not refereed."""
        folder = data_folder() / "records"
        saved = [p for p in folder.glob(f"{game}*.toml") if game or not p.name.startswith((REFEREED, "."))]
        if not saved:
            raise TavernError(
                f"There is no saved game in {folder}. For one kept elsewhere: --resume --record FILE."
            )
        return cls(max(saved, key=lambda path: path.lstat().st_mtime_ns))

    @property
    def quoted_path(self) -> str:
        return shell_path(self.path)

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keep every other terminal out of this game. The system lets go if the process is killed."""
        name = printable(str(self.path))
        with ExitStack() as stack:
            try:
                stack.enter_context(_locked(self.path, _LOCK_SECONDS))
                with suppress(FileNotFoundError):
                    patiently(lambda: self.path.open("r+b")).close()
            except Timeout:
                raise NotSaved(f"{name} is being played in another terminal. Quit there first.") from None
            except OSError as error:
                # A drive with no locks is still guarded by the check before each write.
                if error.errno in _READ_ONLY:
                    remedy = "Keep the game where you may write, and name it with --record."
                    raise NotSaved(f"Cannot save {name}: it or its folder is read-only. {remedy}") from None
            _tidy(beside(self.path, _LOCK))
            yield

    def write(self, record: Record, comment: str = "") -> None:
        self._file.write(record.to_toml().removesuffix(LAST_LINE).encode(), _ending(comment))

    def add(self, steps: Sequence[Step], comment: str = "") -> None:
        self._file.add("".join(f"{line_of(step)}\n" for step in steps).encode(), _ending(comment))


def _ending(comment: str) -> bytes:
    return (f"{comment}\n{LAST_LINE}" if comment else LAST_LINE).encode()


@contextmanager
def _locked(path: Path, seconds: float) -> Iterator[None]:
    lock = beside(path, _LOCK)
    with FileLock(lock, timeout=seconds):
        with suppress(OSError):
            remove_leftovers(path)
        try:
            yield
        finally:
            # Safe only while it is held. Windows refuses, and there filelock deletes it afterwards.
            with suppress(OSError):
                lock.unlink()


def _tidy(own_lock: Path) -> None:
    """Clear up after the folder's other games whose terminals were closed or killed."""
    with suppress(OSError):
        for lock in set(own_lock.parent.glob(f".*.{_LOCK}")) - {own_lock}:
            with suppress(OSError), _locked(lock.with_name(lock.stem[1:]), 0):
                pass
