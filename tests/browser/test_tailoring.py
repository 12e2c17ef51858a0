"""One small order of the tailoring puzzle, sewn by real dragging, turning and a tool."""

from labgames.games.tailoring.records import TOOLS, Tool
from labgames.games.tailoring.view.look import TABLE, TOOLBOX, WIDTH

GAME = """
import labgames

design = labgames.load("tailoring", "as_written")
level = design["levels.4"] | {"windows": 1, "hangers": 1, "patch_interval": 600}
changes = {
    "patterns": "bow (easy)\\nJ#F  .#.\\n",
    "patches": "half (simple)\\nL\\n",
    "tools.bolt.owned": 1,
    "levels": {1: level | {"tiers": {"simple": {"odds": 1}}}},
}
game = labgames.play(design.replace(changes), seed=1)
game
"""
SCREEN = "game._app.screen"
BENCH, HAND = f"{SCREEN}.bench", f"{SCREEN}.hand"
LINEN = [255, 247, 238, 255]


def test_from_a_drag_to_the_end_report(open_notebook):
    notebook = open_notebook(GAME, "spare = 1")
    stage, mouse = notebook.stage(), notebook.page.mouse
    cells = notebook.cells()
    stage.click(position={"x": 5, "y": 5})
    notebook.keys("Enter")
    notebook.wait_until(f"hasattr({SCREEN}, 'bench') and {BENCH}.shop.ms > 600")
    on_page = notebook.on_page(stage, WIDTH)
    (left, top), side = notebook.ask(f"{BENCH}.origin(0), {BENCH}.layout.square")

    def pick_up(place):
        mouse.move(*on_page(*place))
        mouse.down()

    def move_over(square):
        mouse.move(*on_page(left + (square + 0.5) * side, top + side / 2), steps=4)

    pick_up(TABLE.part(0, 8).centre)
    notebook.wait_until(f"{HAND}.holds_patch")
    mouse.move(20, 400, steps=4)  # over JupyterLab's side bar
    mouse.up()
    notebook.wait_until(f"not {HAND}.holds_patch and {BENCH}.patches[0].serial")

    def right_click():
        mouse.down(button="right")
        mouse.up(button="right")

    ways_to_turn = [lambda: notebook.keys("r"), right_click, lambda: mouse.wheel(0, 100)]
    for slot, square in enumerate((0, 2)):
        pick_up(TABLE.part(slot, 8).centre)
        move_over(square)
        turns = notebook.ask(f"{HAND}.turns")
        while ways_to_turn or not notebook.ask(f"bool({HAND}.aim.action)"):
            ways_to_turn.pop()() if ways_to_turn else notebook.keys("r")
            turns += 1
            notebook.wait_until(f"{HAND}.turns == {turns}")
        mouse.up()
        notebook.wait_until(f"{BENCH}.orders[0].patches == {slot + 1}")

    pick_up(TOOLBOX.part(0, 1, Tool.BOLT, TOOLS).centre)
    move_over(1)
    mouse.up()
    notebook.wait_until(f"getattr({SCREEN}, 'title', '') == 'Apprentice – Won!'")
    notebook.wait_for_pixel(stage, 160, 470, LINEN)  # the report's card
    assert notebook.cells() == cells
