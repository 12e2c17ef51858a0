"""The card that ends a level or a game. It may appear while the player is still pressing keys."""

from collections.abc import Callable, Sequence
from functools import partial

from labgames.sessions.session import Session
from labgames.sessions.setup import Scoreboard
from labgames.stage.game_app import GameApp
from labgames.stage.screens.buttons import Button
from labgames.stage.screens.cards import Card, Paint, asking
from labgames.stage.screens.score_screens import NameEntry, is_worth_posting


class ResultCard(Card):
    """With a `scoreboard`, it offers to post the result. Until then, `ways_on` ask to confirm."""

    deaf_seconds = 1.0

    def __init__(
        self,
        app: GameApp,
        backdrop: Paint,
        title: str,
        lines: Sequence[str],
        ways_on: Sequence[Button],
        session: Session,
        scoreboard: Scoreboard | None,
        *,
        on_posted: Callable[[], None] = lambda: None,
        picture: Paint | None = None,
        picture_height: float = 0,
    ) -> None:
        buttons = list(ways_on)
        if scoreboard:
            noun = "time" if scoreboard.by_time else "score"
            entry = partial(NameEntry, app, backdrop, scoreboard, session, self, ways_on, on_posted)
            post = Button(f"Post {noun.title()}", lambda: app.show(entry()))
            buttons = [*ways_on, post]
            if is_worth_posting(scoreboard, session):
                question = "Leave without posting?", f"Your {noun} will not be on the chart."
                buttons = [post, *(asking(app, backdrop, way, *question) for way in ways_on)]
        super().__init__(
            app, backdrop, title, lines, buttons, picture=picture, picture_height=picture_height
        )
