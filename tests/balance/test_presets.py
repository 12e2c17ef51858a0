"""Every balanced and friendly preset meets the targets that it states."""

import pytest

import labgames
from balance.running.shared_luck import RunCache
from balance.targets.judging import decide, most_runs
from balance.targets.measuring import read_targets
from balance.targets.verdicts import Verdict

FIRST_RUNS = 200  # which decide most means. `balance check` would give each one thousands


@pytest.mark.parametrize("preset", ["balanced", "friendly"])
@pytest.mark.parametrize("game", labgames.list_games())
def test_it_meets_its_targets(game, preset, monkeypatch):
    monkeypatch.setattr("balance.studies.pachinko.measures._RUNS_TO_SHOW_HARM", FIRST_RUNS)
    design, cache = labgames.load(game, preset), RunCache()
    unmet = read_targets(design)
    assert unmet
    for runs in FIRST_RUNS, 4 * FIRST_RUNS, most_runs(design, None, unmet):
        outcomes = list(decide(design, unmet, runs, 1, cache))
        assert [one.target.text for one in outcomes if one.verdict == Verdict.MISSED] == []
        unmet = [one.target for one in outcomes if one.verdict == Verdict.UNDECIDED]
    assert [one.text for one in unmet] == []
    assert not list(design.game.proofs(design.values))
