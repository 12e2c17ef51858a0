"""The stage's promises, with Pastry Shop on it."""

from playwright.sync_api import expect

from tests.browser.lab import Notebook
from tests.soak.checks import MEGABYTE, Checks

GAME = 'import labgames\ngame = labgames.play("pastry", seed=1)\ngame'
SCREEN = "game._app.screen"
PLAYING = f"hasattr({SCREEN}, 'shop') and {SCREEN}.shop.ms > 0"
PAUSED = f"getattr({SCREEN}, 'title', '') == 'Paused'"
COCOA = [63, 36, 24, 255]
CLEAR_OUTPUT = "window.jupyterapp.shell.currentWidget.model.cells.get({}).outputs.clear()"
FLOOD = """from labgames.stage.pen import Sprite

def flood():
    green = Sprite(90, 90, lambda pen: pen.rect(0, 0, 90, 90, "#00ff00"), ())

    def draw(pen):
        pen.rect(0, 0, 900, 900, f"#0000{number:02x}")
        if number == 20:
            pen.prepare([green])
        elif number > 20:
            pen.stamp(green, 450, 450)

    game._app.screen.draw = draw
    for number in range(40):
        game._tick(0)"""
# Holds back the screen's refreshes, and counts the frames that reach the page.
STALL = """(canvas) => {
    const request = window.requestAnimationFrame, due = [];
    window.requestAnimationFrame = (callback) => due.push(callback);
    window.refreshAgain = () => due.forEach((window.requestAnimationFrame = request).bind(window));
    const context = canvas.getContext("2d"), draw = context.drawImage;
    window.framesShown = 0;
    context.drawImage = (...details) => { framesShown++; draw.apply(context, details); };
}"""


# Makes each script take longer to load than anywidget waits for it.
SLOW_SCRIPTS = """() => {
    const create = URL.createObjectURL, type = "text/javascript";
    const wait = "await new Promise((done) => setTimeout(done, 2300));";
    URL.createObjectURL = (blob) =>
        create(blob.type === type ? new Blob([wait, blob], { type }) : blob);
}"""
COUNT_BEATS = """() => {
    window.beats = 0;
    const { kernel } = window.jupyterapp.shell.currentWidget.sessionContext.session;
    kernel.anyMessage.connect((_, { msg }) => (beats += !!msg.content.data?.content?.beat));
}"""
NAME_BOX = """from labgames.stage.app import TextBox
game._app.screen.text_box = TextBox(100, 100, 400, 60, "Your name", "", 20)"""


def start(notebook, index=0, playing=PLAYING):
    stage = notebook.stage(index)
    stage.click()
    notebook.keys("Enter")
    notebook.wait_until(playing)
    return stage


def rerun(notebook):
    notebook.ask("globals().update(old=game) or 0")
    notebook.run_all()
    notebook.wait_until("game is not old and old._task.done() and not old._surface._sprites")


def flood_a_stalled_page(notebook):
    stage = notebook.stage()
    notebook.wait_until("'flood' in globals()")
    stage.locator("canvas").evaluate(STALL)
    notebook.ask("flood()")
    return stage


def test_it_fits_the_window_and_no_key_edits_the_notebook(open_notebook):
    notebook = open_notebook(GAME, "spare = 1")
    stage = notebook.stage()
    cells = notebook.cells()
    expect(stage.get_by_text("Click to play")).to_be_visible()
    start(notebook)
    expect(stage.get_by_text("Click to play")).to_be_hidden()
    expect(stage).to_be_in_viewport(ratio=0.99)
    place = stage.bounding_box()
    assert place["height"] > 550
    notebook.keys(
        *"abddxnzzcvmmyr12ii00 ",
        "Shift+M",
        "Shift+Enter",
        "Escape",
        "Delete",
        "Backspace",
        *["ArrowDown"] * 3,
        "PageDown",
    )
    notebook.page.mouse.click(place["x"] + place["width"] + 20, place["y"] + 50)  # just beside it
    notebook.keys(*"add")
    notebook.page.wait_for_timeout(300)
    assert notebook.cells() == cells
    assert stage.bounding_box() == place


def test_a_page_that_stalls_while_the_game_is_made_still_hears_the_kernel(browser, server):
    notebook = Notebook(browser, server, GAME)
    said = []
    notebook.page.on("console", lambda message: said.append(message.text))
    notebook.page.evaluate(SLOW_SCRIPTS)
    notebook.run_all()
    stage = start(notebook)
    notebook.page.evaluate(COUNT_BEATS)
    notebook.page.wait_for_function("beats >= 8", timeout=30_000)  # unanswered, 1 comes in 5 s
    notebook.ask(f"exec({NAME_BOX!r})")
    expect(stage.get_by_placeholder("Your name")).to_be_visible(timeout=60_000)
    notebook.ask("game.send({})")  # to the anywidget itself, which shows that it did time out
    notebook.wait_for(lambda: "Failed to initialize" in str(said + notebook.errors), "it is deaf")
    notebook.close()
    assert all("Failed to initialize model" in error for error in notebook.errors)


def test_losing_focus_pauses_and_ends_the_loop(open_notebook):
    notebook = open_notebook(GAME, "spare = 1")
    stage = start(notebook)
    hide_tab = """
        Object.defineProperty(document, "hidden", { value: true, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
        delete document.hidden;
    """
    for leave in (
        lambda: notebook.keys("Tab"),
        lambda: notebook.page.locator(".jp-FileBrowser-crumbs").click(),
        lambda: notebook.page.evaluate(hide_tab),
    ):
        notebook.page.keyboard.down("ArrowRight")
        leave()
        notebook.page.keyboard.up("ArrowRight")
        notebook.wait_until(f"{PAUSED} and game._task.done()")
        expect(stage.get_by_text("Click to play")).to_be_visible()
        stage.click(
            position={"x": 400, "y": 350}
        )  # over Quit, which this first click must not press
        notebook.keys("z")
        notebook.wait_until(PLAYING)
    assert notebook.ask(f"int({SCREEN}.shop.taps)") == 0


def test_it_survives_a_rerun_and_a_reload(open_notebook):
    notebook = open_notebook(GAME)
    start(notebook)
    rerun(notebook)
    start(notebook)
    notebook.keys("ArrowRight")
    notebook.wait_until(f"{SCREEN}.shop.column == 1")

    notebook.reload()
    stage = notebook.stage()
    assert notebook.ask(PAUSED)
    stage.click()
    notebook.keys("z", "ArrowRight")
    notebook.wait_until(f"hasattr({SCREEN}, 'shop') and {SCREEN}.shop.column == 2")
    notebook.wait_for_pixel(stage, 450, 895, COCOA)  # a sprite, so it was painted again


def test_a_view_that_goes_frees_the_page_and_another_of_the_same_game_plays_on(open_notebook):
    notebook = open_notebook(GAME, "game")
    notebook.wait_until("'game' in globals()")
    notebook.page.evaluate("window.jupyterapp.shell.currentWidget.content.scrollToItem(1)")
    notebook.stage(1)
    notebook.page.evaluate(CLEAR_OUTPUT.format(1))
    expect(notebook.page.locator(".labgames-stage")).to_have_count(1)
    notebook.page.evaluate("window.jupyterapp.shell.currentWidget.content.scrollToItem(0)")
    notebook.wait_for_pixel(start(notebook), 450, 895, COCOA)
    assert notebook.ask("'waltz' in game._link.sounds")
    notebook.page.evaluate(CLEAR_OUTPUT.format(0))
    notebook.wait_until("not game._link.sounds and game._canvas.width == 1")


def test_a_rerun_leaves_no_pixels_or_sounds_in_the_page(open_notebook):
    notebook = open_notebook(GAME)
    checks = Checks(notebook)
    start(notebook)
    before = checks.page_memory()
    for _ in range(3):
        rerun(notebook)
        start(notebook)
    assert checks.page_memory() - before < 4 * MEGABYTE


def test_a_frame_that_waits_while_its_view_goes_is_dropped(open_notebook):
    notebook = open_notebook(GAME, FLOOD)
    flood_a_stalled_page(notebook)
    notebook.page.wait_for_function("framesShown > 0", polling=50)
    notebook.ask("game._tick(0)")  # which must wait for the refresh
    notebook.page.evaluate(CLEAR_OUTPUT.format(0))
    notebook.wait_until("game._canvas.width == 1")
    notebook.page.evaluate("refreshAgain()")
    notebook.page.wait_for_timeout(3000)  # ipywidgets gives up on a closed sprite after 2 s
    assert notebook.errors == []


def test_two_games_keep_their_own_keys_and_clocks(open_notebook):
    notebook = open_notebook(GAME, 'other = labgames.play("pastry", level=3)\nother')
    notebook.wait_until("'other' in globals()")
    start(notebook)
    notebook.page.evaluate("window.jupyterapp.shell.currentWidget.content.scrollToItem(1)")
    second = start(notebook, 1, PLAYING.replace("game", "other"))
    notebook.keys("ArrowDown")
    notebook.wait_until("other._app.screen.shop.at_counter")
    assert notebook.ask(f"{PAUSED} and game._task.done()")
    notebook.wait_for_pixel(second, 450, 895, COCOA)


def test_it_is_sharp_on_a_dense_screen_and_follows_a_resize(open_notebook):
    notebook = open_notebook(GAME, pixel_ratio=2)
    stage = notebook.stage()
    for height in (768, 600):
        notebook.page.set_viewport_size({"width": 1366, "height": height})
        expect(stage.locator("canvas")).to_have_js_property("width", 2 * (height - 150))
        notebook.wait_for_pixel(stage, 450, 40, COCOA)


def test_a_slow_browser_skips_to_the_newest_frame_but_paints_every_sprite(open_notebook):
    notebook = open_notebook(GAME, FLOOD)
    stage = flood_a_stalled_page(notebook)
    notebook.page.evaluate("refreshAgain()")
    notebook.wait_for_pixel(stage, 50, 50, [0, 0, 39, 255])
    assert notebook.pixel(stage, 450, 450) == [0, 255, 0, 255]
    assert notebook.page.evaluate("framesShown") < 10


def test_a_print_and_an_error_in_a_game_show_in_the_cell(open_notebook):
    notebook = open_notebook(GAME)
    start(notebook)
    notebook.ask(f"setattr({SCREEN}, 'update', lambda seconds: print('<b>hot</b>')) or 0")
    expect(notebook.page.locator(".labgames-printed")).to_contain_text("<b>hot</b>")
    notebook.ask(
        f"setattr({SCREEN}, 'draw', lambda pen: pen.circle(float('nan'), 0, 1, 'red')) or 0"
    )
    expect(notebook.page.locator(".labgames-error")).to_contain_text("every number must be finite")


def test_a_kernel_that_is_busy_or_restarts_says_so(open_notebook):
    notebook = open_notebook(GAME)
    stage = start(notebook)
    context = "window.jupyterapp.shell.currentWidget.sessionContext"
    # The stage hides the instants of work that its messages cause, but not a cell that runs on.
    notebook.page.evaluate(
        f"void {context}.session.kernel.requestExecute({{code: 'import time; time.sleep(3)'}})"
    )
    notebook.page.wait_for_function(f"{context}.session.kernel.status === 'busy'")
    notebook.page.evaluate(f"{context}.restartKernel()")
    expect(stage.get_by_text("Run the cell again")).to_be_visible()
    notebook.run_all()
    notebook.wait_until("'game' in globals()")
    start(notebook)
