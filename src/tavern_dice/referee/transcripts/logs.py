"""Reading each line of a chat log once, however the game empties, renames or rotates the file.

A place in a log is known by the text before it. Names, sizes and inodes all mislead: Neverwinter
reuses four names in turn, and players' own scripts copy and rename the files.
"""

import hashlib
import io
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from msgspec import Struct
from platformdirs import user_documents_path

from tavern_dice.core.errors import Unreadable, printable
from tavern_dice.referee.transcripts.code_pages import decoded_lines
from tavern_dice.referee.transcripts.talk import WINDOW, Said, read_talk

_SPAN = 512
_NUMBERED = re.compile(r"(?i)nwn?clientlog\d\.txt")
_TRANSCRIPT = "(transcript)"


class Place(Struct, frozen=True, array_like=True):
    offset: int
    head: str
    """A digest of how the file begins."""
    tail: str
    """A digest of what comes just before the offset."""


Bookmark = dict[str, Place]
"""How far each file has been read, by its name."""
Heard = tuple[Said | None, Bookmark]
"""Something said, if anything was, and the bookmark once it has been dealt with."""


def usual_log() -> Path | None:
    """The Enhanced Edition's folder of logs, if it is on this computer."""
    homes = (user_documents_path(), Path.home() / ".local" / "share")
    return next((logs for home in homes if (logs := home / "Neverwinter Nights" / "logs").is_dir()), None)


def _span(file: BinaryIO, end: int) -> bytes:
    file.seek(max(0, end - _SPAN))
    return file.read(min(end, _SPAN))


def _place(file: BinaryIO, offset: int) -> Place:
    head, tail = (hashlib.sha256(_span(file, end)).hexdigest()[:12] for end in (min(offset, _SPAN), offset))
    return Place(offset, head, tail)


def _read_to(file: BinaryIO, bookmark: Bookmark) -> int:
    return max((p.offset for p in bookmark.values() if _place(file, p.offset) == p), default=0)


def _whole_lines(file: BinaryIO, start: int = 0) -> list[bytes]:
    """A half-written line waits for its end."""
    file.seek(start)
    return [line for line in file.read().splitlines(keepends=True) if line.endswith((b"\n", b"\r"))]


def _end(file: BinaryIO) -> int:
    return sum(map(len, _whole_lines(file)))


def _hear(file: BinaryIO, name: str, start: int, bookmark: Bookmark, known: Sequence[str]) -> Iterator[Heard]:
    """What the lines from `start` on say."""
    windowed = WINDOW.encode() in _span(file, start)
    lines = _whole_lines(file, start)
    ends = [start]
    for line in lines:
        ends.append(ends[-1] + len(line))
    for said, count in read_talk(decoded_lines(lines, known), windowed, known):
        yield said, {**bookmark, name: _place(file, ends[count])}
    yield None, {**bookmark, name: _place(file, ends[-1])}


def _as_file(text: str) -> BinaryIO:
    text = re.sub(r"(?i)(<br ?/?>|</p>|</div>)(?![ \t]*(?:\r?\n|$))", "\\1\n", text)
    return io.BytesIO(text.rstrip().encode(errors="replace") + b"\n")


def read_paste(text: str, names: Sequence[str]) -> list[Said]:
    """What some chat says, where no place in it need be kept."""
    lines = [line.decode() for line in _whole_lines(_as_file(text))]
    return [said for said, _ in read_talk(lines, known=names)]


def is_another_transcript(text: str, bookmark: Bookmark) -> bool:
    """A transcript was read before, and this one does not go on from it: new chat, or the old with a new start."""
    return _TRANSCRIPT in bookmark and not _read_to(_as_file(text), bookmark)


def read_transcript(text: str, bookmark: Bookmark, names: Sequence[str] = ()) -> list[Heard]:
    """What a finished transcript says, past any part of it that was read before."""
    file = _as_file(text)
    start, known = _read_to(file, bookmark), bookmark.get(_TRANSCRIPT)
    if not start and known and _place(file, known.offset).head == known.head:
        raise Unreadable(
            "This transcript has been changed before the place that was reached, so its lines could count "
            "twice. Start a new game from it, or give a file that holds only the new lines."
        )
    # From the top, since a line's speaker may be named in a heading that was read before.
    return [
        heard
        for heard in _hear(file, _TRANSCRIPT, 0, bookmark, names)
        if heard[1][_TRANSCRIPT].offset > start
    ]


class Log:
    """A log file, or a folder of Neverwinter's. Files are opened only briefly, so Windows can rename them."""

    def __init__(self, path: Path, bookmark: Bookmark) -> None:
        self.path, self.bookmark = path, bookmark
        self.names: Sequence[str] = ()
        """Those to look out for."""
        self._folder = path if path.is_dir() else path.parent
        self._lone = not path.is_dir() and not _NUMBERED.fullmatch(path.name)
        self._looked: dict[Path, tuple[int, int, int]] = {}
        if not path.exists():
            raise Unreadable(
                f"There is no log at {printable(str(path))}. Has the game's logging been turned on?"
            )
        for log in self._logs():
            try:
                with log.open("rb") as file:
                    if b"\0" in file.read(4):
                        raise Unreadable(
                            f"{printable(str(log))} is not as the game writes it. Read it with --transcript."
                        )
            except OSError as error:
                raise Unreadable(f"Cannot read {printable(str(log))}: {error.strerror}.") from None

    @property
    def key(self) -> str:
        """The same for the same log. A digest, because a record gets shared and a path holds its owner's name."""
        place = self.path if self._lone else self._folder
        return hashlib.sha256(os.fsencode(os.path.normcase(place.resolve()))).hexdigest()[:12]

    def skip_what_is_there(self) -> None:
        for log in self._logs():
            with suppress(OSError), log.open("rb") as file:
                self.bookmark = {**self.bookmark, log.name: _place(file, _end(file))}

    def new_lines(self) -> list[Heard]:
        """What has been written since the last call. A file that cannot be opened is tried again later."""
        heard: list[Heard] = []
        for log in self._logs():
            with suppress(OSError):
                stat = log.stat()
                stamp = (stat.st_mtime_ns, stat.st_size, stat.st_ino)
                if self._looked.get(log) != stamp:
                    with log.open("rb") as file:
                        self._read(log, file, heard)
                    self._looked[log] = stamp
        return heard

    def _logs(self) -> list[Path]:
        """Oldest first."""
        if self._lone:
            return [self.path] if self.path.exists() else []
        with suppress(OSError):
            logs = [path for path in self._folder.iterdir() if _NUMBERED.fullmatch(path.name)]
            return sorted(logs, key=lambda path: (path.stat().st_mtime_ns, path.name))
        return []

    def _read(self, log: Path, file: BinaryIO, heard: list[Heard]) -> None:
        start, was = _read_to(file, self.bookmark), self.bookmark.get(log.name)
        if was and was.offset and _place(file, was.offset) != was:
            # The name has passed to other text. The old text may live on, with lines that we missed.
            self.bookmark = {**self.bookmark, f"{log.name} before": was}
            self._finish_moved(log, f"{log.name} before", heard)
        if not start and any(
            p.offset and _place(file, p.offset).head == p.head for p in self.bookmark.values()
        ):
            # An old copy, or a log that was cut short: all of it has been read.
            start = _end(file)
        self._take(_hear(file, log.name, start, self.bookmark, self.names), heard)

    def _finish_moved(self, log: Path, name: str, heard: list[Heard]) -> None:
        for other in self._folder.iterdir():
            if other != log and other.name.lower().startswith(log.stem.lower().rstrip("0123456789")):
                with suppress(OSError), other.open("rb") as file:
                    if _read_to(file, {name: self.bookmark[name]}):
                        self._take(
                            _hear(file, name, _read_to(file, self.bookmark), self.bookmark, self.names), heard
                        )

    def _take(self, more: Iterator[Heard], heard: list[Heard]) -> None:
        heard += list(more)
        self.bookmark = heard[-1][1]
