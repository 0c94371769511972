import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TAVERN_DICE_DATA", str(tmp_path / "data"))
    monkeypatch.delenv("TAVERN_DICE_COMMAND", raising=False)
