"""Project Pachinko's screens, and the ways between them."""

import math
from functools import partial

from labgames.core.match import Match
from labgames.core.session import Session
from labgames.games.pachinko.design import Pachinko
from labgames.games.pachinko.records import STEPS_A_SECOND, Key, Machine, Phase
from labgames.games.pachinko.view import menu
from labgames.games.pachinko.view.banners import draw_banner, draw_ending
from labgames.games.pachinko.view.board import Board
from labgames.games.pachinko.view.look import (
    CANVAS_HEIGHT,
    CANVAS_WIDTH,
    CONFETTI,
    CREAM,
    GOLD,
    LIME,
    MIDDLE,
    MIST,
    THEME,
)
from labgames.games.pachinko.view.scene import PachinkoScene
from labgames.games.pachinko.view.shop import Shop
from labgames.games.pachinko.view.sounds import sounds
from labgames.stage.app import App, Event, Scene, Screen
from labgames.stage.menus import Button, Buttons, Card, Paint, ask_to_quit, home_button
from labgames.stage.pen import Pen
from labgames.stage.score_screens import NameEntry, show_leaders
from labgames.stage.words import clock

# A key counts by its letter or, on a layout that has other letters there, by its place.
_CONTROLS = {
    **dict.fromkeys(("a", "KeyA", "ArrowLeft"), Key.LEFT),
    **dict.fromkeys(("d", "KeyD", "ArrowRight"), Key.RIGHT),
    **dict.fromkeys((" ", "w", "KeyW", "ArrowUp"), Key.JUMP),
    **dict.fromkeys(("e", "KeyE"), Key.EQUIP),
}
_PAUSE_KEYS = ("p", "Escape")
_COUNT_SECONDS = 0.7  # for each of 3, 2 and 1
_ENDING_SECONDS = 2.2  # to see the fall, and so that a late key presses nothing in the shop


class PachinkoApp(App):
    def __init__(self, match: Match) -> None:
        super().__init__(CANVAS_WIDTH, CANVAS_HEIGHT, THEME, sounds())
        self.match = match
        self.design: Pachinko = match.values
        self.go_home()

    def go_home(self) -> None:
        self.screen = Home(self)

    def play(self, session: Session) -> None:
        self.screen = Playing(self, session)

    def spectate(self, session: Session) -> Scene:
        return PachinkoScene(self, session, self.design)

    def take_over(self, session: Session) -> None:
        self.play(session)

    def ask_to_quit(self, backdrop: Paint) -> None:
        ask_to_quit(self, backdrop, self.go_home)


class Home(Screen):
    music = "shop"

    def __init__(self, app: PachinkoApp) -> None:
        self._app, self._now = app, 0.0
        self._board = Board(app, app.match.new_session(), app.design)
        scores = partial(show_leaders, app, self._backdrop, app.match.scoreboard, app.go_home)
        choices = [
            Button("Start", self._start),
            Button("How to Play", self._explain),
            Button("Scores", scores),
        ]
        self.buttons = Buttons(app, choices, 545)

    def handle(self, event: Event) -> None:
        self.buttons.handle(event)

    def update(self, seconds: float) -> None:
        self._now += seconds

    def draw(self, pen: Pen) -> None:
        app = self._app
        self._backdrop(pen)
        menu.draw_title(pen, app.design, self._now)
        self.buttons.draw(pen)
        practice = "" if app.match.scoreboard else "  ·  practice, not scored"
        pen.text(f"Design: {app.match.caption}{practice}", MIDDLE, 30, 21, CREAM, fit=820)
        hint = f"Arrows choose  ·  Enter presses  ·  M {'unmutes' if app.muted else 'mutes'}"
        pen.text(hint, MIDDLE, 700, 20, MIST, bold=False)

    def _backdrop(self, pen: Pen) -> None:
        self._board.draw_empty(pen)

    def _start(self) -> None:
        self._app.play(self._app.match.new_session())

    def _explain(self) -> None:
        app = self._app
        lines = [
            f"Survive each level for {clock(app.design.round_seconds)} to win. Catch all you can.",
            "A hit costs health and coins. Coins buy items in the shop.",
            "A and D run  ·  Space jumps  ·  E equips a power-up",
        ]
        app.screen = Card(
            app,
            self._backdrop,
            "How to Play",
            lines,
            [Button("Start", self._start), home_button(app.go_home)],
            picture=partial(menu.draw_guide, design=app.design),
            picture_height=menu.GUIDE_HEIGHT,
        )
        app.screen.music = self.music


class Playing(Screen):
    """One round: its countdown, the round itself, and a moment to see how it ended."""

    music = "round"

    def __init__(self, app: PachinkoApp, session: Session) -> None:
        self._app, self.session = app, session
        self.machine: Machine = session.state
        self.board = Board(app, session, app.design)
        self._countdown = 3 * _COUNT_SECONDS * (self.machine.phase == Phase.PLAYING)
        self._since_end = 0.0
        self._held: dict[str, Key] = {}  # the direction keys that are down, oldest first
        self._direction = Key.STOP
        app.sound("tick")

    def handle(self, event: Event) -> None:
        control = _CONTROLS.get(event.key) or _CONTROLS.get(event.code)
        if self.machine.phase != Phase.PLAYING:
            return
        if event.kind == "blur" or (event.kind == "key_down" and event.key in _PAUSE_KEYS):
            self._pause()
            if event.kind == "blur":
                self._app.screen.handle(event)
        elif event.kind == "key_up":
            self._held.pop(event.code or event.key, None)
        elif event.kind == "key_down" and control in (Key.LEFT, Key.RIGHT):
            self._held[event.code or event.key] = control
        elif event.kind == "key_down" and control and self._countdown <= 0:
            if control == Key.EQUIP and not self.machine.stocked:
                self._app.sound("refuse")
            self.session.press(control)
        self._steer()

    def update(self, seconds: float) -> None:
        if self._countdown > 0:
            number = math.ceil(self._countdown / _COUNT_SECONDS)
            self._countdown -= seconds
            if math.ceil(self._countdown / _COUNT_SECONDS) < number:
                self._app.sound("tick" if self._countdown > 0 else "go")
        elif self.machine.phase == Phase.PLAYING:
            self.session.tick(seconds)
        else:
            self._wind_up(seconds)
        self.board.update(seconds)

    def draw(self, pen: Pen) -> None:
        self.board.draw(pen)
        if self._countdown > 0:
            pen.prepare(self.board.pictures())
            counts = self._countdown / _COUNT_SECONDS
            draw_banner(pen, str(math.ceil(counts)), GOLD, 3 * (math.ceil(counts) - counts))
        elif self.machine.phase != Phase.PLAYING:
            draw_ending(pen, self.machine, self._since_end)
        elif self.machine.step < STEPS_A_SECOND * 0.6:
            draw_banner(pen, "Go!", LIME, self.machine.step / 10)

    def _steer(self) -> None:
        """The direction key pressed last wins. One held through the countdown counts."""
        direction = next(reversed(self._held.values()), Key.STOP)
        if direction != self._direction:
            self._direction = direction
            self.session.press(direction)

    def _pause(self) -> None:
        app = self._app
        self._held.clear()
        app.sound("select")
        buttons = [
            Button("Resume (P)", partial(setattr, app, "screen", self), _PAUSE_KEYS),
            Button("Quit (X)", partial(app.ask_to_quit, self.board.draw), ("x",)),
        ]
        app.screen = Card(app, self.board.draw, "Paused", ["The rocks will wait."], buttons)

    def _wind_up(self, seconds: float) -> None:
        app = self._app
        if self.music:
            self.music = ""
            if self.machine.health:
                app.sound("survived")
                self.board.effects.burst(MIDDLE, 380, CONFETTI, 70, speed=480, life=1.4)
        self._since_end += seconds
        if self._since_end < _ENDING_SECONDS:
            return
        if self.machine.done:
            app.screen = Results(app, self)
        else:
            leave = partial(app.ask_to_quit, self.board.draw)
            app.screen = Shop(app, self.session, app.design, partial(app.play, self.session), leave)


class Results(Card):
    def __init__(self, app: PachinkoApp, last_round: Playing) -> None:
        self._app, self._last_round = app, last_round
        machine, params = last_round.machine, last_round.session.params
        self.confetti = CONFETTI if machine.won else ()
        buttons = [Button("Play Again", lambda: app.play(app.match.new_session()))]
        if app.match.scoreboard:
            buttons.insert(0, Button("Post Score", self._post_score))
        lines = [f"{machine.score:,} points."]
        if not machine.won and params.last_level > params.first_level:
            lines[0] += " To win, survive every level."
        if not app.match.scoreboard:
            lines.append("A practice game is not scored.")
        self._table = menu.results_table(machine, params.first_level)
        super().__init__(
            app,
            last_round.board.draw,
            "You Win!" if machine.won else "Game Over",
            lines,
            [*buttons, home_button(app.go_home)],
            picture=lambda pen: pen.stamp(self._table, 0, self._table.height / 2),
            picture_height=self._table.height + 8,
        )

    def handle(self, event: Event) -> None:
        if event.key != " ":  # a player who is still jumping must get to read this
            super().handle(event)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._last_round.board.update(seconds)

    def _post_score(self) -> None:
        app = self._app
        if app.match.scoreboard:
            session = self._last_round.session
            app.screen = NameEntry(
                app, self.backdrop, app.match.scoreboard, session, home_button(app.go_home)
            )
