"""Opening, migrating and keeping settings, on both databases."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from tavern_dice.core.errors import TavernError
from tavern_dice.storage import schema
from tavern_dice.storage.database import DATABASE_FILE, open_database
from tests.support.helpers import run


def test_migrations_build_the_schema(database):
    with database.store() as store, store.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


def test_commits_are_flushed(database):
    with database.store():
        if database.url:
            database.sql(f"ALTER DATABASE {database.name} SET synchronous_commit = off")
    question, answer = ("SHOW synchronous_commit", "on") if database.url else ("PRAGMA synchronous", 2)
    with database.store() as store, store.engine.connect() as connection:
        assert connection.exec_driver_sql(question).scalar() == answer


def test_a_database_from_a_newer_release_is_refused_untouched(database):
    with database.store():
        database.sql("UPDATE alembic_version SET version_num = '9999'")
        database.sql("DROP TABLE settings")
    files = {path: path.read_bytes() for path in database.folder.glob("*")}
    refusal = run("serve", "--no-browser", "--port", 0, *database.options)
    assert (refusal.returncode, refusal.stdout) == (2, "")
    assert "newer Tavern Dice" in refusal.stderr
    assert {path: path.read_bytes() for path in database.folder.glob("*")} == files
    assert database.sql("SELECT * FROM alembic_version") == [("9999",)]
    with database.connection() as connection:
        assert not sa.inspect(connection).has_table("settings")


def test_a_database_that_cannot_be_opened_is_named_but_not_its_password(tmp_path):
    (tmp_path / DATABASE_FILE).write_text("A shopping list, and no database at all.")
    for folder, url, words in [
        (tmp_path, None, "not a database"),
        (tmp_path / DATABASE_FILE / "inside", None, "Cannot keep tables in"),
        (tmp_path, "mysql://ada:hunter2@localhost/tavern", "takes an address like"),
        (tmp_path, "ada hunter2", "takes an address like"),
        (
            tmp_path,
            f"postgres://ada:hunter2@/tavern?host={tmp_path}",
            "Cannot open the PostgreSQL database tavern",
        ),
    ]:
        with pytest.raises(TavernError, match=words) as refusal:
            open_database(folder, url)
        assert "hunter2" not in str(refusal.value)


def test_settings_changed_at_once_lose_nothing(database):
    with database.store() as store, ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda letter: store.change_setting("owners", lambda old: old + letter), "abcdef"))
        assert sorted(store.setting("owners")) == list("abcdef")
