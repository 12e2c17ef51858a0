"""A game in a person's hands."""

from labgames.games.pachinko.records import STEPS_A_SECOND, Key, Machine, Phase
from labgames.games.pachinko.view.banners import draw_banner, draw_ending
from labgames.games.pachinko.view.board import Board
from labgames.games.pachinko.view.look import CONFETTI, GOLD, LIME, MIDDLE
from labgames.games.pachinko.view.screens.results import Results
from labgames.games.pachinko.view.screens.shop import Shop
from labgames.sessions.session import Session
from labgames.stage.app import Event, Screen
from labgames.stage.game_app import GameApp
from labgames.stage.pen import Pen
from labgames.stage.screens.cards import Card, quit_button
from labgames.stage.screens.countdown import Countdown
from labgames.stage.screens.play_screen import PlayScreen

# A key counts by its letter or, on a layout that has other letters there, by its place.
_CONTROLS = {
    **dict.fromkeys(("a", "KeyA", "ArrowLeft"), Key.LEFT),
    **dict.fromkeys(("d", "KeyD", "ArrowRight"), Key.RIGHT),
    **dict.fromkeys((" ", "w", "KeyW", "ArrowUp"), Key.JUMP),
    **dict.fromkeys(("e", "KeyE"), Key.EQUIP),
}
_COUNT_SECONDS = 0.7  # for each of 3, 2 and 1
_ENDING_SECONDS = 2.2  # to see the fall, and so that a late key presses nothing in the shop


class Playing(PlayScreen):
    """One round: its countdown, the round itself, and a moment to see how it ended."""

    music = "round"
    pause_keys = ("p", "Escape")

    def __init__(self, app: GameApp, session: Session) -> None:
        super().__init__(app, session)
        self.machine: Machine = session.state
        self.board = Board(app, session)
        self._countdown = Countdown(app, _COUNT_SECONDS, counts=0 if self.over else 3)
        self._since_end = 0.0
        self._direction = Key.STOP
        app.sound("tick")

    @property
    def over(self) -> bool:
        return self.machine.phase != Phase.PLAYING

    def control(self, event: Event) -> None:
        control = _control_of(event)
        if event.pressed and control in (Key.JUMP, Key.EQUIP) and not self._countdown.running:
            if control == Key.EQUIP and not self.machine.stocked:
                self.app.sound("refuse")
            self.session.press(control)
        self._steer()

    def let_go(self) -> None:
        self._head(Key.STOP)

    def pause_card(self) -> Screen:
        buttons = [self.resume_button(), quit_button(self.app, self.board.draw)]
        return Card(self.app, self.board.draw, "Paused", ["The rocks will wait."], buttons)

    def update(self, seconds: float) -> None:
        if not self.over:
            self._steer()
        if self._countdown.running:
            self._countdown.update(seconds)
        elif not self.over:
            self.session.tick(seconds)
        else:
            self._wind_up(seconds)
        self.board.update(seconds)

    def draw(self, pen: Pen) -> None:
        self.board.draw(pen)
        if self._countdown.running:
            pen.prepare(self.board.pictures())
            draw_banner(pen, str(self._countdown.number), GOLD, 3 * self._countdown.progress)
        elif self.over:
            draw_ending(pen, self.machine, self._since_end)
        elif self.machine.step < STEPS_A_SECOND * 0.6:
            draw_banner(pen, "Go!", LIME, self.machine.step / 10)

    def _steer(self) -> None:
        """The direction key pressed last wins. One held through a countdown or a pause counts."""
        held = map(_control_of, reversed(self.app.held.values()))
        self._head(next((one for one in held if one in (Key.LEFT, Key.RIGHT)), Key.STOP))

    def _head(self, direction: Key) -> None:
        if direction != self._direction:
            self._direction = direction
            self.session.press(direction)

    def _wind_up(self, seconds: float) -> None:
        app = self.app
        if self.music:
            self.music = ""
            if self.machine.health:
                app.sound("survived")
                self.board.effects.burst(MIDDLE, 380, CONFETTI, 70, speed=480, life=1.4)
        self._since_end += seconds
        if self._since_end < _ENDING_SECONDS:
            return
        if self.machine.done:
            app.screen = Results(app, self.session, self.board)
        else:
            app.screen = Shop(app, self.session, self.board.draw)


def _control_of(event: Event) -> Key | None:
    return _CONTROLS.get(event.key) or _CONTROLS.get(event.code)
