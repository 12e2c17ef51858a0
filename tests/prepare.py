"""Fills the cache that the tests share. Test processes that race to do so each do all the work."""

import gc
import shutil
import sys

from labgames.lab import precompile
from labgames.lab.sharing import runtime
from tests.kernel import startup

gc.set_threshold(startup.GARBAGE_THRESHOLD)
if sys.argv[1] == "games":
    precompile.compile_games()
elif shutil.which("npm"):  # without it, the tests of shared pages say what is missing
    runtime.files(cdn=False)
