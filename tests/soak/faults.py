"""A fault for each check, planted in a real game, to show that the check can fail."""

from tests.browser.lab import chromium
from tests.soak.checks import CheckError, Checks
from tests.soak.games import GAMES
from tests.soak.player import Player
from tests.soak.soaking import play_a_burst

_MOST_BURSTS = 3


def _in_kernel(code):
    return lambda notebook: notebook.ask(f"exec({code!r}, globals()) or 0")


def _in_page(code):
    return lambda notebook: notebook.page.evaluate(f"() => {{ {code} }}")


_FAULTS = {
    "page error": _in_page('addEventListener("keyup", () => null.broken, true)'),
    "error in a cell": _in_kernel("probe.stage._app.take_sounds = lambda: 1 / 0"),
    "stuck key": _in_page('addEventListener("keyup", (event) => event.stopPropagation(), true)'),
    "stray loop in the kernel": _in_kernel(
        "import labgames.stage.notebook.widget as widget\n"
        "widget.Stage._lease_ends = property(lambda _: float('inf'), lambda *_: None)"
    ),
    "stray loop in the page": _in_page("(function refresh() { requestAnimationFrame(refresh) })()"),
    "edited cell": _in_page(
        'addEventListener("keydown", () => jupyterapp.shell.currentWidget.model.cells.get(1)'
        '.sharedModel.setSource("edited"), true)'
    ),
    "growing memory in the kernel": _in_kernel("leak = b'x' * 60 * 2**20"),
    "growing memory in the page": _in_page(
        'window.leak = Object.assign(document.createElement("canvas"), {width: 4e3, height: 4e3})'
    ),
}


def catch_every_fault(server):
    """Print what each fault set off, and return whether each set off its own check."""
    with chromium() as browser:
        caught = [_catch(browser, server, check) for check in _FAULTS]
    return all(caught)


def _catch(browser, server, check):
    player = Player(browser, server, GAMES["pachinko"], seed=1)
    checks, failed = Checks(player.notebook), None
    reads_memory = "memory" in check
    player.focus()
    if reads_memory:
        checks.memory_is_steady()
    _FAULTS[check](player.notebook)
    try:
        for _ in range(_MOST_BURSTS):
            play_a_burst(player, checks, reads_memory)
    except CheckError as error:
        failed = error.check
    player.notebook.close()
    print(f"{check}: {'caught' if failed == check else f'MISSED, and got {failed}'}", flush=True)
    return failed == check
