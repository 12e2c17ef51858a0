"""`make bench`. To run only some: `make bench ARGS=two_workers`."""

import os
import platform
import sys
import traceback

from tests.benchmarks import (
    audiences,
    browser,
    browser_pachinko,
    browser_tailoring,
    calibration,
    class_games,
    engine,
    learning,
    pachinko,
    replays,
    scaling,
    tailoring,
    web,
    workbench,
)

BENCHMARKS = [
    engine.a_million_runs,  # first, since a child's peak memory starts from its parent's size
    engine.against_simpy,
    engine.against_a_python_loop,
    pachinko.against_pymunk,
    pachinko.landings_against_pymunk,
    tailoring.placements_against_python_integers,
    tailoring.whole_tailoring_games,
    engine.two_workers,
    class_games.against_a_bare_loop,
    class_games.against_other_libraries,
    class_games.two_processes,
    learning.learnt_players,
    audiences.audiences,
    audiences.fitting_audiences,
    scaling.ten_times_the_size,
    engine.opening_a_game,
    engine.start_up,
    workbench.reports,
    workbench.tuning_pastry,
    workbench.tuning_known_answers,
    replays.replays,
    replays.slow_bots,
    calibration.calibration,
    workbench.sliders,
    browser.in_the_browser,
    browser_pachinko.pachinko_under_rush,
    browser_tailoring.tailoring_drag,
    browser_pachinko.pachinko_memory,
    web.shared_pages,
]

os.environ["LABGAMES_QUIET"] = "1"
by_name = {benchmark.__name__: benchmark for benchmark in BENCHMARKS}
print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
missed = 0
for name in sys.argv[1:] or by_name:
    try:
        for figure in by_name[name]():
            print(figure, flush=True)
            missed += not figure.met
    except Exception:  # which must not cost the figures that are still to come
        print(f"FAILED {name}\n{traceback.format_exc()}", flush=True)
        missed += 1
sys.exit(1 if missed else 0)
