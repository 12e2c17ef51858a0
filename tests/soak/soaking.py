"""One game's soak: bursts of input and interruptions, with the checks between them."""

import time

from playwright.sync_api import Error as BrowserError

from tests.browser.lab import chromium
from tests.soak.checks import MEGABYTE, CheckError, Checks
from tests.soak.games import GAMES
from tests.soak.player import Player

_BURSTS_A_READING = 7  # of memory, which is slow to read


def soak(server, minutes, seed, name):
    """Print how it went, and return whether it passed."""
    with chromium() as browser:
        player = Player(browser, server, GAMES[name], seed)
        checks, began, bursts = Checks(player.notebook), time.monotonic(), 0
        try:
            while time.monotonic() - began < 60 * minutes:
                play_a_burst(player, checks, reads_memory=bursts % _BURSTS_A_READING == 0)
                bursts += 1
            checks.memory_is_steady()
            screens = ", ".join(player.notebook.ask("sorted(probe.screens)"))
        except (CheckError, BrowserError, AssertionError) as error:  # the last two, if it hangs
            print(f"{name} FAILED in burst {bursts + 1} of seed {seed}. {error}", flush=True)
            return False
        player.notebook.close()
    made = ", ".join(f"{count:,} {what}" for what, count in sorted(player.made.items()))
    growth = ", ".join(
        f"{place} {size / MEGABYTE:+.0f} MB" for place, size in checks.growth.items()
    )
    print(
        f"{name} passed {minutes:g} minutes of seed {seed}.\n"
        f"  input: {made}\n  screens: {screens}\n  most growth: {growth}",
        flush=True,
    )
    return True


def play_a_burst(player, checks, reads_memory):
    player.focus()
    player.play()
    if player.sometimes():  # otherwise the interruption comes with keys down
        player.let_go()
        checks.no_key_is_held()
    # Before the interruption, since a re-run or a reload would wipe the evidence.
    checks.nothing_broke()
    if reads_memory:
        checks.memory_is_steady()
    player.interrupt()
    player.let_go()
    checks.no_key_is_held()
    checks.no_loop_runs()
    checks.nothing_broke()
