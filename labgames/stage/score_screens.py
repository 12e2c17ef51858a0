"""Posting a score: type a name, then see the chart."""

import textwrap
from collections.abc import Callable, Sequence

from labgames.core.match import MAX_NAME_LENGTH, Scoreboard, ScoreRow, Standing, StorageError
from labgames.core.session import Session
from labgames.stage.app import App, Event, TextBox
from labgames.stage.buttons import Button, home_button
from labgames.stage.cards import Card, Paint
from labgames.stage.colours import faded
from labgames.stage.effects import ease_out
from labgames.stage.game_app import GameApp
from labgames.stage.pen import Pen
from labgames.stage.words import clock

NOT_SCORED = "A practice game is not scored."

_ROW_HEIGHT = 50


class NameEntry(Card):
    def __init__(
        self,
        app: App,
        backdrop: Paint,
        scoreboard: Scoreboard,
        session: Session,
        leave: Button,
        on_posted: Callable[[], None] = lambda: None,
        trouble: str = "",
    ) -> None:
        self._scoreboard, self._session, self._leave = scoreboard, session, leave
        self._on_posted = on_posted
        lines = textwrap.wrap(trouble, 50) or ["Type your name, then press Enter."]
        buttons = [Button("Post", self._post), leave]
        state = session.state
        title = (
            f"Your time: {_shown(state.ms, True)}"
            if scoreboard.by_time
            else f"{state.score:,} points"
        )
        super().__init__(app, backdrop, title, lines, buttons, picture_height=90)
        self.text_box = TextBox(
            app.width / 2 - 240,
            self.picture_top + 6,
            480,
            66,
            "Your name",
            app.player_name,
            MAX_NAME_LENGTH,
        )

    def handle(self, event: Event) -> None:
        if event.kind == "text":
            self.app.player_name = event.text
        elif event.pressed == "Enter":
            self._post()  # wherever the pointer happens to rest
        else:
            super().handle(event)

    def _post(self) -> None:
        app = self.app
        printable = "".join(letter if letter.isprintable() else " " for letter in app.player_name)
        name = " ".join(printable.split())[:MAX_NAME_LENGTH]
        trouble = "The chart needs a name. Type yours first."
        if name:
            try:
                standing = self._scoreboard.post(name, self._session)
                self._on_posted()
                by_time = self._scoreboard.by_time
                app.screen = ScoreChart(
                    app,
                    self.backdrop,
                    standing.leaders,
                    by_time,
                    _verdict(standing, by_time),
                    self._leave,
                    standing.own_index,
                )
                return
            except StorageError as error:
                trouble = f"{error} Mend that, then post again."
        app.screen = NameEntry(
            app,
            self.backdrop,
            self._scoreboard,
            self._session,
            self._leave,
            self._on_posted,
            trouble,
        )


class ScoreChart(Card):
    def __init__(
        self,
        app: App,
        backdrop: Paint,
        rows: Sequence[ScoreRow],
        by_time: bool,
        remark: str,
        leave: Button,
        own_index: int | None = None,
    ) -> None:
        self._rows, self._by_time, self._own_index = rows, by_time, own_index
        super().__init__(
            app,
            backdrop,
            "Best Times" if by_time else "High Scores",
            textwrap.wrap(remark, 56),
            [leave],
            picture=self._draw_bars,
            picture_height=_ROW_HEIGHT * len(rows) + 14,
        )

    def _draw_bars(self, pen: Pen) -> None:
        theme, rows = self.app.theme, self._rows
        longest = max([1, *(row.result for row in rows)])
        for index, row in enumerate(rows):
            own, y = index == self._own_index, (index + 0.5) * _ROW_HEIGHT
            length = 270 * max(row.result, 0) / longest * ease_out(self.age * 2 - index / 8)
            if own:
                pen.rect(-340, y - 24, 680, 48, faded(theme.highlight, 0.35), 14)
            pen.text(f"{row.rank}.", -292, y, 24, theme.ink, align="right", bold=own, fit=44)
            pen.text(row.name, -280, y, 24, theme.ink, align="left", bold=own, fit=210)
            pen.rect(-55, y - 15, max(length, 4), 30, theme.accent if own else theme.highlight, 8)
            pen.text(
                _shown(row.result, self._by_time),
                length - 43,
                y,
                24,
                theme.ink,
                align="left",
                bold=own,
                fit=105,
            )


def post_buttons(
    app: GameApp,
    backdrop: Paint,
    scoreboard: Scoreboard | None,
    session: Session,
    leave: Button | None = None,
    on_posted: Callable[[], None] = lambda: None,
) -> list[Button]:
    """The button that posts a finished game, or none for a practice game."""
    if scoreboard is None:
        return []

    def ask_for_a_name() -> None:
        way_out = leave or home_button(app.go_home)
        app.screen = NameEntry(app, backdrop, scoreboard, session, way_out, on_posted)

    return [Button("Post Time" if scoreboard.by_time else "Post Score", ask_for_a_name)]


def show_leaders(
    app: GameApp, backdrop: Paint, scoreboard: Scoreboard | None, title: str = ""
) -> None:
    """The chart as it stands, from a menu."""
    try:
        rows = scoreboard.leaders() if scoreboard else []
        remark = "Each design has its own chart." if rows else "Nobody has posted one here yet."
    except StorageError as error:
        rows, remark = [], str(error)
    if scoreboard is None:
        remark = NOT_SCORED
    by_time = scoreboard is not None and scoreboard.by_time
    app.screen = ScoreChart(app, backdrop, rows, by_time, remark, home_button(app.go_home))
    app.screen.title = title or app.screen.title


def _shown(result: int, by_time: bool) -> str:
    return f"{clock(result // 1000)}.{result % 1000 // 100}" if by_time else f"{result:,}"


def _verdict(standing: Standing, by_time: bool) -> str:
    best, noun = ("fastest", "time") if by_time else ("highest", "score")
    if standing.others == 0:
        return f"Yours is the first {noun} here, and the {best}!"
    if standing.own.rank > 1:
        behind = _shown(abs(standing.leaders[0].result - standing.own.result), by_time)
        return f"Number {standing.own.rank} of {standing.others + 1}, {behind} behind the {best}."
    return f"You tie for the {best} {noun}!" if standing.tied else f"Yours is the {best} {noun}!"
