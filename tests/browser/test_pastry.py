"""A shortened campaign of Pastry Shop, played with real keys and clicks."""

import sqlite3
from contextlib import closing

GAME = """
import labgames

def level(burn_chance):
    foods = {"cookies": {"odds": 0, "goal": 0}, "cakes": {"odds": 1, "goal": 1}}
    return {"time_limit": 60, "spawn_interval": 60, "burn_chance": burn_chance, "foods": foods}

changes = {"lives": 1, "burnt_seconds": 60, "levels": {1: level(0), 2: level(1)}}
design = labgames.load("pastry").replace(changes)
game = labgames.play(design)
game
"""
SCREEN = "game._app.screen"
DELIVER = ("ArrowRight", "ArrowUp", "ArrowDown", "ArrowDown")
COUNT_SOUNDS = """() => {
    const start = AudioBufferSourceNode.prototype.start;
    window.played = [];
    AudioBufferSourceNode.prototype.start = function () {
        played.push(this.loop);
        start.call(this);
    };
}"""


def test_from_home_to_the_score_chart(open_notebook, server):
    notebook = open_notebook(GAME)
    stage = notebook.stage()
    cells = notebook.cells()
    notebook.page.evaluate(COUNT_SOUNDS)

    def wait_for(title):
        notebook.wait_until(f"getattr({SCREEN}, 'title', '').startswith({title!r})")
        notebook.wait_until(f"{SCREEN}.age >= {SCREEN}.deaf_seconds")

    def wait_for_the_countdown():
        notebook.wait_until(
            f"hasattr({SCREEN}, 'shop') and {SCREEN}.shop.ms > {SCREEN}.shop.began_ms"
        )

    stage.click()
    notebook.click(stage, 450, 728)  # Instructions
    for page in "123":
        wait_for(page)
        notebook.keys("Enter")
    wait_for_the_countdown()

    notebook.page.keyboard.down("ArrowDown")
    notebook.page.wait_for_timeout(300)
    assert not notebook.ask(f"bool({SCREEN}.shop.at_counter)")
    notebook.page.keyboard.up("ArrowDown")
    notebook.wait_for_pixel(stage, 360, 496, [255, 255, 255, 255])  # the baker's hat, on spot 3

    notebook.keys("x")
    wait_for("Quit")
    notebook.keys("n", "ArrowUp", *DELIVER)
    wait_for("Level 1 Cleared")
    notebook.keys("Enter")
    wait_for_the_countdown()
    notebook.keys(*DELIVER)
    wait_for("Game Over")

    notebook.keys("Enter")
    stage.get_by_placeholder("Your name").wait_for()
    notebook.page.keyboard.type("dd x <b>é m")
    notebook.keys("Enter")
    wait_for("High Scores")
    stage.get_by_placeholder("Your name").wait_for(state="hidden")
    notebook.keys(*"add", "Escape")
    notebook.wait_until(f"type({SCREEN}).__name__ == 'Home'")

    with closing(sqlite3.connect(server.home / "scores.sqlite3")) as database:
        query = "SELECT name, score FROM scores WHERE design_id = ?"  # other tests post here too
        ((name, score),) = database.execute(query, [notebook.ask("design.id")])
    assert (name, score > 10) == ("dd x <b>é m", True)
    assert set(notebook.page.evaluate("played")) == {True, False}  # music, and effects
    assert notebook.cells() == cells
