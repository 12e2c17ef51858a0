"""How soon the sliders answer, how long a search takes, and how well it does."""

import statistics
import tempfile
import time
from pathlib import Path

import balance
import labgames
from tests.balance.tuning.problems import times_the_smallest
from tests.benchmarks.figure import Figure
from tests.browser.lab import Notebook, Server, chromium

SLIDERS = {
    "pastry": "levels.2.spawn_interval",
    "farm": "fruits.apple.hand.gain",
    "pachinko": "levels.1.rock_rate",
    "tailoring": "levels.4.seconds_per_triangle",
}
MOVES = 7
# From a key on the slider to the first readout with fewer runs than the one before.
_TIME_A_MOVE = """(handle, key) => new Promise((done) => {
    const runs = () => +/(\\d+) runs each/.exec(document.body.innerText.replaceAll(",", ""))[1];
    const [before, began] = [runs(), performance.now()];
    const watcher = new MutationObserver(() => {
        if (runs() < before) done(performance.now() - began), watcher.disconnect();
    });
    watcher.observe(document.body, { subtree: true, childList: true });
    handle.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
})"""


def sliders():
    with (
        tempfile.TemporaryDirectory() as scratch,
        Server(Path(scratch)) as server,
        chromium() as browser,
    ):
        for game, name in SLIDERS.items():
            notebook = Notebook(
                browser, server, f"import balance\nbalance.explore({game!r}, {name!r}, runs=10**6)"
            )
            notebook.run_all()
            notebook.page.get_by_text("runs each").wait_for()
            handle, delays = notebook.page.locator(".noUi-handle"), []
            for _ in range(MOVES):
                notebook.page.wait_for_timeout(1700)  # so that the move finds it hard at work
                delays.append(handle.evaluate(_TIME_A_MOVE, "ArrowRight"))
            notebook.close()
            detail = f"the slowest of {MOVES}; median {statistics.median(delays):.0f} ms"
            yield Figure(
                f"{game}, slider to first estimate", max(delays), " ms", detail, at_most=500
            )


def reports():
    """With the default budget. The games are compiled first, so that is not in the figure."""
    for game in labgames.list_games():
        design = labgames.load(game, "as_written")
        for bot in design.game.bots:
            balance.simulate(design, bot=bot, runs=1)
        began = time.perf_counter()
        found = balance.report(design)
        late = sum("time ran out" in words for words in found.undecided)
        detail = f"{found.title}; {late} examinations ran out of time"
        yield Figure(f"{game}, a report", time.perf_counter() - began, " s", detail, at_most=66)


def tuning_pastry():
    design = labgames.load("pastry", "as_written")
    balance.simulate(design, runs=1)
    times, sizes = [], []
    for seed in 1, 11, 21:
        began = time.perf_counter()
        result = balance.tune(design, seed=seed)
        times.append(time.perf_counter() - began if result.design else float("inf"))
        sizes.append(f"{result.distance:.2f}")
    detail = f"the slowest of 3 seeds; sizes of change {', '.join(sizes)}"
    yield Figure("tuning Pastry from as_written", max(times), " s", detail, at_most=120)


def tuning_known_answers():
    ratios = [times_the_smallest(seed) for seed in range(1000, 1200)]
    solved = 100 * statistics.fmean(ratio <= 1.25 for ratio in ratios)
    detail = f"{len(ratios)} random problems; the median is {statistics.median(ratios):.2f} times"
    yield Figure("tuned within 1.25 times the smallest change", solved, "%", detail, at_least=95)
