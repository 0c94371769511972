"""What dens and chat games share: each has a keeper, and there is room for only so many."""

import sqlalchemy as sa

from tavern_dice.storage.database import is_sqlite

MOST_EACH = 100
_ROOM_LOCK = 85551


def add_if_room(connection: sa.Connection, kept: sa.Table, row: dict[str, object], most_in_all: int) -> bool:
    """If there was none, the caller must roll back."""
    # The count is made under a lock, or racing saves would each find room. SQLite locks at the first write.
    if not is_sqlite(connection.engine):
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_ROOM_LOCK)))
    connection.execute(kept.insert().values(row))
    count = sa.select(sa.func.count()).select_from(kept)
    own = connection.scalar(count.filter_by(keeper=row["keeper"])) or 0
    in_all = connection.scalar(count) or 0
    return own <= MOST_EACH and in_all <= most_in_all
