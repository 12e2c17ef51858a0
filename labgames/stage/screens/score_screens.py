"""The score chart."""

import textwrap
from collections.abc import Sequence
from functools import partial

from labgames.sessions.setup import Scoreboard, ScoreRow, StorageError
from labgames.stage.app import App
from labgames.stage.colours import faded
from labgames.stage.effects import ease_out
from labgames.stage.game_app import GameApp
from labgames.stage.pen import Pen
from labgames.stage.screens.buttons import Button, home_button
from labgames.stage.screens.cards import Card, Paint

NOT_SCORED = "A practice game is not scored."

_ROW_HEIGHT = 50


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
            result = self._shown(row.result)
            pen.text(result, length - 43, y, 24, theme.ink, align="left", bold=own, fit=105)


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
