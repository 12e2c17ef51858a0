"""Every game as an environment, and a policy back as a bot."""

import random

import numpy as np
import pytest

import balance
import labgames
from labgames.contract.records import snapshot
from labgames.engine import plain_engine
from labgames.games.tailoring import Verb, move
from tests.labgames.class_games.games import EXAMPLES, Hands, Stairs, TicTacToe
from tests.labgames.guide import fishing

check_env = pytest.importorskip("gymnasium.utils.env_checker").check_env
zoo = pytest.importorskip("pettingzoo.test")

CLASSES = [*EXAMPLES, TicTacToe, Hands]


@pytest.mark.parametrize("game", [*labgames.list_games(), *(g for g in CLASSES if g.players == 1)])
def test_gymnasiums_checker(game):
    check_env(labgames.environment(game), skip_render_check=True)


def test_a_kit_game_too(own_games):
    check_env(labgames.environment(fishing()), skip_render_check=True)


@pytest.mark.filterwarnings("ignore::UserWarning")  # its advice on style
@pytest.mark.parametrize("game", [one for one in CLASSES if one.players > 1])
def test_pettingzoos_checker(game):
    zoo.api_test(labgames.environment(game), num_cycles=300)
    zoo.seed_test(lambda: labgames.environment(game), num_cycles=50)


def by_sight(observation, mask):
    legal = np.flatnonzero(mask)
    return legal[int(np.abs(observation).sum(dtype=float)) // 7 % len(legal)]


@pytest.mark.parametrize("game", ["pastry", "tailoring", *(g for g in EXAMPLES if g.players == 1)])
def test_a_policy_plays_the_same_game_as_a_bot(game):
    is_salmon = game == "tailoring"
    if is_salmon:  # so that it is soon over
        game = labgames.load(game).replace({"levels.1.seconds_per_triangle": 1})
    env = labgames.environment(game, level=1)
    observation, info = env.reset(seed=7)
    ended, rewards = False, 0
    while not ended:
        observation, reward, ended, _, info = env.step(by_sight(observation, info["action_mask"]))
        rewards += reward
    row = balance.simulate(game, bot=env.bot(by_sight), runs=1, seed=7, level=1).iloc[0]
    state = env._table.state
    assert (row.score, row.won, rewards) == (
        state.score,
        state.won,
        row.score if is_salmon else row.won,
    )


def test_seats_get_their_shares_and_a_policy_takes_a_seat():
    env = labgames.environment(TicTacToe)
    env.reset(seed=1)
    for cell in 0, 3, 1, 4, 2:
        env.step(next(action for action, one in env.moves().items() if one == cell))
    assert env.rewards == {"player_0": 0.5, "player_1": -0.5}
    first_free = env.bot(lambda observation, mask: mask.argmax())
    assert set(balance.simulate(TicTacToe, bot=first_free, runs=3).moves) == {7}
    with pytest.raises(labgames.InputError, match="mask rules out"):
        balance.simulate(TicTacToe, bot=env.bot(lambda observation, mask: 0), runs=1)


def test_a_game_with_no_choice():
    with pytest.raises(labgames.InputError, match="never offers a choice"):
        labgames.environment(Stairs)


def test_salmons_legal_moves_are_those_that_do_something():
    design, dice = labgames.load("tailoring"), random.Random(3)
    engine, seen = plain_engine(design.game), set()
    params = engine.params(design.game.pack(design.values, 4, {}))
    state = engine.start(params, 1, 0)

    def after(action):
        engine.act(trial := engine.copy(state), params, action)
        own = snapshot(trial)
        for order in own.orders:  # where a moved patch lies matters, and not its number
            order.covered_by = None
        return repr((own.tools, own.patches, own.orders))

    for _ in range(25):
        state.tools = [9] * 6
        engine.advance(state, params, state.ms + 300)
        legal, same = design.game.controls.legal(snapshot(engine.observe(state, params))), after(0)
        by_verb = {verb: [one for one in legal if one & 15 == verb] for verb in Verb}
        for verb, own in by_verb.items():  # a square looks the same when it is turned
            assert not own or verb == Verb.TURN or after(dice.choice(own)) != same, verb
        for verb in [*Verb] * 2:
            wild = move(verb, dice.randrange(3), dice.randrange(4 if verb == Verb.TURN else 40), 0)
            if verb in {Verb.GRAB, Verb.PUT_BACK, Verb.FLIP}:
                wild = move(verb, dice.randrange(12), 0, 0)
            if verb != Verb.TURN and verb not in {Verb.DISCARD, Verb.FLIP_ALL, Verb.STOP_HAND}:
                assert wild in legal or after(wild) == same or verb == Verb.DYE
        seen |= {verb for verb, own in by_verb.items() if own}
        engine.act(
            state,
            params,
            dice.choice(by_verb[Verb.PLACE] or by_verb[Verb.GRAB] or by_verb[Verb.DISCARD] or [0]),
        )
    assert seen >= set(Verb) - {Verb.NONE, Verb.CONTINUE}
