"""What must stay true, however a game is played."""

import time

MEGABYTE = 2**20
# Above the first reading. A game's sprites, which come and go, take up to half of this.
MOST_GROWTH = 40 * MEGABYTE

_PATIENCE_SECONDS = 30  # for the last events to reach a busy kernel, and for a loop to end
_CELL_ERRORS = """() => [
    ...document.querySelectorAll(
        '.labgames-error:not([hidden]), .jp-OutputArea [data-mime-type$="jupyter.stderr"]',
    ),
].map((element) => element.textContent)"""
# Each view has one callback named `refresh`, which asks for the next animation frame.
_SPARE_PAGE_LOOPS = """async () => {
    const request = window.requestAnimationFrame, loops = new Set();
    window.requestAnimationFrame = (callback) => {
        if (callback.name === "refresh") loops.add(callback);
        return request(callback);
    };
    for (let frame = 0; frame < 2; frame++) await new Promise((done) => request(done));
    window.requestAnimationFrame = request;
    return loops.size - document.querySelectorAll(".labgames-stage").length;
}"""
# The heap's size leaves out pixels and decoded sound.
_BYTES_OUTSIDE_THE_HEAP = {
    "HTMLCanvasElement": "one.width * one.height * 4",
    "AudioBuffer": "one.length * one.numberOfChannels * 4",
}


class CheckError(Exception):
    def __init__(self, check, evidence):
        super().__init__(f"{check}: {evidence}")
        self.check = check


class Checks:
    def __init__(self, notebook):
        self._notebook, self._page = notebook, notebook.page
        self._cells = notebook.cells()
        self._devtools = self._page.context.new_cdp_session(self._page)
        self._first_memory = {}
        self.growth = {"kernel": 0, "page": 0}  # the most that was seen

    def nothing_broke(self):
        if self._notebook.errors:
            raise CheckError("page error", self._notebook.errors[0])
        if shown := self._page.evaluate(_CELL_ERRORS):
            raise CheckError("error in a cell", shown[0])
        if (cells := self._notebook.cells()) != self._cells:
            raise CheckError("edited cell", cells)

    def no_key_is_held(self):
        self._must_clear("stuck key", lambda: self._notebook.ask("probe.held()"))

    def no_loop_runs(self):
        """For a game that does not have the focus."""
        self._must_clear("stray loop in the kernel", lambda: self._notebook.ask("probe.loops()"))
        self._must_clear("stray loop in the page", lambda: self._page.evaluate(_SPARE_PAGE_LOOPS))

    def memory_is_steady(self):
        readings = {"kernel": self._notebook.ask("probe.memory()"), "page": self.page_memory()}
        for place, reading in readings.items():
            growth = reading - self._first_memory.setdefault(place, reading)
            self.growth[place] = max(self.growth[place], growth)
            if growth > MOST_GROWTH:
                raise CheckError(f"growing memory in the {place}", f"{growth / MEGABYTE:+.0f} MB")

    def _must_clear(self, check, look):
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while found := look():
            self.nothing_broke()  # a game that an error has stopped takes no more events
            if time.monotonic() > deadline:
                raise CheckError(check, found)
            self._page.wait_for_timeout(200)

    def page_memory(self):
        send, group, total = self._devtools.send, {"objectGroup": "soak"}, 0
        for _ in range(2):  # the page from before a reload can outlive one collection
            send("HeapProfiler.collectGarbage")
        for kind, size in _BYTES_OUTSIDE_THE_HEAP.items():
            prototype = send("Runtime.evaluate", {"expression": f"{kind}.prototype", **group})
            query = {"prototypeObjectId": prototype["result"]["objectId"], **group}
            alive = send("Runtime.queryObjects", query)["objects"]  # which collects garbage first
            add_up = f"function () {{ return this.reduce((sum, one) => sum + {size}, 0); }}"
            call = {"objectId": alive["objectId"], "functionDeclaration": add_up}
            total += send("Runtime.callFunctionOn", call)["result"]["value"]
        send("Runtime.releaseObjectGroup", group)
        heap = send("Runtime.getHeapUsage")
        return total + heap["usedSize"] + heap["backingStorageSize"]
