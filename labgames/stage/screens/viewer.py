"""A replay on the game's own screen, with a bar to pause, hurry, scrub and take over."""

from collections.abc import Callable
from dataclasses import dataclass

from labgames.contract.game import WAIT
from labgames.sessions.replay import Replay
from labgames.sessions.session import Session
from labgames.stage.app import MUTE_KEY, App, Event, Screen
from labgames.stage.game_app import GameApp, Scene
from labgames.stage.pen import Pen
from labgames.stage.screens import viewer_bar
from labgames.stage.screens.play_screen import PlayScreen
from labgames.stage.screens.viewer_bar import Bar

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, 64)

_FASTEST_HEARD = 2
_LINGER_SECONDS = 1.0  # on each choice that is made while the game's clock stands still
_SKIP_MS = 5000
_FROM_THE_START = "You are playing from the start, with the luck of the replay."


@dataclass(frozen=True)
class Showing:
    replay: Replay
    caption: str
    warning: str  # if it does not play as it was recorded
    # From a state to a sentence on the chances from there.
    chances: Callable[[Session], str]
    record: Callable[[Session], object]


class Viewer(App):
    """Wraps a game's App, which draws above the bar."""

    drags = True
    invitation = "Click to watch"

    def __init__(self, game: GameApp, showing: Showing) -> None:
        super().__init__(game.width, game.height + viewer_bar.HEIGHT, game.theme, game.sounds)
        self.game, self.showing = game, showing
        self.watching = Watching(self)
        self.show(self.watching)

    def show(self, screen: Screen) -> None:
        self.screen, self.game.is_watched = screen, screen is self.watching

    def take_sounds(self) -> list[str]:
        due = self.game.take_sounds()
        return [] if self.screen is self.watching and self.watching.speed > _FASTEST_HEARD else due

    def handle(self, event: Event) -> None:
        if event.pressed == MUTE_KEY:
            self.game.handle(event)
            self.muted = self.game.muted
        else:
            self.screen.handle(event)


class Watching(Screen):
    def __init__(self, app: Viewer) -> None:
        self._app, self.replay = app, app.showing.replay
        self.paused, self.speed, self._scrubbing = False, 1.0, False
        self._wanted_ms: int | None = None
        self.moment = self.replay.session.engine.game.moment
        self.bar = Bar(app.width, app.game.height, app.theme)
        self.seek(0)

    @property
    def ended(self) -> bool:
        return self.replay.next_input_ms is None and self.ms >= self.replay.end_ms

    def seek(self, ms: int) -> None:
        self.replay.seek(ms)
        self.ms, self._lingered = float(min(max(ms, 0), self.replay.end_ms)), 0.0
        self._scene: Scene = self._app.game.spectate(self.replay.session)
        self._settle()
        self.words = self._app.showing.caption

    def handle(self, event: Event) -> None:
        pressed, key, was_paused = self.bar.pressed(event), event.pressed, self.paused
        self._scrubbing = pressed == "scrubber" or (self._scrubbing and event.kind == "move")
        if self._scrubbing:  # once a frame is enough, however many moves it brings
            self._wanted_ms = round(self.bar.share_at(event.x) * self.replay.end_ms)
        elif pressed == "pause" or key in {" ", "k"}:
            self._toggle()
        elif pressed == "speed" or key in {"ArrowUp", "ArrowDown"}:
            index = SPEEDS.index(self.speed) + (-1 if key == "ArrowDown" else 1)
            self.speed = SPEEDS[
                index % len(SPEEDS) if pressed else min(max(index, 0), len(SPEEDS) - 1)
            ]
        elif key in {"ArrowLeft", "ArrowRight"}:
            self.seek(int(self.ms) + (_SKIP_MS if key == "ArrowRight" else -_SKIP_MS))
        elif key in {"Home", "End"}:
            self.seek(0 if key == "Home" else self.replay.end_ms)
        elif pressed == "first" or key == "t":
            self._take_over()
        elif pressed == "second" or key == "c":
            self.paused, self.words = True, self._app.showing.chances(self.replay.session)
        if event.kind == "blur" or (self.paused and not was_paused):
            self._settle()

    def update(self, seconds: float) -> None:
        if not self.paused and not self._scrubbing:
            self._play_on(seconds * self.speed)
            self._scene.update(seconds * min(self.speed, 4))

    def draw(self, pen: Pen) -> None:
        if self._wanted_ms is not None:
            self.seek(self._wanted_ms)
            self._wanted_ms = None
        self._scene.draw(pen)
        end_ms = self.replay.end_ms
        self.bar.draw_transport(
            pen,
            not (self.paused or self.ended),
            f"{self.speed:g}×",
            self.ms / end_ms if end_ms else 1,
            f"{self.moment(self.ms)} / {self.moment(end_ms).removeprefix('move ')}",
        )
        self.bar.draw_choices(pen, "Take Over (T)", "My Chances (C)", self.words)
        if self._app.showing.warning:
            self.bar.draw_warning(pen, self._app.showing.warning)

    def _settle(self) -> None:
        self._scene.settle()
        self._app.game.take_sounds()

    def _play_on(self, seconds: float) -> None:
        replay, scene = self.replay, self._scene
        until_ms = min(self.ms + 1000 * seconds, replay.end_ms)
        while (due_ms := replay.next_input_ms) is not None and due_ms <= until_ms:
            replay.session.advance_to(due_ms)
            scene.follow(WAIT)
            if scene.waiting and self._lingered < _LINGER_SECONDS:
                self.ms, self._lingered = due_ms, self._lingered + seconds
                return
            self._lingered = 0
            scene.follow(replay.make_input())
        self.ms = until_ms
        replay.session.advance_to(int(until_ms))
        scene.follow(WAIT)

    def _toggle(self) -> None:
        if self.ended:
            self.seek(0)
            self.paused = False
        else:
            self.paused, self.words = not self.paused, self._app.showing.caption

    def _take_over(self) -> None:
        if self.replay.session.state.done:
            self.words = "This game is over. Go back a little, and then take over."
        else:
            self.paused = True
            self._app.show(TakenOver(self._app, self))


class TakenOver(Screen):
    """The game's own screens, from the replay's state. Only the bar is ours."""

    def __init__(self, app: Viewer, watching: Watching) -> None:
        self._app, self._watching, self._bar = app, watching, watching.bar
        self.session = watching.replay.session.taken_over()
        self.words = "This game is recorded, and stays off the score chart."
        app.showing.record(self.session)
        app.game.play(self.session)

    def handle(self, event: Event) -> None:
        game, pressed = self._app.game, self._bar.pressed(event)
        if pressed in {"first", "second"}:
            game.handle(Event("blur"))  # which pauses it
        if pressed == "first":
            self._app.show(self._watching)
        elif pressed == "second":
            self.words = self._app.showing.chances(self.session)
        elif game.drags or event.kind not in {"up", "wheel"}:
            game.handle(event)

    def update(self, seconds: float) -> None:
        game = self._app.game
        game.update(seconds)
        self.music = game.screen.music
        if isinstance(game.screen, PlayScreen):  # after Play Again, that is another game
            self.session = game.screen.session

    def draw(self, pen: Pen) -> None:
        self._app.game.screen.draw(pen)
        taken_ms = self.session.taken_over_ms
        moment = self._watching.moment(taken_ms or 0)
        heading = f"You took over at {moment}." if taken_ms else _FROM_THE_START
        self._bar.draw_heading(pen, heading)
        self._bar.draw_choices(pen, "Back to Replay", "My Chances", self.words)
