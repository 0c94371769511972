"""What dens and chat games share: each has a keeper, and there is room for only so many."""

import sqlalchemy as sa

MOST_EACH = 100


def has_room(connection: sa.Connection, kept: sa.Table, keeper: str, most_in_all: int) -> bool:
    count = sa.select(sa.func.count()).select_from(kept)
    own = connection.scalar(count.filter_by(keeper=keeper)) or 0
    in_all = connection.scalar(count) or 0
    return own < MOST_EACH and in_all < most_in_all
