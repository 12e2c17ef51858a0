import gc
import os
import sys

import pytest
from hypothesis import settings

import labgames
from labgames import catalog
from labgames.class_games.game import ClassGame
from labgames.contract import class_game
from labgames.learning import lessons
from tests.kernel import startup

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
    # In a folder of its own, since IPython puts that on the path, and this one has a `labgames`.
    os.environ["PYTHONSTARTUP"] = startup.__file__
    gc.set_threshold(startup.GARBAGE_THRESHOLD)
    if config.getoption("--no-compiling"):
        sys.meta_path.insert(0, _SkipAtNumba())


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Each file goes to one process. The browser tests all go to one, first, and share windows."""
    items.sort(key=lambda item: item.path.parent.name != "browser")
    for item in items:
        in_a_browser = item.path.parent.name == "browser"
        group = "browser" if in_a_browser else item.nodeid.partition("::")[0]
        item.add_marker(pytest.mark.xdist_group(group))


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
    monkeypatch.setattr(lessons, "WORK", startup.BRIEF_LESSON)


@pytest.fixture
def fewer_runs(monkeypatch):
    """A fifth of the runs that a small class game gets by default."""
    monkeypatch.setattr(ClassGame, "usual_runs", 1000)


@pytest.fixture(scope="session")
def as_written():
    return labgames.load("pastry", "as_written")


@pytest.fixture
def own_games(monkeypatch):
    """For a test that makes a game, which no other test should then find in the catalogue."""
    monkeypatch.setattr(catalog, "_own_games", {})
