"""The tailoring puzzle, as someone else plays it."""

from labgames.games.tailoring import moves
from labgames.games.tailoring.moves import Verb
from labgames.games.tailoring.records import RATINGS, Phase, Workshop
from labgames.games.tailoring.view.art import room
from labgames.games.tailoring.view.bench import Bench
from labgames.games.tailoring.view.hand import Hand
from labgames.games.tailoring.view.look import BRASS, HEIGHT, INK, TABLE, WIDTH
from labgames.sessions.session import Session
from labgames.stage.game_app import GameApp, Scene
from labgames.stage.pen import FANCY_FONT, Pen

_LIFT = 56  # of a held patch above the table. A recording has moves, and no pointer


class TailoringScene(Scene):
    def __init__(self, app: GameApp, session: Session) -> None:
        self._app, self._session = app, session
        self._shop: Workshop = session.state
        self._open_bench()

    @property
    def waiting(self) -> bool:
        return self._shop.phase != Phase.PLAYING

    def follow(self, action: int) -> None:
        verb, slot, *_ = moves.parts_of(action)
        if verb == Verb.CONTINUE:
            self._open_bench()
        self._bench.refresh()
        if verb == Verb.GRAB and slot < self._bench.design.table_slots:
            self._hand.hold_at((self._bench.table.centre(slot)[0], TABLE.centre[1] - _LIFT))

    def update(self, seconds: float) -> None:
        self._bench.update(seconds)
        self._hand.update(seconds)

    def draw(self, pen: Pen) -> None:
        self._bench.draw(pen)
        room.draw_footer(pen, self._app.replay_hint)
        self._bench.effects.draw(pen)
        if self.waiting:
            words = "Won!" if self._shop.phase == Phase.WON else "Not Yet"
            words += f"  Rated {RATINGS[self._shop.rating]}"
            pen.text(words, WIDTH / 2, HEIGHT / 2, 64, BRASS, font=FANCY_FONT, outline=INK)
        else:
            self._hand.draw(pen)

    def _open_bench(self) -> None:
        self._bench = Bench(self._app, self._session)
        self._hand = Hand(self._app, self._bench)
        self._hand.hold_at((TABLE.centre[0], TABLE.centre[1] - _LIFT))
