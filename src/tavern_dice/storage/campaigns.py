"""Campaigns' journals and evenings. Every function blocks."""

import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache

import msgspec
import sqlalchemy as sa
from msgspec import Struct

from tavern_dice.campaign.evenings import Evening, KeptEvening
from tavern_dice.campaign.journal import NOTHING, Change, apply_changes, changes_between
from tavern_dice.campaign.state import Campaign
from tavern_dice.storage.journal_writer import Write, append, tell_other_processes
from tavern_dice.storage.receipts import Receipt
from tavern_dice.storage.schema import campaign_entries, campaigns, evenings
from tavern_dice.storage.snapshots import checked_body, mark_of, with_check
from tavern_dice.storage.store import Store
from tavern_dice.table.keys import is_table_id
from tavern_dice.table.refusals import Refusal

_decode_changes = msgspec.json.Decoder(list[Change]).decode


class StoredCampaign(Struct, frozen=True):
    id: str
    version: int = 0
    campaign: Campaign = NOTHING


class NextVersion(Struct, frozen=True):
    """All that is saved together, or not at all."""

    campaign: Campaign
    new_evenings: Sequence[KeptEvening] = ()
    ended: KeptEvening | None = None
    """Its story stays as it is."""
    story: tuple[int, str | None] | None = None
    """An evening's number, and the game master's words for it."""
    tables: Sequence[Write] = ()


class _Overtaken(Exception):
    pass


def load(store: Store, campaign_id: str) -> StoredCampaign:
    query = sa.select(campaigns.c.version, campaigns.c.snapshot).filter_by(id=campaign_id)
    with store.reading() as connection:
        row = connection.execute(query).first() if is_table_id(campaign_id) else None
        if row is None:
            raise Refusal("not-found", "There is no such campaign here. It may have been deleted.")
        campaign = _unpack(row.snapshot) or _replayed(connection, campaign_id, row.version)
    return StoredCampaign(campaign_id, row.version, campaign)


def latest_first(store: Store) -> list[str]:
    with store.reading() as connection:
        return list(connection.scalars(sa.select(campaigns.c.id).order_by(campaigns.c.saved_at.desc())))


def evenings_up_to(store: Store, campaign_id: str, last: int, most: int) -> list[tuple[KeptEvening, bool]]:
    """The latest first, and without their records. With each is whether it has one."""
    columns = sa.select(evenings.c.facts, evenings.c.story, evenings.c.record.is_not(None))
    query = columns.where(evenings.c.campaign_id == campaign_id, evenings.c.number <= last)
    with store.reading() as connection:
        rows = connection.execute(query.order_by(evenings.c.number.desc()).limit(most)).all()
    with _suspecting_damage():
        return [
            (KeptEvening(msgspec.json.decode(facts, type=Evening), story), bool(has))
            for facts, story, has in rows
        ]


def records(store: Store, campaign_id: str, numbers: range) -> dict[int, str]:
    among = evenings.c.number.between(numbers.start, numbers.stop - 1)
    query = sa.select(evenings.c.number, evenings.c.record).where(
        evenings.c.campaign_id == campaign_id, among
    )
    with store.reading() as connection:
        rows = connection.execute(query).all()
    with _suspecting_damage():
        return {number: zlib.decompress(record).decode() for number, record in rows if record}


def save(store: Store, was: StoredCampaign, new: NextVersion, receipt: Receipt | None) -> bool:
    """False if the campaign, or one of the tables, has moved on since it was read."""
    try:
        with store.writing(receipt) as connection:
            _append(connection, was, new.campaign)
            _save_evenings(connection, was.id, new)
            if not append(connection, *new.tables):
                raise _Overtaken
            tell_other_processes(connection, new.tables)
    except _Overtaken:
        return False
    return True


def remove(store: Store, was: StoredCampaign, receipt: Receipt | None) -> None:
    """Its tables stay."""
    with store.writing(receipt) as connection:
        # A save that is under way holds this row, and is waited for.
        connection.execute(campaigns.update().filter_by(id=was.id).values(saved_at=time.time()))
        for rows in (evenings, campaign_entries):
            connection.execute(rows.delete().filter_by(campaign_id=was.id))
        connection.execute(campaigns.delete().filter_by(id=was.id))


def _append(connection: sa.Connection, was: StoredCampaign, campaign: Campaign) -> None:
    version = was.version + 1
    now = time.time()
    head = {"version": version, "saved_at": now, "snapshot": _pack(campaign)}
    if not was.version:
        connection.execute(campaigns.insert().values(id=was.id, **head))
    elif not connection.execute(
        campaigns.update().filter_by(id=was.id, version=was.version).values(head)
    ).rowcount:
        raise _Overtaken
    changes = msgspec.json.encode(list(changes_between(was.campaign, campaign))).decode()
    connection.execute(
        campaign_entries.insert().values(campaign_id=was.id, version=version, at=now, changes=changes)
    )


def _save_evenings(connection: sa.Connection, campaign_id: str, new: NextVersion) -> None:
    of_this_campaign = evenings.update().filter_by(campaign_id=campaign_id)
    if new.ended:
        connection.execute(of_this_campaign.filter_by(number=new.ended.facts.number).values(_row(new.ended)))
    if new.story:
        number, words = new.story
        connection.execute(of_this_campaign.filter_by(number=number).values(story=words))
    if new.new_evenings:
        keys = [
            {"campaign_id": campaign_id, "number": kept.facts.number, "story": kept.story}
            for kept in new.new_evenings
        ]
        connection.execute(
            evenings.insert(), [key | _row(kept) for key, kept in zip(keys, new.new_evenings, strict=True)]
        )


def _row(kept: KeptEvening) -> dict[str, object]:
    record = zlib.compress(kept.record.encode()) if kept.record else None
    return {"facts": msgspec.json.encode(kept.facts).decode(), "record": record}


def _replayed(connection: sa.Connection, campaign_id: str, version: int) -> Campaign:
    entries = campaign_entries.c
    query = sa.select(entries.changes).where(entries.campaign_id == campaign_id, entries.version <= version)
    rows = connection.scalars(query.order_by(entries.version)).all()
    with _suspecting_damage():
        if len(rows) != version:
            raise ValueError("An entry is missing from the journal.")
        return apply_changes(NOTHING, (change for changes in rows for change in _decode_changes(changes)))


@cache
def _mark() -> bytes:
    return mark_of(Campaign)


def _pack(campaign: Campaign) -> bytes:
    return with_check(_mark(), msgspec.json.encode(campaign))


def _unpack(snapshot: bytes) -> Campaign | None:
    body = checked_body(_mark(), snapshot)
    return None if body is None else msgspec.json.decode(body, type=Campaign)


@contextmanager
def _suspecting_damage() -> Iterator[None]:
    try:
        yield
    except (ValueError, KeyError, zlib.error, msgspec.DecodeError) as error:
        raise Refusal(
            "damaged", "This campaign is damaged. Restore a backup, or import its last export."
        ) from error
