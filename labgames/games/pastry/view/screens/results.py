"""The card at the end of a level."""

from functools import partial

from labgames.games.pastry.records import Key, Phase, Reason, Shop
from labgames.games.pastry.view import hud
from labgames.games.pastry.view.board import Board
from labgames.games.pastry.view.look import BERRY, COCOA, CONFETTI, TEAL
from labgames.games.pastry.view.pastries import pastry
from labgames.sessions.session import Session
from labgames.stage.effects import pop
from labgames.stage.game_app import GameApp
from labgames.stage.pen import Pen
from labgames.stage.screens.buttons import Button, home_button
from labgames.stage.screens.cards import asking, quit_button
from labgames.stage.screens.result_card import ResultCard
from labgames.stage.screens.score_screens import NOT_SCORED
from labgames.words import clock, points


class Results(ResultCard):
    """A level cleared or failed, victory, or game over."""

    def __init__(self, app: GameApp, session: Session, board: Board) -> None:
        self._app, self._board = app, board
        self._shop: Shop = session.state
        self._cleared = self._shop.phase == Phase.CLEARED
        self.confetti = CONFETTI if self._cleared else ()
        app.sound("cleared" if self._cleared else "failed")
        title, lines, buttons = self._describe(self._shop)
        scoreboard = app.setup.scoreboard if self._shop.done else None
        super().__init__(
            app,
            board.draw,
            title,
            lines,
            buttons,
            session,
            scoreboard,
            picture=self._draw_tally,
            picture_height=150,
        )

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._board.update(seconds)

    def _describe(self, shop: Shop) -> tuple[str, list[str], list[Button]]:
        app, level = self._app, f"Level {shop.level + 1}"
        lives = "1 life" if shop.lives == 1 else f"{shop.lives} lives"
        totals = f"{points(shop.score)}, and {lives if shop.lives else 'no life'} left."
        if shop.done and not shop.won and shop.lives:  # a level played alone has one attempt
            totals = f"{points(shop.score)}."
        if self._cleared:
            what = f"Every order filled, with {clock(hud.seconds_left(shop))} to spare."
        elif shop.done and shop.reason == Reason.OUT_OF_LIVES:
            what = "You served a burnt batch and lost your last life."
        elif shop.missing:
            what = (
                f"Time ran out, {shop.missing} {'batch' if shop.missing == 1 else 'batches'} short."
            )
        else:
            what = "Time ran out with spare batches still unsold."
        if shop.done:
            lines = [what, totals] if app.setup.scoreboard else [what, totals, NOT_SCORED]
            title = "Sold Out. You Win!" if shop.won else "Game Over"
            return title, lines, [Button("Play Again", app.start), home_button(app.go_home)]
        onward = partial(self._choose, Key.CONTINUE)
        leave = quit_button(app, self._board.draw)
        if self._cleared:
            return f"{level} Cleared!", [what, totals], [Button("Next Level", onward), leave]
        choice = "Restart is a new game, from level 1."
        restart = Button("Restart", partial(self._choose, Key.RESTART))
        warning = "Your points and cleared levels will be lost."
        buttons = [
            Button("Repeat Level", onward),
            asking(app, self._board.draw, restart, "Restart from level 1?", warning),
            leave,
        ]
        return f"{level} Failed", [what, totals, choice], buttons

    def _choose(self, key: Key) -> None:
        self.session.press(key)
        self._app.play(self.session)

    def _draw_tally(self, pen: Pen) -> None:
        foods = self._app.setup.values.levels[str(self._shop.level + 1)].foods
        gap = min(130, 660 / len(foods))
        for index, (name, food) in enumerate(foods.items()):
            x = (index - (len(foods) - 1) / 2) * gap
            sold = int(self._shop.stations[index].sold)
            pen.text(name, x, 96, 18, COCOA, bold=False, fit=gap - 8)
            pen.stamp(pastry(name, False), x, 42, 0.62 * pop(self.age * 4 - index / 3))
            colour = TEAL if sold >= food.goal else BERRY
            pen.text(f"{min(sold, food.goal)}/{food.goal}", x, 123, 25, colour, fit=gap - 8)
