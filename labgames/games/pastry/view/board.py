"""The board in motion: it draws the state, and answers each change in it with sight and sound."""

import math

from labgames.contract.records import snapshot
from labgames.games.pastry.params import Params
from labgames.games.pastry.records import Batch, Phase, Shop
from labgames.games.pastry.view import hud, look
from labgames.games.pastry.view.look import BERRY, BOARD, COCOA, CREAM, GOLD, SMOKE, WHITE, Layout
from labgames.games.pastry.view.pastries import batch, pastry
from labgames.games.pastry.view.people import customer, draw_baker, heart
from labgames.games.pastry.view.room import footer, lit_oven, room
from labgames.sessions.session import Session
from labgames.stage.colours import faded
from labgames.stage.effects import Effects, approach, between, ease_out, pop
from labgames.stage.game_app import GameApp
from labgames.stage.pen import Pen, Point, Sprite

_CUSTOMERS, _CROWD_Y = 13, 858
_LONG_AGO = -99.0


class Board:
    """Shows one attempt at one level."""

    def __init__(self, app: GameApp, session: Session) -> None:
        foods = tuple(app.setup.values.levels[str(session.state.level + 1)].foods)
        self._app, self._session, self.layout = app, session, Layout(foods)
        self._params: Params = session.plain_params
        self._shop: Shop = snapshot(session.state)
        self._goals = [food.goal for food in self._params.levels[self._shop.level].foods]
        self.effects = Effects()
        self._now = 0.0
        self._x, self._y = self.layout.spot(self._shop.column, self._shop.at_counter)
        self._score = float(self._shop.score)
        self._sold = [0.0] * len(foods)
        self._arrived = [_LONG_AGO] * len(foods)
        self._served = [_LONG_AGO] * _CUSTOMERS
        self._hurt = self._bounced = _LONG_AGO

    def update(self, seconds: float) -> None:
        shop, puffs_before = self._shop, int(self._now * 9)
        self._now += seconds
        self.effects.update(seconds)
        x, y = self.layout.spot(shop.column, shop.at_counter)
        self._x, self._y = approach(self._x, x, seconds, 45), approach(self._y, y, seconds, 45)
        self._score = approach(self._score, shop.score, seconds, 12)
        for food, shown in enumerate(self._sold):
            self._sold[food] = approach(shown, shop.stations[food].sold, seconds, 12)
            if shop.stations[food].batch == Batch.BURNT and int(self._now * 9) > puffs_before:
                self._smoke(*self.layout.station(food), 1)
        if shop.held == Batch.BURNT and int(self._now * 9) > puffs_before:
            self._smoke(self._x, self._y + 10, 1)

    def time_passed(self) -> None:
        before, shop = self._look_again()
        for food in range(len(self._sold)):
            station, was = shop.stations[food], before.stations[food]
            if (station.batch, station.since_ms) != (was.batch, was.since_ms):
                self._station_changed(food, station.batch, was.batch)
        left = math.ceil(hud.seconds_left(shop))
        if 0 < left <= hud.HURRY_SECONDS and left < math.ceil(hud.seconds_left(before)):
            self._app.sound("tick")

    def key_pressed(self) -> None:
        before, shop = self._look_again()
        self._bounced = self._now
        if before.held == Batch.NONE and shop.held != Batch.NONE:
            self._app.sound("burn" if shop.held == Batch.BURNT else "pick")
            self.effects.burst(self._x, self._y - 50, (WHITE, GOLD), 8, speed=150, life=0.35)
        elif before.held != Batch.NONE and shop.held == Batch.NONE:
            self._sold_one(before)
        elif (shop.column, shop.at_counter) != (before.column, before.at_counter):
            self._app.sound("step")
            # The piece jumps most of the way at once, and eases through the rest.
            x, y = self.layout.spot(shop.column, shop.at_counter)
            self.effects.burst(self._x, self._y + 52, (WHITE,), 4, speed=50, fall=-60, life=0.3)
            self._x, self._y = x + (self._x - x) * 0.4, y + (self._y - y) * 0.4
        else:
            self._app.sound("bump")

    def draw(self, pen: Pen) -> None:
        shop, hurt = self._shop, max(1 - (self._now - self._hurt) / 0.5, 0)
        pen.stamp(room(self.layout), BOARD / 2, BOARD / 2)
        for food in range(len(self._sold)):
            self._draw_station(pen, food)
            self._draw_bar(pen, food)
        bounce = 0.1 * (1 - ease_out((self._now - self._bounced) * 7))
        with pen.at(self._x + 12 * hurt * math.sin(self._now * 50), self._y, 1 + bounce):
            held = None if shop.held == Batch.NONE else self.layout.foods[shop.held_food]
            draw_baker(pen, held, shop.held == Batch.BURNT)
        for number, served in enumerate(self._served):
            hop = 26 * math.sin(math.pi * min(max((self._now - served) * 3, 0), 1))
            y = _CROWD_Y + 3 * math.sin(self._now * 3 + number * 2.1) + number % 2 * 5 - hop
            pen.stamp(customer(number, self._now - self._hurt < 1.5), _customer_x(number), y)
        pen.stamp(
            footer(self._app.muted, self._app.replay_hint), BOARD / 2, (look.FOOTER_TOP + BOARD) / 2
        )
        hud.draw_hud(pen, shop, max(self._params.lives, self._params.first_lives), self._score)
        if shop.missing == 0 and shop.phase == Phase.PLAYING:
            pen.text("Goals met! Sell what is left.", BOARD / 2, 466, 30, CREAM, outline=BERRY)
        self.effects.draw(pen)
        if hurt:
            pen.rect(0, 0, BOARD, BOARD, faded(BERRY, 0.3 * hurt))

    def _look_again(self) -> tuple[Shop, Shop]:
        """The shop as it was at the last look, and as it is now."""
        before, self._shop = self._shop, snapshot(self._session.state)
        return before, self._shop

    def _draw_station(self, pen: Pen, food: int) -> None:
        station = self._shop.stations[food]
        if station.batch == Batch.NONE:
            return
        burnt = station.batch == Batch.BURNT
        with pen.at(*self.layout.station(food), self.layout.station_scale):
            pen.stamp(lit_oven(burnt), 0, 10)
            grown = 0.4 + 0.6 * pop((self._now - self._arrived[food]) * 5)
            bob = 0 if burnt else 2 * math.sin(self._now * 5 + food)
            pen.stamp(batch(self.layout.foods[food], burnt), 0, 6 + bob, 0.9 * grown)
            if burnt:
                left_ms = station.changes_ms - self._shop.ms
                pen.circle(60, -28, 20, COCOA)
                pen.arc(60, -28, 17, 0, left_ms / self._params.burnt_ms, "#ff6a2b", 5)
                pen.text(str(math.ceil(left_ms / 1000)), 60, -27, 20, CREAM, fit=24)

    def _draw_bar(self, pen: Pen, food: int) -> None:
        goal = self._goals[food]
        share = round(min(self._sold[food] / goal, 1), 3) if goal else 1
        hud.draw_bar(pen, self.layout, food, min(self._shop.stations[food].sold, goal), goal, share)

    def _station_changed(self, food: int, now: Batch, was: Batch) -> None:
        x, y = self.layout.station(food)
        self._arrived[food] = self._now
        if now == Batch.GOOD:
            self._app.sound("ready")
            self.effects.burst(x, y, (GOLD, WHITE), 10, speed=200, fall=100, radius=4, life=0.4)
        else:
            self._app.sound("burn" if now == Batch.BURNT else "toss")
            self._smoke(x, y, 10)
        if was == Batch.BURNT:
            self._throw(pastry(self.layout.foods[food], True), (x, y), (x + 70, -60))

    def _sold_one(self, before: Shop) -> None:
        shop, x = self._shop, self._x
        food, burnt = before.held_food, before.held == Batch.BURNT
        buyer = min(max(round(x / BOARD * _CUSTOMERS - 0.5) + shop.taps % 3 - 1, 0), _CUSTOMERS - 1)
        self._served[buyer] = self._now + 0.25
        sold = pastry(self.layout.foods[food], burnt)
        self._throw(sold, (x, self._y + 25), (_customer_x(buyer), _CROWD_Y - 10))
        say_at = min(max(x, 110), BOARD - 110), look.COUNTER_TOP - 16
        if burnt:
            self._app.sound("ouch")
            self._hurt = self._now
            self.effects.float_text("Burnt!", *say_at, CREAM, BERRY, 36)
            self._throw(heart(True), hud.LIVES_AT, (hud.LIVES_AT[0] - 30, 240))
        elif shop.missing == before.missing:
            self._app.sound("spare")
            self.effects.float_text("spare", *say_at, CREAM, SMOKE, 26)
        elif shop.bars_full > before.bars_full:
            self._app.sound("goal")
            self.effects.float_text("Goal met!", *say_at, CREAM, look.TEAL, 36)
            left, top, width, _ = self.layout.bar(food)
            self.effects.burst(left + width, top, look.CONFETTI, 50, speed=420, life=1.1)
        else:
            self._app.sound("sell")
            self.effects.float_text(f"+{self._params.score.batch}", *say_at, GOLD, COCOA)
            self.effects.burst(x, look.COUNTER_TOP, (GOLD, WHITE), 10)

    def _throw(self, thing: Sprite, start: Point, end: Point) -> None:
        def draw(pen: Pen, progress: float) -> None:
            x, y = between(start, end, progress)
            lift = 50 * math.sin(math.pi * progress)
            pen.stamp(thing, x, y - lift, 60 / thing.width, progress * 4, 6 * (1 - progress))

        self.effects.animate(0.4, draw)

    def _smoke(self, x: float, y: float, count: int) -> None:
        self.effects.burst(
            x, y - 14, (SMOKE, "#7c7673"), count, speed=55, fall=-170, radius=10, life=0.85
        )


def _customer_x(number: int) -> float:
    return (number + 0.5) * BOARD / _CUSTOMERS
