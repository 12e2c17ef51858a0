"""The card that ends a level or a game. It may appear while the player is still pressing keys."""

import textwrap
from collections.abc import Callable, Sequence
from functools import partial

from labgames.sessions.session import Session
from labgames.sessions.setup import MAX_NAME_LENGTH, Scoreboard, Standing, StorageError
from labgames.stage.app import Event, TextBox
from labgames.stage.box import Box
from labgames.stage.game_app import GameApp
from labgames.stage.screens.buttons import Button
from labgames.stage.screens.cards import Card, Paint, asking
from labgames.stage.screens.score_screens import ScoreChart
from labgames.words import points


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
        self.session, self.ways_on, self.on_posted = session, ways_on, on_posted
        buttons = list(ways_on)
        if scoreboard:
            noun = "time" if scoreboard.by_time else "score"
            post = Button(f"Post {noun.title()}", lambda: app.show(_NameEntry(self, scoreboard)))
            buttons = [*ways_on, post]
            # A loss is worth posting only for its points.
            if session.state.won or (session.state.score > 0 and not scoreboard.by_time):
                question = "Leave without posting?", f"Your {noun} will not be on the chart."
                buttons = [post, *(asking(app, backdrop, way, *question) for way in ways_on)]
        super().__init__(
            app, backdrop, title, lines, buttons, picture=picture, picture_height=picture_height
        )


class _NameEntry(Card):
    """Back returns to `results`. Once the score is posted, the chart offers its ways on."""

    def __init__(self, results: ResultCard, scoreboard: Scoreboard, trouble: str = "") -> None:
        self._results, self._scoreboard = results, scoreboard
        app, state = results.app, results.session.state
        title = (
            f"Your time: {scoreboard.shown(state.ms)}"
            if scoreboard.by_time
            else points(state.score)
        )
        lines = textwrap.wrap(trouble, 50) or ["Type your name, then press Enter."]
        back = Button("Back", partial(app.show, results), ("Escape",))
        buttons = [Button("Post", self._post), back]
        super().__init__(app, results.backdrop, title, lines, buttons, picture_height=90)
        box = Box(app.width / 2 - 240, self.picture_top + 6, 480, 66)
        self.text_box = TextBox(*box, "Your name", app.player_name, MAX_NAME_LENGTH)

    def handle(self, event: Event) -> None:
        if event.kind == "text":
            self.app.player_name = event.text
        elif event.pressed == "Enter":
            self._post()  # wherever the pointer happens to rest
        else:
            super().handle(event)

    def _post(self) -> None:
        app, results, scoreboard = self.app, self._results, self._scoreboard
        printable = "".join(letter if letter.isprintable() else " " for letter in app.player_name)
        if not (name := " ".join(printable.split())[:MAX_NAME_LENGTH]):
            app.screen = _NameEntry(
                results, scoreboard, "The chart needs a name. Type yours first."
            )
            return
        try:
            standing = scoreboard.post(name, results.session)
        except StorageError as error:
            app.screen = _NameEntry(results, scoreboard, f"{error} Mend that, then post again.")
            return
        results.on_posted()
        rows, remark = standing.leaders, _verdict(standing, scoreboard)
        app.screen = chart = ScoreChart(
            app, self.backdrop, rows, scoreboard, remark, results.ways_on, standing.own_index
        )
        chart.deaf_seconds = 0.5  # so that a second Enter does not skip it


def _verdict(standing: Standing, scoreboard: Scoreboard) -> str:
    by_time = scoreboard.by_time
    best, noun = ("fastest", "time") if by_time else ("highest", "score")
    if by_time and not standing.own.won:
        return "That game was lost, so it comes after every win."
    if standing.others == 0:
        return f"Yours is the first {noun} here, and the {best}!"
    if standing.own.rank > 1:
        behind = scoreboard.shown(abs(standing.leaders[0].result - standing.own.result))
        return f"Number {standing.own.rank} of {standing.others + 1}, {behind} behind the {best}."
    return f"You tie for the {best} {noun}!" if standing.tied else f"Yours is the {best} {noun}!"
