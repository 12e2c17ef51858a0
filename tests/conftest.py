import pytest
from hypothesis import settings

import labgames
from labgames import catalog

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _keep_out_of_the_users_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("LABGAMES_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def as_written():
    return labgames.load("pastry", "as_written")


@pytest.fixture
def own_games(monkeypatch):
    """For a test that makes a game, which no other test should then find in the catalogue."""
    monkeypatch.setattr(catalog, "_own_games", {})
