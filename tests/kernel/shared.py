"""One kernel for all the notebooks that a test process runs, since its imports take seconds."""

import atexit
from functools import cache

from nbval.kernel import RunningKernel

from tests.kernel.startup import RESET


@cache
class SharedKernel(RunningKernel):
    def __init__(self, *arguments, **named):
        super().__init__(*arguments, **named)
        atexit.register(super().stop)
        self.execute_cell_input("import balance")  # so that startup.py can ease the first cell too
        self.stop()

    def stop(self):
        """The next notebook finds no variable of this one's."""
        self.await_idle(self.execute_cell_input(RESET), timeout=60)
