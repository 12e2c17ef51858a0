import pytest

import balance
import labgames


@pytest.mark.parametrize("level", [1, None])
def test_a_trace_samples_the_runs_of_simulate(level):
    frame = balance.trace("pastry", runs=30, every=7, level=level, seed=2)
    runs = balance.simulate("pastry", runs=30, level=level, seed=2)
    times = frame.seconds.unique()
    assert times.tolist() == [7 * index for index in range(len(times))]
    assert times[-2] < runs.seconds.max() <= times[-1]
    last = frame.groupby("run").last()
    for name in ("won", "score", "taps", "lives_left"):
        assert last[name].tolist() == runs[name].tolist()
    assert (frame.done == (frame.seconds >= runs.seconds[frame.run].to_numpy())).all()


def test_a_sample_is_the_state_at_that_time(as_written):
    frame = balance.trace(
        as_written, bot="perfect", runs=3, every=30, level=3, metric="rolls", workers=2
    )
    assert frame.rolls.tolist() == [1, 11, 21, 31, 41, 51, 60] * 3


def test_an_enormous_trace_is_refused():
    with pytest.raises(labgames.InputError, match="Lower runs, or raise every"):
        balance.trace("pastry", every=0.001)


def test_many_samples_are_cut_into_slices_that_fit_together():
    frame = balance.trace("farm", runs=40, every=1, metric="wallet")
    assert len(frame) > 40_000
    assert (
        frame.groupby("run").wallet.last().tolist()
        == balance.simulate("farm", runs=40).wallet.tolist()
    )
