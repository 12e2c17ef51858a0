"""A class game in a person's hands, against bots or other people at the same screen."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from labgames.bots.bot import Bot
from labgames.class_games.bots import PERSON
from labgames.class_games.declarations import RELEASE, keys_of
from labgames.class_games.view.look import CONFETTI, PICTURE, THEME
from labgames.class_games.view.menu import Menu
from labgames.class_games.view.scene import ClassScene
from labgames.class_games.view.wording import heading
from labgames.contract.game import NEVER, WAIT
from labgames.engine.plain.classes.runs import as_input
from labgames.sessions.session import Session
from labgames.stage.app import Event, Screen
from labgames.stage.pen import Pen
from labgames.stage.screens.buttons import Button, home_button
from labgames.stage.screens.cards import Card, quit_button
from labgames.stage.screens.play_screen import PlayScreen
from labgames.stage.screens.result_card import ResultCard
from labgames.words import points

if TYPE_CHECKING:
    from labgames.class_games.view.screens import ClassApp

_BOT_SECONDS, _QUICKEST_BOT_SECONDS = 0.7, 0.1  # a long row of moves gets quicker
_READY_SECONDS = 1.2  # before the clock of a level in real time starts
_LAST_LOOK_SECONDS = 0.9


class Playing(PlayScreen):
    app: ClassApp
    pause_keys = ("Escape",)

    def __init__(self, app: ClassApp, session: Session, seats: Sequence[Bot | None]) -> None:
        super().__init__(app, session)
        self.seats, self._engine, self._keys = seats, app.engine, keys_of(app.game.cls)
        session.seats = [repr(bot) if bot else PERSON for bot in seats] * (len(seats) > 1)
        self.scene = ClassScene(app, session, seat_names(seats), seats.index(None))
        self.menu: Menu | None = None
        self._offered: list[Any] | None = None
        self._given_keys: dict[str, str] = {}
        self._waited, self._bot_moves = 0.0, 0
        self._hold_seconds = _READY_SECONDS * app.game.is_timed
        self._down: dict[str, None] = {}  # the game's own keys, in the order pressed
        self._offer()

    @property
    def over(self) -> bool:
        return bool(self.session.state.done)

    def control(self, event: Event) -> None:
        key = event.text if event.text in self._keys else event.key
        if event.kind == "key_up" and key in self._down:
            self._release(key)
        elif event.kind == "key_down" and (key in self._keys or RELEASE + key in self._keys):
            self._down[key] = None
            self._press(key)
        elif event.is_click and event.x < PICTURE and event.y < PICTURE and self.app.takes_clicks:
            with self._engine.explaining(shown := self.scene.shown):
                self.make(self._engine.referee.cls.click(shown.game, event.x, event.y))  # type: ignore[attr-defined]
        elif self.menu:
            self.menu.handle(event)

    def make(self, move: Any) -> None:
        """One that is not legal now is ignored."""
        seat, legal = self.scene.seat, self._legal()
        if move is not None and move in legal:
            self._bot_moves = 0
            self._input(as_input(legal.index(move), seat, self._engine.referee))

    def let_go(self) -> None:
        while self._down:
            self._release(next(iter(self._down)))

    def resume(self) -> None:
        super().resume()
        for event in list(self.app.held.values()):
            if RELEASE + event.key in self._keys:
                self.control(Event("key_down", event.key))

    def pause_card(self) -> Screen:
        buttons = [self.resume_button(), quit_button(self.app, self.draw)]
        return Card(self.app, self.draw, "Paused", self.app.key_lines(), buttons)

    def update(self, seconds: float) -> None:
        state = self.session.state
        self.scene.update(seconds)
        self.scene.hint = f"Esc pauses  ·  {self.app.mute_hint}"
        self._waited += seconds
        if state.done:
            if self._waited > _LAST_LOOK_SECONDS:
                self.app.screen = Result(self.app, self)
        elif self.app.game.is_timed:
            self._let_time_pass(seconds)
        elif (bot := self._bot_to_move()) and self._waited > self._bot_pause():
            self._bot_moves += 1
            self._input(self._engine.bot_input(state, state.game.player, bot))

    def draw(self, pen: Pen) -> None:
        self.scene.draw(pen)
        if self.menu and not self.over:
            self.menu.draw(pen)
        if self._hold_seconds > 0 and not self.over:
            pen.text("Get ready", PICTURE / 2, 250, 64, THEME.accent, outline="white")

    def _press(self, key: str) -> None:
        if key in self._keys:
            self.make(self._keys[key])

    def _release(self, key: str) -> None:
        """Letting go of → while ← is still down means left again, and not stop."""
        del self._down[key]
        move = self._keys.get(RELEASE + key)
        still = [one for one in self._down if self._keys.get(RELEASE + one) == move]
        if move is not None and still:
            self._press(still[-1])
        else:
            self.make(move)

    def _bot_to_move(self) -> Bot | None:
        with self._engine.explaining(state := self.session.state):
            self._engine.referee.check_seat(state.game.player, "self.player")
        return self.seats[state.game.player]  # type: ignore[no-any-return]

    def _bot_pause(self) -> float:
        return float(max(_BOT_SECONDS * 0.92**self._bot_moves, _QUICKEST_BOT_SECONDS))

    def _let_time_pass(self, seconds: float) -> None:
        state, self._hold_seconds = self.session.state, self._hold_seconds - seconds
        if self._hold_seconds > 0:
            return
        for seat, bot in enumerate(self.seats):
            if bot and not state.done:
                self._input(self._engine.bot_input(state, seat, bot))
        level = state.level_index
        self.session.tick(seconds)
        self._hold_seconds, self._waited = _READY_SECONDS * (state.level_index > level), 0
        self.scene.follow(WAIT)
        self._offer()

    def _input(self, action: int) -> None:
        if action != WAIT:
            if not self.app.game.is_timed:
                self.session.advance_to(NEVER)  # to this move's place in a replay
            self.session.press(action)
            self.scene.follow(action)
            self._waited, self._offered = 0, None
            self._offer()

    def _legal(self) -> list[Any]:
        """For the person who has the screen."""
        state, is_timed = self.session.state, self.app.game.is_timed
        if state.done or (not is_timed and state.game.player != self.scene.seat):
            return []
        with self._engine.explaining(state):
            state.game.player = self.scene.seat
            return self._engine.referee.legal(state.game)

    def _offer(self) -> None:
        state, app = self.session.state, self.app
        is_a_persons = not state.done and not app.game.is_timed and not self._bot_to_move()
        if is_a_persons and state.game.player != self.scene.seat:
            self._pass_the_screen(state.game.player)
        if app.has_panel and (legal := list(self._legal())) != self._offered:
            self._offered, self.menu = legal, None
            if legal:
                numbers = state.game.numbers
                self.menu = Menu(legal, app.press_keys, numbers, self.make, self._given_keys)

    def _pass_the_screen(self, seat: int) -> None:
        self.scene.turn_to(seat)
        if self._engine.referee.see and self.app.screen is self:  # seats see different things
            app, name = self.app, self.scene.seat_names[seat]
            blank = lambda pen: pen.rect(0, 0, app.width, app.height, THEME.paper)  # noqa: E731
            lines = ["Pass the screen before you go on."]
            app.screen = card = Card(
                app, blank, f"{name} to move", lines, [Button("Show", self.resume)]
            )
            card.deaf_seconds = 0.5


class Result(ResultCard):
    def __init__(self, app: ClassApp, played: Playing) -> None:
        session, state, names = played.session, played.session.state, played.scene.seat_names
        winner = state.winner if len(names) > 1 else None
        has_won = state.won if winner is None else played.seats[winner] is None
        if winner is not None and names[winner] != "You":
            title = f"{names[winner]} Wins"
        else:
            title = "You Win!" if has_won else "A Draw" if len(names) > 1 else "Game Over"
        self.confetti = CONFETTI if has_won else ()
        app.sound("win" if has_won else "lose")
        length = app.game.length(state.ms)
        lines = [
            f"{points(state.score)} in {length}." if app.game.keeps_score else f"After {length}."
        ]
        if state.reason not in {"won", "lost", "draw"}:
            lines.insert(0, heading(state.reason))
        is_alone = [seat is None for seat in played.seats] == [True] + [False] * (len(names) - 1)
        ways_on = [Button("Play Again", app.start), home_button(app.go_home)]
        scoreboard = app.setup.scoreboard if is_alone else None
        super().__init__(app, played.draw, title, lines, ways_on, session, scoreboard)


def seat_names(seats: Sequence[Bot | None]) -> list[str]:
    people = seats.count(None)
    if people > 1 or len(seats) > 2:
        return [
            f"Bot {number}" if bot else "You" if people == 1 else f"Player {number}"
            for number, bot in enumerate(seats, 1)
        ]
    return ["Bot" if bot else "You" for bot in seats]
