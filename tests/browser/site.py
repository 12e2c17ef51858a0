"""A shared page in a browser, for the browser tests and the benchmarks."""

import ast
import threading
from contextlib import contextmanager

from labgames.lab.sharing import preview
from tests.browser.lab import PATIENCE_SECONDS, WINDOW

DESKTOP = {"viewport": WINDOW}
PHONE = {
    "viewport": {"width": 390, "height": 760},
    "device_scale_factor": 2,
    "is_mobile": True,
    "has_touch": True,
}
SCREEN = "visit.host.app.screen"
READY = "document.body?.classList.contains('ready')"
_TROUBLE = "document.getElementById('trouble')?.textContent"


@contextmanager
def serving(folder):
    with preview.server(folder) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


class Visitor:
    """It plays by keys and the mouse or, on a phone, by touch alone."""

    def __init__(self, page, is_phone=False):
        self.page, self.frame, self.is_phone, self.errors = page, page, is_phone, []
        page.set_default_timeout(1000 * PATIENCE_SECONDS)
        page.on("pageerror", lambda error: self.errors.append(error.stack))

    def open(self, address=None):
        self.page.goto(address) if address else self.page.reload()
        self.wait_until_ready()
        return self

    def wait_until_ready(self):
        self.frame.wait_for_function(f"{READY} || {_TROUBLE}")
        assert not self.frame.evaluate(_TROUBLE), self.frame.evaluate(_TROUBLE)

    def ask(self, expression):
        text = self.frame.evaluate("(code) => python.runPython(code)", f"repr({expression})")
        return ast.literal_eval(text)

    def wait_until(self, expression):
        holds = f"(code) => python.runPython(code) || {_TROUBLE}"
        self.frame.wait_for_function(holds, arg=f"bool({expression})")
        assert not self.frame.evaluate(_TROUBLE), self.frame.evaluate(_TROUBLE)

    def place(self, x, y):
        """Where a point of the game is on the page."""
        box = self.frame.locator("canvas").bounding_box()
        scale = box["width"] / self.ask("visit.host.app.width")
        return box["x"] + x * scale, box["y"] + y * scale

    def touch(self, x, y):
        place = self.place(x, y)
        self.page.touchscreen.tap(*place) if self.is_phone else self.page.mouse.click(*place)

    def focus(self):
        self.touch(10, 10)
        self.frame.wait_for_function("document.querySelector('.labgames-stage.focused')")

    def choose(self, label=None):
        """A button of the card on screen, by default the chosen one."""
        self.wait_until(f"hasattr({SCREEN}, 'buttons')")
        self.wait_until(
            f"getattr({SCREEN}, 'age', 9) > max(getattr({SCREEN}, 'deaf_seconds', 0), .5)"
        )
        labels = self.ask(f"[one.label for one in {SCREEN}.buttons.buttons]")
        index = labels.index(label) if label else f"{SCREEN}.buttons.chosen"
        before = self.ask(f"id(globals().update(left={SCREEN}) or left)")
        self.touch(*self.ask(f"{SCREEN}.buttons.centre({index})"))
        self.wait_until(f"id({SCREEN}) != {before}")

    def press(self, key):
        if not self.is_phone:
            return self.page.keyboard.press(key, delay=60)
        label = self.ask(f"visit.host.app.touch_keys[{key!r}]")
        return self.frame.get_by_role("button", name=label, exact=True).tap()

    def send(self, folder):
        """Downloads the plays."""
        self.frame.get_by_role("button", name="Send my plays").click()
        with self.page.expect_download() as waiting:
            self.frame.get_by_text("Download the file", exact=True).click()
        waiting.value.save_as(path := folder / waiting.value.suggested_filename)
        self.frame.get_by_role("button", name="Close").click()
        return path
