"""Every balanced and friendly preset meets the targets that it states."""

import pytest

import labgames
from balance.running.shared_luck import RunCache
from balance.targets.judging import look, looks, margin_at, most_runs
from balance.targets.measuring import is_studied, read_targets
from balance.targets.verdicts import Verdict

FIRST_RUNS = 200  # which decide most means. `balance check` would give each one thousands


@pytest.mark.parametrize("preset", ["balanced", "friendly"])
@pytest.mark.parametrize("game", labgames.list_games())
def test_it_meets_its_targets(game, preset, monkeypatch):
    monkeypatch.setattr("balance.studies.pachinko.measures._RUNS_TO_SHOW_HARM", FIRST_RUNS)
    design, cache = labgames.load(game, preset), RunCache()
    targets = read_targets(design)
    assert targets
    most = most_runs(design, None, targets)
    for target in targets:
        # A study's measure, such as the least gain of any item, is slow and already cautious.
        is_slow = is_studied(design, target)
        outcomes = (
            look(design, target, runs, 1, cache, 1 if is_slow else margin_at(runs, most))
            for runs in looks(most)
            if runs >= FIRST_RUNS
        )
        decided = (one.verdict for one in outcomes if one.verdict != Verdict.UNDECIDED)
        assert next(decided, Verdict.UNDECIDED) == Verdict.MET, target.text
    assert not list(design.game.proofs(design.values))
