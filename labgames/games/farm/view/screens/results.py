"""The card at the end of a game."""

from labgames.games.farm.view import art
from labgames.games.farm.view.field import Field
from labgames.games.farm.view.look import BARK, CONFETTI, PAPER, RED
from labgames.games.farm.view.saving import Saver
from labgames.games.farm.view.words import dollars
from labgames.sessions.session import Session
from labgames.stage.effects import pop
from labgames.stage.game_app import GameApp
from labgames.stage.pen import FANCY_FONT, Pen
from labgames.stage.screens.buttons import Button, home_button
from labgames.stage.screens.result_card import ResultCard
from labgames.words import clock, counted


class Results(ResultCard):
    confetti = CONFETTI

    def __init__(self, app: GameApp, session: Session, field: Field) -> None:
        self._field, setup = field, app.setup
        farm, params = field.farm, field.params
        goal, played = dollars(params.goal, up=True), clock(farm.ms // 1000)
        lines = [f"You reached {goal} in {played}, with {counted(farm.clicks, 'click')}."]
        if params.bonus_count:
            lines.append(f"Bonuses won: {sum(farm.bonus_won)} of {params.bonus_count}.")

        def clear_save() -> None:
            """So that a win cannot be opened and posted again."""
            Saver(setup.save_slot, setup.new_session()).save()

        def leave() -> None:
            clear_save()
            app.go_home()

        app.sound("win")
        super().__init__(
            app,
            self._field.draw,
            "You're a Great Farmer!",
            lines,
            [Button("Play Again", app.start), home_button(leave)],
            session,
            setup.scoreboard,
            on_posted=clear_save,
            picture=self._draw_title,
            picture_height=214,
        )

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._field.update(seconds)

    def _draw_title(self, pen: Pen) -> None:
        pen.stamp(art.trophy("yellow"), 0, 68, 2.2 * pop(self.age * 2))
        ribbon_end = [(250, 156), (320, 156), (298, 180), (320, 204), (250, 204)]
        for side in (-1, 1):
            name = self._field.layout.fruits[0 if side < 0 else -1]
            pen.stamp(art.fruit(name), side * 150, 84, 0.48)
            pen.polygon([(side * x, y) for x, y in ribbon_end], "#9e241f", BARK, 3)
        pen.rect(-270, 144, 540, 52, RED, 6, BARK, 3)
        pen.text("World's Greatest Farmer", 0, 171, 32, PAPER, font=FANCY_FONT, fit=500)
