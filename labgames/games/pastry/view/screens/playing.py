"""A game in a person's hands."""

from labgames.games.pastry.records import Key, Phase, Shop
from labgames.games.pastry.view.board import Board
from labgames.games.pastry.view.look import BERRY, BOARD, CREAM, TEAL
from labgames.games.pastry.view.screens.results import Results
from labgames.sessions.session import Session
from labgames.stage.app import Event, Screen
from labgames.stage.effects import pop
from labgames.stage.game_app import GameApp
from labgames.stage.pen import FANCY_FONT, Pen
from labgames.stage.screens.cards import Card, quit_button
from labgames.stage.screens.countdown import Countdown
from labgames.stage.screens.play_screen import PlayScreen

_ARROWS = {"ArrowUp": Key.UP, "ArrowDown": Key.DOWN, "ArrowLeft": Key.LEFT, "ArrowRight": Key.RIGHT}
_COUNT_SECONDS = 0.55  # for each of 3, 2 and 1


class Playing(PlayScreen):
    """One attempt at one level, after a countdown."""

    music = "waltz"
    pause_keys = ("z",)

    def __init__(self, app: GameApp, session: Session) -> None:
        super().__init__(app, session)
        self.shop: Shop = session.state
        self.board = Board(app, session)
        self._countdown = Countdown(app, _COUNT_SECONDS)
        self._held: set[str] = set()

    def control(self, event: Event) -> None:
        if event.pressed == "x":
            self.let_go()
            self.settle()
            quit_button(self.app, self.board.draw).action()
        elif event.pressed in _ARROWS:
            self._held.add(event.key)
        elif event.kind == "key_up" and event.key in self._held:
            self._held.remove(event.key)
            if not self._countdown.running:
                self.session.press(_ARROWS[event.key])
                self.board.key_pressed()
                self._leave_if_over()

    def let_go(self) -> None:
        self._held.clear()

    def settle(self) -> None:
        self.board.update(2)

    def pause_card(self) -> Screen:
        buttons = [self.resume_button(), quit_button(self.app, self.board.draw)]
        return Card(self.app, self.board.draw, "Paused", ["The ovens will wait for you."], buttons)

    def update(self, seconds: float) -> None:
        if self._countdown.running:
            self._countdown.update(seconds)
            if not self._countdown.running:
                self.board.effects.float_text("Go!", BOARD / 2, 465, CREAM, TEAL, 90)
        else:
            self.session.tick(seconds)
            self.board.time_passed()
        self.board.update(seconds)
        self._leave_if_over()

    def draw(self, pen: Pen) -> None:
        self.board.draw(pen)
        if self._countdown.running:
            words = f"Opening in {self._countdown.number}"
            with pen.at(BOARD / 2, 465, 0.85 + 0.15 * pop(3 * self._countdown.progress)):
                pen.rect(-250, -60, 500, 120, BERRY, 60, CREAM, 8)
                pen.text(words, 0, 3, 60, CREAM, font=FANCY_FONT, fit=440)

    def _leave_if_over(self) -> None:
        if self.shop.phase != Phase.PLAYING:
            self.let_go()
            self.app.screen = Results(self.app, self.session, self.board)
