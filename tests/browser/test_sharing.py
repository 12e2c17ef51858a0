"""Shared pages, played to an end, and their plays replayed in the lab."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

import balance
import labgames
from labgames.contract.records import snapshot
from labgames.examples.lanterns import Lanterns
from labgames.examples.pig import Pig
from labgames.games.farm.view import look as farm
from labgames.games.tailoring.view import look as tailoring
from labgames.lab.sharing import runtime
from tests.browser.recorder import Recorder
from tests.browser.site import DESKTOP, PHONE, SCREEN, Visitor, serving
from tests.labgames.class_games.games import TicTacToe

STATE = "session.state"
APPLE = farm.Layout(("apple", "orange", "banana")).fruit(0).centre
NOTE = "<b>=1+1</b> très dur"
DENY_STORAGE = """for (const name of ["indexedDB", "localStorage"])
    Object.defineProperty(window, name, { get() { throw new Error("denied"); } })"""
# As in kernel/startup.py. The install check and the benchmarks play a page at its full rate.
FEWER_FRAMES = """const request = requestAnimationFrame;
    window.requestAnimationFrame = (callback) => setTimeout(request, 65, callback)"""

pytestmark = pytest.mark.usefixtures("npm")


def _bake(visitor):
    visitor.wait_until(f"{STATE}.ms > 0")
    visitor.press("ArrowRight")


def _farm(visitor):
    for _ in range(5):
        visitor.touch(*APPLE)


def _dodge(visitor):
    visitor.wait_until(f"{STATE}.ms > 0")
    visitor.press("w")


def _sew(visitor):
    visitor.wait_until(f"{STATE}.ms > 500")
    visitor.touch(*tailoring.TABLE.part(0, 8).centre)
    visitor.wait_until(f"{SCREEN}.hand.holds_patch")
    visitor.press("r")
    visitor.wait_until(f"{SCREEN}.hand.turns == 1")


def _roll(visitor):
    while True:
        visitor.wait_until(f"{STATE}.done or {STATE}.game.player == 0")
        made, total = visitor.ask(f"(len(session.inputs), {STATE}.game.total)")
        if visitor.ask(f"{STATE}.done"):
            return
        visitor.touch(*visitor.ask(f"{SCREEN}.menu.box({int(total > 0)}).centre"))
        visitor.wait_until(f"len(session.inputs) > {made}")


def _burn(visitor):
    visitor.wait_until(f"{STATE}.ms > 0")
    visitor.press(" ")


SHORT = {
    "pastry": ("pastry", {"lives": 1, "levels.1.time_limit": 3}, _bake),
    "farm": ("farm", {"goal": 3, "bonuses": []}, _farm),
    "pachinko": ("pachinko", {"round_seconds": 3}, _dodge),
    "tailoring": ("tailoring", {"levels.1.seconds_per_triangle": 0.1, "levels.1.hangers": 1}, _sew),
    "pig": (Pig, {"goal": 1}, _roll),
    "lanterns": (Lanterns, {}, _burn),
}


def short(name):
    game, changes, _ = SHORT[name]
    return labgames.load(game, "as_written").replace(changes)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a path under the test's folder. A page must have no error, and ask no other address."""
    visitors, asked, contexts = [], [], {}

    def open_page(path, is_phone=False, prepare=lambda page: None):
        if is_phone not in contexts:
            contexts[is_phone] = browser.new_context(**PHONE if is_phone else DESKTOP)
            contexts[is_phone].add_init_script(FEWER_FRAMES)
            contexts[is_phone].on("request", lambda request: asked.append(request.url))
        visitors.append(visitor := Visitor(contexts[is_phone].new_page(), is_phone))
        prepare(visitor.page)
        visitor.page.goto(address + path)
        return visitor

    with serving(tmp_path) as address:
        open_page.allowed = [address, "blob:", "data:"]
        yield open_page
        for context in contexts.values():
            context.close()
    assert [url for url in asked if not url.startswith(tuple(open_page.allowed))] == []
    assert [error for visitor in visitors for error in visitor.errors] == []


def start(visitor):
    visitor.wait_until_ready()
    visitor.focus()
    visitor.choose()
    visitor.ask(f"globals().update(session={SCREEN}.session)")


def assert_is_sharp(visitor):
    """Once it has followed any change in the page's layout."""
    visitor.page.wait_for_function(
        "(canvas) => Math.abs(canvas.width / devicePixelRatio - canvas.clientWidth) <= 1",
        arg=visitor.page.locator("canvas").element_handle(),
    )


def post(visitor, name):
    visitor.choose()
    visitor.frame.get_by_placeholder("Your name").fill(name)
    visitor.choose("Post")


@pytest.mark.parametrize("name", SHORT)
def test_it_is_played_to_an_end_by_touch_and_by_keys_and_replays(visit, tmp_path, name):
    """Python takes long to start, so the keys and the mouse play in the phone's page too."""
    labgames.share(design := short(name), "a/b", level=1 if name == "pachinko" else None)
    visitor = visit("a/b/", is_phone=True)
    for count in 1, 2:
        if count == 2:
            visitor.is_phone = False
            if name == "farm":  # which would show its win again
                post(visitor, "grower")
            visitor.ask("visit.host.app.go_home()")
        start(visitor)
        SHORT[name][2](visitor)
        visitor.wait_until(f"{STATE}.done")
        *earlier, play = labgames.plays(visitor.send(tmp_path))
        assert len(earlier) == count - 1
        assert (play.design, play.finished, bool(play.inputs)) == (design, True, True)
        ending = play._replay().ending
        if design.game.sources:
            visitor.frame.evaluate("python.runPython('from labgames.contract import records')")
            there = visitor.ask(
                f"__import__('json').dumps(records.snapshot({STATE}), default=vars)"
            )
            assert json.loads(there) == json.loads(json.dumps(snapshot(ending), default=vars))
        else:
            assert visitor.ask(f"{STATE}.game.see(0)") == ending.game.see(0)
        assert_is_sharp(visitor)


def test_a_save_a_score_a_rating_and_a_drawn_design_survive_a_reload(visit, tmp_path):
    one = short("farm").replace({"goal": 6})
    labgames.share([one, one.replace({"goal": 7})], "site")
    start(visitor := visit("site/"))
    goal = visitor.ask("visit.host.app.setup.values.goal")
    assert visitor.ask("visit.host.app.caption") == "Design: playtest"
    _farm(visitor)
    visitor.wait_until(f"{STATE}.clicks >= 4")
    (abandoned,) = labgames.plays(visitor.send(tmp_path / "first"))
    assert not abandoned.finished

    start(visitor.open())
    assert visitor.ask(f"(visit.host.app.setup.values.goal, {STATE}.clicks >= 4)") == (goal, True)
    _farm(visitor)
    post(visitor, "Zoë")
    page = visitor.page
    expect(page.get_by_role("button", name="Rate")).to_have_class("inviting")
    page.get_by_role("button", name="Rate").click()
    page.get_by_label("Good fun").check()
    page.get_by_label("Anything else?").fill(NOTE)
    page.get_by_role("button", name="Save").click()

    visitor.open()
    assert visitor.ask("visit.host.app.setup.scoreboard.leaders()[0].name") == "Zoë"
    sent = visitor.send(tmp_path / "second")
    assert "Zo" not in sent.read_text(encoding="utf-8")
    (play,) = labgames.plays(sent)
    assert (play.won, play.fun, play.difficulty, play.note) == (True, 4, None, NOTE)
    assert balance.playtests(tmp_path).data.attempts.sum() == 1  # both files hold the one game


def test_in_a_frame_without_storage_it_sounds_and_a_learnt_opponent_plays(visit, tmp_path):
    labgames.share(TicTacToe, "site")
    Path("index.html").write_text('<iframe src="site/" width="900" height="700"></iframe>')
    visitor = visit("", prepare=lambda page: page.add_init_script(DENY_STORAGE))
    visitor.frame = visitor.page.frames[1]
    visitor.wait_until_ready()
    recorder = Recorder(visitor.frame)
    start(visitor)
    expect(visitor.frame.get_by_text("This browser keeps nothing")).to_be_visible()
    visitor.page.keyboard.press("1")
    visitor.wait_until("len(session.inputs) == 2")
    assert recorder.peak_since(0) > 0
    (play,) = labgames.plays(visitor.send(tmp_path))
    assert len(play.inputs) == 2


def test_the_first_press_starts_a_game_that_can_be_sent_at_once(visit, tmp_path):
    labgames.share("farm", "site")
    for is_phone in False, True:
        (visitor := visit("site/", is_phone)).wait_until_ready()
        visitor.page.get_by_role("button", name="Rate").click()
        expect(visitor.page.get_by_text("Play a game first")).to_be_visible()
        expect(visitor.page.get_by_text("sideways")).to_be_visible(visible=is_phone)
        visitor.touch(*visitor.ask(f"{SCREEN}.buttons.centre(0)"))
        visitor.wait_until(f"hasattr({SCREEN}, 'session')")
        _farm(visitor)
        visitor.wait_until(f"{SCREEN}.session.state.clicks > 0")
        assert len(labgames.plays(visitor.send(tmp_path))) == 1
        expect(visitor.page.get_by_text("This browser keeps nothing")).to_be_hidden()
        assert_is_sharp(visitor)
        visitor.page.close()
    assert balance.playtests(tmp_path).data.players[0] == 2


def test_a_page_says_why_it_cannot_start(visit, browser):
    site = labgames.share("farm", "site")
    page = browser.new_page()
    page.goto((site / "index.html").resolve().as_uri())
    expect(page.get_by_text("cannot run this game from a file")).to_be_visible()
    expect(page.get_by_role("heading", name="Let's Farm")).to_be_visible()
    page.close()
    (site / "runtime" / "pyodide.asm.wasm").unlink()
    expect(visit("site/").page.get_by_text("could not start")).to_be_visible(timeout=60_000)


def test_with_cdn_only_python_comes_from_elsewhere(visit):
    """The other address is answered from a whole site's files, and never reached."""
    whole, small = labgames.share(Pig, "whole"), labgames.share(Pig, "small", cdn=True)
    assert not list(small.rglob("pyodide*"))

    def answer(route):
        path = (
            whole / "runtime" / runtime.PYODIDE_FILES[route.request.url.removeprefix(runtime.CDN)]
        )
        route.fulfill(path=path, headers={"Access-Control-Allow-Origin": "*"})

    visit.allowed.append(runtime.CDN)
    start(visit("small/", prepare=lambda page: page.route(f"{runtime.CDN}*", answer)))
