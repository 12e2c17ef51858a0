import re

import labgames

LIMIT = "levels.1.time_limit"
CELL = f"""import balance
sliders = balance.explore("pastry", ["{LIMIT}", "spawn_mode"], level=1, runs=4000)
sliders"""


def drag_first_slider(page, pixels):
    handle = page.locator(".noUi-handle").first.bounding_box()
    page.mouse.move(handle["x"] + 8, handle["y"] + 8)
    page.mouse.down()
    page.mouse.move(handle["x"] + 8 + pixels, handle["y"] + 8, steps=8)
    page.mouse.up()


def test_a_designer_drags_a_slider_saves_the_numbers_and_plays_them(open_notebook, server):
    notebook = open_notebook(CELL)
    page = notebook.page
    page.get_by_text("Change: +0.0 points").wait_for()
    drag_first_slider(page, -33)
    page.get_by_text(re.compile(r"Change: −.*4,000 runs each; seed 1; bot average\.$")).wait_for()
    page.wait_for_function("document.querySelector('.widget-image').naturalWidth > 0")

    page.get_by_placeholder("name for a preset").fill("shorter")
    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_text("Saved as").wait_for()
    limit = notebook.ask(f"sliders.design['{LIMIT}']")
    assert labgames.load(server.folder / "data/pastry/shorter.toml")[LIMIT] == limit < 290

    page.get_by_role("button", name="Play", exact=True).click()
    assert notebook.stage().bounding_box()["width"] > 500
    notebook.click(notebook.stage(), 450, 100)
    notebook.keys("Enter")
    notebook.wait_until("sliders._game.children[0]._app.screen.__class__.__name__ == 'Playing'")
    played = "sliders._game.children[0]._app.match.values"
    assert notebook.ask(f"{played}.levels['1'].time_limit") == limit

    page.get_by_role("button", name="Reset", exact=True).click()
    page.get_by_text("Change: +0.0 points").wait_for()


def test_only_the_slider_that_is_dragged_counts_as_a_move(open_notebook):
    """Rescaled odds and a typed-in time lie between a slider's steps, and must stay as they are."""
    notebook = open_notebook("""import balance, labgames
start = labgames.load("pastry").replace({"levels.2.time_limit": 123.4})
knobs = ["levels.2.foods.*.odds", "levels.2.time_limit"]
sliders = balance.explore(start, knobs, level=2, runs=500)
moved, move = [], sliders._ask
sliders._ask = lambda *note: (moved.append(sliders._last_moved), move(*note))
sliders""")
    page = notebook.page
    page.get_by_text("Change: +0.0 points").wait_for()
    assert notebook.ask("sliders.design == start")

    drag_first_slider(page, 47)
    page.get_by_text(re.compile("Odds rescaled")).wait_for()
    page.get_by_role("button", name="Reset", exact=True).click()
    page.get_by_text("Change: +0.0 points").wait_for()
    assert notebook.ask("sliders.design == start")
    assert notebook.ask("moved") == ["levels.2.foods.cookies.odds", ""]
