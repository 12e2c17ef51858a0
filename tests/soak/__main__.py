"""Random input in every game, in real JupyterLab, for as long as you like."""

import argparse
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from tests.browser.lab import NO_CHROMIUM, Server, find_chromium
from tests.soak.faults import catch_every_fault
from tests.soak.games import GAMES
from tests.soak.soaking import soak


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.soak", description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", help=f"of {', '.join(GAMES)}")
    parser.add_argument("--minutes", type=float, default=10, help="for each game")
    parser.add_argument("--at-once", type=int, default=2, metavar="N", help="games, a browser each")
    parser.add_argument("--seed", type=int, default=1, help="of the inputs and the games' luck")
    parser.add_argument(
        "--faults", action="store_true", help="instead, plant a fault for each check to catch"
    )
    options = parser.parse_args()
    if unknown := [name for name in options.games if name not in GAMES]:
        parser.error(f"there is no game {unknown[0]!r}: choose from {', '.join(GAMES)}")
    if not options.minutes > 0:
        parser.error("--minutes must be more than 0")
    if options.at_once < 1:
        parser.error("--at-once must be at least 1")
    if not find_chromium():
        sys.exit(NO_CHROMIUM)
    games = list(dict.fromkeys(options.games or GAMES))
    with tempfile.TemporaryDirectory() as scratch, Server(Path(scratch)) as server:
        if options.faults:
            return catch_every_fault(server)
        # A thread each, since Playwright's calls block.
        with ThreadPoolExecutor(options.at_once) as pool:
            return all([*pool.map(partial(soak, server, options.minutes, options.seed), games)])


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
