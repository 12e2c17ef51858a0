import random

import pytest

from labgames.contract.records import snapshot
from labgames.engine import plain_engine
from labgames.sessions.session import Session
from tests.labgames.bot_plays import LEVELS, play_by


def played_straight(play, ms):
    game = play.design.game
    session = Session(
        plain_engine(game), game.pack(play.design.values, play.level, {}), play.seed, play.run
    )
    for when, action in play.inputs:
        if when <= ms:
            session.advance_to(when)
            session.press(action)
    session.advance_to(ms)
    return session


@pytest.mark.parametrize("game", LEVELS)
def test_a_seek_in_any_order_gives_the_state_that_playing_straight_on_does(game):
    play = play_by(game, level=None, max_seconds=150 if game == "pachinko" else None)
    replay, dice = play._replay(), random.Random(0)
    on_inputs = [play.inputs[index][0] for index in (0, 99, 100, -1)]
    for ms in [replay.end_ms, 0, *on_inputs, *(dice.randrange(replay.end_ms) for _ in range(4))]:
        replay.seek(ms)
        straight = played_straight(play, ms)
        assert snapshot(replay.session.state) == snapshot(straight.state)
        assert replay.session.inputs == straight.inputs


def test_a_game_that_is_taken_over_leaves_the_replay_as_it_was():
    replay = play_by("pachinko")._replay()
    moving = next(ms for ms, action in replay.inputs if action == 1)
    replay.seek(moving)
    before, fork = snapshot(replay.session.state), replay.session.taken_over()
    assert (before.heading, fork.state.heading) == (-1, 0)  # the bot's key is not left held down
    fork.tick(5)
    assert snapshot(replay.session.state) == before
