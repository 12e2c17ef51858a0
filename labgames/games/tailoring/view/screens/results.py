"""The card at the end of a level: where the points came from, and what they rate."""

from labgames.games.tailoring.design import Level
from labgames.games.tailoring.moves import Verb
from labgames.games.tailoring.records import QUALITIES, RATINGS, Phase, Reason, Workshop
from labgames.games.tailoring.rules import scoring
from labgames.games.tailoring.view.bench import Bench
from labgames.games.tailoring.view.look import BLUSH, CONFETTI, INK, MAT, ROSE, WHITE
from labgames.games.tailoring.view.screens.career import Career
from labgames.games.tailoring.view.words import EARNINGS
from labgames.stage.box import Box
from labgames.stage.game_app import GameApp
from labgames.stage.pen import Pen, Sprite, sprite
from labgames.stage.screens.buttons import Button, home_button
from labgames.stage.screens.cards import hung
from labgames.stage.screens.result_card import ResultCard
from labgames.words import clock, counted

_WIDTH, _HEIGHT, _ROW = 680, 388, 28


class Results(ResultCard):
    def __init__(self, app: GameApp, career: Career, bench: Bench, promotion: str) -> None:
        self._app, shop = app, bench.shop
        number, picture = int(shop.level) + 1, _report(shop, bench.level)
        won = shop.phase == Phase.WON
        self.confetti = CONFETTI if won else ()
        app.sound("won" if won else "lost")
        onward = Button("Play Again", app.start)
        if won and number + 1 in career.levels:
            career.chosen = number + 1
            onward = Button("Next Level", self._go_on)
        scoreboard = app.setup.of_level(number).scoreboard
        outcome = (
            f"You completed {shop.completed} of {counted(shop.completed + shop.canceled, 'order')}"
        )
        outcome += "." if won else f", and needed {bench.design.win_share:.0%}."
        if shop.reason == Reason.ALL_BLOCKED:
            outcome = f"Every window is blocked. {outcome}"
        title = f"{bench.level.name} – {'Won!' if won else 'Not Yet'}"
        if won and promotion:
            title, outcome = f"Promoted to {promotion}!", f"{title} {outcome}"
        super().__init__(
            app,
            bench.draw,
            title,
            ["Your progress could not be saved: see Home." if career.trouble else outcome],
            [onward, home_button(app.go_home)],
            bench.session,
            scoreboard,
            picture=hung(picture),
            picture_height=picture.height,
        )

    def _go_on(self) -> None:
        if self.session.state.done:
            self._app.start()
        else:  # a campaign that was taken over from a replay
            self.session.press(Verb.CONTINUE)
            self._app.play(self.session)


def _report(shop: Workshop, level: Level) -> Sprite:
    items = tuple(zip(map(int, shop.counts), map(int, shop.points), strict=True))
    seconds, rating = (shop.ms - shop.began_ms) // 1000, int(shop.rating)
    total = f"{counted(shop.score, 'point')} in {clock(seconds)}".replace("-", "−")
    pace = f"{int(scoring.points_a_minute(shop) // 1):,} a minute".replace("-", "−")
    verdict = f"Quality of work: {QUALITIES[scoring.quality(rating)]}.  Rating: {RATINGS[rating]}."
    cut_offs = tuple(least for _, least in level.ratings)
    return _sheet(items, total, pace, verdict, rating, cut_offs)


@sprite(_WIDTH, _HEIGHT, slot="report")
def _sheet(
    pen: Pen,
    items: tuple[tuple[int, int], ...],
    total: str,
    pace: str,
    verdict: str,
    rating: int,
    cut_offs: tuple[float, ...],
) -> None:
    for row, (name, (count, points)) in enumerate(zip(EARNINGS, items, strict=True)):
        y = (row + 0.5) * _ROW
        if row % 2 == 0:
            pen.rect(0, y - _ROW / 2, _WIDTH, _ROW, BLUSH, 6)
        pen.text(name, 14, y + 1, 20, INK, align="left", bold=False)
        pen.text(f"× {count:,}", 470, y + 1, 20, INK, align="right", bold=False)
        shown = f"{points:+,}".replace("-", "−") if points else "0"
        pen.text(shown, _WIDTH - 14, y + 1, 20, ROSE if points < 0 else MAT, align="right")
    y = _ROW * len(items) + 4
    pen.line([(0, y), (_WIDTH, y)], INK, 2)
    pen.text(total, 14, y + 22, 23, INK, align="left", fit=400)
    pen.text(pace, _WIDTH - 14, y + 22, 23, INK, align="right", fit=230)
    pen.text(verdict, _WIDTH / 2, y + 66, 25, ROSE, fit=_WIDTH - 10)
    for index, name in enumerate(RATINGS):
        box, own = Box(0, y + 94, _WIDTH, 58).part(index, len(RATINGS), gap=6), index == rating
        x, ink = box.centre[0], WHITE if own else INK
        pen.rect(*box, ROSE if own else BLUSH, 10)
        pen.text(name, x, box.top + 20, 18, ink, bold=own, fit=box.width - 8)
        least = f"from {cut_offs[index - 1]:,g}" if index else f"under {cut_offs[0]:,g}"
        pen.text(least, x, box.top + 42, 15, ink, bold=False, fit=box.width - 8)
