import asyncio
import signal
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np

from labgames.stage import hosting
from labgames.stage.app import App, Screen, Theme
from labgames.stage.notebook import widget


class Recorder(Screen):
    def __init__(self):
        self.events, self.steps = [], []

    def handle(self, event):
        self.events.append(event.kind)
        if event.key == "!":
            raise RuntimeError("a bug in a view")

    def update(self, seconds):
        self.steps.append(seconds)

    def draw(self, pen):
        pen.rect(0, 0, 9, 9, "red")


def run(*messages):
    """Deliver messages as the browser would, and wait for the loop to end by itself."""
    app = App(10, 10, Theme("#ffffff", "#000000", "#ff0000", "#00ff00"), {})
    app.screen = Recorder()
    stage = widget.Stage(app, "Toy")

    async def deliver():
        for message in messages:
            stage._receive({"view": "a", "active": False, "events": []} | message)
        if stage._task:
            await asyncio.wait_for(stage._task, 60)

    # A loop of its own thread, since Playwright may be running one in this thread.
    with ThreadPoolExecutor(1) as pool:
        pool.submit(asyncio.run, deliver()).result()
    return stage, app.screen


def test_an_unfocused_view_gets_one_frame():
    assert len(run({"repaint": True, "scale": 1})[1].steps) == 1


def test_the_loop_ends_when_the_beats_stop_and_time_never_jumps(monkeypatch):
    clock = iter(np.cumsum([0.01] * 9 + [0.4] + [0.01] * 1000).tolist())
    monkeypatch.setattr(widget, "time", SimpleNamespace(monotonic=lambda: next(clock)))
    _, screen = run({"active": True, "beat": True})
    assert len(screen.steps) > 3
    assert max(screen.steps) == hosting.LONGEST_STEP_SECONDS


def test_an_error_in_a_view_is_shown_and_stops_the_loop():
    stage, screen = run({"active": True, "events": [{"kind": "key_down", "key": "!"}]})
    assert "RuntimeError: a bug in a view" in stage._link.error
    assert len(screen.steps) == 1


def test_the_last_lines_that_a_game_prints_stay_under_it(capsys):
    stage, screen = run()
    screen.update = print
    for frame in range(25):
        stage._tick(frame)
    assert stage._link.printed.split() == [str(frame) for frame in range(15, 25)]
    assert not capsys.readouterr().out


def test_a_view_that_goes_away_pauses_the_game():
    assert run({"gone": True, "events": [{"kind": "blur"}]})[1].events == ["blur"]


def test_interrupt_stops_a_frame_though_an_idle_kernel_ignores_it():
    stage, screen = run()
    screen.update = lambda seconds: signal.raise_signal(signal.SIGINT)
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        stage._tick(0)
        assert signal.getsignal(signal.SIGINT) == signal.SIG_IGN
    finally:
        signal.signal(signal.SIGINT, usual)
    assert "KeyboardInterrupt" in stage._link.error
