import os

import pytest

from tests.browser.lab import NO_CHROMIUM, Notebook, Server, chromium, find_chromium


@pytest.fixture(scope="session")
def lacking():
    """What to call when a browser is missing."""
    return pytest.fail if os.environ.get("CI") else pytest.skip


@pytest.fixture(scope="module")
def browser(lacking):
    if not find_chromium():
        lacking(NO_CHROMIUM)
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture
def open_notebook(browser, server):
    """Opens a notebook and runs it. Afterwards, the page must have had no error."""
    opened = []

    def open_and_run(*cells, **options):
        opened.append(Notebook(browser, server, *cells, **options))
        opened[-1].run_all()
        return opened[-1]

    yield open_and_run
    for notebook in opened:
        notebook.close()
        assert notebook.errors == []


@pytest.fixture(scope="module")
def shared_notebook(browser, server, tmp_path_factory):
    """One notebook for a whole file of tests, with scores and saves of its own."""
    home = str(tmp_path_factory.mktemp("home"))
    notebook = Notebook(browser, server, "")
    notebook.ask(f"__import__('os').environ.update(LABGAMES_HOME={home!r})")
    yield notebook
    notebook.close()


@pytest.fixture
def notebook(shared_notebook):
    """The shared notebook. After each test, the page must have had no error."""
    yield shared_notebook
    shared_notebook.page.wait_for_timeout(0)  # errors arrive while the page is waited on
    errors, shared_notebook.errors = shared_notebook.errors, []
    assert errors == []
