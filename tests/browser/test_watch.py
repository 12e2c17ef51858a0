"""Watching, scrubbing and taking over, with a real pointer and keys."""

import pytest

import labgames

CELL = """
import balance
replay = balance.watch(balance.simulate({game!r}, level={level}, runs=5), 0)
viewer = replay._stage._app
replay
"""


@pytest.mark.parametrize(
    ("game", "level", "key"),
    [("pastry", 3, "ArrowLeft"), ("farm", None, "1"), ("pachinko", 1, " "), ("tailoring", 4, None)],
)
def test_a_run_is_watched_scrubbed_and_taken_over(open_notebook, server, game, level, key):
    notebook = open_notebook(CELL.format(game=game, level=level))
    stage = notebook.stage()
    mouse, cells = notebook.page.mouse, notebook.cells()
    stage.click()
    notebook.wait_until("viewer.watching.ms > 300")
    on_page = notebook.on_page(stage, notebook.ask("viewer.width"))

    def spot(part, share=0.5):
        left, y, width = notebook.ask(f"viewer.watching.bar.parts[{part!r}]")
        return on_page(left + share * width, y)

    mouse.click(*spot("pause"))
    notebook.wait_until("viewer.watching.paused")
    picture = stage.screenshot()
    mouse.move(*spot("scrubber", 0.9))
    mouse.down()
    mouse.move(*spot("scrubber"), steps=6)
    mouse.up()
    notebook.wait_until("abs(viewer.watching.ms / viewer.watching.replay.end_ms - 0.5) < 0.01")
    notebook.wait_for(lambda: stage.screenshot() != picture, "the picture changes")

    notebook.keys("c")
    notebook.wait_until("viewer.watching.words.startswith('From here')")
    ms = notebook.ask("int(viewer.watching.ms)")
    mouse.click(*spot("first"))
    notebook.wait_until(
        f"hasattr(viewer.screen, 'session') and viewer.screen.session.state.ms > {ms}"
    )
    made = notebook.ask("len(viewer.screen.session.inputs)")
    if key:
        notebook.keys(key)
    else:
        mouse.click(*on_page(*notebook.ask("tuple(viewer.game.screen.bench.table.centre(0))")))
    notebook.wait_until(f"len(viewer.screen.session.inputs) > {made}")
    mouse.click(*spot("first"))
    notebook.wait_until("viewer.screen is viewer.watching")
    notebook.keys("Tab")
    notebook.wait_until("replay._stage._task.done()")

    plays = labgames.plays(server.home / "plays")
    (play,) = [one for one in plays if one.game == game and one.data["taken_over_ms"] == ms]
    assert play.fault == ""
    assert notebook.cells() == cells
