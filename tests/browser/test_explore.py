import re

import labgames

LIMIT, INTERVAL = "levels.3.time_limit", "levels.3.spawn_interval"
AT_REST = "Move a slider to compare"
# Whether all of an element is in the window, with nothing over its top or its bottom.
IN_SIGHT = """(element) => {
    const { x, width, top, bottom } = element.getBoundingClientRect();
    const seen = (y) => element.contains(document.elementFromPoint(x + width / 2, y));
    return seen(top + 4) && seen(bottom - 4);
}"""
CHANGE_THEME = "(theme) => jupyterapp.commands.execute('apputils:change-theme', { theme })"
BRIGHTNESS = """(element, property) => {
    const pen = document.createElement("canvas").getContext("2d");
    pen.fillStyle = getComputedStyle(element)[property];
    pen.fillRect(0, 0, 1, 1);
    return pen.getImageData(0, 0, 1, 1).data[1];
}"""


def row(page, name):
    return page.locator(".explorer-row").filter(has=page.get_by_title(name, exact=True))


def drag(page, name, pixels):
    handle = row(page, name).locator(".noUi-handle")
    handle.hover()
    place = handle.bounding_box()
    page.mouse.down()
    page.mouse.move(place["x"] + 8 + pixels, place["y"] + 8, steps=8)
    page.mouse.up()


def enter(field, text):
    field.fill("")
    field.press_sequentially(text)
    field.press("Enter")


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def wait_in_sight(notebook, element):
    notebook.wait_for(lambda: element.evaluate(IN_SIGHT), f"{element} is in sight")


def test_a_designer_changes_a_level_saves_the_numbers_and_plays_them(open_notebook, server):
    notebook = open_notebook(
        'import balance\n(own := balance.explore("pastry", level=2, runs=2000))'
    )
    page = notebook.page
    page.set_viewport_size({"width": 1280, "height": 800})
    page.get_by_text(AT_REST).wait_for()
    screen, answer = page.locator(".explorer-screen"), page.locator(".explorer-answer")
    screen.evaluate("(screen) => screen.scrollIntoView({ block: 'end' })")
    wait_in_sight(notebook, screen)
    assert page.locator(".jp-FileBrowser").is_visible()
    assert page.locator(".noUi-target").first.bounding_box()["width"] > 300
    chart = page.locator(".histogram").bounding_box()
    assert (chart["width"] > 350, chart["height"] > 150) == (True, True)

    page.get_by_label("Level", exact=True).select_option("3")
    page.get_by_text("Win rate on level 3").wait_for()
    row(page, LIMIT).wait_for()
    assert not row(page, "levels.2.time_limit").count()
    drag(page, "score.life_left", 40)  # the last of a long list
    was = row(page, "score.life_left").get_by_text("was 200").bounding_box()
    assert was["x"] > row(page, "score.life_left").get_by_role("textbox").bounding_box()["x"]
    assert not row(page, LIMIT).evaluate(IN_SIGHT)
    assert answer.evaluate(IN_SIGHT)
    drag(page, LIMIT, -33)
    answer.get_by_text("target missed").wait_for()
    answer.get_by_text("Change: −").wait_for()

    enter(row(page, INTERVAL).get_by_role("textbox"), "6")  # beyond the slider's end
    notebook.wait_until(f"own.design['{INTERVAL}'] == 6")
    burn = row(page, "levels.3.burn_chance")
    enter(burn.get_by_role("textbox"), "6")
    wait_in_sight(notebook, burn.get_by_text("Its range is 0 to 1."))
    notebook.wait_for(
        lambda: float(burn.get_by_role("textbox").input_value()) < 1, "it is put back"
    )

    name = page.get_by_placeholder("Name for a preset")
    for typed, reply in ("a/b", "cannot hold “/”"), ("as_written", "Use another name"):
        enter(name, typed)
        wait_in_sight(notebook, page.get_by_text(reply))
    enter(name, "shorter")
    wait_in_sight(notebook, page.get_by_text("Saved as"))
    saved = server.folder / "data/pastry/shorter.toml"
    assert labgames.load(saved).id == notebook.ask("own.design.id")
    enter(row(page, LIMIT).get_by_role("textbox"), "123.4")
    row(page, LIMIT).get_by_text("was").wait_for()
    press(page, "Save")
    wait_in_sight(notebook, page.get_by_text("Replace it?"))
    assert labgames.load(saved)[LIMIT] != 123.4
    press(page, "Replace")
    page.get_by_text("Saved as").wait_for()
    assert labgames.load(saved)[LIMIT] == 123.4

    press(page, "Play")
    stage = page.locator(".labgames-stage")
    wait_in_sight(notebook, stage)
    assert notebook.stage().bounding_box()["width"] > 500
    notebook.click(stage, 450, 100)
    notebook.keys("Enter")
    notebook.wait_until("own._game.children[0]._app.screen.__class__.__name__ == 'Playing'")
    assert notebook.ask("own._game.children[0]._app.setup.values is own.design.values")
    press(page, "Back to sliders")
    wait_in_sight(notebook, answer)
    assert notebook.ask(f"[own.design['{LIMIT}'], own.design['{INTERVAL}']]") == [123.4, 6]

    page.evaluate(CHANGE_THEME, "JupyterLab Dark")
    try:
        notebook.wait_for(lambda: screen.evaluate(BRIGHTNESS, "backgroundColor") < 50, "it is dark")
        for words in ".figure", ".ticks span", ".explorer-label b", ".badge":
            assert screen.locator(words).first.evaluate(BRIGHTNESS, "color") > 110
    finally:  # the server keeps the theme for the next test
        page.evaluate(CHANGE_THEME, "JupyterLab Light")


def test_only_a_drag_is_a_move_and_a_buttons_result_comes_into_sight(open_notebook):
    """Rescaled odds and a typed-in time lie between a slider's steps, and must stay as they are."""
    notebook = open_notebook(
        "import balance\n" * 30  # so that the explorer starts low in the window
        + """import labgames
start = labgames.load("pastry").replace({"levels.2.time_limit": 123.4})
knobs = ["levels.2.foods.*.odds", "levels.2.time_limit"]
own = balance.explore(start, knobs, level=2, runs=500)
moved, ask = set(), own._ask
own._ask = lambda: (moved.add(own._last_moved), ask())
own"""
    )
    page = notebook.page
    page.get_by_text(AT_REST).wait_for()
    assert notebook.ask("own.design == start")

    drag(page, "levels.2.foods.cookies.odds", 47)
    page.get_by_text(re.compile("other odds are rescaled")).wait_for()
    press(page, "Reset")
    page.get_by_text(AT_REST).wait_for()
    assert notebook.ask("own.design == start")
    assert notebook.ask("sorted(moved)") == ["", "levels.2.foods.cookies.odds"]

    for button, result in ("Save", ".explorer-notice"), ("Play", ".labgames-stage"):
        page.locator(".explorer-bar").evaluate("(bar) => bar.scrollIntoView({ block: 'end' })")
        assert not page.locator(".explorer-menus").evaluate(IN_SIGHT)
        press(page, button)
        wait_in_sight(notebook, page.locator(result))
