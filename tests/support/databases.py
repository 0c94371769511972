"""A database of either kind, for tests."""

import os
import secrets
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest
import sqlalchemy as sa

from tavern_dice.service.tables import Tables
from tavern_dice.storage.database import DATABASE_FILE, open_database, sqlite_engine
from tavern_dice.storage.postgres import postgres_engine
from tavern_dice.storage.store import Store
from tests.support.tavern import running

SERVER = os.environ.get("TAVERN_DICE_TEST_POSTGRES")


@dataclass
class Database:
    folder: Path
    url: str | None = None

    @property
    def options(self):
        return ["--database", self.url] if self.url else ["--data", self.folder]

    @property
    def name(self):
        return sa.make_url(self.url).database

    def serving(self, *options, **more):
        return running(self.folder, *self.options, *options, **more)

    @contextmanager
    def store(self):
        engine = open_database(self.folder, self.url)
        try:
            yield Store(engine)
        finally:
            engine.dispose()

    @asynccontextmanager
    async def tables(self, pace=0):
        with self.store() as store:
            tables = Tables(store, pace)
            async with tables.running():
                yield tables

    @contextmanager
    def connection(self):
        """Another program's."""
        engine = postgres_engine(self.url, 20) if self.url else sqlite_engine(self.folder / DATABASE_FILE)
        with engine.connect() as connection:
            yield connection
        engine.dispose()

    def sql(self, statement, **values):
        with self.connection() as connection, connection.begin():
            result = connection.execute(sa.text(statement), values)
            return [tuple(row) for row in result] if result.returns_rows else None

    def drop_connections(self):
        administer(
            f"SELECT pg_terminate_backend(pid, 20000) FROM pg_stat_activity WHERE datname = '{self.name}'"
        )


def administer(statement):
    engine = postgres_engine(SERVER, 20)
    with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        connection.exec_driver_sql(statement)
    engine.dispose()


@contextmanager
def new_postgres_database():
    if not SERVER:
        missing = (
            "the PostgreSQL tests need a server's address in TAVERN_DICE_TEST_POSTGRES (see docs/hosting.md)"
        )
        (pytest.fail if os.environ.get("CI") else pytest.skip)(missing)
    name = f"tavern_test_{secrets.token_hex(6)}"
    # What a server set up with no locale gives. Text then comes back as bytes, unless we ask otherwise.
    administer(f"CREATE DATABASE {name} TEMPLATE template0 ENCODING 'SQL_ASCII' LOCALE 'C'")
    try:
        yield sa.make_url(SERVER).set(database=name).render_as_string(hide_password=False)
    finally:
        administer(f"DROP DATABASE {name} WITH (FORCE)")
