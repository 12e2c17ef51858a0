"""Frame rate and key-to-pixel time in real JupyterLab, under our launcher and a stock server."""

import tempfile
import time
from pathlib import Path
from statistics import median

from labgames.games.farm.view import look as farm_look
from labgames.games.pastry.view.look import Layout
from tests.benchmarks.figure import Figure
from tests.browser.lab import NO_CHROMIUM, Notebook, Server, chromium, find_chromium

_GAME = 'import labgames\ngame = labgames.play("pastry", level=3, seed=1)\ngame'
_FARM = """import labgames
design = labgames.load("farm").replace({"bonuses": []})
game = labgames.play(design, start={"wallet": 900_000})
game"""
# A frame counts only if the canvas on the page changed since the screen's last refresh.
_COUNT_FRAMES = """(canvas) => {
    const context = canvas.getContext("2d"), draw = context.drawImage;
    let changed = false;
    context.drawImage = (...details) => { changed = true; draw.apply(context, details); };
    const count = (window.frameCount = { frames: 0, began: performance.now() });
    const look = () => { count.frames += changed; changed = false; requestAnimationFrame(look); };
    look();
}"""
FRAME_RATE = "1000 * frameCount.frames / (performance.now() - frameCount.began)"
# From the key's release to the first refresh at which the baker's white hat has left this point.
_TIME_KEY = """(canvas, [x, y]) => {
    const scale = canvas.width / 900, context = canvas.getContext("2d");
    const white = () => context.getImageData(x * scale, y * scale, 1, 1).data[0] > 240;
    if (!white()) throw new Error("the baker is not where the benchmark looks");
    window.keyTime = new Promise((resolve) => {
        const released = (event) => {
            const since = () => performance.now() - event.timeStamp;
            const look = () => (white() ? requestAnimationFrame(look) : resolve(since()));
            requestAnimationFrame(look);
        };
        window.addEventListener("keyup", released, { once: true, capture: true });
    });
}"""


def labs(stock_too=True):
    """Each kind of server, running: its name, its least frame rate, a browser and itself."""
    if not find_chromium():
        raise SystemExit(NO_CHROMIUM)
    kinds = [("labgames lab", False, 55), ("a stock server", True, 28)]
    for name, stock, least in kinds[: 1 + stock_too]:
        with (
            tempfile.TemporaryDirectory() as scratch,
            Server(Path(scratch), stock) as server,
            chromium() as browser,
        ):
            yield name, least, browser, server


def count_frames(stage):
    """Start the count that FRAME_RATE reads."""
    stage.locator("canvas").evaluate(_COUNT_FRAMES)


def in_the_browser():
    for name, least, browser, server in labs():
        notebook = Notebook(browser, server, _GAME)
        notebook.run_all()
        stage = notebook.stage()
        stage.click()
        notebook.keys("Enter")
        notebook.wait_until(
            "getattr(game._app.screen, 'shop', None) is not None and game._app.screen.shop.ms"
        )
        times = _key_times(notebook, stage.locator("canvas"))
        rate = _frame_rate(notebook, stage.locator("canvas"))
        assert not notebook.errors, notebook.errors
        assert notebook.ask("type(game._app.screen).__name__") == "Playing"
        notebook.close()
        farm_rate, counted, sent = _click_fast(Notebook(browser, server, _FARM))
        yield Figure(f"frames under {name}", rate, " fps", "Pastry level 3, 7 keys a second", least)
        detail = f"Farm with every section open, {sent:.0f} clicks a second"
        yield Figure(f"frames under {name}", farm_rate, " fps", detail)
        yield Figure(f"clicks counted under {name}", counted, "%", detail, 100)
        detail = f"median of {len(times)} keys; the slowest took {max(times):.0f} ms"
        yield Figure(f"key to pixel under {name}", median(times), " ms", detail, at_most=60)


def _key_times(notebook, canvas):
    times, layout = [], Layout(tuple("12345"))
    for tap in range(40):
        x, y = layout.spot(tap % 2, at_counter=False)
        canvas.evaluate(_TIME_KEY, [x, y - 44])
        notebook.page.keyboard.press("ArrowLeft" if tap % 2 else "ArrowRight", delay=50)
        times.append(notebook.page.evaluate("window.keyTime"))
        notebook.page.wait_for_timeout(200 + tap)  # drifts against the frames
    return times


def _frame_rate(notebook, canvas):
    canvas.evaluate(_COUNT_FRAMES)
    for side in ["ArrowRight"] * 4 + ["ArrowLeft"] * 4 + ["ArrowRight"] * 4:
        for key in ("ArrowUp", "ArrowDown", "ArrowDown", "ArrowUp", side):
            notebook.page.keyboard.press(key, delay=40)
            notebook.page.wait_for_timeout(100)
    return notebook.page.evaluate(FRAME_RATE)


def _click_fast(notebook, clicks=150):
    """The frame rate, the share of clicks that counted, and the clicks sent a second."""
    notebook.run_all()
    stage, layout = notebook.stage(), farm_look.Layout(tuple("123"))
    stage.click()
    notebook.keys("Enter", *"123b")
    for box in [*(layout.upgrade(fruit, arrow=False) for fruit in range(2)), layout.fruit(2)]:
        notebook.click(stage, *box.centre, board=farm_look.WIDTH)
    notebook.page.wait_for_timeout(1500)
    count_frames(stage)
    began = time.perf_counter()
    for click in range(clicks):
        notebook.page.mouse.down()
        notebook.page.mouse.up()
        time.sleep(max(began + (click + 1) / 15 - time.perf_counter(), 0))
    sent, rate = clicks / (time.perf_counter() - began), notebook.page.evaluate(FRAME_RATE)
    notebook.page.wait_for_timeout(300)
    assert not notebook.errors, notebook.errors
    return rate, 100 * (notebook.ask("game._app.screen.field.farm.clicks") - 1) / clicks, sent
