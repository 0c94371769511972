"""What is special to PostgreSQL: connecting, and the notifications that pass between processes."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import sqlalchemy as sa

from tavern_dice.core.errors import TavernError, Unreadable

NOTIFY = sa.text("SELECT pg_notify('tavern_dice', hint) FROM unnest(CAST(:hints AS text[])) AS hint")
"""Each hint is a table's id and its new version. It is sent if and when the transaction commits."""

# A server that has vanished should cost a move seconds, and not the system's quarter of an hour.
_PATIENCE = {"connect_timeout": "5", "keepalives_idle": "15", "tcp_user_timeout": "10000"}


def postgres_engine(url: str, busy_seconds: int) -> sa.Engine:
    try:
        address = sa.make_url(url.strip())
    except (sa.exc.ArgumentError, ValueError):
        address = None
    if address is None or address.get_backend_name() not in ("postgresql", "postgres"):
        # The address is not repeated, since it may hold a password.
        raise Unreadable(
            "--database takes an address like postgresql://USER:PASSWORD@HOST/NAME. "
            "For SQLite, leave it out and give a folder with --data."
        )
    query = {"client_encoding": "utf8", **_PATIENCE, **address.query}
    address = address.set(drivername="postgresql+psycopg", query=query)
    try:
        engine = sa.create_engine(address, pool_pre_ping=True, hide_parameters=True)
    except ImportError:
        raise TavernError(
            'PostgreSQL needs the postgres extra. In the project\'s folder, run: pip install ".[postgres]"'
        ) from None
    except sa.exc.ArgumentError as error:
        raise Unreadable(f"The address given with --database makes no sense: {error}.") from None

    @sa.event.listens_for(engine, "connect")
    def durable(connection: Any, _: object) -> None:
        connection.execute(f"SET lock_timeout = '{busy_seconds}s'")
        if connection.execute("SHOW synchronous_commit").fetchone()[0] == "off":
            connection.execute("SET synchronous_commit = on")
        connection.commit()

    return engine


def listen(
    engine: sa.Engine, heard: Callable[[str, int], None], missed: Callable[[], None], stop: threading.Event
) -> None:
    """Block until stopped. psycopg's asynchronous side cannot run on Windows' usual event loop."""
    import psycopg

    _, address = engine.dialect.create_connect_args(engine.url)
    while not stop.is_set():
        with suppress(psycopg.Error), psycopg.connect(autocommit=True, **address) as connection:
            connection.execute("LISTEN tavern_dice")
            missed()
            while not stop.is_set():
                for notice in connection.notifies(timeout=0.25):
                    table_id, _, version = notice.payload.partition(" ")
                    heard(table_id, int(version) if version.isdecimal() else 0)
        stop.wait(0.5)
