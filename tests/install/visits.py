"""Playing the shipped notebooks through a front end, as a new user would."""

import json
import re
import subprocess
import time
import uuid
from contextlib import contextmanager
from pathlib import Path

from tests.browser.lab import WINDOW, wait_for_kernel

GAMES = ("pastry", "farm", "pachinko", "tailoring")
PAGES = {
    "JupyterLab": "lab/workspaces/{workspace}/tree/notebooks/play_{game}.ipynb",
    "Notebook 7": "notebooks/notebooks/play_{game}.ipynb",
    "Voila": "voila/render/notebooks/play_{game}.ipynb",
}

_ADDRESS = re.compile(r"running at:.*?(http://[\w.]+:\d+/)[^?\s]*(\?token=\w+)?\s", re.S)
_PATIENCE_SECONDS = 300  # for a new install on a busy machine


@contextmanager
def serving(command, folder, settings, log):
    """Gives a function from a page's path to its address."""
    with log.open("w") as file:
        server = subprocess.Popen(
            command, cwd=folder, env=settings, stdin=subprocess.DEVNULL, stdout=file, stderr=file
        )
    try:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not (found := _ADDRESS.search(said := log.read_text(encoding="utf-8"))):
            assert server.poll() is None, said
            assert time.monotonic() < deadline, said
            time.sleep(0.2)
        yield lambda path: found[1] + path + (found[2] or "")
    finally:
        server.terminate()
        server.wait(60)


def play(browser, front_end, address, game, settings):
    """Use the game's keys and pointer until it has recorded some of them."""
    plays, errors = Path(settings["LABGAMES_HOME"]) / "plays", []
    page = browser.new_page(viewport=WINDOW)
    page.set_default_timeout(1000 * _PATIENCE_SECONDS)
    page.on("pageerror", lambda error: errors.append(error.stack or str(error)))
    page.goto(address(PAGES[front_end].format(game=game, workspace=uuid.uuid4().hex)))
    if front_end != "Voila":
        wait_for_kernel(page)
        errors.clear()  # Notebook 7 raises one of its own as it starts, even on an empty notebook
        page.locator(".jp-CodeCell .cm-content").first.click()
        page.keyboard.press("Shift+Enter")
    stage, deadline = page.locator(".labgames-stage").first, time.monotonic() + _PATIENCE_SECONDS
    while not any(_has_inputs(path) for path in plays.glob(f"*{game}*.json")):
        assert time.monotonic() < deadline, f"{game} took no input in {front_end}. {errors}"
        _fiddle(page, stage)
    colours = stage.locator("canvas").evaluate(
        """(canvas) => new Set(new Uint32Array(canvas.getContext("2d")
            .getImageData(0, 0, canvas.width, canvas.height).data.buffer)).size"""
    )
    assert colours > 100, f"{game} is blank in {front_end}"
    assert not page.locator("[data-mime-type='application/vnd.jupyter.error']").count()
    assert not errors, errors
    page.close()


def _fiddle(page, stage):
    stage.click(position={"x": 8, "y": 8})
    for _ in range(8):  # long enough for a countdown
        for key in "Enter", "ArrowRight", "ArrowLeft", "d", "1":
            page.keyboard.press(key, delay=60)
        box = stage.bounding_box()
        page.mouse.click(box["x"] + 0.3 * box["width"], box["y"] + 0.88 * box["height"])
        page.wait_for_timeout(200)
    page.keyboard.press("Tab")  # which pauses it, and so writes the play
    page.wait_for_timeout(700)


def _has_inputs(path):
    return bool(json.loads(path.read_bytes())["inputs"])
