"""Dens on a server: those that ship, and each game master's own."""

import asyncio
from collections.abc import Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.core.errors import Unreadable
from tavern_dice.registry import games
from tavern_dice.scene.den import SHIPPED, Den, Mood
from tavern_dice.scene.den_file import MAX_CHARACTERS, TOO_LONG, shipped_den
from tavern_dice.scene.portraits import whole_portrait
from tavern_dice.service.den_reading import ReadDen, Source, read, read_to_keep
from tavern_dice.service.history_reader import BYTES_IN_A_STEP, HistoryReader
from tavern_dice.service.saved_as import SavedAs
from tavern_dice.storage import dens
from tavern_dice.storage.receipts import ReceiptFor
from tavern_dice.storage.store import Store
from tavern_dice.table.keys import new_table_id


class DenListing(Struct, frozen=True):
    id: str
    name: str
    title: str
    read_aloud: str
    own: bool
    lively: bool
    """This and the rest are said only of those that ship."""
    mood: Mood = "hearth"
    faces: tuple[str, ...] = ()
    prize: str = ""
    next: str = ""
    """The den that follows it in a night on the town."""


class Dens:
    def __init__(self, store: Store, reader: HistoryReader) -> None:
        self._store = store
        self._reader = reader

    async def read(self, asker: str, source: Source) -> Den:
        return await self._reader.work(asker, _weight(source), read, source)

    async def read_to_keep(self, asker: str, source: Source, check_pictures: bool) -> ReadDen:
        return await self._reader.work(asker, _weight(source), read_to_keep, source, check_pictures)

    async def listed_for(self, keepers: Sequence[str]) -> list[DenListing]:
        """Their own, latest first, and then those that ship."""
        own = await asyncio.to_thread(dens.kept_by, self._store, keepers) if keepers else []
        return [
            *(_listing(den_id, cover, own=True) for den_id, cover in own),
            *(_listing(name, _cover(den), own=False) for name in SHIPPED if (den := shipped_den(name))),
        ]

    async def find(self, keepers: Sequence[str], den_id: str) -> tuple[Den, int]:
        """With its version."""
        if den_id in SHIPPED and (den := shipped_den(den_id)):
            return den, 1
        saved = await asyncio.to_thread(dens.load, self._store, keepers, den_id)
        return await self.read(keepers[0], saved.text), saved.version

    async def twin_of(self, keepers: Sequence[str], new: ReadDen) -> str | None:
        """The id of a den that they have already, and that is just the same."""
        return await asyncio.to_thread(dens.with_this_text, self._store, keepers, new.text)

    async def add(
        self, keeper: str, new: ReadDen, notice: str, most_in_all: int, receipt_for: ReceiptFor[SavedAs]
    ) -> SavedAs:
        saved_as = SavedAs(new_table_id(), notice)
        contents = dens.Contents(new.text, _cover(new.den))
        receipt = receipt_for(saved_as)
        await asyncio.to_thread(dens.add, self._store, keeper, saved_as.id, contents, most_in_all, receipt)
        return saved_as

    async def change(
        self,
        keepers: Sequence[str],
        den_id: str,
        seen: int | None,
        new: ReadDen,
        receipt_for: ReceiptFor[SavedAs],
    ) -> SavedAs:
        changed = SavedAs(den_id)
        contents = dens.Contents(new.text, _cover(new.den))
        receipt = receipt_for(changed)
        await asyncio.to_thread(dens.change, self._store, keepers, den_id, seen, contents, receipt)
        return changed

    async def remove(
        self, keepers: Sequence[str], den_id: str, seen: int | None, receipt_for: ReceiptFor[None]
    ) -> None:
        await asyncio.to_thread(dens.remove, self._store, keepers, den_id, seen, receipt_for(None))


def _weight(source: Source) -> int:
    """In steps of a replay. One that is far too long is refused unread."""
    size = len(source if isinstance(source, str) else msgspec.json.encode(source).decode())
    # Twice the limit, since JSON spells some characters out. The limit itself is checked in reading.
    if size > 2 * MAX_CHARACTERS:
        raise Unreadable(TOO_LONG)
    return size // BYTES_IN_A_STEP


def _cover(den: Den) -> dens.Cover:
    return dens.Cover(den.name, den.game, den.read_aloud)


def _listing(den_id: str, cover: dens.Cover, own: bool) -> DenListing:
    game = games().get(cover.game)
    title = game.title if game else ""
    shipped = None if own else shipped_den(den_id)
    listing = DenListing(den_id, cover.name or "A damaged den", title, cover.read_aloud, own, lively=False)
    if shipped is None:
        return listing
    return replace(
        listing,
        lively=bool(shipped.empty_game().rules.is_lively),
        mood=shipped.mood,
        faces=tuple(whole_portrait(npc.name, npc.character.portrait, True) for npc in shipped.npcs),
        prize=shipped.night.prize if shipped.night else "",
        next=shipped.night.next if shipped.night else "",
    )
