"""A game in a person's hands."""

from labgames.games.farm import inputs
from labgames.games.farm.records import Farm, Move
from labgames.games.farm.view import look, pattern, shed
from labgames.games.farm.view.field import Field
from labgames.games.farm.view.look import FRUIT_Y, PAPER, RED, WIDTH
from labgames.games.farm.view.saving import Saver
from labgames.games.farm.view.screens.results import Results
from labgames.games.farm.view.sounds import CLICK_NOTES, MUSIC
from labgames.sessions.session import Session
from labgames.stage.app import Event, Screen
from labgames.stage.game_app import GameApp
from labgames.stage.pen import Pen
from labgames.stage.screens.buttons import Button
from labgames.stage.screens.cards import Card, asking
from labgames.stage.screens.play_screen import PlayScreen


class Playing(PlayScreen):
    """The field, and over it a bonus's pattern when one is open."""

    music = MUSIC
    pause_keys = ("z", "Escape")

    def __init__(self, app: GameApp, session: Session) -> None:
        super().__init__(app, session)
        self.field = Field(app, session)
        self.saver = Saver(app.setup.save_slot, session)

    def pauses(self, event: Event) -> bool:
        return super().pauses(event) or (event.is_click and look.PAUSE.holds(event.point))

    def control(self, event: Event) -> None:
        field, layout, key = self.field, self.field.layout, event.pressed
        if key == "b":
            amounts = list(look.AMOUNTS)
            self._choose_amount(amounts[(amounts.index(field.amount) + 1) % len(amounts)])
        elif key in [str(index + 1) for index in range(len(layout.fruits))]:
            self._click_fruit(int(key) - 1, layout.x(int(key) - 1), FRUIT_Y - 30)
        elif event.kind == "move":
            field.pointer = event.point
        elif event.is_click:
            self._click(event.x, event.y)

    def update(self, seconds: float) -> None:
        self.session.tick(seconds)
        self._catch_up()
        self.field.update(seconds)
        self.saver.save_if_due()

    def draw(self, pen: Pen) -> None:
        self.field.draw_with_pattern(pen)
        if trouble := self.saver.trouble:
            pen.rect(0, look.FIELD_TOP, WIDTH, 36, RED)
            pen.text(trouble, WIDTH / 2, look.FIELD_TOP + 19, 19, PAPER, fit=WIDTH - 20)

    def pause(self) -> None:
        self.saver.save_if_moved()
        super().pause()

    def settle(self) -> None:
        self.field.update(2)

    def resume(self) -> None:
        """If the farm has moved on in another cell or window, the title screen picks that up."""
        if self.saver.is_outdated():
            self.app.go_home()
        else:
            super().resume()

    def pause_card(self) -> Screen:
        app, saves = self.app, self.app.setup.save_slot
        kept = "Your farm is saved." if saves else "A practice game is not saved."
        lines = [self.saver.trouble or kept, "Nothing is earned while it waits."]
        home = Button("Home", app.go_home)
        if self.saver.trouble or not saves:
            home = asking(app, self.field.draw, home, "Leave this farm?", "It is not saved.")
        buttons = [self.resume_button(), self.new_game_button(), home]
        return Card(app, self.field.draw, "Paused", lines, buttons)

    def new_game_button(self) -> Button:
        new = Button("New Game", self.app.start)
        return asking(self.app, self.field.draw, new, "Start over?", "This farm will be lost.")

    def _click(self, x: float, y: float) -> None:
        field, layout = self.field, self.field.layout
        for amount, box in look.AMOUNTS.items():
            if box.holds((x, y)):
                self._choose_amount(amount)
        if field.farm.in_bonus:
            if (fruit := pattern.fruit_at((x, y), field.farm, field.params)) is not None:
                self._click_fruit(fruit, x, y)
            return
        for index in range(len(layout.fruits)):
            if layout.fruit(index).holds((x, y)):
                self._click_fruit(index, x, y)
                return
        for tag in shed.tags(field.farm, field.params, field.amount):
            if layout.upgrade(tag.fruit, tag.arrow).holds((x, y)):
                before = self._press(
                    Move.ARROW if tag.arrow else Move.HAND, tag.fruit, field.amount
                )
                if field.farm.purchases > before.purchases:
                    field.bought(tag.fruit, tag.arrow)
                else:
                    field.refused()

    def _click_fruit(self, index: int, x: float, y: float) -> None:
        field = self.field
        if field.farm.in_bonus:
            if self._press(Move.PATTERN, index).followed < field.farm.followed:
                self.app.sound(f"click {CLICK_NOTES[field.farm.followed % len(CLICK_NOTES)]}")
        elif index < field.farm.unlocked:
            self._press(Move.CLICK, index)
            field.clicked(index, x, y)
        elif self._press(Move.UNLOCK, index).unlocked == field.farm.unlocked:
            field.refused(lock=index)

    def _choose_amount(self, amount: int) -> None:
        self.field.amount = amount
        self.app.sound("select")

    def _press(self, move: Move, fruit: int, count: int = 0) -> Farm:
        self.session.press(inputs.encode(move, fruit, count, 0))
        return self._catch_up()

    def _catch_up(self) -> Farm:
        """Show what has changed, and return the state before it."""
        before, farm = self.field.look_again(), self.field.farm
        if farm.done:
            self.saver.save()
            self.app.screen = Results(self.app, self.session, self.field)
        elif farm.chances_used > before.chances_used:
            self.app.sound("pattern")
        return before
