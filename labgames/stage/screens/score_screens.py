"""Posting a score: type a name, then see the chart."""

import textwrap
from collections.abc import Callable, Sequence
from functools import partial

from labgames.sessions.session import Session
from labgames.sessions.setup import MAX_NAME_LENGTH, Scoreboard, ScoreRow, Standing, StorageError
from labgames.stage.app import App, Event, Screen, TextBox
from labgames.stage.colours import faded
from labgames.stage.effects import ease_out
from labgames.stage.game_app import GameApp
from labgames.stage.pen import Pen
from labgames.stage.screens.buttons import Button, home_button
from labgames.stage.screens.cards import Card, Paint
from labgames.words import points

NOT_SCORED = "A practice game is not scored."

_ROW_HEIGHT = 50


class NameEntry(Card):
    """Back returns to `results`. Once the score is posted, the chart offers `ways_on`."""

    def __init__(
        self,
        app: App,
        backdrop: Paint,
        scoreboard: Scoreboard,
        session: Session,
        results: Screen,
        ways_on: Sequence[Button],
        on_posted: Callable[[], None],
        trouble: str = "",
    ) -> None:
        self._scoreboard, self._session = scoreboard, session
        self._ways_on, self._on_posted = ways_on, on_posted
        self._again = partial(
            NameEntry, app, backdrop, scoreboard, session, results, ways_on, on_posted
        )
        lines = textwrap.wrap(trouble, 50) or ["Type your name, then press Enter."]
        back = Button("Back", partial(app.show, results), ("Escape",))
        state = session.state
        title = (
            f"Your time: {scoreboard.shown(state.ms)}"
            if scoreboard.by_time
            else points(state.score)
        )
        super().__init__(
            app, backdrop, title, lines, [Button("Post", self._post), back], picture_height=90
        )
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
        app, scoreboard = self.app, self._scoreboard
        printable = "".join(letter if letter.isprintable() else " " for letter in app.player_name)
        if not (name := " ".join(printable.split())[:MAX_NAME_LENGTH]):
            app.screen = self._again("The chart needs a name. Type yours first.")
            return
        try:
            standing = self._scoreboard.post(name, self._session)
        except StorageError as error:
            app.screen = self._again(f"{error} Mend that, then post again.")
            return
        self._on_posted()
        remark = _verdict(standing, scoreboard)
        app.screen = chart = ScoreChart(
            app,
            self.backdrop,
            standing.leaders,
            scoreboard,
            remark,
            self._ways_on,
            standing.own_index,
        )
        chart.deaf_seconds = 0.5  # so that a second Enter does not skip it


class ScoreChart(Card):
    def __init__(
        self,
        app: App,
        backdrop: Paint,
        rows: Sequence[ScoreRow],
        scoreboard: Scoreboard | None,
        remark: str,
        buttons: Sequence[Button],
        own_index: int | None = None,
    ) -> None:
        self._rows, self._own_index = rows, own_index
        self._shown = scoreboard.shown if scoreboard else str
        super().__init__(
            app,
            backdrop,
            "Best Times" if scoreboard and scoreboard.by_time else "High Scores",
            textwrap.wrap(remark, 56),
            buttons,
            picture=self._draw_bars,
            picture_height=_ROW_HEIGHT * len(rows) + 14,
        )

    def _draw_bars(self, pen: Pen) -> None:
        theme, rows = self.app.theme, self._rows
        longest = max([1, *(row.result for row in rows)])
        for index, row in enumerate(rows):
            own, y = index == self._own_index, (index + 0.5) * _ROW_HEIGHT
            length = 190 * max(row.result, 0) / longest * ease_out(self.age * 2 - index / 8)
            if own:
                pen.rect(-340, y - 24, 680, 48, faded(theme.highlight, 0.35), 14)
            pen.text(f"{row.rank}.", -292, y, 24, theme.ink, align="right", bold=own, fit=44)
            pen.text(row.name, -280, y, 24, theme.ink, align="left", bold=own, fit=210)
            colour = theme.accent if own else theme.highlight
            pen.rect(-55, y - 15, max(length, 4), 30, colour if row.won else None, 8, colour, 3)
            outcome, ink = ("won", theme.accent) if row.won else ("lost", faded(theme.ink, 0.7))
            pen.text(outcome, 326, y, 21, ink, align="right", bold=row.won)
            pen.text(
                self._shown(row.result),
                length - 43,
                y,
                24,
                theme.ink,
                align="left",
                bold=own,
                fit=105,
            )


def is_worth_posting(scoreboard: Scoreboard, session: Session) -> bool:
    """True for a win, or for a loss with points if the chart ranks by score and not by time."""
    return bool(session.state.won or (session.state.score > 0 and not scoreboard.by_time))


def scores_button(app: GameApp, backdrop: Paint) -> Button:
    """For a title screen."""
    return Button("Scores", partial(show_leaders, app, backdrop, app.setup.scoreboard), ("s",))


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
    app.screen = ScoreChart(app, backdrop, rows, scoreboard, remark, [home_button(app.go_home)])
    app.screen.title = title or app.screen.title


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
