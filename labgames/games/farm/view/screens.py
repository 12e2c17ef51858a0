"""The screens of Let's Farm, and the ways between them."""

import math
import textwrap

from labgames.core.compiling import plain
from labgames.core.match import Match, StorageError
from labgames.core.session import Session
from labgames.games.farm import inputs
from labgames.games.farm.records import Farm, Move
from labgames.games.farm.view import art, look, pattern, shed
from labgames.games.farm.view.field import Field
from labgames.games.farm.view.look import (
    BARK,
    CONFETTI,
    FRUIT_Y,
    HEIGHT,
    PAPER,
    RED,
    THEME,
    WIDTH,
    dollars,
)
from labgames.games.farm.view.scene import FarmScene
from labgames.games.farm.view.sounds import CLICK_NOTES, sounds
from labgames.stage.app import App, Event, Scene, Screen
from labgames.stage.effects import pop
from labgames.stage.menus import Button, Card, home_button
from labgames.stage.pen import FANCY_FONT, Pen
from labgames.stage.score_screens import NameEntry
from labgames.stage.words import clock

MUSIC = "barn dance"

_SAVE_EVERY_MS = 2000
_DEAF_SECONDS = 1.2  # the win comes in mid-click, and those clicks must not press its buttons
_encode = plain(inputs.encode)


class FarmApp(App):
    def __init__(self, match: Match) -> None:
        super().__init__(WIDTH, HEIGHT, THEME, sounds())
        self.match = match
        session, resumed, trouble = match.new_session(), False, ""
        try:
            resumed = match.save_slot is not None and match.save_slot.resume(session)
        except StorageError as error:
            trouble = str(error)
        farming = Farming(self, session)
        won = resumed and session.state.done
        self.screen = Victory(self, farming) if won else Welcome(self, farming, resumed, trouble)

    def spectate(self, session: Session) -> Scene:
        return FarmScene(self, session, self.match.values)

    def take_over(self, session: Session) -> None:
        self.screen = Farming(self, session)

    def new_round(self) -> None:
        self.screen = farming = Farming(self, self.match.new_session())
        farming.save()

    def clear_save(self) -> None:
        """Once a win is posted, so that it cannot be opened and posted again."""
        Farming(self, self.match.new_session()).save()

    def welcome(self) -> None:
        self.screen = Welcome(self, Farming(self, self.match.new_session()))


class Welcome(Card):
    music = MUSIC

    def __init__(
        self, app: FarmApp, farming: "Farming", resumed: bool = False, trouble: str = ""
    ) -> None:
        field = farming.field
        self._fruits = field.layout.fruits
        lines = [
            "Click fruit to earn. Arrows make each click worth more,",
            "and Hands click for you. Open Locks for richer fruit,",
            f"and retire on {dollars(field.params.goal, up=True)}.",
        ]
        buttons = [Button("Start", farming.resume)]
        if resumed and field.farm.unlocked:
            played = clock(field.farm.ms // 1000)
            lines = [f"Your farm is as you left it: {dollars(field.farm.wallet)} after {played}."]
            buttons = [
                Button("Continue", farming.resume),
                Button("New Game", farming.ask_to_start_over),
            ]
        practice = "" if app.match.scoreboard else "  ·  practice: not scored or saved"
        lines = [
            *(textwrap.wrap(trouble, 52, max_lines=6) or lines),
            f"Design: {app.match.caption}{practice}",
        ]
        super().__init__(
            app,
            field.draw,
            "Let's Farm",
            lines,
            buttons,
            picture=self._draw_fruits,
            picture_height=160,
        )

    def _draw_fruits(self, pen: Pen) -> None:
        for index, name in enumerate(self._fruits):
            x, hop = (
                (index - (len(self._fruits) - 1) / 2) * 140,
                abs(math.sin(self.age * 3 + index)),
            )
            pen.stamp(art.fruit(name), x, 80 - 14 * hop, 0.6, squash=0.1 * (1 - hop) ** 3)


class Farming(Screen):
    """The field, and over it a bonus's pattern when one is open."""

    music = MUSIC

    def __init__(self, app: FarmApp, session: Session) -> None:
        self._app, self.session = app, session
        self.field = Field(app, session, app.match.values)
        self._saved = (self.field.farm.ms, len(session.inputs))
        self._trouble = ""

    def handle(self, event: Event) -> None:
        field, layout = self.field, self.field.layout
        key = event.key if event.kind == "key_down" else ""
        if event.kind == "blur":
            self._pause()
            self._app.screen.handle(event)
        elif key in {"z", "Escape"}:
            self._pause()
        elif key == "b":
            amounts = list(look.AMOUNTS)
            self._choose_amount(amounts[(amounts.index(field.amount) + 1) % len(amounts)])
        elif key in [str(index + 1) for index in range(len(layout.fruits))]:
            self._click_fruit(int(key) - 1, layout.x(int(key) - 1), FRUIT_Y - 30)
        elif event.kind == "move":
            field.pointer = event.x, event.y
        elif event.kind == "down" and event.button == 0:
            self._click(event.x, event.y)

    def update(self, seconds: float) -> None:
        self.session.tick(seconds)
        self._catch_up()
        self.field.animate(seconds)
        if self.field.farm.ms - self._saved[0] >= _SAVE_EVERY_MS:
            self.save()

    def draw(self, pen: Pen) -> None:
        field = self.field
        field.draw(pen)
        if field.farm.in_bonus:
            pattern.draw_pattern(pen, field.farm, field.params, field.layout.fruits)
        if self._trouble:
            pen.rect(0, look.FIELD_TOP, WIDTH, 36, RED)
            pen.text(self._trouble, WIDTH / 2, look.FIELD_TOP + 19, 19, PAPER, fit=WIDTH - 20)

    def save(self) -> None:
        self._saved = (self.field.farm.ms, len(self.session.inputs))
        try:
            if self._app.match.save_slot:
                self._app.match.save_slot.store(self.session)
            self._trouble = ""
        except StorageError as error:
            self._trouble = str(error)

    def resume(self) -> None:
        self._app.screen = self

    def ask_to_start_over(self) -> None:
        buttons = [
            Button("Yes", self._app.new_round, ("y",)),
            Button("No", self.resume, ("n", "Escape")),
        ]
        self._app.screen = Card(
            self._app,
            self.field.draw,
            "Start over?",
            ["This farm will be lost."],
            buttons,
            chosen=1,
        )

    def _pause(self) -> None:
        # Only if it has moved: a game left on the page must not undo a newer one's save.
        if self._saved != (self.field.farm.ms, len(self.session.inputs)):
            self.save()
        kept = (
            "Your farm is saved." if self._app.match.save_slot else "A practice game is not saved."
        )
        lines = [*textwrap.wrap(self._trouble or kept, 52), "Nothing is earned while it waits."]
        buttons = [
            Button("Resume (Z)", self.resume, ("z", "Escape")),
            Button("New Game", self.ask_to_start_over),
        ]
        self._app.screen = Card(self._app, self.field.draw, "Paused", lines, buttons)

    def _click(self, x: float, y: float) -> None:
        field, layout = self.field, self.field.layout
        if look.PAUSE.holds(x, y):
            self._pause()
        for amount, box in look.AMOUNTS.items():
            if box.holds(x, y):
                self._choose_amount(amount)
        count = len(layout.fruits)
        fruits = pattern.buttons(count) if field.farm.in_bonus else map(layout.fruit, range(count))
        for index, box in enumerate(fruits):
            if box.holds(x, y):
                self._click_fruit(index, x, y)
                return
        for tag in [] if field.farm.in_bonus else shed.tags(field.farm, field.params, field.amount):
            if layout.upgrade(tag.fruit, tag.arrow).holds(x, y):
                before = self._press(
                    Move.ARROW if tag.arrow else Move.HAND, tag.fruit, field.amount
                )
                if field.farm.purchases > before.purchases:
                    field.bought(tag)
                else:
                    field.refused()

    def _click_fruit(self, index: int, x: float, y: float) -> None:
        field = self.field
        if field.farm.in_bonus:
            if self._press(Move.PATTERN, index).followed < field.farm.followed:
                self._app.sound(f"click {CLICK_NOTES[field.farm.followed % len(CLICK_NOTES)]}")
        elif index < field.farm.unlocked:
            self._press(Move.CLICK, index)
            field.clicked(index, x, y)
        elif self._press(Move.UNLOCK, index).unlocked == field.farm.unlocked:
            field.refused(lock=index)

    def _choose_amount(self, amount: int) -> None:
        self.field.amount = amount
        self._app.sound("select")

    def _press(self, move: Move, fruit: int, count: int = 0) -> Farm:
        self.session.press(_encode(move, fruit, count, 0))
        return self._catch_up()

    def _catch_up(self) -> Farm:
        """Show what has changed, and return the state before it."""
        before, farm = self.field.look_again(), self.field.farm
        if farm.done:
            self.save()
            self._app.screen = Victory(self._app, self)
        elif farm.chances_used > before.chances_used:
            self._app.sound("pattern")
        return before


class Victory(Card):
    confetti = CONFETTI

    def __init__(self, app: FarmApp, farming: Farming) -> None:
        self._field = farming.field
        farm, params, scoreboard = farming.field.farm, farming.field.params, app.match.scoreboard
        goal, played = dollars(params.goal, up=True), clock(farm.ms // 1000)
        lines = [f"You reached {goal} in {played}, with {farm.clicks:,} clicks."]
        if params.bonus_count:
            lines.append(f"Bonuses won: {sum(farm.bonus_won)} of {params.bonus_count}.")
        buttons = [Button("Play Again", app.new_round)]
        if scoreboard:

            def post() -> None:
                app.screen = NameEntry(
                    app,
                    self._field.draw,
                    scoreboard,
                    farming.session,
                    home_button(app.welcome),
                    app.clear_save,
                )

            buttons.append(Button("Post Time", post))
        app.sound("win")
        super().__init__(
            app,
            self._field.draw,
            "You're a Great Farmer!",
            lines,
            buttons,
            picture=self._draw_title,
            picture_height=214,
        )

    def handle(self, event: Event) -> None:
        if self.age >= _DEAF_SECONDS or event.kind == "blur":
            super().handle(event)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._field.animate(seconds)

    def _draw_title(self, pen: Pen) -> None:
        pen.stamp(art.trophy("yellow"), 0, 68, 2.2 * pop(self.age * 2))
        for side in (-1, 1):
            pen.stamp(
                art.fruit(self._field.layout.fruits[0 if side < 0 else -1]), side * 150, 84, 0.48
            )
            pen.polygon(
                [
                    (side * 250, 156),
                    (side * 320, 156),
                    (side * 298, 180),
                    (side * 320, 204),
                    (side * 250, 204),
                ],
                "#9e241f",
                BARK,
                3,
            )
        pen.rect(-270, 144, 540, 52, RED, 6, BARK, 3)
        pen.text("World's Greatest Farmer", 0, 171, 32, PAPER, font=FANCY_FONT, fit=500)
