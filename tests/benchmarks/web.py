"""A shared page: its size, its start beside a bare Pyodide's, its frames and its keys."""

import gzip
import tempfile
from pathlib import Path
from statistics import median

import labgames
from labgames.games.farm.view import look as farm
from labgames.games.pastry.view.look import Layout
from labgames.games.tailoring.view import look as tailoring
from labgames.lab.sharing import runtime
from tests.benchmarks.browser import _TIME_KEY
from tests.benchmarks.figure import Figure
from tests.browser.lab import chromium
from tests.browser.site import DESKTOP, READY, SCREEN, Visitor, serving

STARTS = 3

_BARE = """<script type="module">
await (await import("./pyodide.mjs")).loadPyodide();
document.body.classList.add("ready");
</script><body>"""
_TIME_START = f"""window.readyAt = new Promise((resolve) =>
    new MutationObserver(() => {READY} && resolve(performance.now()))
        .observe(document, {{ attributes: true, subtree: true }}))"""
# Each frame sets the transform of the page's canvas once.
_COUNT_FRAMES = """(canvas) => {
    const context = canvas.getContext("2d"), set = context.setTransform;
    const count = (window.frameCount = { frames: 0, began: performance.now() });
    context.setTransform = (...details) => { count.frames++; set.apply(context, details); };
}"""
_FRAME_RATE = "1000 * frameCount.frames / (performance.now() - frameCount.began)"


def _bake(visitor):
    for key in ["ArrowUp", "ArrowDown", "ArrowRight", "ArrowDown", "ArrowUp", "ArrowLeft"] * 8:
        visitor.press(key)
        visitor.page.wait_for_timeout(80)


def _click(visitor):
    place = visitor.place(*farm.Layout(tuple("123")).fruit(0).centre)
    for _ in range(100):
        visitor.page.mouse.click(*place)
        visitor.page.wait_for_timeout(50)


def _run(visitor):
    for key in "ad" * 8:
        visitor.page.keyboard.press(key, delay=900)


def _drag(visitor):
    mouse, slot = visitor.page.mouse, visitor.place(*tailoring.TABLE.part(0, 8).centre)
    middle = visitor.place(tailoring.WIDTH / 2, tailoring.HEIGHT / 2)
    mouse.move(*slot)
    mouse.down()
    for place in [middle, slot] * 6:
        mouse.move(*place, steps=30)


_GAMES = {  # each one's level, its changes from as_written, and how it is played
    "pastry": (3, {}, _bake),
    "farm": (None, {"bonuses": []}, _click),
    "pachinko": (3, {"health": 999}, _run),
    "tailoring": (None, {}, _drag),
}


def shared_pages():
    with tempfile.TemporaryDirectory() as name, chromium() as browser:
        scratch = Path(name)
        (runtime._fetch_pyodide(scratch) / "index.html").write_text(_BARE)
        with serving(scratch) as address:
            for game, (level, changes, play) in _GAMES.items():
                design = labgames.load(game, "as_written").replace(changes)
                site = labgames.share(design, scratch / game, level=level)
                yield from _loading(browser, address, site)
                yield from _playing(browser, f"{address}{game}/", game, play)


def _loading(browser, address, site):
    def start(folder):
        page = browser.new_page(**DESKTOP)  # with an empty cache
        page.add_init_script(_TIME_START)
        page.goto(f"{address}{folder}/")
        seconds = page.evaluate("readyAt") / 1000
        page.close()
        return seconds

    pairs = [(start(site.name), start("pyodide")) for _ in range(STARTS)]
    detail = "{:.1f} s against {:.1f} s".format(*map(median, zip(*pairs, strict=True)))
    ratio = median(ours / bare for ours, bare in pairs)
    yield Figure(f"{site.name} is ready, against a bare Pyodide", ratio, "x", detail, at_most=2)
    sent = sum(len(gzip.compress(path.read_bytes(), 6)) for path in site.rglob("*.*"))
    yield Figure(f"{site.name} is sent", sent / 1e6, " MB", "each file by gzip", at_most=15)


def _playing(browser, address, game, play):
    visitor = Visitor(browser.new_page(**DESKTOP)).open(address)
    visitor.focus()
    visitor.choose()
    visitor.wait_until(f"{SCREEN}.session.state.ms > 500")
    canvas = visitor.page.locator("canvas")
    if game == "pastry":
        times = _key_times(visitor, canvas)
        detail = f"median of {len(times)} keys; the slowest took {max(times):.0f} ms"
        yield Figure("key to pixel in a page", median(times), " ms", detail, at_most=35)
    canvas.evaluate(_COUNT_FRAMES)
    play(visitor)
    rate = visitor.page.evaluate(_FRAME_RATE)
    assert visitor.ask(f"hasattr({SCREEN}, 'pause_keys')")
    assert not visitor.errors
    visitor.page.close()
    yield Figure(f"{game} in a page", rate, " fps", "under steady input", 55)


def _key_times(visitor, canvas):
    times, layout = [], Layout(tuple("12345"))
    for tap in range(40):
        x, y = layout.spot(tap % 2, at_counter=False)
        canvas.evaluate(_TIME_KEY, [x, y - 44])
        visitor.press("ArrowLeft" if tap % 2 else "ArrowRight")
        times.append(visitor.page.evaluate("window.keyTime"))
        visitor.page.wait_for_timeout(200 + tap)  # drifts against the frames
    return times
