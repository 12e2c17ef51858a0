import sys

import pytest
from hypothesis import settings

import labgames
from labgames import catalog
from labgames.contract import class_game
from labgames.learning import lessons

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


class _SkipAtNumba:
    """An import hook. Only the compiled backend imports Numba, so no test needs a mark."""

    def find_spec(self, name, *_):
        if name == "numba":
            pytest.skip("it needs the compiled backend", allow_module_level=True)


def pytest_addoption(parser):
    parser.addoption("--no-compiling", action="store_true", help="skip tests that need Numba")


def pytest_configure(config):
    if config.getoption("--no-compiling"):
        sys.meta_path.insert(0, _SkipAtNumba())


@pytest.fixture(autouse=True)
def _keep_out_of_the_users_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("LABGAMES_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def _keep_each_class_under_its_name():
    """A play finds its game by name, and some tests define a Pig of their own."""
    before = dict(class_game.defined)
    yield
    class_game.defined.update(before)


@pytest.fixture(autouse=True)
def _learn_briefly(monkeypatch):
    """The strength of a whole lesson is for the benchmarks."""
    monkeypatch.setattr(lessons, "WORK", 1e6)


@pytest.fixture(scope="session")
def as_written():
    return labgames.load("pastry", "as_written")


@pytest.fixture
def own_games(monkeypatch):
    """For a test that makes a game, which no other test should then find in the catalogue."""
    monkeypatch.setattr(catalog, "_own_games", {})
