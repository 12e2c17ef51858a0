"""The tailoring puzzle in real JupyterLab: its frame rate while a patch is dragged."""

import time

from labgames.games.tailoring.view.look import TABLE, WIDTH, WINDOWS
from tests.benchmarks.browser import FRAME_RATE, count_frames, labs
from tests.benchmarks.figure import Figure
from tests.browser.lab import Notebook

_GAME = 'import labgames\ngame = labgames.play("tailoring", seed=1, level=9)\ngame'
_SCREEN = "game._app.screen"
_MOVES_A_LEG, _DRAGS = 30, 8


def tailoring_drag():
    for name, least, browser, server in labs():
        notebook = Notebook(browser, server, _GAME)
        notebook.run_all()
        stage = notebook.stage()
        stage.click(position={"x": 5, "y": 5})
        notebook.keys("Enter")
        notebook.wait_until(f"hasattr({_SCREEN}, 'bench') and {_SCREEN}.bench.shop.ms > 1000")
        assert notebook.ask(f"len({_SCREEN}.bench.orders)") == 6
        count_frames(stage)
        began, on_page = time.perf_counter(), notebook.on_page(stage, WIDTH)
        moves = sum(_drag(notebook, on_page, number) for number in range(_DRAGS))
        pace, rate = moves / (time.perf_counter() - began), notebook.page.evaluate(FRAME_RATE)
        turns, sewn = notebook.ask(f"{_SCREEN}.hand.turns, int({_SCREEN}.bench.shop.counts[0])")
        assert turns >= _DRAGS / 2, "the drags did not pick patches up"
        assert not notebook.errors, notebook.errors
        detail = f"dragging over six orders, {pace:.0f} moves a second; {sewn} patches sewn"
        yield Figure(f"frames under {name}", rate, " fps", detail, least)


def _drag(notebook, on_page, number):
    """From the table, once around the windows, and on to one of them. Returns the moves sent."""
    mouse, (x, y) = notebook.page.mouse, WINDOWS.part(number % 3, 3, number % 2, 2).centre
    mouse.move(*on_page(*TABLE.part(1 + number % 3, 8).centre))
    mouse.down()
    notebook.keys("r")
    for corner in [(120, 240), (820, 240), (820, 460), (120, 460), (x - 55, y)]:
        mouse.move(*on_page(*corner), steps=_MOVES_A_LEG)  # the browser takes one a refresh
    mouse.up()
    notebook.keys("Delete")  # if it did not fit
    return 5 * _MOVES_A_LEG
