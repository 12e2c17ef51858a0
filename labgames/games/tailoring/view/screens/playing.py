"""A game in a person's hands."""

from labgames.games.tailoring.moves import Verb
from labgames.games.tailoring.records import Phase
from labgames.games.tailoring.view.art import props, room
from labgames.games.tailoring.view.bench import Bench
from labgames.games.tailoring.view.coach import Coach
from labgames.games.tailoring.view.hand import Hand
from labgames.games.tailoring.view.look import BRASS, HEIGHT, HINT, TALLY, WIDTH
from labgames.games.tailoring.view.screens.career import Career
from labgames.games.tailoring.view.screens.results import Results
from labgames.sessions.session import Session
from labgames.sessions.setup import Best
from labgames.stage.app import Event, Screen
from labgames.stage.box import Box
from labgames.stage.game_app import GameApp
from labgames.stage.pen import Pen, Sprite
from labgames.stage.screens.buttons import Button
from labgames.stage.screens.cards import Card, asking, quit_button
from labgames.stage.screens.play_screen import PlayScreen

_CONTROLS = (
    "Drag or click a patch  ·  R, the wheel or a right click turns it  ·  P pauses  ·  M mutes"
)
_ENDING_SECONDS = 1.8  # for the last garment to reach its hanger


class Playing(PlayScreen):
    music = "tune"
    pause_keys = ("p", "Escape")

    def __init__(self, app: GameApp, career: Career, session: Session) -> None:
        super().__init__(app, session)
        self._career = career
        career.chosen = int(session.state.level) + 1
        self._promotion = career.promotion(career.chosen)
        self.bench = Bench(app, session)
        self.hand = Hand(app, self.bench)
        self.coach = Coach(self.bench, self.hand) if self.bench.level.training else None
        self._since_end = 0.0

    @property
    def over(self) -> bool:
        return self.bench.shop.phase != Phase.PLAYING

    def pauses(self, event: Event) -> bool:
        """Escape pauses only with an empty hand, so `control` takes it."""
        return event.pressed == "p" or self._clicks(TALLY, event)

    def control(self, event: Event) -> None:
        if event.pressed == "Escape" and not self.hand.cutting:
            if not self.hand.put_down():
                self.pause()
        elif self.coach and (event.pressed == "h" or self._clicks(HINT, event)):
            self.coach.give_hint()
            self.app.sound("select")
        else:
            self.hand.handle(event)
        self._record_if_over()

    def let_go(self) -> None:
        if not self.hand.cutting:  # the close-up stays as it is, with the patch that it cuts
            self.hand.put_down()

    def pause_card(self) -> Screen:
        app = self.app
        again = Button("Restart", app.start)
        restart = asking(app, _draw_curtain, again, "Start again?", "Your score will be lost.")
        buttons = [self.resume_button(), restart, quit_button(app, _draw_curtain)]
        lines = ["The sand has stopped."]
        return Card(
            app, _draw_curtain, "Paused", lines, buttons, picture=_draw_glass, picture_height=150
        )

    def update(self, seconds: float) -> None:
        playing = not self.over
        self.session.tick(seconds)
        self.bench.update(seconds)
        self.hand.update(seconds)
        if playing:
            self._record_if_over()
        else:
            self._since_end += seconds
        if self._since_end > _ENDING_SECONDS:
            self.app.screen = Results(self.app, self._career, self.bench, self._promotion)

    def draw(self, pen: Pen) -> None:
        hand = self.hand
        self.bench.draw(pen, trash_open=hand.aim.action == Verb.DISCARD)
        if self.coach:
            self.coach.draw(pen)
        tool = hand.tool_under_pointer() if hand.tool is None else hand.tool
        if tool is not None:
            room.draw_footer(pen, props.TOOL_USES[tool], BRASS)
        elif hand.misused is not None:
            room.draw_footer(
                pen, f"Nothing would change there. {props.TOOL_USES[hand.misused]}", BRASS
            )
        elif hand.holds_patch and self.bench.table.is_full:
            room.draw_footer(
                pen, "The table is full: sew this patch, or drop it in the trash.", BRASS
            )
        else:
            room.draw_footer(pen, _CONTROLS)
        self.bench.effects.draw(pen)
        if not self.over:
            hand.draw(pen)

    def _record_if_over(self) -> None:
        """At once, so that leaving during the last animation loses nothing."""
        shop = self.bench.shop
        if self.over:
            self._career.record(
                int(shop.level) + 1, Best(bool(shop.phase == Phase.WON), int(shop.rating))
            )

    def _clicks(self, box: Box, event: Event) -> bool:
        busy = self.hand.cutting or self.hand.holds_patch
        return event.kind == "down" and not busy and box.holds(event.point)


def _draw_glass(pen: Pen) -> None:
    with pen.at(0, 70, 1.7):
        props.draw_hourglass(pen, 0.6, BRASS)


def _draw_curtain(pen: Pen) -> None:
    """A pause hides the work, or it would be free time to think."""
    pen.stamp(Sprite(WIDTH, HEIGHT, room.draw_wall, (), slot="room"), WIDTH / 2, HEIGHT / 2)
