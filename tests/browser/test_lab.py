"""`labgames lab`, and the notebooks that it opens."""

import shutil
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect

from labgames.folders import shipped_notebooks
from labgames.lab.workspace import START_HERE
from tests.browser.lab import PATIENCE_SECONDS, Notebook

LAPTOP = {"width": 1280, "height": 800}


def test_the_server_is_on_loopback_behind_its_token_and_opens_start_here(server):
    url, token = server.info["url"], server.info["token"]
    assert url.startswith("http://127.0.0.1:")
    assert f"/lab/tree/{START_HERE}?token={token}" in server.opening_page.read_text()
    direct = build_opener(ProxyHandler({}))
    with pytest.raises(HTTPError, match="403"):
        direct.open(f"{url}api/contents")
    assert direct.open(f"{url}api/contents/{START_HERE}?token={token}").status == 200


@pytest.mark.parametrize(
    ("path", "spot", "colour"),  # of the strip of controls, which shows once the game begins
    [
        ("notebooks/play_pastry.ipynb", (450, 895), [63, 36, 24, 255]),
        ("notebooks/play_farm.ipynb", (450, 631), [56, 40, 26, 255]),
    ],
)
def test_a_shipped_notebook_plays(open_notebook, path, spot, colour):
    notebook = open_notebook(path=path)
    notebook.wait_until("True")  # answered once every cell has run
    notebook.page.evaluate("window.jupyterapp.shell.currentWidget.content.scrollToItem(1)")
    stage = notebook.stage()
    stage.click()
    notebook.keys("Enter")
    notebook.wait_for_pixel(stage, *spot, colour)
    expect(notebook.page.locator("[data-mime-type='application/vnd.jupyter.error']")).to_have_count(
        0
    )


def test_a_long_simulation_shows_a_bar_and_stops_at_interrupt(open_notebook):
    notebook = open_notebook(
        'import os; os.environ["LABGAMES_QUIET"] = "0"\nimport balance',
        'balance.simulate("pastry", runs=20_000_000, metric="won")',
    )
    notebook.page.locator(".widget-hprogress").wait_for()
    notebook.command("notebook:interrupt-kernel")
    notebook.page.get_by_text("KeyboardInterrupt").first.wait_for()
    assert notebook.ask("len(balance.simulate('pastry', runs=5))") == 5
    notebook.ask("os.environ.update(LABGAMES_QUIET='1')")  # the next test may get this kernel


def test_the_very_first_game_is_in_full_view_and_survives_a_reload(browser, server):
    shutil.copy(shipped_notebooks() / "00_start_here.ipynb", server.folder / "untouched.ipynb")
    notebook = Notebook(browser, server, path="untouched.ipynb", window=LAPTOP)
    notebook.page.locator(".jp-CodeCell .cm-content").first.click()
    notebook.keys("Shift+Enter")
    stage = notebook.page.locator(".labgames-stage")
    expect(stage).to_be_in_viewport(ratio=0.99, timeout=1000 * PATIENCE_SECONDS)  # unaided
    notebook.page.wait_for_timeout(2000)
    expect(stage).to_be_in_viewport(ratio=0.99)
    expect(notebook.page.get_by_text("official Jupyter news")).to_have_count(0)
    name = notebook.page.locator(".jp-DirListing-itemText", has_text="untouched").first
    expect(name).to_be_attached()
    expect(notebook.page.locator(".jp-DirListing-header").get_by_text("Modified")).to_be_hidden()
    notebook.reload()
    expect(notebook.stage()).to_be_visible()
    notebook.close()
    assert notebook.errors == []
