"""Finding the tavern that is open already, so that a second double-click starts no other."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

_PATIENCE = 50


class AddressFile:
    """A lock shows that a server is running, since it goes however that ends. A file beside it says where."""

    def __init__(self, folder: Path) -> None:
        self._lock, self._address = FileLock(folder / "serving.lock"), folder / "serving.txt"

    @contextmanager
    def held(self) -> Iterator[bool]:
        """False if another server has it."""
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            yield False
            return
        except OSError:
            # A folder that takes no lock should not keep the tavern shut.
            yield True
            return
        try:
            self.put_up("")
            yield True
        finally:
            self._lock.release()

    def put_up(self, address: str) -> None:
        if self._lock.is_locked:
            with suppress(OSError):
                self._address.write_text(address)

    def read(self) -> str | None:
        """The other server may have been started only a moment sooner."""
        for _ in range(_PATIENCE):
            time.sleep(0.1)
            with suppress(OSError):
                if address := self._address.read_text():
                    return address
        return None
