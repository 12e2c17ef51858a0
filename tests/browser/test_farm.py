"""A shortened game of Let's Farm, played with real clicks."""

from labgames.games.farm.view import pattern
from labgames.games.farm.view.look import WIDTH, Layout

GAME = """
import labgames

def fruit(unlock_cost, value):
    upgrade = {"base_cost": 5, "growth": 2, "gain": 1}
    return {"unlock_cost": unlock_cost, "value": value, "arrow": upgrade}

bonuses = [{"amount": n, "reward": 50, "length": 3, "time_limit": 60} for n in (200, 600)]
fruits = {"apple": fruit(0, 1), "orange": fruit(20, 10), "banana": fruit(50, 100)}
fruits["apple"]["hand"] = {"base_cost": 5, "growth": 2, "gain": 0.01}
design = labgames.load("farm").replace({"goal": GOAL, "fruits": fruits, "bonuses": bonuses})
game = labgames.play(design)
game
"""
SCREEN = "game._app.screen"
FARM = f"{SCREEN}.field.farm"
LAYOUT = Layout(("apple", "orange", "banana"))


def begin(notebook):
    stage = notebook.stage()
    stage.click()
    notebook.keys("Enter")
    notebook.wait_until(f"hasattr({SCREEN}, 'field')")

    def click(box, times=1):
        for _ in range(times):
            notebook.click(stage, *box.centre, board=WIDTH)

    return stage, click


def test_from_the_first_lock_to_play_again(open_notebook):
    notebook = open_notebook(GAME.replace("GOAL", "1000"))
    stage, click = begin(notebook)
    cells = notebook.cells()

    def pattern_shown():
        notebook.wait_until(f"{FARM}.in_bonus and {FARM}.ms > {FARM}.pattern_from_ms")
        return notebook.ask(f"{FARM}.pattern[:3]")

    assert notebook.pixel(stage, 20, 120) == [0, 0, 0, 255]
    click(LAYOUT.fruit(0), 1 + 10)
    click(LAYOUT.upgrade(0, arrow=True))
    click(LAYOUT.upgrade(0, arrow=False))
    click(LAYOUT.fruit(0), 10)
    click(LAYOUT.fruit(1), 1 + 5)
    click(LAYOUT.fruit(2), 1 + 2)
    for fruit in pattern_shown():
        click(pattern.buttons(3)[fruit])
    click(LAYOUT.fruit(2), 4)
    click(pattern.buttons(3)[pattern_shown()[0] - 1])
    notebook.wait_until(f"not {FARM}.in_bonus")
    assert notebook.ask(f"({FARM}.bonus_won[:2], {FARM}.purchases, {FARM}.trophies)") == (
        [1, 0],
        2,
        2,
    )
    assert notebook.pixel(stage, 20, 120) != [0, 0, 0, 255]

    click(LAYOUT.fruit(2), 4)
    notebook.wait_until(f"getattr({SCREEN}, 'age', 0) > 1.3")
    assert notebook.ask(f"{SCREEN}.title") == "You're a Great Farmer!"

    def press(label, then, times=1):
        notebook.wait_until(f"{SCREEN}.age > {SCREEN}.deaf_seconds + 0.6")
        index = notebook.ask(f"[one.label for one in {SCREEN}.buttons.buttons].index({label!r})")
        point = notebook.on_page(stage, WIDTH)(*notebook.ask(f"{SCREEN}.buttons.centre({index})"))
        notebook.page.mouse.click(*point, click_count=times)
        if then:
            notebook.wait_until(f"{SCREEN}.title.startswith({then!r})")

    press("Post Time", then="Your time")
    stage.get_by_placeholder("Your name").fill("grower")
    notebook.keys("Escape")
    notebook.wait_until(f"{SCREEN}.title.endswith('Farmer!')")
    press("Play Again", then="Leave without posting?")
    press("No", then="You're")
    notebook.page.wait_for_timeout(1000)  # or the next click could be half of a double click
    press("Post Time", then="Your time")
    press("Post", then="Best Times", times=2)
    press("Play Again", then="")
    notebook.wait_until(f"hasattr({SCREEN}, 'field') and {FARM}.unlocked == 0")
    assert notebook.cells() == cells


def test_no_fast_click_is_lost_and_the_farm_outlives_its_kernel(open_notebook):
    notebook = open_notebook(GAME.replace("GOAL", "5000"))
    stage, click = begin(notebook)
    click(LAYOUT.fruit(0))
    for burst in range(60):  # 15 a second, and then as fast as the browser can
        notebook.page.mouse.down(click_count=burst + 1)
        notebook.page.mouse.up(click_count=burst + 1)
        notebook.page.wait_for_timeout(60 if burst < 30 else 0)
    notebook.keys("Tab")
    notebook.wait_until(f"getattr({SCREEN}, 'title', '') == 'Paused'")

    notebook.page.evaluate("window.jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    stage.get_by_text("Run the cell again").wait_for()
    notebook.run_all()
    notebook.wait_until("'game' in globals()")
    begin(notebook)
    assert notebook.ask(f"({FARM}.clicks, {FARM}.wallet)") == (60, 60_000_000)


def test_the_older_of_two_outputs_picks_up_the_newer_save(open_notebook):
    notebook = open_notebook(GAME.replace("GOAL", "6000"), "other = labgames.play(design)\nother")
    notebook.wait_until("'other' in globals()")
    for index, name in (1, "other"), (0, "game"):
        notebook.page.evaluate(
            f"window.jupyterapp.shell.currentWidget.content.scrollToItem({index})"
        )
        notebook.stage(index).click(position={"x": 5, "y": 5})
        notebook.keys("Enter", *"1111", "Tab")
        notebook.wait_until(f"{name}._task.done()")
    assert notebook.ask(f"{SCREEN}._lines[0]").startswith("Your farm is as you left it: $3 ")
