"""A stock Firefox behind the part of Playwright's interface that `Notebook` uses.

Playwright itself sends commands that Firefox ESR does not know, so Mozilla's Marionette drives it.
"""

import os
import time
from contextlib import contextmanager
from types import SimpleNamespace
from unittest import mock

from marionette_driver import Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette, MouseButton

# Marionette's fresh profile already turns off updates, telemetry, remote settings and the check
# for a captive portal. Without names to look up, anything else stays off the network too.
_OFFLINE = {"network.dns.disabled": True, "network.proxy.type": 0}
_KEYS = {
    "ArrowLeft": Keys.ARROW_LEFT,
    "ArrowRight": Keys.ARROW_RIGHT,
    "Control": Keys.CONTROL,
    "Enter": Keys.RETURN,
    "Tab": Keys.TAB,
}
_BUTTONS = {"left": MouseButton.LEFT, "right": MouseButton.RIGHT}
# As in Playwright, a script is an expression, or a function to call.
_EVALUATE = """const value = ({});
return typeof value === "function" ? value(...arguments) : value;"""
_COLLECT_ERRORS = """() => {
    window.pageErrors = [];
    const keep = (error) => pageErrors.push(`${error}\\n${error?.stack}`);
    addEventListener("error", (event) => keep(event.error ?? event.message));
    addEventListener("unhandledrejection", (event) => keep(event.reason));
}"""


class Firefox:
    """The browser and its one page."""

    def __init__(self, path, log):
        # Without this, a released Firefox ignores the profile and asks for remote settings.
        with mock.patch.dict(os.environ, MOZ_REMOTE_SETTINGS_DEVTOOLS="1"):
            self._driver = Marionette(
                bin=path, app="fxdesktop", port=0, headless=True, prefs=_OFFLINE, gecko_log=str(log)
            )
        self.keyboard, self.mouse = _Keyboard(self._driver), _Mouse(self._driver)

    def __enter__(self):
        self._driver.start_session()
        return self

    def __exit__(self, *error):
        self._driver.cleanup()

    def new_page(self, viewport, device_scale_factor):
        self._driver.set_pref("layout.css.devPixelsPerPx", str(device_scale_factor))
        across, down = self.evaluate("[outerWidth - innerWidth, outerHeight - innerHeight]")
        self._driver.set_window_rect(0, 0, viewport["height"] + down, viewport["width"] + across)
        return self

    @contextmanager
    def another_tab(self):
        first = self._driver.current_window_handle
        self._driver.switch_to_window(self._driver.open(type="tab", focus=True)["handle"])
        try:
            yield
        finally:
            self._driver.close()
            self._driver.switch_to_window(first)

    def set_default_timeout(self, milliseconds):
        self._driver.timeout.script = self._patience = milliseconds / 1000

    def on(self, event, handler):
        assert event == "pageerror"
        self._on_error = handler

    def goto(self, address):
        self._driver.navigate(address)
        self.evaluate(_COLLECT_ERRORS)

    def close(self):
        """The one page closes with the browser."""

    def evaluate(self, script, *arguments):
        return self._driver.execute_script(_EVALUATE.format(script), arguments, sandbox=None)

    def wait_for_function(self, script, arg=None):
        wait = Wait(self._driver, timeout=self._patience, interval=0.03)
        return wait.until(lambda _: self.evaluate(script, arg), message=script)

    def wait_for_timeout(self, milliseconds):
        time.sleep(milliseconds / 1000)
        # Marionette sends no events, so the page keeps its errors until they are fetched.
        for error in self.evaluate("pageErrors.splice(0)"):
            self._on_error(SimpleNamespace(stack=error))

    def locator(self, selector):
        return _Locator(self, selector)

    def screenshot(self):
        return self._driver.screenshot(format="binary", full=False)


class _Locator:
    def __init__(self, page, selector, index=0):
        self._page, self._selector, self._index = page, selector, index

    def nth(self, index):
        return _Locator(self._page, self._selector, index)

    def locator(self, selector):
        return _Locator(self._page, f"{self._selector} {selector}", self._index)

    def element_handle(self):
        find = "([css, index]) => document.querySelectorAll(css)[index]"
        return self._page.wait_for_function(find, [self._selector, self._index])

    def evaluate(self, script, arg=None):
        return self._page.evaluate(script, self.element_handle(), arg)

    def wait_for(self, state):
        assert state == "detached"
        self._page.wait_for_function("(css) => !document.querySelector(css)", self._selector)

    def scroll_into_view_if_needed(self):
        self.evaluate("(element) => element.scrollIntoView({ block: 'nearest' })")

    def bounding_box(self):
        return self.evaluate("(element) => element.getBoundingClientRect().toJSON()")


class _Keyboard:
    def __init__(self, driver):
        self._driver = driver

    def _keys(self):
        return self._driver.actions.sequence("key", "keyboard")

    def down(self, key):
        self._keys().key_down(_KEYS.get(key, key)).perform()

    def up(self, key):
        self._keys().key_up(_KEYS.get(key, key)).perform()

    def press(self, chord):
        keys = chord.split("+")
        for key in keys:
            self.down(key)
        for key in reversed(keys):
            self.up(key)


class _Mouse:
    def __init__(self, driver):
        self._driver, self._place = driver, (0, 0)

    def _pointer(self):
        return self._driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})

    def move(self, x, y):
        self._place = round(x), round(y)
        self._pointer().pointer_move(*self._place).perform()

    def down(self, button="left"):
        self._pointer().pointer_down(_BUTTONS[button]).perform()

    def up(self, button="left"):
        self._pointer().pointer_up(_BUTTONS[button]).perform()

    def click(self, x, y, click_count=1):
        self.move(x, y)
        clicks = self._pointer()
        for _ in range(click_count):
            clicks.click()
        clicks.perform()

    def wheel(self, across, down):
        self._driver.actions.sequence("wheel", "wheel").scroll(*self._place, across, down).perform()
