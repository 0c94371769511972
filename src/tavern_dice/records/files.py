"""Where files are kept, and writing them so that a crash loses nothing."""

import os
import time
from pathlib import Path

from platformdirs import user_data_path

from tavern_dice.core.errors import TavernError, printable


class NotSaved(TavernError):
    """A file could not be written. What it held before is untouched."""


def data_folder() -> Path:
    return Path(os.environ.get("TAVERN_DICE_DATA") or user_data_path("tavern-dice", appauthor=False))


def write_atomically(path: Path, text: str) -> None:
    """Replace a file so that, whenever the power fails, it holds either the old text or the new."""
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.write(text.encode())
                file.flush()
                os.fsync(file.fileno())
            _replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise NotSaved(f"Cannot save {printable(str(path))}: {error.strerror}.") from None


def _replace(draft: Path, target: Path) -> None:
    # On Windows a virus scanner or a sync client holds a fresh file open for a moment.
    for pause in (0.05, 0.2, 0.5):
        try:
            draft.replace(target)
        except PermissionError:
            time.sleep(pause)
        else:
            return
    draft.replace(target)
