"""Every screen that a small game needs, around one function that draws its state."""

from labgames.class_games.view.look import CONFETTI, THEME
from labgames.engine.plain.records import as_plain
from labgames.kit.games import KitGame
from labgames.sessions.session import Session
from labgames.sessions.setup import Setup
from labgames.stage.app import KEY_NAMES, Event, Screen
from labgames.stage.game_app import GameApp, Scene
from labgames.stage.pen import Pen
from labgames.stage.screens.buttons import Button, home_button
from labgames.stage.screens.cards import Card, quit_button
from labgames.stage.screens.play_screen import PlayScreen
from labgames.stage.screens.result_card import ResultCard
from labgames.stage.screens.score_screens import scores_button
from labgames.words import clock, points

WIDTH = HEIGHT = 800


class PlainApp(GameApp):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup, WIDTH, HEIGHT, THEME, {})
        assert isinstance(setup.engine.game, KitGame)
        self.game = setup.engine.game
        self.touch_keys = {key: KEY_NAMES.get(key, key.capitalize()) for key in self.game.keys}
        self.go_home()

    def go_home(self) -> None:
        backdrop = self.spectate(self.setup.new_session()).draw
        lines = [*self.game.about.splitlines(), self.caption]
        buttons = [Button("Start", self.start), scores_button(self, backdrop)]
        self.screen = Card(self, backdrop, self.game.title, lines, buttons)

    def spectate(self, session: Session) -> Scene:
        return _Picture(self, session)

    def play(self, session: Session) -> None:
        self.screen = _Playing(self, session)


class _Picture(Scene):
    def __init__(self, app: PlainApp, session: Session) -> None:
        self._app, self._session = app, session
        self._score = int(session.state.score)

    def follow(self, action: int) -> None:
        before, self._score = self._score, int(self._session.state.score)
        if self._score > before:
            self._app.sound("confirm")
        elif action:
            self._app.sound("select")

    def update(self, seconds: float) -> None:
        """Nothing to animate: the picture depends on the state alone."""

    def draw(self, pen: Pen) -> None:
        pen.rect(0, 0, WIDTH, HEIGHT, THEME.paper)
        state = as_plain(self._app.game.rules.state, self._session.state, "bare")
        self._app.game.draw(pen, state, self._app.setup.values)


class _Playing(PlayScreen):
    app: PlainApp
    pause_keys = ("Escape",)

    def __init__(self, app: PlainApp, session: Session) -> None:
        super().__init__(app, session)
        self._picture = app.spectate(session)

    def pauses(self, event: Event) -> bool:
        return super().pauses(event) and event.key not in self.app.game.keys

    def control(self, event: Event) -> None:
        keys = self.app.game.keys  # which may have a letter of the designer's own alphabet
        if event.pressed and (action := keys.get(event.text) or keys.get(event.key)):
            self.session.press(action)
            self._picture.follow(action)

    def pause_card(self) -> Screen:
        buttons = [self.resume_button(), quit_button(self.app, self.draw)]
        return Card(self.app, self.draw, "Paused", [], buttons)

    def update(self, seconds: float) -> None:
        self.session.tick(seconds)
        self._picture.follow(0)
        if self.session.state.done:
            self.app.screen = _Result(self.app, self)

    def draw(self, pen: Pen) -> None:
        self._picture.draw(pen)


class _Result(ResultCard):
    def __init__(self, app: PlainApp, played: _Playing) -> None:
        session, state = played.session, played.session.state
        self.confetti = CONFETTI if state.won else ()
        title = "You Win!" if state.won else "Game Over"
        lines = [f"{points(state.score)} in {clock(state.ms // 1000)}."]
        ways_on = [Button("Play Again", app.start), home_button(app.go_home)]
        super().__init__(app, played.draw, title, lines, ways_on, session, app.setup.scoreboard)
