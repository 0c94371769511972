"""The file that a terminal game is kept in."""

import os
import shlex
from datetime import datetime
from itertools import count
from pathlib import Path

from tavern_dice.core.errors import TavernError, printable
from tavern_dice.records.files import NotSaved, data_folder
from tavern_dice.records.record import Record


def shell_path(path: Path) -> str:
    """A path as it would be typed in this system's shell."""
    return f'"{path}"' if os.name == "nt" else shlex.quote(str(path))


class Save:
    """Writes a record, but never over something that it did not read or write itself."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._seen = self._stamp()

    @classmethod
    def fresh(cls, game: str, path: Path | None) -> "Save":
        if path is None:
            stem = f"{game}-{datetime.now():%Y-%m-%d-%H%M%S}"
            paths = (data_folder() / "records" / f"{stem}{f'-{n}' if n else ''}.toml" for n in count())
            path = next(path for path in paths if not os.path.lexists(path))
        elif os.path.lexists(path):
            raise TavernError(
                f"{printable(str(path))} exists already. Add --resume to go on with it, or choose another name."
            )
        return cls(path)

    @classmethod
    def latest(cls, game: str | None) -> "Save":
        folder = data_folder() / "records"
        saved = list(folder.glob(f"{game or ''}*.toml"))
        if not saved:
            raise TavernError(f"There is no saved game in {folder}. For one kept elsewhere: --resume FILE.")
        return cls(max(saved, key=lambda path: path.stat().st_mtime_ns))

    @property
    def quoted_path(self) -> str:
        return shell_path(self.path)

    def write(self, record: Record) -> None:
        if self._stamp() not in (self._seen, None):
            raise NotSaved(f"{self.path} was changed by something else, so this game stops and leaves it be.")
        record.save(self.path)
        self._seen = self._stamp()

    def _stamp(self) -> tuple[int, int] | None:
        try:
            stat = self.path.stat()
        except OSError:
            return None
        return stat.st_mtime_ns, stat.st_size
