"""A file that grows just before its last lines, at a cost that does not grow with it.

Only the ending is overwritten. That is not atomic, so a journal beside the file first says how to take the
write back, and is deleted once the write is safe. At all other times the file is whole without it.
"""

import zlib
from contextlib import suppress
from pathlib import Path

import msgspec

from tavern_dice.core.errors import printable
from tavern_dice.records.files import NotSaved, beside, patiently, remove_drafts, replace_file, saving, sync


class _Journal(msgspec.Struct, frozen=True):
    start: int
    checksum: int
    """Of the bytes before `start`."""
    old: bytes
    new: bytes


def _journal_of(path: Path) -> Path:
    return beside(path, "journal")


def mended(path: Path, data: bytes) -> bytes:
    """What was read from a file, without any write that was cut short."""
    try:
        journal = msgspec.json.decode(_journal_of(path).read_bytes(), type=_Journal)
    except (OSError, msgspec.DecodeError):
        return data
    body, ending, old, new = data[: journal.start], data[journal.start :], journal.old, journal.new
    if zlib.crc32(body) != journal.checksum or ending == new:
        return data
    # Someone may have edited the file since. Their ending would be closed, and hold something of their own.
    closed = ending.rstrip().endswith(old.split()[-1])
    mixed = all(byte in b"\0" + old[at : at + 1] + new[at : at + 1] for at, byte in enumerate(ending))
    return data if closed and not mixed else body + old


def remove_leftovers(path: Path) -> None:
    """What a killed process left beside a file, except a journal that the file still needs."""
    journal = _journal_of(path)
    remove_drafts(path)
    remove_drafts(journal)
    if journal.exists() and (not path.exists() or mended(path, data := path.read_bytes()) == data):
        journal.unlink()


class GrowingFile:
    """It never writes over anything that was not there when it was made, or that it did not write itself."""

    def __init__(self, path: Path) -> None:
        self.path, self._journal = path, _journal_of(path)
        self._seen = self._stamp()
        self._body, self._checksum, self._ending = bytearray(), 0, b""

    def write(self, body: bytes, ending: bytes) -> None:
        self._must_be_unchanged()
        with saving(self.path):
            try:
                replace_file(self.path, body + ending)
            finally:
                self._seen = self._stamp()
        self._body, self._checksum, self._ending = bytearray(body), zlib.crc32(body), ending
        self._drop_journal()

    def add(self, more: bytes, ending: bytes) -> None:
        """Lengthen the body that was last written, and end it anew."""
        if self._stamp() is None:
            self.write(bytes(self._body) + more, ending)
        elif more or ending != self._ending:
            self._must_be_unchanged()
            with saving(self.path):
                self._change_ending(more + ending)
            self._body += more
            self._checksum, self._ending = zlib.crc32(more, self._checksum), ending

    def _change_ending(self, new: bytes) -> None:
        journal = _Journal(len(self._body), self._checksum, self._ending, new)
        try:
            replace_file(self._journal, msgspec.json.encode(journal))
            self._overwrite_ending(new)
            self._drop_journal()
        except BaseException:
            with suppress(OSError):
                self._overwrite_ending(self._ending)
                self._drop_journal()
            raise
        finally:
            self._seen = self._stamp()

    def _overwrite_ending(self, ending: bytes) -> None:
        with patiently(lambda: self.path.open("r+b")) as file:
            file.seek(len(self._body))
            file.write(ending)
            file.truncate()
            sync(file)

    def _drop_journal(self) -> None:
        """One that stays does no harm, since the file no longer looks half written."""
        with suppress(OSError):
            patiently(lambda: self._journal.unlink(missing_ok=True))

    def _must_be_unchanged(self) -> None:
        if self._stamp() not in (self._seen, None):
            name = printable(str(self.path))
            raise NotSaved(f"{name} was changed by something else, so this game stops and leaves it be.")

    def _stamp(self) -> tuple[int, int] | None:
        try:
            stat = self.path.stat()
        except OSError:
            return None
        return stat.st_mtime_ns, stat.st_size
