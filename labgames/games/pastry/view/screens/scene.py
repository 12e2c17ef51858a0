"""Pastry Shop, as someone else plays it."""

from labgames.contract.game import WAIT
from labgames.games.pastry.records import Key, Phase, Shop
from labgames.games.pastry.view.board import Board
from labgames.games.pastry.view.look import BERRY, BOARD, CREAM, TEAL
from labgames.sessions.session import Session
from labgames.stage.game_app import GameApp, Scene
from labgames.stage.pen import FANCY_FONT, Pen


class PastryScene(Scene):
    def __init__(self, app: GameApp, session: Session) -> None:
        self._app, self._session = app, session
        self._shop: Shop = session.state
        self._open_board()

    @property
    def waiting(self) -> bool:
        return self._shop.phase != Phase.PLAYING

    def follow(self, action: int) -> None:
        if action == WAIT:
            self._board.time_passed()
        elif action in {Key.CONTINUE, Key.RESTART}:
            self._open_board()
        else:
            self._board.key_pressed()

    def update(self, seconds: float) -> None:
        self._board.update(seconds)

    def draw(self, pen: Pen) -> None:
        self._board.draw(pen)
        if self.waiting:
            shop, cleared = self._shop, self._shop.phase == Phase.CLEARED
            words = f"Level {shop.level + 1} {'Cleared!' if cleared else 'Failed'}"
            pen.rect(BOARD / 2 - 290, 405, 580, 120, TEAL if cleared else BERRY, 60, CREAM, 8)
            pen.text(words, BOARD / 2, 468, 60, CREAM, font=FANCY_FONT, fit=520)
            if not cleared and not shop.missing and shop.lives:
                pen.text("A spare batch was left unsold.", BOARD / 2, 560, 32, CREAM, outline=BERRY)

    def _open_board(self) -> None:
        self._board = Board(self._app, self._session)
