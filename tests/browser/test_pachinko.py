"""A short round of Project Pachinko and its shop, played with real keys."""

GAME = """
import labgames

changes = {
    "round_seconds": 60,
    "health": 1,
    "coins": 500,
    "power_ups.speed_boost.owned": 1,
    "power_ups.speed_boost.seconds": 60,
    "spawner.ride_speed": 5000,
    "physics.gravity": 200,
    "physics.top_speed": 100,  # so that the first rock leaves time for the keys before it
    "levels.1.rock_rate": 2,
    "levels.1.roll_chance": 1,
}
game = labgames.play(labgames.load("pachinko", "as_written").replace(changes), seed=1)
game
"""
SCREEN = "game._app.screen"
MACHINE = f"{SCREEN}.session.state"
RUNNING = f"hasattr({SCREEN}, 'board') and {MACHINE}.step > 0"
CREAM = [255, 246, 227, 255]


def test_from_the_menu_through_the_shop_to_the_next_level(open_notebook):
    notebook = open_notebook(GAME, "spare = 1")
    stage, keyboard = notebook.stage(), notebook.page.keyboard
    cells = notebook.cells()
    stage.click()
    notebook.keys("Enter")
    notebook.wait_until(RUNNING)

    for key, arrived in (("a", "x < 330"), ("d", "x > 380")):
        keyboard.down(key)
        notebook.wait_until(f"{MACHINE}.{arrived}")
        keyboard.up(key)
        notebook.wait_until(f"{MACHINE}.heading == 0")
    notebook.keys(" ")
    notebook.wait_until(f"{MACHINE}.lift > 0")
    notebook.keys("e")
    notebook.wait_until(f"{MACHINE}.boost_until > 0 and {MACHINE}.stocked == 0")

    notebook.wait_until(f"{MACHINE}.tallies[0].hits == 1")
    notebook.wait_until(f"type({SCREEN}).__name__ == 'Shop'")
    notebook.wait_for_pixel(stage, 60, 250, CREAM)  # the card of an item that can be bought
    notebook.keys("Enter", "ArrowDown", "ArrowRight", "Enter", "n")
    notebook.wait_until(f"{RUNNING} and {MACHINE}.level == 1")
    assert notebook.ask(f"int({MACHINE}.health), int({MACHINE}.tallies[0].spent)") == (2, 300)
    assert notebook.cells() == cells
