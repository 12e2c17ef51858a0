"""Project Pachinko in real JupyterLab: its frame rate, its clock and its memory."""

import time

from tests.benchmarks.browser import FRAME_RATE, count_frames, labs
from tests.benchmarks.figure import Figure
from tests.browser.lab import Notebook

_GAME = """import labgames, psutil, time
changes = {{"health": 999, "power_ups.rush.owned": 1, "power_ups.rush.seconds": 120}}
game = labgames.play(labgames.load("pachinko").replace(changes), seed=1, level={level})
game"""
_SCREEN = "game._app.screen"
_CLOCKS = f"int({_SCREEN}.machine.ms) / 1000, time.perf_counter()"
_KEYS = ("a", "d", "d", " ", "a")
_MOST_GROWTH_MB = 10


def pachinko_under_rush():
    for name, least, browser, server in labs():
        notebook = _start(browser, server, level=3)
        notebook.page.wait_for_timeout(5000)  # for the board to fill
        count_frames(notebook.stage())
        before = notebook.ask(_CLOCKS)
        _play(notebook, seconds=25)
        rate, after = notebook.page.evaluate(FRAME_RATE), notebook.ask(_CLOCKS)
        assert notebook.ask(f"bool({_SCREEN}.machine.rush_until > {_SCREEN}.machine.step)")
        assert not notebook.errors, notebook.errors
        game_seconds, wall_seconds = (end - start for start, end in zip(before, after, strict=True))
        yield Figure(f"frames under {name}", rate, " fps", "Pachinko level 3 in Rush Mode", least)
        drift, detail = 100 * abs(game_seconds / wall_seconds - 1), f"over {wall_seconds:.0f} s"
        yield Figure(f"game time off the wall clock under {name}", drift, "%", detail, at_most=2)


def pachinko_memory():
    """Six minutes: a whole campaign at its real speed."""
    for _, _, browser, server in labs(stock_too=False):
        notebook, samples = _start(browser, server, level=None), []
        for _ in range(3):
            while notebook.ask(f"hasattr({_SCREEN}, 'board')"):
                _play(notebook, seconds=1, keys="ad")
            samples.append(_megabytes(notebook))
            notebook.keys("1", "7", "n")
        assert notebook.ask(f"{_SCREEN}.title") == "You Win!"
        assert not notebook.errors, notebook.errors
        for part, sizes in zip(("kernel", "page"), zip(*samples, strict=True), strict=True):
            detail = f"{', '.join(f'{size:.1f}' for size in sizes)} MB after each round"
            growth = max(sizes[-1] - sizes[0], 0)
            yield Figure(f"growth of the {part}", growth, " MB", detail, at_most=_MOST_GROWTH_MB)


def _start(browser, server, level):
    notebook = Notebook(browser, server, _GAME.format(level=level))
    notebook.run_all()
    notebook.stage().click()
    notebook.keys("Enter")
    notebook.wait_until(f"hasattr({_SCREEN}, 'machine') and {_SCREEN}.machine.step")
    notebook.keys("e")
    return notebook


def _play(notebook, seconds, keys=_KEYS):
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        for key in keys:
            notebook.page.keyboard.press(key, delay=260)
            notebook.page.wait_for_timeout(40)


def _megabytes(notebook):
    """The kernel's resident memory, and the page's script heap after a collection."""
    tools = notebook.page.context.new_cdp_session(notebook.page)
    tools.send("HeapProfiler.collectGarbage")
    heap = tools.send("Runtime.getHeapUsage")["usedSize"]
    tools.detach()
    return notebook.ask("psutil.Process().memory_info().rss") / 1e6, heap / 1e6
