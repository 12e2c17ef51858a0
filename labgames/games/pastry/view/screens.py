"""Pastry Shop's screens, and the ways between them."""

import math
from functools import partial

from labgames.core.match import Match
from labgames.core.session import Session
from labgames.games.pastry.records import Key, Phase, Reason, Shop
from labgames.games.pastry.view import hud, instructions
from labgames.games.pastry.view.board import Board
from labgames.games.pastry.view.look import BERRY, BOARD, COCOA, CONFETTI, CREAM, TEAL, THEME
from labgames.games.pastry.view.pastries import pastry
from labgames.games.pastry.view.people import draw_baker
from labgames.games.pastry.view.room import brick_wall, shopfront
from labgames.games.pastry.view.scene import PastryScene
from labgames.games.pastry.view.sounds import sounds
from labgames.stage.app import App, Event, Scene, Screen
from labgames.stage.effects import pop
from labgames.stage.menus import Button, Buttons, Card, ask_to_quit, home_button
from labgames.stage.pen import FANCY_FONT, Pen
from labgames.stage.score_screens import NameEntry
from labgames.stage.words import clock

_ARROWS = {"ArrowUp": Key.UP, "ArrowDown": Key.DOWN, "ArrowLeft": Key.LEFT, "ArrowRight": Key.RIGHT}
_COUNT_SECONDS = 0.55  # for each of 3, 2 and 1


class PastryApp(App):
    def __init__(self, match: Match) -> None:
        super().__init__(BOARD, BOARD, THEME, sounds())
        self.match = match
        self.go_home()

    def go_home(self) -> None:
        self.screen = Home(self)

    def spectate(self, session: Session) -> Scene:
        return PastryScene(self, session, self.match.values)

    def take_over(self, session: Session) -> None:
        self.screen = Playing(self, session)


class Home(Screen):
    music = "waltz"

    def __init__(self, app: PastryApp) -> None:
        self._app, self._now = app, 0.0
        choices = [
            Button("Start", self._start),
            Button("Instructions", partial(self._open_page, 0)),
        ]
        self.buttons = Buttons(app, choices, 696)

    def handle(self, event: Event) -> None:
        self.buttons.handle(event)

    def update(self, seconds: float) -> None:
        self._now += seconds

    def draw(self, pen: Pen) -> None:
        self._draw_shop(pen)
        self.buttons.draw(pen)
        match = self._app.match
        practice = "" if match.scoreboard else "  ·  practice, not scored"
        pen.text(f"Design: {match.caption}{practice}", BOARD / 2, 838, 23, COCOA, fit=840)
        hint = f"Arrows choose  ·  Enter presses  ·  M {'unmutes' if self._app.muted else 'mutes'}"
        pen.text(hint, BOARD / 2, 872, 21, COCOA, bold=False)

    def _draw_shop(self, pen: Pen) -> None:
        pen.stamp(shopfront(), BOARD / 2, BOARD / 2)
        with pen.at(450, 490 + 3 * math.sin(self._now * 3), 2.1, 0.03 * math.sin(self._now * 1.5)):
            draw_baker(pen, "cakes")
        for index, (x, name) in enumerate(
            ((168, "cookies"), (305, "brownies"), (595, "donuts"), (732, "scones"))
        ):
            pen.polygon([(x - 8, 580), (x + 8, 580), (x + 24, 620), (x - 24, 620)], CREAM, COCOA, 3)
            pen.ellipse(x, 574, 60, 11, CREAM, COCOA, 3)
            pen.stamp(
                pastry(name, False), x, 524 - 7 * abs(math.sin(self._now * 2.2 + index)), 0.95
            )

    def _start(self) -> None:
        self._app.screen = Playing(self._app, self._app.match.new_session())

    def _open_page(self, number: int) -> None:
        app, pages = self._app, instructions.pages(self._app.match.values)
        page = pages[number]
        back = Button("Back", partial(self._open_page, number - 1) if number else app.go_home)
        last = number == len(pages) - 1
        onward = (
            Button("Start", self._start)
            if last
            else Button("Next", partial(self._open_page, number + 1))
        )
        buttons = [back, onward, home_button(app.go_home)]
        title = f"{number + 1}. {page.title}"
        app.screen = Card(
            app,
            lambda pen: pen.stamp(brick_wall(), BOARD / 2, BOARD / 2),
            title,
            page.lines,
            buttons,
            chosen=1,
            picture=page.picture,
            picture_height=instructions.PICTURE_HEIGHT,
        )
        app.screen.music = self.music


class Playing(Screen):
    """One attempt at one level, after a countdown."""

    music = "waltz"

    def __init__(self, app: PastryApp, session: Session) -> None:
        self._app, self.session = app, session
        self.shop: Shop = session.state
        self.level = app.match.values.levels[str(self.shop.level + 1)]
        self.board = Board(app, session, tuple(self.level.foods))
        self._countdown = 3 * _COUNT_SECONDS
        self._held: set[str] = set()

    def handle(self, event: Event) -> None:
        if event.kind == "blur":
            self._pause()
            self._app.screen.handle(event)
        elif event.kind == "key_down" and event.key == "z":
            self._pause()
        elif event.kind == "key_down" and event.key == "x":
            self._ask_to_quit()
        elif event.kind == "key_down":
            self._held.add(event.key)
        elif event.kind == "key_up" and event.key in self._held & _ARROWS.keys():
            self._held.remove(event.key)
            if self._countdown <= 0:
                self.session.press(_ARROWS[event.key])
                self.board.key_pressed()
                self._leave_if_over()

    def update(self, seconds: float) -> None:
        if self._countdown > 0:
            number = math.ceil(self._countdown / _COUNT_SECONDS)
            self._countdown -= seconds
            if math.ceil(self._countdown / _COUNT_SECONDS) < number:
                self._app.sound("tick" if self._countdown > 0 else "go")
            if self._countdown <= 0:
                self.board.effects.float_text("Go!", BOARD / 2, 465, CREAM, TEAL, 90)
        else:
            self.session.tick(seconds)
            self.board.time_passed()
        self.board.animate(seconds)
        self._leave_if_over()

    def draw(self, pen: Pen) -> None:
        self.board.draw(pen)
        if self._countdown > 0:
            counts = self._countdown / _COUNT_SECONDS
            with pen.at(BOARD / 2, 465, 0.85 + 0.15 * pop(3 * (math.ceil(counts) - counts))):
                pen.rect(-250, -60, 500, 120, BERRY, 60, CREAM, 8)
                pen.text(
                    f"Opening in {math.ceil(counts)}", 0, 3, 60, CREAM, font=FANCY_FONT, fit=440
                )

    def _pause(self) -> None:
        self._held.clear()
        self._app.sound("select")
        buttons = [
            Button("Resume (Z)", self._resume, ("z",)),
            Button("Quit (X)", self._ask_to_quit, ("x",)),
        ]
        self._app.screen = Card(
            self._app, self.board.draw, "Paused", ["The ovens will wait for you."], buttons
        )

    def _ask_to_quit(self) -> None:
        self._held.clear()
        self._resume()
        ask_to_quit(self._app, self.board.draw, self._app.go_home)

    def _resume(self) -> None:
        self._app.screen = self

    def _leave_if_over(self) -> None:
        if self.shop.phase != Phase.PLAYING:
            self._app.screen = Result(self._app, self)


class Result(Card):
    """A level cleared or failed, victory, or game over."""

    def __init__(self, app: PastryApp, attempt: Playing) -> None:
        self._app, self._attempt = app, attempt
        self._cleared = attempt.shop.phase == Phase.CLEARED
        self.confetti = CONFETTI if self._cleared else ()
        app.sound("cleared" if self._cleared else "failed")
        title, lines, buttons = self._describe(attempt.shop)
        super().__init__(
            app,
            attempt.board.draw,
            title,
            lines,
            buttons,
            picture=self._draw_tally,
            picture_height=150,
        )

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._attempt.board.animate(seconds)

    def _describe(self, shop: Shop) -> tuple[str, list[str], list[Button]]:
        level = f"Level {shop.level + 1}"
        lives = "1 life" if shop.lives == 1 else f"{shop.lives} lives"
        totals = f"{shop.score:,} points, and {lives if shop.lives else 'no life'} left."
        if shop.done and not shop.won and shop.lives:  # a level played alone has one attempt
            totals = f"{shop.score:,} points."
        if self._cleared:
            what = f"Every order filled, with {clock(int(hud.seconds_left(shop)))} to spare."
        elif shop.done and shop.reason == Reason.OUT_OF_LIVES:
            what = "You served a burnt batch and lost your last life."
        elif shop.missing:
            what = (
                f"Time ran out, {shop.missing} {'batch' if shop.missing == 1 else 'batches'} short."
            )
        else:
            what = "Time ran out with spare batches still unsold."
        if shop.done:
            buttons = [Button("Play Again", self._app.go_home)]
            if self._app.match.scoreboard:
                buttons.append(Button("Post Score", self._post_score))
            practice = [] if self._app.match.scoreboard else ["A practice game is not scored."]
            return (
                "Sold Out. You Win!" if shop.won else "Game Over",
                [what, totals, *practice],
                buttons,
            )
        onward = partial(self._choose, Key.CONTINUE)
        leave = Button(
            "Quit (X)", lambda: ask_to_quit(self._app, self.backdrop, self._app.go_home), ("x",)
        )
        if self._cleared:
            return f"{level} Cleared!", [what, totals], [Button("Next Level", onward), leave]
        choice = "Restart goes back to level 1, with full lives and no points."
        buttons = [
            Button("Repeat Level", onward),
            Button("Restart", partial(self._choose, Key.RESTART)),
            leave,
        ]
        return f"{level} Failed", [what, totals, choice], buttons

    def _choose(self, key: Key) -> None:
        self._attempt.session.press(key)
        self._app.screen = Playing(self._app, self._attempt.session)

    def _post_score(self) -> None:
        app = self._app
        if app.match.scoreboard:
            app.screen = NameEntry(
                app,
                self.backdrop,
                app.match.scoreboard,
                self._attempt.session,
                home_button(app.go_home),
            )

    def _draw_tally(self, pen: Pen) -> None:
        foods = self._attempt.level.foods
        gap = min(130, 660 / len(foods))
        for index, (name, food) in enumerate(foods.items()):
            x, sold = (
                (index - (len(foods) - 1) / 2) * gap,
                int(self._attempt.shop.stations[index].sold),
            )
            pen.text(name, x, 96, 18, COCOA, bold=False, fit=gap - 8)
            pen.stamp(pastry(name, False), x, 42, 0.62 * pop(self.age * 4 - index / 3))
            pen.text(
                f"{min(sold, food.goal)}/{food.goal}",
                x,
                123,
                25,
                TEAL if sold >= food.goal else BERRY,
                fit=gap - 8,
            )
