import os
import shutil

import pytest

from tests.browser.lab import NO_CHROMIUM, Notebook, Server, chromium, find_chromium


@pytest.fixture(scope="session")
def lacking():
    """What to call when a browser is missing."""
    return pytest.fail if os.environ.get("CI") else pytest.skip


@pytest.fixture
def npm(lacking):
    if not shutil.which("npm"):
        lacking("no npm: install Node.js")


# Not for the session: while Playwright runs, no other test could start an event loop.
@pytest.fixture(scope="package")
def browser(lacking):
    if not find_chromium():
        lacking(NO_CHROMIUM)
    # A test is over before the optimising of Pyodide's code would pay for itself.
    with chromium("--js-flags=--liftoff-only") as browser:
        yield browser


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture(scope="package")
def spare_notebooks():
    """JupyterLab and a kernel take longer to start than most tests to run, so tests share them."""
    return []


@pytest.fixture
def open_notebook(browser, server, spare_notebooks, request):
    """Runs `cells`, or the notebook at `path`. The page must then have no error.

    Only a `path` or a `new_window` is sure of a new kernel. A test that holds a key down must
    release it, since the next test may get the same window.
    """
    opened, failures = [], request.session.testsfailed

    def open_and_run(*cells, path=None, **new_window):
        if spare_notebooks and not new_window:
            notebook = spare_notebooks.pop()
            if path:
                notebook.open(path)
            else:
                notebook.set_cells(*cells)
        else:
            notebook = Notebook(browser, server, *cells, path=path, **new_window)
        opened.append((notebook, not new_window))
        notebook.run_all()
        return notebook

    yield open_and_run
    for notebook, is_ordinary in opened:
        if is_ordinary and request.session.testsfailed == failures and not notebook.errors:
            notebook.clear()
            spare_notebooks.append(notebook)
        else:
            notebook.close()
        assert notebook.errors == []


@pytest.fixture(scope="module")
def shared_notebook(browser, server, tmp_path_factory):
    """A window for one file alone, which may alter its page. It has scores and saves of its own."""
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
