import os

import pytest

from tests.browser.lab import NO_CHROMIUM, Notebook, Server, chromium, find_chromium


@pytest.fixture(scope="module")
def browser():
    if not find_chromium():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_CHROMIUM)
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
