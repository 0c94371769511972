import os

import pytest
from hypothesis import HealthCheck, settings

from tavern_dice import registry
from tests.support.databases import Database, new_postgres_database
from tests.support.helpers import ROOT, TOY
from tests.support.tavern import running

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# No test may reach the real server's database.
for name in ("TAVERN_DICE_DATABASE", "TAVERN_DICE_PASSWORD"):
    os.environ.pop(name, None)
# Left alone, NumPy would spin a thread on every core in every process.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_xdist_auto_num_workers():
    """One more than there are cores, since many tests wait for a server or a browser."""
    return (os.cpu_count() or 1) + 1


def pytest_itemcollected(item):
    if {"postgresql", "other_browser"} & {*getattr(item, "fixturenames", ())} or "postgresql" in item.name:
        item.add_marker("slow")


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TAVERN_DICE_DATA", str(tmp_path / "data"))
    monkeypatch.delenv("TAVERN_DICE_COMMAND", raising=False)


@pytest.fixture(scope="session")
def tavern(tmp_path_factory):
    """One server for all the tests that do not disturb it."""
    with running(tmp_path_factory.mktemp("tavern")) as server:
        yield server


@pytest.fixture
def own_tavern(tmp_path):
    with running(tmp_path / "tavern") as server:
        yield server


@pytest.fixture
def fresh_tavern(tmp_path):
    """Each start is a new Python, as a user's is."""
    with running(tmp_path / "tavern", fresh=True) as server:
        yield server


@pytest.fixture
def sqlite(tmp_path):
    return Database(tmp_path / "tavern")


@pytest.fixture
def postgresql(tmp_path):
    with new_postgres_database() as url:
        yield Database(tmp_path / "unused", url)


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request):
    """An empty database of each kind."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def third_game(monkeypatch):
    """High Die, registered in this process and in any that it starts."""
    monkeypatch.setattr(registry, "KITS", [*registry.KITS, TOY])
    monkeypatch.setenv("TAVERN_DICE_KITS", TOY)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
