"""Nobody waits for the compiler in order to play."""

import subprocess
import sys
from pathlib import Path

SCRIPT = """
import sys

import labgames
from labgames.sessions.setup import Best
from labgames.stage.screens.play_screen import PlayScreen
from labgames.storage.progress import Levels
from tests.labgames.games.window import Headless

for game in "farm", "pachinko", "pastry", "tailoring":
    window = Headless(game).keys("Enter").wait(4).keys("ArrowLeft", "1").wait(0.2)
    assert isinstance(window.app.screen, PlayScreen), game
    assert window.app.screen.session.state.ms > 0, game
assert window.keys("h").shows("gold outline")

salmon = labgames.load("tailoring")
for level in salmon.values.levels:
    Levels(salmon).record(int(level), Best(True, 3))
window.attach(labgames.play(salmon))
assert window.shows("Won: good")
print("numba" in sys.modules)
"""


def test_no_game_hint_or_wall_of_won_levels_imports_numba():
    script = f"import sys; sys.path.insert(0, {str(Path(__file__).parents[3])!r})\n{SCRIPT}"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"
