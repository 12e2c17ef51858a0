"""Posting a score: type a name, then see the chart."""

import textwrap
from collections.abc import Callable

from labgames.core.match import MAX_NAME_LENGTH, Scoreboard, ScoresUnavailableError, Standing
from labgames.core.session import Session
from labgames.stage.app import App, Event, TextBox
from labgames.stage.colours import faded
from labgames.stage.effects import ease_out
from labgames.stage.menus import Button, Card, Paint
from labgames.stage.pen import Pen

_ROW_HEIGHT = 50


class NameEntry(Card):
    def __init__(
        self,
        app: App,
        backdrop: Paint,
        scoreboard: Scoreboard,
        session: Session,
        go_home: Callable[[], None],
        trouble: str = "",
    ) -> None:
        self._scoreboard, self._session, self._go_home = scoreboard, session, go_home
        lines = textwrap.wrap(trouble, 50) or ["Type your name, then press Enter."]
        buttons = [Button("Post", self._post), Button("Home", go_home, ("Escape",))]
        title = f"{session.state.score:,} points"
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
        elif event.kind == "key_down" and event.key == "Enter":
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
                app.screen = ScoreChart(
                    app, self.backdrop, self._scoreboard.post(name, self._session), self._go_home
                )
                return
            except ScoresUnavailableError as error:
                trouble = f"{error} Mend that, then post again."
        app.screen = NameEntry(
            app, self.backdrop, self._scoreboard, self._session, self._go_home, trouble
        )


class ScoreChart(Card):
    def __init__(
        self, app: App, backdrop: Paint, standing: Standing, go_home: Callable[[], None]
    ) -> None:
        self._standing = standing
        super().__init__(
            app,
            backdrop,
            "High Scores",
            [_verdict(standing)],
            [Button("Home", go_home, ("Escape",))],
            picture=self._draw_bars,
            picture_height=_ROW_HEIGHT * len(standing.leaders) + 14,
        )

    def _draw_bars(self, pen: Pen) -> None:
        theme, rows = self.app.theme, self._standing.leaders
        for index, row in enumerate(rows):
            own, y = index == self._standing.own_index, (index + 0.5) * _ROW_HEIGHT
            length = 270 * row.score / max(rows[0].score, 1) * ease_out(self.age * 2 - index / 8)
            if own:
                pen.rect(-340, y - 24, 680, 48, faded(theme.highlight, 0.35), 14)
            pen.text(f"{row.rank}.", -292, y, 24, theme.ink, align="right", bold=own, fit=44)
            pen.text(row.name, -280, y, 24, theme.ink, align="left", bold=own, fit=210)
            pen.rect(-55, y - 15, max(length, 4), 30, theme.accent if own else theme.highlight, 8)
            pen.text(
                f"{row.score:,}", length - 43, y, 24, theme.ink, align="left", bold=own, fit=105
            )


def _verdict(standing: Standing) -> str:
    if standing.others == 0:
        return "Yours is the first score here, and the highest!"
    if standing.own.rank > 1:
        behind = standing.leaders[0].score - standing.own.score
        return (
            f"Number {standing.own.rank} of {standing.others + 1}, {behind:,} behind the highest."
        )
    return "You tie for the highest score!" if standing.tied else "Yours is the highest score!"
