"""The title screen."""

from functools import partial

from labgames.games.tailoring.design import Tailoring
from labgames.games.tailoring.view.art import room
from labgames.games.tailoring.view.look import BRASS, HEIGHT, ROSE, WIDTH
from labgames.games.tailoring.view.screens import wall
from labgames.games.tailoring.view.screens.career import Career
from labgames.games.tailoring.view.screens.instructions import show_instructions
from labgames.stage.app import Event
from labgames.stage.game_app import GameApp
from labgames.stage.pen import Pen
from labgames.stage.screens.buttons import Button
from labgames.stage.screens.score_screens import show_leaders
from labgames.stage.screens.title_screen import TitleScreen


class Home(TitleScreen):
    music = "tune"

    def __init__(self, app: GameApp, career: Career) -> None:
        self._career, self._refusal = career, ""
        self._design: Tailoring = app.setup.values
        cards = (
            wall.level_card(self._design, number, career.unlocked(number), career.bests.get(number))
            for number in career.levels
        )
        self._wall = wall.picture(tuple(cards))
        choices = [
            Button("Play", self._start),
            Button("How to Play", partial(show_instructions, app, self._backdrop), ("h",)),
            Button("Scores", self._show_scores, ("s",)),
        ]
        super().__init__(app, choices, 600)

    def handle(self, event: Event) -> None:
        career, across = self._career, wall.columns(len(self._career.levels))
        steps = {"ArrowLeft": -1, "ArrowRight": 1, "ArrowUp": -across, "ArrowDown": across}
        if event.pressed in steps:
            self._choose(career.chosen + steps[event.key])
            self.buttons.chosen = 0
            return
        for index, number in enumerate(career.levels):
            box = wall.card_box(index, len(career.levels))
            if event.is_click and box.holds(event.point):
                if number == career.chosen:
                    self._start()
                else:
                    self._choose(number)
                self.buttons.chosen = 0
                return
        self.buttons.handle(event)

    def draw(self, pen: Pen) -> None:
        app, career = self.app, self._career
        self._backdrop(pen)
        chosen = wall.card_box(career.levels.index(career.chosen), len(career.levels))
        pen.rect(*chosen, None, 16, ROSE, 7)
        self.buttons.draw(pen)
        keys = f"Arrows choose  ·  Enter plays  ·  H helps  ·  {app.mute_hint}"
        if warning := self._refusal or career.trouble:
            room.draw_footer(pen, warning, BRASS)
        else:
            room.draw_footer(pen, f"{app.caption}  ·  {keys}")

    def _backdrop(self, pen: Pen) -> None:
        pen.stamp(self._wall, WIDTH / 2, HEIGHT / 2)

    def _choose(self, number: int) -> None:
        if number in self._career.levels:
            self._career.chosen, self._refusal = number, ""
            self.app.sound("select")

    def _start(self) -> None:
        app, career = self.app, self._career
        if career.unlocked(career.chosen):
            app.start()
        else:
            self._refusal = (
                f"Win {self._design.levels[str(career.chosen - 1)].name} to unlock this."
            )
            app.sound("refuse")

    def _show_scores(self) -> None:
        app, career = self.app, self._career
        scoreboard = app.setup.of_level(career.chosen).scoreboard
        title = f"High Scores in {self._design.levels[str(career.chosen)].name}"
        show_leaders(app, self._backdrop, scoreboard, title)
