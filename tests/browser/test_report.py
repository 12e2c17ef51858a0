"""The saved report, on a phone."""

import re

from playwright.sync_api import expect

import balance
from balance.reporting import charts
from tests.balance.reporting.planted import Levels

WIDTH, HEIGHT = 360, 640


def test_it_fits_a_phone_and_its_game_plays(browser, tmp_path, fewer_runs):
    path = balance.report(Levels, seconds=600).save(tmp_path / "report.html")
    page, errors = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT}), []
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(path.as_uri())
    expect(page.locator("ol")).to_be_in_viewport(ratio=1)
    page.evaluate("document.querySelectorAll('details').forEach((one) => (one.open = true))")
    assert page.evaluate("document.documentElement.scrollWidth") <= WIDTH
    shown = page.locator("img").first.bounding_box()["width"]
    assert charts.FONT_SIZE / 72 * shown / charts.WIDTH >= 11  # a label's height, in pixels
    page.locator("iframe").scroll_into_view_if_needed()
    film = page.frame_locator("iframe")
    expect(film.locator("output")).to_have_text("move 0")
    assert film.locator("canvas").bounding_box()["height"] >= shown - 1  # the board fills the width
    first = film.locator("canvas").screenshot()
    film.get_by_role("button", name="Play").click()
    expect(film.locator("output")).to_have_text(re.compile(r"move 8 · \w+, lost"), timeout=20_000)
    assert film.locator("canvas").screenshot() != first
    film.locator("input").fill("0")
    expect(film.locator("output")).to_have_text("move 0")
    page.close()
    assert errors == []
