"""A busy design of each game, and a few seconds of real input that can be given again and again."""

from collections.abc import Callable
from typing import NamedTuple

from labgames.games.farm.view import look as farm
from labgames.games.tailoring.view import look as tailoring

SCREEN = "game._app.screen"
STATE = f"{SCREEN}.session.state"
PAUSED = f"getattr({SCREEN}, 'title', '') == 'Paused'"
PLAYING = f"hasattr({SCREEN}, 'pause_keys')"

_CELL = """import labgames
design = labgames.load({name!r}, "as_written").replace({changes!r})
game = labgames.play(design, seed=1)
game"""


class Game(NamedTuple):
    name: str
    changes: dict
    running: str  # true once any countdown is over
    pause_key: str
    play: Callable  # takes the notebook and the stage, and returns once the game has answered

    @property
    def cell(self):
        return _CELL.format(name=self.name, changes=self.changes)

    def start(self, notebook):
        """From the title screen, which has focus."""
        notebook.keys("Enter")
        notebook.wait_until(f"{PLAYING} and {self.running}")


def _bake(notebook, stage):
    for key, column in ("ArrowRight", 1), ("ArrowLeft", 0):
        notebook.keys(key)
        notebook.wait_until(f"{STATE}.column == {column}")


def _run_through_a_storm(notebook, stage):
    keyboard = notebook.page.keyboard
    for key, arrived in ("a", "x < 330"), ("d", "x > 400"):
        keyboard.down(key)
        notebook.keys(" ", "e")
        notebook.wait_until(f"{STATE}.{arrived}")
        keyboard.up(key)
        notebook.wait_until(f"{STATE}.heading == 0")


def _click_fast(notebook, stage):
    clicks = notebook.ask(f"int({STATE}.clicks)")
    apple = farm.Layout(("apple", "orange", "banana")).fruit(0).centre
    notebook.page.mouse.click(*notebook.on_page(stage, farm.WIDTH)(*apple), click_count=12)
    notebook.keys(*"223")  # with a lock and a trophy to ring over the clicks
    notebook.wait_until(f"{STATE}.clicks >= {clicks + 12} and {STATE}.unlocked == 3")


def _drag_and_turn(notebook, stage):
    mouse, hand = notebook.page.mouse, f"{SCREEN}.hand"
    on_page = notebook.on_page(stage, tailoring.WIDTH)
    mouse.move(*on_page(*tailoring.TABLE.part(0, 8).centre))
    mouse.down()
    notebook.wait_until(f"{hand}.holds_patch")
    mouse.move(*on_page(*notebook.ask(f"{SCREEN}.bench.origin(0)")))
    turns = notebook.ask(f"{hand}.turns")
    mouse.wheel(0, 100)
    notebook.wait_until(f"{hand}.turns == {turns + 1}")
    mouse.down(button="right")
    mouse.up(button="right")
    notebook.wait_until(f"{hand}.turns == {turns + 2}")
    mouse.move(20, 400)  # over JupyterLab's side bar, where it is put back
    mouse.up()
    notebook.wait_until(f"not {hand}.holds_patch")


# None of these ends by itself, however slow the machine.
GAMES = [
    Game("pastry", {"levels.1.time_limit": 600}, f"{STATE}.ms > {STATE}.began_ms", "z", _bake),
    Game(
        "pachinko",
        {
            "round_seconds": 600,
            "health": 999,
            "safe_seconds": 0.1,
            "gold_ball.chance": 0.3,
            "levels.1.fruit_rate": 7,
            "levels.1.rock_rate": 5,
            "levels.1.roll_chance": 0.5,
        },
        f"{STATE}.grounders",
        "p",
        _run_through_a_storm,
    ),
    Game(
        "farm",
        {"fruits.orange.unlock_cost": 5, "fruits.banana.unlock_cost": 10},
        "True",
        "z",
        _click_fast,
    ),
    Game(
        "tailoring",
        {"levels.1.seconds_per_triangle": 60, "levels.1.patch_interval": 600},
        f"{STATE}.ms > 600",
        "p",
        _drag_and_turn,
    ),
]
