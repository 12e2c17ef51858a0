import re

import labgames

LIMIT = "levels.1.time_limit"
CELL = f"""import balance
sliders = balance.explore("pastry", ["{LIMIT}", "spawn_mode"], level=1, runs=4000)
sliders"""


def test_a_designer_drags_a_slider_saves_the_numbers_and_plays_them(open_notebook, server):
    notebook = open_notebook(CELL)
    page = notebook.page
    page.get_by_text("Change: +0.0 points").wait_for()
    handle = page.locator(".noUi-handle").bounding_box()
    page.mouse.move(handle["x"] + 8, handle["y"] + 8)
    page.mouse.down()
    page.mouse.move(handle["x"] - 25, handle["y"] + 8, steps=8)
    page.mouse.up()
    page.get_by_text(re.compile(r"Change: −.*4,000 runs each; seed 1; bot average\.$")).wait_for()
    assert page.locator(".widget-image").evaluate("(image) => image.naturalWidth") > 0

    page.get_by_placeholder("name for a preset").fill("shorter")
    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_text("Saved as").wait_for()
    limit = notebook.ask(f"sliders.design['{LIMIT}']")
    assert labgames.load(server.folder / "data/pastry/shorter.toml")[LIMIT] == limit < 290

    page.get_by_role("button", name="Play", exact=True).click()
    notebook.click(notebook.stage(), 450, 100)
    notebook.keys("Enter")
    notebook.wait_until("sliders._game.children[0]._app.screen.__class__.__name__ == 'Playing'")
    assert notebook.ask(f"sliders._game.children[0]._app.match.design['{LIMIT}']") == limit

    page.get_by_role("button", name="Reset", exact=True).click()
    page.get_by_text("Change: +0.0 points").wait_for()
