"""Proof that a call has had its effect. A receipt is saved in the same transaction as that effect."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import sqlalchemy as sa
from msgspec import Struct
from msgspec.structs import asdict

from tavern_dice.storage.schema import receipts

T = TypeVar("T")

KEPT_SECONDS = 2 * 3600
"""An hour is promised. The second allows for processes whose clocks differ."""
_ADD = sa.text(
    "INSERT INTO receipts (id, call, at, answer) VALUES (:id, :call, :at, :answer) ON CONFLICT DO NOTHING"
)


class Receipt(Struct, frozen=True):
    id: str
    call: str
    """A hash of what was asked."""
    at: float
    answer: bytes


ReceiptFor = Callable[[T], Receipt | None]
"""Given what a change comes to, just before it is saved: the receipt to save with it, if its caller wants one."""


def no_receipt(_: object) -> None:
    return None


def add(connection: sa.Connection, new: Sequence[Receipt]) -> bool:
    """False if one of them is there already. A rival's that is not yet committed is waited for."""
    # In one order everywhere, so that two processes cannot deadlock.
    rows = [asdict(receipt) for receipt in sorted(new, key=lambda receipt: receipt.id)]
    return not rows or connection.execute(_ADD, rows).rowcount == len(rows)


def withdraw(connection: sa.Connection, receipt: Receipt) -> None:
    connection.execute(receipts.delete().filter_by(id=receipt.id))


def find(connection: sa.Connection, receipt_id: str) -> Receipt | None:
    row = connection.execute(receipts.select().filter_by(id=receipt_id)).first()
    return Receipt(*row) if row else None
