import gc
import os
import re
import signal
import sys

import pytest
from hypothesis import settings

import labgames
from labgames import catalog
from labgames.class_games.game import ClassGame
from labgames.contract import class_game
from labgames.learning import lessons
from tests.kernel import startup

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=25)
settings.load_profile("seeded")

_BROWSER, _NICENESS = "tests/browser/", 10
# Short files come last, so that no process is left working alone at the end.
_ORDER = {_BROWSER: 0, "notebooks/": 2, "tests/labgames/": 3}  # any other has 1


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
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts without it
    if config.getoption("--nbval"):
        import nbval.plugin

        from tests.kernel.shared import SharedKernel

        nbval.plugin.RunningKernel = SharedKernel
    if config.getoption("--no-compiling"):
        sys.meta_path.insert(0, _SkipAtNumba())


def _place(item):
    return next((at for folder, at in _ORDER.items() if item.nodeid.startswith(folder)), 1)


def _tune_briefly_if_it_need_only_run(item):
    if item.path.suffix == ".ipynb" and not item.cell.outputs:
        item.cell.source = re.sub(r"trials=\d+", "trials=4", item.cell.source)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Each file goes to one process. The browser tests all go to one, and share windows."""
    items.sort(key=_place)
    for item in items:
        group = "browser" if item.nodeid.startswith(_BROWSER) else item.nodeid.partition("::")[0]
        item.add_marker(pytest.mark.xdist_group(group))
        _tune_briefly_if_it_need_only_run(item)


def pytest_collection_finish():
    gc.freeze()  # so that no later collection of garbage sweeps all that has been imported


def pytest_runtest_setup(item):
    """A game in a browser draws frames for as long as its test lasts, so other tests give way."""
    is_one_of_several = hasattr(item.config, "workerinput")
    if is_one_of_several and hasattr(os, "nice") and not item.nodeid.startswith(_BROWSER):
        os.nice(max(_NICENESS - os.nice(0), 0))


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
