"""A round as it is seen and heard. It reads the state and its news, and changes neither."""

import math
from collections.abc import Iterator
from typing import Any

from labgames.contract.records import snapshot
from labgames.games.pachinko.params import Params
from labgames.games.pachinko.records import (
    FLOOR,
    MAX_NEWS,
    STEP_SECONDS,
    STEPS_A_SECOND,
    WIDTH,
    Ball,
    Happening,
    Item,
    Kind,
    Machine,
    News,
)
from labgames.games.pachinko.rules import balls, items, spawner
from labgames.games.pachinko.view import art, cabinet, hud
from labgames.games.pachinko.view.item_text import NAMES
from labgames.games.pachinko.view.look import (
    CAMERA_TRAVEL,
    CORAL,
    CREAM,
    DANGER,
    GOLD,
    LIME,
    MARGIN,
    NIGHT,
    SKY,
    WHITE,
)
from labgames.games.pachinko.view.player import Player
from labgames.games.pachinko.view.sounds import CATCHES, PLINKS
from labgames.games.pachinko.view.timers import seconds_until
from labgames.sessions.session import Session
from labgames.stage.effects import Camera, Effects
from labgames.stage.game_app import GameApp
from labgames.stage.pen import Pen, Sprite

_FOLLOWING = 0.03  # the camera moves by this share of the player's way from the middle
_SHADOW_FROM = 300  # a ball higher than this above the floor casts no shadow
_STREAK_SECONDS = 1.2  # catches this close together rise in pitch


class Board:
    def __init__(self, app: GameApp, session: Session) -> None:
        self._app = app
        self.machine: Machine = session.state
        self._params: Params = session.plain_params
        self._level = self._params.levels[self.machine.level]
        self._radius = self._params.physics.ball_radius
        self._names = dict(enumerate(app.setup.values.fruits))
        self._balls = {
            kind: art.ball(kind, self._names.get(kind, ""), self._radius)
            for kind in (*self._names, *Kind)
        }
        self._cabinet = cabinet.cabinet(
            int(self.machine.level),
            tuple((point.x, point.y) for point in self._level.rail),
            tuple((peg.x, peg.y) for peg in self._level.pegs[: self._level.peg_count]),
            self._params.physics.peg_radius,
        )
        self.effects, self.camera = Effects(), Camera(CAMERA_TRAVEL)
        self.player = Player(self.machine, self._params, self.effects)
        self._news_read = self.machine.news_count
        self._now, self._last_catch, self._streak = 0.0, -math.inf, 0
        self._seconds_shown = self.seconds_left

    @property
    def seconds_left(self) -> int:
        steps_left: int = self._params.round_steps - self.machine.step
        return math.ceil(steps_left / STEPS_A_SECOND)

    def pictures(self) -> Iterator[Sprite]:
        """What may first be needed in mid-round."""
        yield from (*self._balls.values(), *self.player.pictures())
        yield from (art.shadow(False), art.shadow(True), art.arrow(-1), art.arrow(1))

    def update(self, seconds: float) -> None:
        machine, count = self.machine, self.machine.news_count
        self._now += seconds
        for number in range(max(self._news_read, count - MAX_NEWS), count):
            self._react(snapshot(machine.news[number % MAX_NEWS]))
        self._news_read = count
        if self._seconds_shown > self.seconds_left <= hud.HURRY_SECONDS:
            self._app.sound("tick")
        self._seconds_shown = self.seconds_left
        self.player.update(seconds)
        self.camera.follow((self.player.x - WIDTH / 2) * _FOLLOWING, -machine.lift / 14, seconds)
        self.effects.update(seconds)

    def draw(self, pen: Pen) -> None:
        machine = self.machine
        step, rushing = int(machine.step), seconds_until(machine, machine.rush_until) > 0
        # Frames fall between steps, so what moves is drawn that much further on.
        since = (machine.ms - machine.began_ms) / 1000 - step * STEP_SECONDS
        with pen.shifted(MARGIN - self.camera.x, -self.camera.y):
            pen.stamp(self._cabinet, *cabinet.CENTRE)
            cabinet.draw_lights(pen, self._now, rushing)
            self._draw_spline(pen, step + since * STEPS_A_SECOND, rushing)
            for ball in _plain(machine.grounded[: machine.grounders]):
                self._draw_grounded(pen, ball, step, since)
            falling = _plain(machine.falling[: machine.fallers])
            for ball in falling:
                if (nearness := 1 - (FLOOR - ball.y) / _SHADOW_FROM) > 0:
                    shadow = art.shadow(ball.kind >= Kind.ROCK)
                    pen.stamp(shadow, ball.x, FLOOR + 5, 0.6 + 0.5 * nearness)
                    if ball.kind == Kind.BOULDER and ball.y > self._level.lowest_peg:
                        way = balls.way_of_rolling(ball)
                        pen.stamp(art.arrow(way), ball.x + 38 * way, FLOOR + 5)
            self.player.draw(pen)
            # Rocks go on top, so that no fruit hides one.
            for ball in sorted(falling, key=lambda one: one.kind):
                x, y = ball.x + ball.vx * since, ball.y + ball.vy * since
                tilt = math.sin(x / self._radius / 2) * 0.6
                pen.stamp(self._balls[ball.kind], x, min(y, FLOOR - self._radius), angle=tilt)
            self.effects.draw(pen)
        self._draw_hud(pen)

    def draw_empty(self, pen: Pen) -> None:
        """The level alone, as a backdrop."""
        with pen.shifted(MARGIN, 0):
            pen.stamp(self._cabinet, *cabinet.CENTRE)
        hud.draw_strips(pen)

    def _draw_spline(self, pen: Pen, step: float, rushing: bool) -> None:
        for rider in _plain(self.machine.riding[: self.machine.riders]):
            x, y = spawner.on_the_spline(self._level, spawner.rider_distance(rider, step))
            pen.stamp(self._balls[rider.kind], x, y)
        x, y = spawner.on_the_spline(
            self._level, spawner.spawner_distance(self._params, self._level, step)
        )
        pen.stamp(cabinet.spawner(rushing), x, y - 6, 0.9, squash=0.04 * math.sin(self._now * 9))

    def _draw_grounded(self, pen: Pen, ball: Ball, step: int, since: float) -> None:
        picture, waits = self._balls[ball.kind], (ball.due_step - step) * STEP_SECONDS
        if ball.kind != Kind.BOULDER:
            pen.stamp(picture, ball.x, ball.y + 2, alpha=min(0.25 + 2 * waits, 1), squash=0.12)
        elif waits > 0:
            way = balls.way_of_rolling(ball)
            pen.stamp(picture, ball.x, ball.y, angle=0.3 * math.sin(self._now * 40))
            pen.stamp(art.arrow(way), ball.x + way * (38 + 4 * math.sin(self._now * 18)), ball.y)
        else:
            x = ball.x + ball.vx * since
            pen.stamp(picture, x, ball.y, angle=x / self._radius)

    def _draw_hud(self, pen: Pen) -> None:
        machine, params = self.machine, self._params
        health = int(machine.health), items.full_health(machine, params)
        takings = int(machine.coins), int(machine.score)
        hud.draw_strips(pen)
        hud.draw_status(pen, int(machine.level) + 1, *health, self.seconds_left, *takings)
        timed = {
            Item.SPEED_BOOST: seconds_until(machine, machine.boost_until),
            Item.ARMOR: seconds_until(machine, machine.armor_until),
            Item.RUSH: seconds_until(machine, machine.rush_until),
        }
        active = {item: [f"{math.ceil(time)}s"] for item, time in timed.items() if time}
        if Item.ARMOR in active and machine.armors > 1:
            active[Item.ARMOR].insert(0, f"×{machine.armors}")
        if machine.baskets:
            active[Item.BASKET] = [f"×{machine.baskets}"]
        shown = tuple((int(item), tuple(lines)) for item, lines in active.items())
        tray = hud.tray(inventory(machine), params.inventory_slots, shown, self._app.replay_hint)
        pen.stamp(tray, *hud.TRAY_CENTRE)

    def _react(self, news: News) -> None:
        x, y, effects, sound = news.x, news.y, self.effects, self._app.sound
        splash = art.juice(news.kind, self._names.get(news.kind, ""))
        match news.what:
            case Happening.BOUNCE:
                effects.burst(x, y, [CREAM], 1, speed=0, fall=0, radius=9, life=0.16)
                sound("knock" if news.kind >= Kind.ROCK else PLINKS[int(x / 20) % len(PLINKS)])
            case Happening.CATCH:
                self._celebrate(news, splash)
            case Happening.HIT:
                effects.burst(x, y, [DANGER, splash, GOLD], 26, speed=380, radius=5)
                if news.amount:
                    effects.float_text(f"−{news.amount:,} coins", x, y - 70, CORAL, NIGHT, 24)
                self.camera.shake(14)
                self.player.flinch(x)
                sound("ouch" if self.machine.health else "knocked_out")
            case Happening.ARMOR_BREAKS | Happening.BASKET_BREAKS:
                armor = news.what == Happening.ARMOR_BREAKS
                effects.burst(x, y, [SKY, WHITE] if armor else ["#d99a4e", splash], 20, speed=320)
                effects.float_label("Blocked!", x, y - 30, SKY, NIGHT)
                self.camera.shake(6)
                sound("block")
            case Happening.LANDING if news.kind >= Kind.ROCK:
                effects.burst(x, y, [splash, "#a9a2b0"], 8, speed=190, radius=4, life=0.4)
                self.camera.shake(3 if news.kind == Kind.BOULDER else 1.5)
                sound("rumble" if news.kind == Kind.BOULDER else "thud")
            case Happening.VANISHING:
                effects.burst(x, y, [splash], 4, speed=70, fall=-120, radius=4, life=0.4)
            case Happening.JUMP:
                effects.burst(x, y, [CREAM], 5, speed=110, fall=-60, radius=4, life=0.3)
                sound("jump")
            case Happening.EQUIP:
                effects.burst(x, y - 35, [SKY, GOLD, LIME], 22, speed=300, fall=0, life=0.45)
                effects.float_label(NAMES[news.kind], x, y - 95, SKY, NIGHT)
                sound("equip")

    def _celebrate(self, catch: News, splash: str) -> None:
        special = catch.kind >= Kind.GOLD
        self._streak = self._streak + 1 if self._now - self._last_catch < _STREAK_SECONDS else 0
        self._last_catch = self._now
        points = items.valued(
            self.machine, self._params, self._params.collectables[catch.kind].score
        )
        colours = [splash, splash, WHITE]
        self.effects.burst(catch.x, catch.y, colours, 22 if special else 8, radius=4, life=0.45)
        y = min(catch.y, FLOOR - self._params.player.height) - 22
        self.effects.float_label(f"+{points:,}", catch.x, y, GOLD if special else CREAM, NIGHT)
        self.camera.shake(4 if special else 1.5)
        self.player.cheer()
        if special:
            self._app.sound("gold" if catch.kind == Kind.GOLD else "gift")
        else:
            self._app.sound(CATCHES[min(self._streak, len(CATCHES) - 1)])


def inventory(machine: Machine) -> tuple[int, ...]:
    return tuple(map(int, machine.inventory[: machine.stocked]))


def _plain(records: Any) -> list[Any]:
    return [snapshot(record) for record in records]
