"""A player whose keys, clicks, drags and interruptions are all drawn from one seed."""

import random
from collections import Counter
from pathlib import Path

from tests.browser.lab import Notebook
from tests.soak.games import ARROWS

_ROOT = Path(__file__).parents[2]
_CELL = """import labgames
from tests.soak import probe

design = labgames.load({game.name!r}, "as_written").replace({game.changes!r})
probe.watch(labgames.play(design, seed={seed}))"""

_MENU_KEYS = (*["Enter"] * 8, *ARROWS, "Escape", *"zpxynms")
# Each of these would edit the notebook, if it got there.
_SHORTCUTS = (*"abdcvy1", "Shift+M", "Shift+Enter", "Backspace")
_HIDE_TAB = """
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
    delete document.hidden;
"""


class Player:
    def __init__(self, browser, server, game, seed):
        self._game, self._dice = game, random.Random(f"{game.name} {seed}")
        self.notebook = Notebook(browser, server, _CELL.format(game=game, seed=seed), "spare = 1")
        self._keyboard, self._mouse = self.notebook.page.keyboard, self.notebook.page.mouse
        self._held, self._dragging, self._interruptions = [], False, []
        self.made = Counter()
        self.notebook.ask(f"__import__('sys').path.insert(0, {str(_ROOT)!r}) or 0")
        self.notebook.run_all()
        self.notebook.wait_until("'probe' in globals() and probe.runs")

    def focus(self):
        stage = self.notebook.stage()
        stage.click(position={"x": 9, "y": 9})
        self._place = stage.bounding_box()

    def play(self):
        """A burst of input. It may end with keys and the button still down."""
        dice = self._dice
        for _ in range(dice.randint(20, 80)):
            if dice.random() < self._game.pointing:
                dice.choice([self._click, self._drag])()
            else:
                self._key()
            self.notebook.page.wait_for_timeout(dice.choice([0, 0, 30, 120, 300]))

    def interrupt(self):
        """Take the focus away, in one of the ways that a person would."""
        if not self._interruptions:  # dealt like cards, so that a short soak meets every kind
            self._interruptions = [self._lose_focus] * 8 + [self._rerun] * 3 + [self._reload]
            self._dice.shuffle(self._interruptions)
        self._interruptions.pop()()

    def sometimes(self):
        return self._dice.random() < 0.5

    def let_go(self):
        while self._held:
            self._keyboard.up(self._held.pop())
        self._drop()

    def _key(self):
        dice = self._dice
        keys = dice.choices([self._game.keys, _MENU_KEYS, _SHORTCUTS], [12, 6, 1])[0]
        key = dice.choice(keys)
        self.made["keys"] += 1
        if key in self._held and dice.random() < 0.7:
            self._held.remove(key)
            self._keyboard.up(key)
        elif key in self._held or (keys is self._game.keys and dice.random() < 0.3):
            self._keyboard.down(key)  # a second time, it is the keyboard's own repeat
            self._held = [*dict.fromkeys([*self._held, key])]
        else:
            self._keyboard.press(key)

    def _click(self):
        self.made["clicks"] += 1
        self._drop()
        self._mouse.click(*self._point(), button=self._dice.choice([*["left"] * 5, "right"]))

    def _drag(self):
        dice, band = self._dice, self._game.drags_from
        self.made["drags"] += 1
        self._drop()
        self._mouse.move(*(self._point(*band) if band and dice.random() < 0.7 else self._point()))
        self._mouse.down()
        self._dragging = True
        if band and dice.random() < 0.3:
            self._mouse.wheel(0, dice.choice([-100, 100]))
        outside = dice.random() < 0.15
        self._mouse.move(*((20, 400) if outside else self._point()), steps=2)
        if dice.random() < 0.7:
            self._drop()

    def _drop(self):
        if self._dragging:
            self._dragging = False
            self._mouse.up()

    def _point(self, top=0.02, bottom=0.98):
        place, dice = self._place, self._dice
        return (
            place["x"] + place["width"] * dice.uniform(0.02, 0.98),
            place["y"] + place["height"] * dice.uniform(top, bottom),
        )

    def _lose_focus(self):
        self.made["focus losses"] += 1
        page, way = self.notebook.page, self._dice.choice(["Tab", "click", "hide"])
        if way == "Tab":
            self._keyboard.press("Tab")
        elif way == "click":
            self._drop()
            page.locator(".jp-DirListing-content").click(position={"x": 100, "y": 400})
        else:
            page.evaluate(_HIDE_TAB)

    def _rerun(self):
        self.made["re-runs"] += 1
        runs = self.notebook.ask("probe.runs")
        self.notebook.run_all()
        self.notebook.wait_until(f"probe.runs > {runs}")
        self.notebook.stage()

    def _reload(self):
        self.made["reloads"] += 1
        self.made["reloads made again for a lost widget"] += self.notebook.reload() - 1
        self.notebook.stage()
