"""Any design that loads can be played, measured, saved and replayed."""

import random

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import balance
import labgames
from labgames.engine import engine_for, plain_engine
from labgames.sessions.session import Session
from tests.labgames.bot_plays import play_by
from tests.labgames.random_designs import DESIGNS

CAP_SECONDS = 600


def broken(game, state, params):
    return [fact for fact, holds in game.invariants(state, params).items() if not holds]


@pytest.mark.parametrize("game", DESIGNS)
@settings(max_examples=9, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_any_design(game, data):
    """One test, since a design takes longer to draw than to try."""
    design = data.draw(DESIGNS[game])
    assert_every_bot_plays_to_an_end_or_to_the_cut_off_and_breaks_no_invariant(design)
    assert_random_input_breaks_no_invariant_and_the_files_come_back_whole(design)


def assert_every_bot_plays_to_an_end_or_to_the_cut_off_and_breaks_no_invariant(design):
    engine, params = engine_for(design.game), design.game.pack(design.values, None, {})
    for name, bot in design.game.bots.items():
        run = engine.runs(bot, params, 1, range(1))
        for ms in 1, 1_500, 20_000, 90_000, CAP_SECONDS * 1000:
            run.play(ms)
            assert not broken(design.game, run.state(0), params), (name, ms)
        assert run.state(0).done or run.state(0).ms == ms, f"{name} is stuck"
    runs = balance.simulate(design, runs=2, max_seconds=CAP_SECONDS, workers=1)
    assert (runs.cut_off == (runs.reason == "cut_off")).all()
    assert (runs.seconds[runs.cut_off] == CAP_SECONDS).all()
    assert not np.isinf(runs.select_dtypes("number")).any(axis=None)
    if any(proof.lost_level for proof in design.game.proofs(design.values)):
        assert not runs.won.any()


def assert_random_input_breaks_no_invariant_and_the_files_come_back_whole(design):
    dice = random.Random(0)
    session = Session(plain_engine(design.game), design.game.pack(design.values, None, {}), 1)
    for _ in range(40):
        session.press(dice.choice(design.game.inputs))
        session.tick(dice.choice([0, 0.016, 0.3, 5]))
        assert not broken(design.game, session.state, session.params)
    assert labgames.load(design.save("random.csv")) == design
    (play,) = labgames.plays(play_by(design, level=None, max_seconds=60).save("a.play.json"))
    assert (play.design, play.fault) == (design, "")
