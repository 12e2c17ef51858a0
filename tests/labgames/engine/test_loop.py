from labgames.bots.bot import Bot, plan
from labgames.engine import engine_for


def play(design, decide):
    game, bot = design.game, Bot("mine", decide)
    runs = engine_for(game).runs(bot, game.pack(design.values, 1, {}), 1, range(1))
    runs.play(10**9)
    return runs.state(0)


def test_a_bot_that_never_lets_time_pass_is_cut_off(as_written):
    state = play(as_written, lambda sight, mind: plan(mind, 3, -50))
    assert (state.done, state.ms) == (False, 0)


def test_a_bot_that_plans_nothing_sleeps_to_the_end(as_written):
    state = play(as_written, lambda sight, mind: None)
    assert (state.done, state.ms, state.taps) == (True, 300_000, 0)
