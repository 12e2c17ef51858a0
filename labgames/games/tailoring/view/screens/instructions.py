"""How to Play. What it says of the rules is read from the design."""

from functools import partial

from labgames.games.tailoring.patterns.drawings import read_patterns
from labgames.games.tailoring.view.art import props
from labgames.games.tailoring.view.art.cloth import draw_garment, sewn, squares_of
from labgames.games.tailoring.view.look import BLUSH, INK, LINEN, MAT, ROSE
from labgames.stage.game_app import GameApp
from labgames.stage.pen import Pen, Sprite, sprite
from labgames.stage.screens.buttons import Button, home_button
from labgames.stage.screens.cards import Card, Paint, hung

_SHIRT = "shirt (easy)\nJ#M#L J...L\n7###F 7...F\n.###. .....\n.###. .###.\n"


def show_instructions(app: GameApp, backdrop: Paint) -> None:
    lines = [
        "Drag patches from the table to fill each pattern.",
        "R, the wheel or a right click turns a patch.",
        f"To win, complete {app.setup.values.win_share:.0%} of the orders in time.",
        "Speed, one colour and two-tone earn bonuses.",
        "A full table pushes its last patch into the trash.",
    ]
    onward = Button("Tools", partial(_show_tools, app, backdrop))
    _show_page(app, backdrop, "How to Play", lines, _lesson(), onward)


def _show_tools(app: GameApp, backdrop: Paint) -> None:
    lines = ["Sew a tagged patch to get one use of its tool."]
    back = Button("Back", partial(show_instructions, app, backdrop))
    _show_page(app, backdrop, "Tools", lines, _tools(), back)


def _show_page(
    app: GameApp, backdrop: Paint, title: str, lines: list[str], picture: Sprite, onward: Button
) -> None:
    buttons, height = [onward, home_button(app.go_home)], picture.height + 10
    app.screen = Card(
        app, backdrop, title, lines, buttons, picture=hung(picture), picture_height=height
    )
    app.screen.music = "tune"


@sprite(690, 190)
def _lesson(pen: Pen) -> None:
    """One garment, from paper to each of the colour bonuses."""
    pen.rect(0, 0, 690, 190, MAT, 16)
    (shirt,) = read_patterns(_SHIRT)
    squares = squares_of(shirt.whole)
    stages = {
        "paper": [],
        "patched": [(one, index * index % 7 % 4) for index, one in enumerate(squares[:9])],
        "one colour": [(one, 2) for one in squares],
        "two-tone": [(one, 3 if one <= shirt.dark else 1) for one in squares],
    }
    for index, (name, patches) in enumerate(stages.items()):
        with pen.at(22 + 168 * index, 22):
            draw_garment(pen, sewn(shirt, patches), 28)
            pen.text(name, 70, 142, 20, LINEN)


@sprite(690, 366)
def _tools(pen: Pen) -> None:
    for tool, use in enumerate(props.TOOL_USES):
        y, (name, _, how) = 29 + 61 * tool, use.partition(": ")
        pen.rect(0, y - 28, 690, 56, BLUSH, 10)
        pen.stamp(props.tool(tool), 32, y, 0.88)
        pen.text(name, 68, y - 11, 19, ROSE, align="left")
        pen.text(how[0].upper() + how[1:], 68, y + 13, 17, INK, align="left", bold=False, fit=612)
