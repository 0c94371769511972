"""Campaigns on a server. Whatever ends one evening and opens the next is saved in one transaction."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.campaign import edits
from tavern_dice.campaign.closing import Ending, ending, ending_unread
from tavern_dice.campaign.evenings import KeptEvening
from tavern_dice.campaign.files import read_file, write_file
from tavern_dice.campaign.limits import MAX_EVENINGS
from tavern_dice.campaign.opening import Venue, first_evening, next_evening
from tavern_dice.campaign.state import Campaign
from tavern_dice.campaign.views import CampaignView, EveningView, Reader, campaign_view, evening_view
from tavern_dice.core.coins import using
from tavern_dice.service.history_reader import BYTES_IN_A_STEP
from tavern_dice.service.tables import Tables
from tavern_dice.storage import campaigns
from tavern_dice.storage.campaigns import NextVersion, StoredCampaign
from tavern_dice.storage.journal_writer import Write
from tavern_dice.storage.receipts import Receipt
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.stored.journal import HostAdded
from tavern_dice.table.stored.state import Table

EVENINGS_A_PAGE = 10
_TRIES = 5
_ENDINGS_KEPT = 64


class CampaignRequest(Struct, frozen=True):
    id: str
    hashes: set[str]
    is_owner: bool
    seen: int | None = None
    """A change is refused if the campaign is no longer at this version."""


class Standing(Struct, frozen=True):
    """A campaign as it is stored, and as its latest evening has left it so far."""

    stored: StoredCampaign
    table: Table | None = None
    ending: Ending | None = None

    @property
    def now(self) -> Campaign:
        return self.ending.campaign if self.ending else self.stored.campaign

    @property
    def is_open(self) -> bool:
        return self.table is not None and not self.table.settings.closed

    def ended(self, campaign: Campaign) -> NextVersion:
        """What saves this campaign, which was made from `now`, and closes the latest evening for good."""
        if self.ending is None:
            return NextVersion(campaign)
        tables = [Write(*self.ending.last_entry)] if self.ending.last_entry else []
        return NextVersion(
            campaign, ended=KeptEvening(self.ending.evening, record=self.ending.record), tables=tables
        )


class Campaigns:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._store = tables.store
        self._endings: dict[tuple[str, int, int], Ending] = {}
        """By the campaign's id and version, and the version of its latest table."""

    async def ids(self) -> list[str]:
        return await asyncio.to_thread(campaigns.latest_first, self._store)

    async def begin(self, campaign_id: str, campaign: Campaign, receipt: Receipt | None) -> None:
        await self._save(StoredCampaign(campaign_id), NextVersion(campaign), receipt)

    async def begin_with_an_evening(
        self, campaign_id: str, campaign: Campaign, venue: Venue, table_id: str, receipt: Receipt | None
    ) -> None:
        opening = next_evening(campaign, campaign_id, venue, table_id, time.time())
        write = Write(opening.draft.table, opening.draft.entry, opening.record)
        version = NextVersion(opening.campaign, [KeptEvening(opening.evening)], tables=[write])
        await self._save(StoredCampaign(campaign_id), version, receipt)

    async def begin_from_a_file(
        self, campaign_id: str, data: bytes, host: str, receipt: Receipt | None
    ) -> None:
        found = await self._tables.histories.work(campaign_id, len(data) // BYTES_IN_A_STEP, read_file, data)
        version = NextVersion(replace(found.campaign, hosts=(host,)), found.evenings)
        await self._save(StoredCampaign(campaign_id), version, receipt)

    async def begin_at_a_table(
        self, campaign_id: str, name: str, table_id: str, keys: list[str], receipt: Receipt | None
    ) -> None:
        async def attempt() -> bool:
            table = (await self._tables.look(table_id)).table
            Caller.at(table, keys).must_host()
            if table.memory and table.memory.campaign in await self.ids():
                raise Refusal("stale", f"This table is kept already, in {table.memory.name}.")
            first = first_evening(campaign_id, name, table, time.time())
            write = Write(first.draft.table, first.draft.entry)
            version = NextVersion(first.campaign, [KeptEvening(first.evening)], tables=[write])
            return await self._save(StoredCampaign(campaign_id), version, receipt)

        await _until_saved(attempt)

    async def standing(self, request: CampaignRequest) -> tuple[Standing, Reader]:
        standing = await self._standing(request.id)
        return standing, Reader.of(standing.now, request.hashes, request.is_owner)

    async def view(self, request: CampaignRequest, evenings: int = EVENINGS_A_PAGE) -> CampaignView:
        standing, reader = await self.standing(request)
        latest = await self._evenings(standing, standing.now.evenings, evenings)
        return campaign_view(
            request.id, standing.stored.version, standing.now, latest, standing.table, reader
        )

    async def evenings_before(self, request: CampaignRequest, number: int) -> list[EveningView]:
        standing, _ = await self.standing(request)
        return await self._evenings(standing, number - 1, EVENINGS_A_PAGE)

    async def last_time(self, table: Table) -> str:
        """The story of the evening before this table's. It is read aloud there, so anyone may hear it."""
        memory = table.memory
        if memory is None:
            return ""
        before = await asyncio.to_thread(
            campaigns.evenings_up_to, self._store, memory.campaign, memory.evening - 1, 1
        )
        return evening_view(table.game.coins, *before[0]).story if before else ""

    async def record(self, request: CampaignRequest, number: int) -> str:
        await self.standing(request)
        found = await asyncio.to_thread(campaigns.records, self._store, request.id, range(number, number + 1))
        if number not in found:
            raise Refusal("not-found", "This campaign keeps no record of that evening.")
        return found[number]

    async def export(self, request: CampaignRequest) -> str:
        """An evening that is still open goes as it would end now."""
        standing = await self._for_the_host(request)
        count = standing.now.evenings
        rows = await asyncio.to_thread(campaigns.evenings_up_to, self._store, request.id, count, MAX_EVENINGS)
        records = await asyncio.to_thread(campaigns.records, self._store, request.id, range(1, count + 1))
        evenings = [replace(kept, record=records.get(kept.facts.number, "")) for kept, _ in reversed(rows)]
        if standing.ending:
            evenings[-1] = replace(evenings[-1], facts=standing.ending.evening, record=standing.ending.record)
        return await asyncio.to_thread(write_file, standing.now, evenings)

    async def open_evening(
        self,
        request: CampaignRequest,
        venue: Venue,
        table_id: str,
        may_close: bool,
        receipt: Receipt | None,
        on_the_way: Callable[[Campaign], Campaign] = lambda campaign: campaign,
    ) -> None:
        def with_the_next(standing: Standing) -> NextVersion:
            if standing.is_open and not may_close:
                raise Refusal("stale", f"Evening {standing.now.evenings} is still open. Close it first.")
            opening = next_evening(on_the_way(standing.now), request.id, venue, table_id, time.time())
            version = standing.ended(opening.campaign)
            write = Write(opening.draft.table, opening.draft.entry, opening.record)
            return replace(
                version, new_evenings=[KeptEvening(opening.evening)], tables=[*version.tables, write]
            )

        await self._change(request, with_the_next, receipt)

    async def correct(
        self, request: CampaignRequest, edit: Callable[[Campaign], Campaign], receipt: Receipt | None
    ) -> None:
        """For what people hold and are known for. The latest evening can then no longer be opened again."""

        def corrected(standing: Standing) -> NextVersion:
            if standing.is_open:
                raise Refusal(
                    "not-allowed", "An evening is open. Make that change at its table, or close it first."
                )
            with using(standing.now.coins):
                return standing.ended(edit(standing.now))

        await self._change(request, corrected, receipt)

    async def rename(self, request: CampaignRequest, name: str, receipt: Receipt | None) -> None:
        await self._change(
            request, lambda standing: NextVersion(edits.rename(standing.stored.campaign, name)), receipt
        )

    async def add_host(self, request: CampaignRequest, key_hash: str, receipt: Receipt | None) -> None:
        """The key opens the latest evening's table too."""

        def with_the_key(standing: Standing) -> NextVersion:
            tables = []
            if standing.table:
                draft = Draft(standing.table, time.time())
                draft.do(HostAdded(key_hash))
                tables.append(Write(draft.table, draft.entry))
            return NextVersion(edits.add_host(standing.stored.campaign, key_hash), tables=tables)

        await self._change(request, with_the_key, receipt)

    async def rewrite_story(
        self, request: CampaignRequest, number: int, words: str | None, receipt: Receipt | None
    ) -> None:
        def rewritten(standing: Standing) -> NextVersion:
            if not 1 <= number <= standing.now.evenings:
                raise Refusal("not-found", "This campaign has had no such evening.")
            return NextVersion(standing.stored.campaign, story=(number, words))

        await self._change(request, rewritten, receipt)

    async def remove(self, request: CampaignRequest, receipt: Receipt | None) -> None:
        """Its latest table is not read, so that nothing there can stand in the way."""
        stored = await asyncio.to_thread(campaigns.load, self._store, request.id)
        if not request.is_owner and request.hashes.isdisjoint(stored.campaign.hosts):
            raise Refusal("not-allowed", "Only the game master may do that.")
        _must_have_seen(request, stored)
        await asyncio.to_thread(campaigns.remove, self._store, stored, receipt)

    async def _for_the_host(self, request: CampaignRequest) -> Standing:
        standing, reader = await self.standing(request)
        reader.must_host()
        _must_have_seen(request, standing.stored)
        return standing

    async def _change(
        self, request: CampaignRequest, change: Callable[[Standing], NextVersion], receipt: Receipt | None
    ) -> None:
        async def attempt() -> bool:
            standing = await self._for_the_host(request)
            return await self._save(standing.stored, change(standing), receipt)

        await _until_saved(attempt)

    async def _save(self, was: StoredCampaign, version: NextVersion, receipt: Receipt | None) -> bool:
        async def save_and_tell() -> bool:
            is_saved = await asyncio.to_thread(campaigns.save, self._store, was, version, receipt)
            for write in version.tables if is_saved else ():
                await self._tables.look(write.table_id)
            return is_saved

        # Shielded: a caller who hangs up must not leave a closed table untold.
        return await asyncio.shield(self._tables.tasks.start(save_and_tell()))

    async def _standing(self, campaign_id: str) -> Standing:
        stored = await asyncio.to_thread(campaigns.load, self._store, campaign_id)
        campaign = stored.campaign
        if campaign.tonight is None:
            return Standing(stored)
        try:
            table = (await self._tables.look(campaign.tonight.table)).table
            key = (campaign_id, stored.version, table.version)
            found = self._endings.get(key) or await self._tables.histories.recall(
                table.id, partial(ending, campaign, campaign.tonight, time.time())
            )
        except Refusal as refusal:
            if refusal.code not in ("damaged", "not-found"):
                raise
            [(kept, _)] = await asyncio.to_thread(
                campaigns.evenings_up_to, self._store, campaign_id, campaign.evenings, 1
            )
            return Standing(stored, ending=ending_unread(campaign, kept.facts))
        self._endings[key] = found
        if len(self._endings) > _ENDINGS_KEPT:
            del self._endings[next(iter(self._endings))]
        return Standing(stored, table, found)

    async def _evenings(self, standing: Standing, last: int, most: int) -> list[EveningView]:
        rows = await asyncio.to_thread(campaigns.evenings_up_to, self._store, standing.stored.id, last, most)
        if standing.ending and rows and rows[0][0].facts.number == standing.now.evenings:
            rows[0] = replace(rows[0][0], facts=standing.ending.evening), False
        return [evening_view(standing.now.coins, kept, has_record) for kept, has_record in rows]


def _must_have_seen(request: CampaignRequest, stored: StoredCampaign) -> None:
    if request.seen not in (None, stored.version):
        raise Refusal("stale", "The campaign has changed since you looked. Look again, and then choose.")


async def _until_saved(attempt: Callable[[], Awaitable[bool]]) -> None:
    """An NPC may move at the table between its being read and its being saved."""
    for _ in range(_TRIES):
        if await attempt():
            return
    raise Refusal("not-saved", "The table kept moving, so that did not happen. Pause it, and try again.")
