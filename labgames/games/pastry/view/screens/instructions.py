"""The three pages of instructions. What they say of the rules is read from the design."""

from dataclasses import dataclass
from functools import partial

from labgames.games.pastry.design import Pastry
from labgames.games.pastry.view.look import BERRY, BOARD, COCOA, TEAL, Layout
from labgames.games.pastry.view.pastries import batch
from labgames.games.pastry.view.people import customer, draw_baker, keycap
from labgames.games.pastry.view.room import awning, brick_wall
from labgames.stage.game_app import GameApp
from labgames.stage.pen import Pen, sprite
from labgames.stage.screens.buttons import Button, home_button
from labgames.stage.screens.cards import Card, Paint

_PICTURE_HEIGHT = 220


@dataclass(frozen=True)
class _Page:
    title: str
    picture: Paint
    lines: list[str]


def show_page(app: GameApp, number: int) -> None:
    pages = _pages(app.setup.values)
    page = pages[number]
    back = Button("Back", partial(show_page, app, number - 1) if number else app.go_home)
    onward = Button("Next", partial(show_page, app, number + 1))
    if number == len(pages) - 1:
        onward = Button("Start", app.start)
    app.screen = Card(
        app,
        lambda pen: pen.stamp(_street(), BOARD / 2, BOARD / 2),
        f"{number + 1}. {page.title}",
        page.lines,
        [back, onward, home_button(app.go_home)],
        chosen=1,
        picture=page.picture,
        picture_height=_PICTURE_HEIGHT,
    )
    app.screen.music = "waltz"


@sprite(BOARD, BOARD)
def _street(pen: Pen) -> None:
    """The queue under the awning, which shows around each page."""
    pen.stamp(brick_wall(), BOARD / 2, BOARD / 2)
    awning(pen, 84)
    for number, x in enumerate(range(45, BOARD, 81)):
        pen.stamp(customer(number, False), x, BOARD - 42 + 8 * (number % 2), 1.1)


def _pages(design: Pastry) -> list[_Page]:
    food = next(iter(design.levels["1"].foods))
    spares = "still have to be sold" if design.overflow == "must_sell" else "may be left"
    burning = (
        f"Some batches burn after {design.burn_delay:g} s."
        if design.burn_delay
        else "Some batches come out burnt."
    )
    story = [
        "You put up one little sign that said SALE,",
        "and the whole town came.",
        "The ovens bake as fast as they can, but somebody",
        "has to carry each batch to the counter.",
        "That somebody is you. Fill every order",
        "before the clock runs out!",
    ]
    controls = [
        "Tap an arrow key to move one spot.",
        "It acts when you let go, so tap, and do not hold.",
        "In the top row, Up picks up the batch in front of you.",
        "In the bottom row, Down sells it, at any spot.",
        "You carry one batch at a time.",
        "A full oven bakes nothing, so empty it quickly.",
    ]
    goals = [
        "Fill every bar on the counter in time.",
        f"Spare batches add nothing, and {spares}.",
        f"{burning} Serving one costs a life.",
        f"Leave it, and it is thrown out after {design.burnt_seconds:g} s.",
        "Running out of time costs a life too."
        if design.timeout_costs_life
        else "Running out of time costs no life.",
        "Z pauses and resumes. X quits. M mutes.",
    ]
    return [
        _Page("The Big Sale", lambda pen: _draw_story(pen, food), story),
        _Page("Controls", lambda pen: _draw_controls(pen, food), controls),
        _Page("Goals and Burnt Batches", lambda pen: _draw_goals(pen, food), goals),
    ]


def _draw_story(pen: Pen, food: str) -> None:
    with pen.at(0, 100, 1.5):
        draw_baker(pen, food)
    for number, x in enumerate((-290, 290, -205, 205, -120, 120)):
        pen.stamp(customer(number, False), x, 128, 1.25)
    pen.rect(-335, 180, 670, 20, Layout((food,)).shade(0), 8, COCOA, 3)


def _draw_controls(pen: Pen, food: str) -> None:
    for key, x, y in (("up", 90, 72), ("left", 26, 134), ("down", 90, 134), ("right", 154, 134)):
        pen.stamp(keycap(key), x, y, 1.1)
    for words, x, y in (
        ("pick up", 90, 20),
        ("sell", 90, 186),
        ("walk", -44, 132),
        ("walk", 224, 132),
    ):
        pen.text(words, x, y, 25, TEAL)
    with pen.at(-210, 104, 1.5):
        draw_baker(pen, food)


def _draw_goals(pen: Pen, food: str) -> None:
    for x, burnt, words in ((-215, False, "Sell this"), (10, True, "Leave this")):
        pen.stamp(batch(food, burnt), x, 78, 1.15)
        pen.text(words, x, 180, 26, BERRY if burnt else TEAL)
    for key, y, words in (("Z", 62, "pause"), ("X", 132, "quit")):
        pen.stamp(keycap(key), 185, y)
        pen.text(words, 225, y - 2, 25, COCOA, align="left")
