"""Project Pachinko, as someone else plays it."""

from labgames.games.pachinko.records import ITEMS, Key, Machine, Phase
from labgames.games.pachinko.view.banners import draw_ending
from labgames.games.pachinko.view.board import Board
from labgames.games.pachinko.view.screens.shop import Shop
from labgames.sessions.session import Session
from labgames.stage.game_app import GameApp, Scene
from labgames.stage.pen import Pen

_ENDING_SECONDS = 0.6  # before the shop shows


class PachinkoScene(Scene):
    def __init__(self, app: GameApp, session: Session) -> None:
        self._app, self._session = app, session
        self._machine: Machine = session.state
        self._open_board()
        self._shop = Shop(app, session, self._board.draw)

    @property
    def waiting(self) -> bool:
        return self._machine.phase != Phase.PLAYING

    def follow(self, action: int) -> None:
        if self.waiting and 0 <= action - Key.BUY < ITEMS:
            self._shop.celebrate(action - Key.BUY)
        elif self._began_ms != self._machine.began_ms:
            self._open_board()

    def update(self, seconds: float) -> None:
        self._since_end += seconds * self.waiting
        self._board.update(seconds)
        self._shop.update(seconds)

    def draw(self, pen: Pen) -> None:
        if self._machine.phase == Phase.SHOP and self._since_end > _ENDING_SECONDS:
            self._shop.draw(pen)
            return
        self._board.draw(pen)
        if self.waiting:
            draw_ending(pen, self._machine, self._since_end)

    def _open_board(self) -> None:
        self._board, self._since_end = Board(self._app, self._session), 0.0
        self._began_ms = self._machine.began_ms
