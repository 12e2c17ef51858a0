"""The farm in motion: it draws the state, and answers each change in it with sight and sound."""

import math
from collections import defaultdict, deque

from labgames.contract.records import snapshot
from labgames.games.farm.design import Economy
from labgames.games.farm.params import Params
from labgames.games.farm.records import Farm
from labgames.games.farm.view import art, hud, look, pattern, scenery, shed
from labgames.games.farm.view.look import (
    BARK,
    CONFETTI,
    FRUIT_Y,
    PAPER,
    RED,
    STRAW,
    WHITE,
    WIDTH,
    Layout,
)
from labgames.games.farm.view.sounds import CLICK_NOTES, NOTES_A_FRUIT
from labgames.games.farm.view.words import dollars
from labgames.sessions.session import Session
from labgames.stage.effects import Effects, approach, ease_out
from labgames.stage.game_app import GameApp
from labgames.stage.labels import label
from labgames.stage.pen import Pen

_PACE_MS = 3000  # the click rate behind the buttons' waits is measured over this long
_MOST_HANDS_DRAWN = 10


class Field:
    def __init__(self, app: GameApp, session: Session) -> None:
        design: Economy = app.setup.values
        self._app, self._session, self._trophy_names = app, session, list(design.trophies)
        self.layout = Layout(tuple(design.fruits))
        self.params: Params = session.plain_params
        self.farm: Farm = snapshot(session.state)
        self.amount = 1
        self.pointer = (0.0, 0.0)
        self.effects = Effects()
        self._wallet = float(self.farm.wallet)
        self._recent_clicks: deque[tuple[int, int]] = deque()
        self._now = 0.0
        self._happened: dict[tuple[str, int], float] = defaultdict(lambda: -99.0)

    def update(self, seconds: float) -> None:
        self._now += seconds
        self.effects.update(seconds)
        # The wallet counts up, and never shows more than it holds.
        counted = approach(self._wallet, self.farm.wallet * 1.002, seconds, 16)
        self._wallet = min(counted, self.farm.wallet)
        while self._recent_clicks and self._recent_clicks[0][0] < self.farm.ms - _PACE_MS:
            self._recent_clicks.popleft()

    def look_again(self) -> Farm:
        """Take in the state, celebrate what is new in it, and return the one before."""
        before, farm = self.farm, snapshot(self._session.state)
        self.farm = farm
        for index in range(before.trophies, farm.trophies):
            self._mark("trophy", index, "trophy")
            self.effects.burst(
                *hud.trophy_place(index, self.params.trophy_count), CONFETTI, 40, speed=320, life=1
            )
        if farm.unlocked > before.unlocked:
            self._mark("unlock", before.unlocked, "unlock")
            self.effects.burst(
                self.layout.x(before.unlocked), FRUIT_Y, CONFETTI, 70, speed=480, radius=7, life=1.1
            )
        if before.in_bonus and (not farm.in_bonus or farm.chances_used > before.chances_used):
            won = farm.from_bonuses - before.from_bonuses
            miss = "Too slow!" if farm.ms >= before.pattern_until_ms else "Wrong fruit!"
            self._announce_bonus(bool(farm.bonus_won[before.chances_used - 1]), won, miss)
        return before

    def clicked(self, index: int, x: float, y: float) -> None:
        value, note = self.farm.sections[index].value, index + self.farm.clicks % NOTES_A_FRUIT
        self._mark("click", index, f"click {CLICK_NOTES[note]}")
        self._recent_clicks.append((self.farm.ms, value))
        sway = 60 * math.sin(self.farm.clicks * 2.4)  # so that quick gains do not pile up
        gain = label(f"+{dollars(value)}", 220, 30, WHITE, BARK, slot=("gain", index))

        def float_up(pen: Pen, progress: float) -> None:
            size, rise = 0.7 + 0.3 * ease_out(progress * 4), 34 + 90 * progress
            pen.stamp(gain, x + sway, y - rise, size, alpha=min(4 * (1 - progress), 1))

        self.effects.animate(0.7, float_up)
        self.effects.burst(
            x, y, (art.skin(self.layout.fruits[index]), STRAW, WHITE), 7, speed=300, life=0.5
        )

    def bought(self, fruit: int, arrow: bool) -> None:
        self._mark("arrow" if arrow else "hand", fruit, "buy")
        self.effects.burst(*self.layout.upgrade(fruit, arrow).centre, (STRAW, WHITE), 18, speed=330)

    def refused(self, lock: int | None = None) -> None:
        self._mark("refusal", -1 if lock is None else lock, "cannot")

    def draw(self, pen: Pen) -> None:
        farm, layout = self.farm, self.layout
        pace = farm.income * 1000 + sum(value for _, value in self._recent_clicks) * 1000 / _PACE_MS
        pen.stamp(scenery.field(layout), WIDTH / 2, (look.FIELD_TOP + look.FIELD_BOTTOM) / 2)
        for index in range(farm.unlocked):
            self._draw_section(pen, index)
        for tag in shed.tags(farm, self.params, self.amount):
            box = layout.upgrade(tag.fruit, tag.arrow)
            pressed = self._fading("arrow" if tag.arrow else "hand", tag.fruit)
            swell = 1 + 0.02 * box.holds(self.pointer) - 0.08 * pressed
            shed.draw_button(pen, box, tag, farm.wallet, pace, swell)
        for index in range(len(layout.fruits)):
            self._draw_cover(pen, index, pace)
        trophies = [
            (name, self._since("trophy", index)) for index, name in enumerate(self._trophy_names)
        ]
        hud.draw_top_bar(pen, farm, self.params, self._wallet, trophies)
        footer = hud.footer(self.amount, len(layout.fruits), self._app.muted, self._app.replay_hint)
        pen.stamp(footer, WIDTH / 2, (look.FIELD_BOTTOM + look.HEIGHT) / 2)
        self.effects.draw(pen)

    def draw_with_pattern(self, pen: Pen) -> None:
        """A card's backdrop leaves the pattern out, or a pause would be free time to learn it."""
        self.draw(pen)
        if self.farm.in_bonus:
            pattern.draw_pattern(pen, self.farm, self.params, self.layout.fruits)

    def _draw_section(self, pen: Pen, index: int) -> None:
        section, layout, since = self.farm.sections[index], self.layout, self._since("click", index)
        squash = 0.17 * math.exp(-9 * since) * math.cos(26 * since) + 0.012 * math.sin(
            self._now * 2.5 + index
        )
        with pen.at(layout.x(index), FRUIT_Y, layout.scale):
            size = 0.98 if layout.fruit(index).holds(self.pointer) else 0.94
            pen.stamp(art.fruit(layout.fruits[index]), 0, 70 * squash, size, squash=squash)
            for number in range(min(section.hand.owned, _MOST_HANDS_DRAWN)):
                reach = 126 - 16 * max(math.sin(self._now * 5 - number * 1.3), 0) ** 4
                turn = (-1) ** number * (0.95 + 0.37 * (number // 2)) + math.pi
                pen.stamp(art.turned_hand(turn), -reach * math.sin(turn), reach * math.cos(turn))
        room = round(min(layout.section(index).width - 36, 270))
        for kind, words, y, size, colour in (
            ("arrow", f"{dollars(section.value)} a click", look.SHED_TOP - 49, 24, STRAW),
            ("hand", f"{section.hand_rate:,.6g} Clicks per Second", look.SHED_TOP - 22, 19, PAPER),
        ):
            plate = label(words, room, size, colour, slot=(kind, index))
            pen.stamp(plate, layout.x(index), y, 1 + 0.15 * self._fading(kind, index))

    def _draw_cover(self, pen: Pen, index: int, pace: float) -> None:
        farm, fruit = self.farm, self.params.fruits[index]
        lifted = ease_out(self._since("unlock", index) / 0.7) if index < farm.unlocked else 0
        if lifted == 1:
            return
        ready = index < farm.unlocked or (
            index == farm.unlocked and farm.wallet >= fruit.unlock_cost
        )
        lines = [dollars(fruit.unlock_cost, up=True) if fruit.unlock_cost else "Free"]
        if index == farm.unlocked:
            saving = shed.time_until(fruit.unlock_cost, farm.wallet, pace)
            wait = "Click the Lock!" if ready else saving
            lines += [wait, f"{self.layout.fruits[index]}: {dollars(fruit.value)} a click"]
        wiggle = self._now * 6 if ready else 25 * self._fading("refusal", index)
        shed.draw_cover(pen, self.layout, index, lines, ready, wiggle, lifted)

    def _announce_bonus(self, won: bool, reward: int, miss: str) -> None:
        self._app.sound("bonus" if won else "missed")
        words = f"Bonus! +{dollars(reward)}" if won else f"{miss} Bonus missed"
        self.effects.float_text(
            words, WIDTH / 2, 330, STRAW if won else WHITE, BARK if won else RED, 64, seconds=2
        )
        if won:
            self.effects.burst(WIDTH / 2, 330, CONFETTI, 110, speed=620, radius=7, life=1.4)

    def _mark(self, kind: str, index: int, sound: str) -> None:
        self._happened[kind, index] = self._now
        self._app.sound(sound)

    def _since(self, kind: str, index: int) -> float:
        return self._now - self._happened[kind, index]

    def _fading(self, kind: str, index: int) -> float:
        """1 just after it happened, and soon 0."""
        return 1 - ease_out(self._since(kind, index) * 2.5)
