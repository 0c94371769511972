"""Dens on a server: those that ship, and each game master's own."""

import asyncio
from collections.abc import Sequence

from msgspec import Struct

from tavern_dice.core.errors import TavernError
from tavern_dice.registry import games
from tavern_dice.scene.den import SHIPPED, Den
from tavern_dice.scene.den_file import den_data, den_text, read_den, shipped_den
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


class Dens:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def listed_for(self, keepers: Sequence[str]) -> list[DenListing]:
        """Their own, latest first, and then those that ship."""
        own = await asyncio.to_thread(self._own_listings, keepers) if keepers else []
        return [*own, *(_listing(name, den, own=False) for name in SHIPPED if (den := shipped_den(name)))]

    async def find(self, keepers: Sequence[str], den_id: str) -> tuple[Den, int]:
        """With its version."""
        if den_id in SHIPPED and (den := shipped_den(den_id)):
            return den, 1
        saved = await asyncio.to_thread(dens.load, self._store, keepers, den_id)
        return read_den(saved.text), saved.version

    async def add(
        self, keeper: str, den: Den, notice: str, most_in_all: int, receipt_for: ReceiptFor[SavedAs]
    ) -> SavedAs:
        saved_as = SavedAs(new_table_id(), notice)
        text = den_text(den_data(den))
        await asyncio.to_thread(
            dens.add, self._store, keeper, saved_as.id, text, most_in_all, receipt_for(saved_as)
        )
        return saved_as

    async def change(
        self,
        keepers: Sequence[str],
        den_id: str,
        seen: int | None,
        den: Den,
        receipt_for: ReceiptFor[SavedAs],
    ) -> SavedAs:
        changed = SavedAs(den_id)
        text = den_text(den_data(den))
        await asyncio.to_thread(dens.change, self._store, keepers, den_id, seen, text, receipt_for(changed))
        return changed

    async def remove(
        self, keepers: Sequence[str], den_id: str, seen: int | None, receipt_for: ReceiptFor[None]
    ) -> None:
        await asyncio.to_thread(dens.remove, self._store, keepers, den_id, seen, receipt_for(None))

    def _own_listings(self, keepers: Sequence[str]) -> list[DenListing]:
        listings = []
        for saved in dens.kept_by(self._store, keepers):
            try:
                listings.append(_listing(saved.id, read_den(saved.text), own=True))
            except TavernError as error:
                listings.append(DenListing(saved.id, "A damaged den", "", str(error), own=True))
        return listings


def _listing(den_id: str, den: Den, own: bool) -> DenListing:
    return DenListing(den_id, den.name, games()[den.game].title, den.read_aloud, own)
