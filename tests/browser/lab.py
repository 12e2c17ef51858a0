"""A real JupyterLab in Chromium or Firefox, for the browser tests and the benchmarks."""

import ast
import json
import os
import shutil
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import sync_playwright

from tests.kernel.startup import RESET

WINDOW = {"width": 1366, "height": 768}
NO_CHROMIUM = "no Chromium: put `chromium` on PATH, or set LABGAMES_CHROMIUM to the browser's path"
NO_FIREFOX = "no Firefox: put `firefox-esr` on PATH, or set LABGAMES_FIREFOX to the browser's path"

PATIENCE_SECONDS = 90  # a simulation may have to compile, on a busy machine
_MOST_RELOADS = 3
_PANEL = "window.jupyterapp.shell.currentWidget"
_ASK = f"""async (expression) => {{
    const kernel = {_PANEL}.sessionContext.session.kernel;
    const request = {{ code: "", silent: true, user_expressions: {{ answer: expression }} }};
    return (await kernel.requestExecute(request).done).content.user_expressions.answer;
}}"""
_PUT_AWAY = f"""async () => {{
    const panel = {_PANEL};
    await panel.sessionContext.shutdown();
    panel.dispose();
}}"""
_OPEN = """async (path) => {
    const panel = await window.jupyterapp.commands.execute("docmanager:open", { path });
    await Promise.all([panel.revealed, panel.sessionContext.ready]);
}"""
_SET_CELLS = f"""(sources) => {{
    const cells = {_PANEL}.model.sharedModel, old = cells.cells.length;
    for (const cell of {_PANEL}.model.cells) cell.outputs?.clear();
    cells.insertCells(old, sources.map((source) => ({{
        cell_type: "code", source, metadata: {{ trusted: true }}
    }})));
    cells.deleteCellRange(0, old);
}}"""
_PIXEL = """(canvas, [x, y]) => {
    const scale = canvas.width / 900;
    return [...canvas.getContext("2d").getImageData(x * scale, y * scale, 1, 1).data];
}"""


def find_chromium():
    """The headless shell is Chromium without its tabs and toolbars, and so takes less work."""
    names = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    return _find("LABGAMES_CHROMIUM", *names)


def find_firefox():
    return _find("LABGAMES_FIREFOX", "firefox-esr", "firefox")


def _find(variable, *names):
    if setting := os.environ.get(variable):
        names = [setting]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium(*flags):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_chromium(), args=["--disable-gpu", "--disable-quic", *flags]
        )
        yield browser
        browser.close()


def configure(folder, stock=True):
    """Jupyter settings that keep it off the network, and let tests reach the app."""
    offline = {"news_url": None, "check_for_updates_class": "jupyterlab.NeverCheckForUpdate"}
    settings = {
        "LabApp": {"expose_app_in_browser": True, "extension_manager": "readonly", **offline},
        "JupyterNotebookApp": {"expose_app_in_browser": True},
    }
    # An autosave would hide a Save key that does not work.
    preferences = {"docmanager-extension/plugin": {"autosave": False}}
    if stock:  # `labgames lab` must do without this
        preferences["apputils-extension/notification"] = {"fetchNews": "false"}
    for plugin, values in preferences.items():
        file = folder / f"lab/user-settings/@jupyterlab/{plugin}.jupyterlab-settings"
        file.parent.mkdir(parents=True)
        file.write_text(json.dumps(values))
    (folder / "labconfig").mkdir()
    (folder / "labconfig/page_config.json").write_text('{"buildCheck": false}')  # it starts Node.js
    (folder / "jupyter_server_config.json").write_text(json.dumps(settings))


def wait_for_kernel(page):
    page.wait_for_function(
        """() => {
            const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
            return kernel?.connectionStatus === "connected" && kernel.status === "idle";
        }"""
    )
    page.locator("#jupyterlab-splash").wait_for(state="detached")


class Server:
    """`labgames lab` in a scratch folder, or a stock `jupyter lab`."""

    def __init__(self, scratch, stock=False):
        self.folder, self.home = scratch / "my lab", scratch / "home"
        self.folder.mkdir()
        self._runtime, config = scratch / "runtime", scratch / "config"
        configure(config, stock)
        scripts = Path(sys.executable).parent
        command = (
            [scripts / "jupyter-lab", "--allow-root"] if stock else [scripts / "labgames", "lab"]
        )
        self._log = scratch / "server.log"
        with self._log.open("w") as log:
            self._process = subprocess.Popen(
                [*command, "--no-browser"],
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env=os.environ
                | {
                    "JUPYTER_RUNTIME_DIR": str(self._runtime),
                    "JUPYTER_CONFIG_DIR": str(config),
                    "LABGAMES_HOME": str(self.home),
                },
            )

    def __enter__(self):
        deadline = time.monotonic() + PATIENCE_SECONDS
        # Jupyter logs this line only after it has written the two files that are read below.
        while "To access the server" not in self._log.read_text():
            if self._process.poll() is not None or time.monotonic() > deadline:
                self.__exit__()
                raise RuntimeError(f"JupyterLab did not start:\n{self._log.read_text()}")
            time.sleep(0.1)
        self.info = json.loads(next(self._runtime.glob("jpserver-*.json")).read_text())
        self.opening_page = next(self._runtime.glob("jpserver-*-open.html"))
        return self

    def __exit__(self, *error):
        self._process.terminate()
        self._process.wait(30)


class Notebook:
    """A notebook open in a window of its own. It is the one at `path`, or a new one of `cells`."""

    def __init__(self, browser, server, *cells, path=None, pixel_ratio=1, window=WINDOW):
        self._server = server
        self.path = path or self._write(cells)
        self.page = browser.new_page(viewport=window, device_scale_factor=pixel_ratio)
        self.page.set_default_timeout(1000 * PATIENCE_SECONDS)
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))
        workspace = f"{server.info['url']}lab/workspaces/{uuid.uuid4().hex}"
        self.page.goto(f"{workspace}/tree/{self.path}?token={server.info['token']}")
        wait_for_kernel(self.page)

    def open(self, path):
        """Another notebook in this window, with a new kernel."""
        self.page.evaluate(_PUT_AWAY)
        self.path = path
        self.page.evaluate(_OPEN, self.path)
        wait_for_kernel(self.page)

    def set_cells(self, *sources):
        self.page.evaluate(_SET_CELLS, list(sources))
        self.page.wait_for_function('() => !document.querySelector(".labgames-stage")')

    def clear(self):
        """Empty the notebook and its kernel's variables."""
        self.set_cells("")
        self.ask(RESET)
        self.page.set_viewport_size(WINDOW)

    def _write(self, sources):
        path = f"{uuid.uuid4().hex}.ipynb"
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        cells = [nbformat.v4.new_code_cell(source) for source in sources]
        notebook = nbformat.v4.new_notebook(cells=cells, metadata=kernel)
        nbformat.write(notebook, self._server.folder / path)
        return path

    def close(self):
        self.page.evaluate(f"{_PANEL}.sessionContext.shutdown()")
        self.page.close()

    def command(self, name):
        self.page.evaluate("(name) => void window.jupyterapp.commands.execute(name)", name)

    def run_all(self):
        """Start every cell, without waiting for them to finish."""
        self.command("notebook:run-all-cells")
        self.page.wait_for_timeout(300)  # for the requests to reach the kernel ahead of any `ask`

    def play(self, source):
        """Run `source`, which shows a `game`, in place of the cells, and return its stage."""
        self.set_cells(source)
        self.run_all()
        return self.stage()

    def reload(self):
        """Reload a page that shows a game, and return how many tries it took."""
        self.page.evaluate(f"{_PANEL}.context.save()")
        # ipywidgets waits 2 s for any widget, and loses one that is restored just as that runs out.
        lost = self.page.get_by_text("Error displaying widget: model not found")
        for tries in range(1, _MOST_RELOADS + 1):
            self.page.reload()
            wait_for_kernel(self.page)
            lost.or_(self.page.locator(".labgames-stage")).first.wait_for(state="attached")
            if not lost.count():
                return tries
        raise AssertionError(f"the game was not found in {_MOST_RELOADS} reloads")

    def cells(self):
        return self.page.evaluate(
            f"[...{_PANEL}.model.cells].map((cell) => [cell.type, cell.sharedModel.getSource()])"
        )

    def set_source(self, index, source):
        self.page.evaluate(
            f"(source) => {_PANEL}.model.cells.get({index}).sharedModel.setSource(source)", source
        )

    def ask(self, expression):
        """Evaluate `expression` in the kernel. Its value must be a plain literal."""
        answer = self.page.evaluate(_ASK, expression)
        assert answer["status"] == "ok", answer
        return ast.literal_eval(answer["data"]["text/plain"])

    def wait_until(self, expression):
        self.wait_for(lambda: self.ask(f"bool({expression})"), expression)

    def wait_for(self, holds, claim):
        deadline, pause_ms = time.monotonic() + PATIENCE_SECONDS, 50
        while not holds():
            assert time.monotonic() < deadline, f"never true: {claim}"
            self.page.wait_for_timeout(pause_ms)
            pause_ms = min(1.5 * pause_ms, 200)  # asking the kernel costs more than a frame

    def stage(self, index=0):
        """A game's stage, once it has drawn something."""
        stage = self.page.locator(".labgames-stage").nth(index)
        stage.scroll_into_view_if_needed()
        self.page.wait_for_function(
            '(canvas) => canvas.getContext("2d").getImageData(20, 20, 1, 1).data[3] > 0',
            arg=stage.locator("canvas").element_handle(),
        )
        return stage

    def focus(self, stage):
        """Click the stage's corner, where no game has a button."""
        self.click(stage, 20, 20)
        self.page.wait_for_function('() => document.querySelector(".labgames-stage.focused")')

    def pixel(self, stage, x, y):
        """The red, green, blue and alpha at a point, where the canvas is 900 across."""
        return stage.locator("canvas").evaluate(_PIXEL, [x, y])

    def wait_for_pixel(self, stage, x, y, colour):
        self.wait_for(lambda: self.pixel(stage, x, y) == colour, f"pixel {x}, {y} is {colour}")

    def click(self, stage, x, y, board=900):
        self.page.mouse.click(*self.on_page(stage, board)(x, y))

    def on_page(self, stage, board):
        """A function that turns a point of a board this wide into a point of the page."""
        box = stage.bounding_box()
        scale = box["width"] / board
        return lambda x, y: (box["x"] + x * scale, box["y"] + y * scale)

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
