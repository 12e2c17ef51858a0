"""The item shop, between two rounds."""

import math

from labgames.games.pachinko import rules
from labgames.games.pachinko.records import ITEMS, UPGRADES, Key, Machine
from labgames.games.pachinko.rules import items
from labgames.games.pachinko.view import art, hud, item_text
from labgames.games.pachinko.view.board import inventory
from labgames.games.pachinko.view.look import (
    CANVAS_HEIGHT,
    CANVAS_WIDTH,
    CONFETTI,
    CORAL,
    CREAM,
    DUSK,
    GOLD,
    LIME,
    MIDDLE,
    MIST,
    NIGHT,
)
from labgames.sessions.session import Session
from labgames.stage.app import Event, Screen
from labgames.stage.box import Box
from labgames.stage.colours import faded, mix
from labgames.stage.effects import Effects
from labgames.stage.game_app import GameApp
from labgames.stage.pen import Pen, Sprite, sprite
from labgames.stage.screens.cards import Paint, quit_button

_ONWARD = ITEMS  # the choice after the last item
_CARD_WIDTH, _CARD_HEIGHT, _ROWS = 196, 196, (278, 512)
_ONWARD_AT, _ONWARD_WIDTH, _ONWARD_HEIGHT = (722, 662), 236, 58
_QUIT = Box(CANVAS_WIDTH - 148, 22, 130, 44)
_MOVES = {"ArrowLeft": -1, "ArrowRight": 1, "ArrowUp": -UPGRADES, "ArrowDown": UPGRADES}


class Shop(Screen):
    music = "shop"

    def __init__(self, app: GameApp, session: Session, backdrop: Paint) -> None:
        """`backdrop` is for the question before quitting."""
        self._app, self.session, self._lines = app, session, item_text.effects(app.setup.values)
        self._ask_to_quit = quit_button(app, backdrop).action
        self._machine: Machine = session.state
        self.chosen, self._effects = 0, Effects()
        self._refusal, self._refused = "", 0.0  # the reason, and the seconds since

    def handle(self, event: Event) -> None:
        if event.kind == "key_down":
            self._handle_key(event.key)
        elif event.is_click and _QUIT.holds(event.point):
            self._ask_to_quit()
        elif event.kind in {"move", "down"}:
            for choice in range(_ONWARD + 1):
                if _box(choice).holds(event.point):
                    self._choose(choice)
                    if event.is_click:
                        self._press()

    def update(self, seconds: float) -> None:
        self._refused += seconds
        self._effects.update(seconds)

    def draw(self, pen: Pen) -> None:
        machine, params = self._machine, self.session.params
        tally = machine.tallies[machine.level]
        story = f"You survived level {machine.level + 1}."
        if not tally.survived:
            story = "Knocked out. " + (
                "Try the level again."
                if rules.repeats_level(machine, params)
                else "You cannot win now, but play on for points."
            )
        story += f" Coins: {tally.earned:,} earned, {tally.lost:,} lost to hits."
        room = _room(story, int(machine.coins), inventory(machine), int(params.inventory_slots))
        pen.stamp(room, MIDDLE, CANVAS_HEIGHT / 2)
        for item in range(ITEMS):
            (x, y), width, height = _box(item).centre, _CARD_WIDTH, _CARD_HEIGHT
            if item == self.chosen:
                y -= 4
                if self._refusal:
                    x += 7 * math.sin(self._refused * 50) * math.exp(-self._refused * 9)
                pen.rect(x - width / 2 - 5, y - height / 2 - 5, width + 10, height + 10, GOLD, 20)
            pen.stamp(self._card(item), x, y)
        if self._app.is_watched:
            pen.text(self._app.replay_hint, MIDDLE, 712, 18, MIST, bold=False)
        else:
            self._draw_ways_out(pen)
        self._effects.draw(pen)

    def _draw_ways_out(self, pen: Pen) -> None:
        machine, params = self._machine, self.session.params
        pen.rect(*_QUIT, DUSK, 16, CREAM, 3)
        pen.text("Quit (X)", *_QUIT.centre, 21, CREAM, fit=_QUIT.width - 16)
        onward = "Try Again (N)" if rules.repeats_level(machine, params) else "Next Level (N)"
        pen.stamp(_onward_button(onward, self.chosen == _ONWARD), *_ONWARD_AT)
        hint = self._refusal or "Arrows choose  ·  Enter buys  ·  Coins that you save carry over"
        pen.text(hint, MIDDLE, 712, 18, GOLD if self._refusal else MIST, bold=bool(self._refusal))

    def celebrate(self, item: int) -> None:
        self.chosen, self._refusal = item, ""
        self._app.sound("buy")
        self._effects.burst(*_box(item).centre, CONFETTI, 30, speed=340)

    def _card(self, item: int) -> Sprite:
        machine, params = self._machine, self.session.params
        tiers = (
            (int(machine.tiers[item]), int(params.offers[item].tiers)) if item < UPGRADES else ()
        )
        price = int(items.price(machine, params, item))
        affordable = bool(items.can_buy(machine, params, item))
        details = item, self._lines[item], price, affordable, tiers
        return Sprite(_CARD_WIDTH, _CARD_HEIGHT, _paint_card, details, slot=("card", item))

    def _handle_key(self, key: str) -> None:
        if key in _MOVES:
            choice = self.chosen + _MOVES[key]
            if self.chosen == _ONWARD and choice < _ONWARD:
                choice = ITEMS - 1
            self._choose(min(choice, _ONWARD) if choice >= 0 else self.chosen)
        elif key == "Enter":  # and not Space, or a player still jumping would spend coins
            self._press()
        elif key == "n" or key in map(str, range(1, ITEMS + 1)):
            self._choose(_ONWARD if key == "n" else int(key) - 1)
            self._press()
        elif key in {"x", "Escape"}:
            self._ask_to_quit()

    def _choose(self, choice: int) -> None:
        if choice != self.chosen:
            self.chosen, self._refusal = choice, ""
            self._app.sound("select")

    def _press(self) -> None:
        machine, params, item = self._machine, self.session.params, self.chosen
        if item == _ONWARD:
            self._app.sound("confirm")
            self.session.press(Key.NEXT)
            self._app.play(self.session)
        elif items.can_buy(machine, params, item):
            self.session.press(Key.BUY + item)
            self.celebrate(item)
        else:
            price = items.price(machine, params, item)
            self._refusal, self._refused = f"You need {price - machine.coins:,} more coins.", 0
            if price == items.SOLD_OUT:
                full = "Your inventory is full."
                self._refusal = "You have every tier of this." if item < UPGRADES else full
            self._app.sound("refuse")


def _box(choice: int) -> Box:
    if choice == _ONWARD:
        return Box.around(_ONWARD_AT, _ONWARD_WIDTH, _ONWARD_HEIGHT)
    row, column = divmod(choice, UPGRADES)
    centre = MIDDLE + (column - 1.5) * (_CARD_WIDTH + 13), _ROWS[row]
    return Box.around(centre, _CARD_WIDTH, _CARD_HEIGHT)


@sprite(CANVAS_WIDTH, CANVAS_HEIGHT, slot="shop")
def _room(pen: Pen, story: str, coins: int, waiting: tuple[int, ...], slots: int) -> None:
    pen.rect(0, 0, CANVAS_WIDTH, CANVAS_HEIGHT, NIGHT)
    stripe = CANVAS_WIDTH / 16
    for index in range(16):
        pen.rect(index * stripe, -30, stripe, 92, CREAM if index % 2 else CORAL, stripe / 2)
    pen.rect(MIDDLE - 170, 18, 340, 72, DUSK, 22, GOLD, 4)
    pen.text("Item Shop", MIDDLE, 56, 46, GOLD)
    pen.text(story, MIDDLE, 118, 21, CREAM, bold=False, fit=CANVAS_WIDTH - 40)
    for y, heading in zip(_ROWS, ("Upgrades, for good", "Power-ups, to equip with E"), strict=True):
        pen.text(heading, 22, y - _CARD_HEIGHT / 2 - 21, 19, MIST, align="left")
    y = _ONWARD_AT[1]
    pen.rect(18, y - 29, 200, 58, DUSK, 18)
    pen.stamp(art.coin(), 50, y, 1.15)
    pen.text(f"{coins:,}", 76, y + 2, 34, GOLD, align="left", fit=130)
    pen.text("Inventory", 238, y + 1, 18, MIST, align="left", fit=92)
    hud.draw_inventory(pen, 338, y, waiting, slots)


def _paint_card(
    pen: Pen,
    item: int,
    lines: tuple[str, str],
    price: int,
    affordable: bool,
    tiers: tuple[int, ...],
) -> None:
    middle, fit = _CARD_WIDTH / 2, _CARD_WIDTH - 16
    pen.rect(0, 0, _CARD_WIDTH, _CARD_HEIGHT, CREAM if affordable else mix(MIST, DUSK, 0.15), 16)
    pen.circle(middle, 42, 35, DUSK)
    pen.stamp(art.icon(item), middle, 42, 0.9)
    pen.text(str(item + 1), 18, 20, 17, faded(NIGHT, 0.6))
    pen.text(item_text.NAMES[item], middle, 94, 21, NIGHT, fit=fit)
    for row, line in enumerate(lines):
        pen.text(line, middle, 118 + 19 * row, 16, NIGHT, bold=False, fit=fit)
    for tier in range(tiers[1] if tiers else 0):
        pen.circle(_CARD_WIDTH - 18, 18 + 15 * tier, 5.5, LIME if tier < tiers[0] else None, NIGHT)
    pen.rect(30, 154, _CARD_WIDTH - 60, 34, NIGHT if affordable else faded(NIGHT, 0.55), 17)
    if price == items.SOLD_OUT:
        pen.text("Sold out" if tiers else "No room", middle, 172, 20, CREAM)
    else:
        pen.stamp(art.coin(), 52, 171, 0.85)
        pen.text(f"{price:,}", middle + 10, 172, 22, GOLD if affordable else CREAM, fit=84)


@sprite(_ONWARD_WIDTH + 12, _ONWARD_HEIGHT + 12)
def _onward_button(pen: Pen, label: str, chosen: bool) -> None:
    pen.rect(6, 6, _ONWARD_WIDTH, _ONWARD_HEIGHT, CORAL, 18, GOLD if chosen else None, 8)
    pen.text(label, 6 + _ONWARD_WIDTH / 2, 36, 25, CREAM, fit=_ONWARD_WIDTH - 24)
