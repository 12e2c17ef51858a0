"""The card at the end of a game."""

from labgames.games.pachinko.records import STEPS_A_SECOND, Machine
from labgames.games.pachinko.view.board import Board
from labgames.games.pachinko.view.look import CONFETTI, CREAM, DUSK, GOLD, LIME, MIST
from labgames.sessions.session import Session
from labgames.stage.game_app import GameApp
from labgames.stage.pen import Pen, Sprite
from labgames.stage.screens.buttons import Button, home_button
from labgames.stage.screens.cards import hung
from labgames.stage.screens.result_card import ResultCard
from labgames.stage.screens.score_screens import NOT_SCORED
from labgames.words import clock, points

_SURVIVED = "survived"


class Results(ResultCard):
    def __init__(self, app: GameApp, session: Session, board: Board) -> None:
        self._board, machine, params = board, board.machine, session.params
        self.confetti = CONFETTI if machine.won else ()
        total = f"{points(machine.score)}."
        if not machine.won and params.last_level > params.first_level:
            total += " To win, survive every level."
        table = _table(machine, params.first_level)
        super().__init__(
            app,
            board.draw,
            "You Win!" if machine.won else "Game Over",
            [total] if app.setup.scoreboard else [total, NOT_SCORED],
            [Button("Play Again", app.start), home_button(app.go_home)],
            session,
            app.setup.scoreboard,
            picture=hung(table),
            picture_height=table.height + 8,
        )

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._board.update(seconds)


def _table(machine: Machine, first_level: int) -> Sprite:
    rows: list[tuple[str, ...]] = [("Level", "", "Time", "Caught", "Hits", "Score")]
    for level in range(first_level, machine.level + 1):
        tally = machine.tallies[level]
        outcome = _SURVIVED if tally.survived else "knocked out"
        counts = (f"{count:,}" for count in (tally.caught, tally.hits, tally.score))
        rows.append((str(level + 1), outcome, clock(tally.steps // STEPS_A_SECOND), *counts))
    line = min(46, 340 // len(rows))
    return Sprite(680, line * len(rows) + 16, _paint_table, (tuple(rows), line), slot="results")


def _paint_table(pen: Pen, rows: tuple[tuple[str, ...], ...], line: int) -> None:
    pen.rect(0, 0, 680, line * len(rows) + 16, DUSK, 18)
    for index, row in enumerate(rows):
        colours = [CREAM, LIME if row[1] == _SURVIVED else "#ff8aa3", CREAM, CREAM, CREAM, GOLD]
        for x, words, colour in zip((56, 182, 320, 420, 510, 610), row, colours, strict=True):
            y = 9 + (index + 0.5) * line
            pen.text(words, x, y, 23 if index else 19, colour if index else MIST, fit=160)
