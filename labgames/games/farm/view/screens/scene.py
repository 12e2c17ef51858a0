"""Let's Farm, as someone else plays it."""

import math

from labgames.games.farm import inputs
from labgames.games.farm.records import Move
from labgames.games.farm.view.field import Field
from labgames.games.farm.view.look import BARK, FRUIT_Y, STRAW, WIDTH
from labgames.sessions.session import Session
from labgames.stage.game_app import GameApp, Scene
from labgames.stage.pen import FANCY_FONT, Pen


class FarmScene(Scene):
    def __init__(self, app: GameApp, session: Session) -> None:
        self._field = Field(app, session)

    def follow(self, action: int) -> None:
        field, (move, fruit, *_) = self._field, inputs.decode(action)
        before, farm = field.look_again(), field.farm
        if farm.clicks > before.clicks:
            clicked = fruit if move == Move.CLICK else before.run_fruit
            sway = 24 * math.sin(farm.clicks)
            field.clicked(clicked, field.layout.x(clicked) + sway, FRUIT_Y - 30)
        if farm.purchases > before.purchases:
            field.bought(fruit, move == Move.ARROW)

    def update(self, seconds: float) -> None:
        self._field.update(seconds)

    def draw(self, pen: Pen) -> None:
        self._field.draw_with_pattern(pen)
        if self._field.farm.done:
            pen.text("Retired!", WIDTH / 2, 330, 96, STRAW, font=FANCY_FONT, outline=BARK)
