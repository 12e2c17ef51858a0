"""The app of a class game, and its title screen."""

import inspect
from collections.abc import Sequence
from functools import partial

from labgames.bots.bot import Bot
from labgames.class_games.declarations import RELEASE, keys_of
from labgames.class_games.game import ClassGame
from labgames.class_games.view.look import PANEL, PICTURE, THEME, sounds
from labgames.class_games.view.playing import Playing, seat_names
from labgames.class_games.view.scene import ClassScene
from labgames.class_games.view.wording import key_name, move_name
from labgames.engine.plain.classes.engine import ClassEngine
from labgames.own_code.class_code import draws_a_picture
from labgames.sessions.session import Session
from labgames.sessions.setup import Setup
from labgames.stage.game_app import GameApp, Scene
from labgames.stage.screens.buttons import Button
from labgames.stage.screens.cards import Card
from labgames.stage.screens.score_screens import scores_button
from labgames.words import seat_name

_MOST_ABOUT = 420  # characters, which fill the title card


class ClassApp(GameApp):
    def __init__(self, setup: Setup) -> None:
        engine = setup.engine
        assert isinstance(engine, ClassEngine) and isinstance(engine.game, ClassGame)  # noqa: PT018
        self.engine, self.game, cls = engine, engine.game, engine.game.cls
        self.has_picture = draws_a_picture(cls)
        self.takes_clicks = self.has_picture and callable(getattr(cls, "click", None))
        has_own_controls = self.has_picture and (self.takes_clicks or bool(cls.keys))
        self.has_panel = not (self.game.is_timed and has_own_controls)
        self.side_panel = int(PANEL.width) * self.has_panel
        super().__init__(setup, PICTURE + self.side_panel, PICTURE, THEME, sounds())
        self._seats = setup.seats
        self.press_keys = {
            key: move for key, move in keys_of(cls).items() if not key.startswith(RELEASE)
        }
        own = {} if self.has_panel else self.press_keys
        self.touch_keys = {key: move_name(move) for key, move in own.items()}
        self.go_home()

    def go_home(self) -> None:
        seats = self.setup.seats
        session = self.setup.new_session()
        backdrop = ClassScene(self, session, seat_names(seats), seats.index(None)).draw
        about = inspect.cleandoc(vars(self.game.cls).get("__doc__") or "").partition("\n\n")[0]
        bots = ", ".join(dict.fromkeys(bot.plain_name for bot in seats if bot))
        lines = [
            " ".join(about.split())[:_MOST_ABOUT],
            *self.key_lines(),
            f"Against: {bots}" * bool(bots),
        ]
        buttons = [Button("Start", partial(self._start_with, seats))]
        if bots and not self.game.is_timed:
            buttons.append(Button("Pass and Play", partial(self._start_with, [None] * len(seats))))
        buttons.append(scores_button(self, backdrop))
        self.screen = Card(
            self, backdrop, self.game.title, [*filter(None, lines), self.caption], buttons
        )

    def key_lines(self) -> list[str]:
        """The game's own keys, where no panel shows them."""
        keys = self.press_keys
        said = [f"{key_name(key)}: {move_name(move).lower()}" for key, move in keys.items()]
        return ["  ·  ".join(said)] if said and not self.has_panel else []

    def spectate(self, session: Session) -> Scene:
        count = self.game.cls.players
        return ClassScene(
            self, session, [seat_name(seat) if count > 1 else "Player" for seat in range(count)]
        )

    def play(self, session: Session) -> None:
        self.screen = Playing(self, session, self._seats)

    def _start_with(self, seats: Sequence[Bot | None]) -> None:
        self._seats = seats
        self.start()
