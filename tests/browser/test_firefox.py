"""Each game, played a little in Firefox."""

import io

import pytest
from PIL import Image

import labgames
from tests.browser.games import GAMES, PAUSED, PLAYING, SCREEN
from tests.browser.lab import NO_FIREFOX, PATIENCE_SECONDS, find_firefox
from tests.browser.site import READY, serving

# A place on each board in play, as shares of its width and height, and the colour there.
LANDMARKS = {
    "pastry": ((0.02, 0.995), "#3f2418"),  # the footer
    "pachinko": ((0.5, 0.017), "#33256b"),  # the clock, between its edge and its figures
    "farm": ((0.12, 0.36), "#e0392f"),  # the apple, once a click has unlocked it
    "tailoring": ((0.2, 0.5), "#2c6a64"),  # the cutting mat
}
ON_THE_PAUSE_CARD = (0.2, 0.45)
SHORT_FARM = """import labgames
game = labgames.play(labgames.load("farm", "as_written").replace({"goal": 3, "bonuses": []}))
game"""


@pytest.fixture(scope="module")
def browser(lacking, tmp_path_factory):
    if not find_firefox():
        lacking(NO_FIREFOX)
    from tests.browser.firefox import Firefox  # its driver is installed on Linux alone

    with Firefox(find_firefox(), log=tmp_path_factory.mktemp("firefox") / "log") as firefox:
        yield firefox


def wait_for_colour(notebook, stage, place, colour):
    """In a screenshot, which shows what the player sees and not only what the canvas holds."""

    def seen():
        box, (across, down) = stage.bounding_box(), place
        point = box["x"] + across * box["width"], box["y"] + down * box["height"]
        window = Image.open(io.BytesIO(notebook.page.screenshot())).convert("RGB")
        return "#" + bytes(window.getpixel(point)).hex()

    notebook.wait_for(lambda: seen() == colour, f"{place} is {colour}")


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_it_draws_plays_and_pauses(notebook, game):
    stage = notebook.play(game.cell)
    cells = notebook.cells()
    notebook.focus(stage)
    game.start(notebook)
    game.play(notebook, stage)
    wait_for_colour(notebook, stage, *LANDMARKS[game.name])

    notebook.keys(game.pause_key)
    notebook.wait_until(PAUSED)
    wait_for_colour(notebook, stage, ON_THE_PAUSE_CARD, notebook.ask("game._app.theme.paper"))
    notebook.keys(game.pause_key)
    notebook.wait_until(PLAYING)
    notebook.keys("Tab")
    notebook.wait_until(PAUSED)
    assert notebook.cells() == cells


def test_a_name_is_typed_and_posted_and_the_notebook_saved(notebook, server):
    notebook.focus(notebook.play(SHORT_FARM))
    notebook.keys("Enter", *"1111")
    notebook.wait_until(f"getattr({SCREEN}, 'age', 0) > getattr({SCREEN}, 'deaf_seconds', 0)")
    notebook.keys("Enter")
    notebook.page.wait_for_function('() => document.activeElement.placeholder === "Your name"')
    notebook.keys(*"dd m Zoé", "Enter")
    notebook.wait_until(f"{SCREEN}.title.startswith('Best Times')")
    assert notebook.ask("game._app.player_name") == "dd m Zoé"

    path = server.folder / notebook.path
    notebook.set_source(0, "saved = True")
    notebook.keys("Control+s")
    notebook.wait_for(lambda: "saved = True" in path.read_text(), "it is saved")


@pytest.mark.usefixtures("npm")
def test_a_shared_page_is_played_and_its_plays_replay(browser, tmp_path):
    labgames.share(labgames.load("farm", "as_written").replace({"goal": 3, "bonuses": []}), "site")
    browser.set_default_timeout(1000 * PATIENCE_SECONDS)
    with serving(tmp_path) as address, browser.another_tab():
        browser.goto(f"{address}site/")
        browser.wait_for_function(READY)
        box = browser.locator("canvas").bounding_box()
        browser.mouse.click(round(box["x"]) + 20, round(box["y"]) + 20)
        browser.keyboard.press("Enter")
        for _ in range(6):
            browser.keyboard.press("1")
        browser.wait_for_function("!document.getElementById('send').disabled")
        assert browser.evaluate("document.getElementById('unkept').hidden")
        browser.evaluate("document.getElementById('send').click()")
        text = browser.evaluate("fetch(download.href).then((answer) => answer.text())")
        assert browser.evaluate("pageErrors") == []
    (tmp_path / "sent.json").write_text(text)
    assert [play.won for play in labgames.plays("sent.json")] == [True]
