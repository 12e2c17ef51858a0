import signal

import pytest

import balance
import labgames


def test_interrupt_stops_an_endless_slow_bot():
    def endless(sight):
        signal.raise_signal(signal.SIGINT)
        for _ in range(10**7):  # ends, so that a failure does not hang the tests
            pass
        pytest.fail("It played on.")

    slowly = labgames.bot("pastry", endless, slow=True)
    with pytest.raises(KeyboardInterrupt) as stopped:
        balance.simulate("pastry", bot=slowly, level=1, runs=8)
    assert stopped.traceback[-1].name == "endless"
