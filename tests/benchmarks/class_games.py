"""Class games against a bare loop and against other libraries' Python games."""

import random
import time
from statistics import median

import balance
import labgames
from balance.running import workers
from labgames.engine.plain.classes.tables import FrozenTable
from labgames.examples.pig import Pig, hold_at
from tests.benchmarks.engine import _rate
from tests.benchmarks.figure import Figure
from tests.labgames.class_games.games import TicTacToe

PAIRS = 9


def _bare_loop(cls, bot):
    """The same methods and the same bot, with no checks, columns or seeding."""

    def play(runs):
        dice, numbers = random.Random(1), FrozenTable(cls.numbers)
        for _ in range(runs):
            game = object.__new__(cls)
            game._lab_ending, game.random, game.numbers, game.player = None, dice, numbers, 0
            game.start()
            while game._lab_ending is None:
                moves = game.moves()
                game.play(bot(game) if bot else dice.choice(moves))

    return play


def _ours(cls, bot, workers=1):
    return lambda runs: balance.simulate(cls, bot=bot or "random", runs=runs, workers=workers)


def _ratio(name, ours, runs, theirs, their_runs, at_least=None, clock=time.process_time):
    ours(10)
    pairs = [(_rate(clock, runs, ours), _rate(clock, their_runs, theirs)) for _ in range(PAIRS)]
    detail = "{:,.0f} against {:,.0f} games a second".format(*map(median, zip(*pairs, strict=True)))
    return Figure(name, median(a / b for a, b in pairs), "x", detail, at_least)


def against_a_bare_loop():
    for cls, bot, runs in (Pig, hold_at, 2000), (TicTacToe, None, 10_000):
        name = f"{labgames.load(cls).game.title} against a bare loop"
        yield _ratio(name, _ours(cls, bot), runs, _bare_loop(cls, bot), runs, 1 / 3)


def against_other_libraries():
    import pyspiel
    from open_spiel.python.games import tic_tac_toe  # noqa: F401  (which registers the game)
    from pettingzoo.classic.tictactoe.tictactoe import raw_env

    dice, game, env = random.Random(1), pyspiel.load_game("python_tic_tac_toe"), raw_env()

    def open_spiel(runs):
        for _ in range(runs):
            state = game.new_initial_state()
            while not state.is_terminal():
                state.apply_action(dice.choice(state.legal_actions()))

    def petting_zoo(runs):
        for _ in range(runs):
            env.reset()
            while not any(env.terminations.values()):
                env.step(dice.choice(env.observe(env.agent_selection)["action_mask"].nonzero()[0]))

    for name, peer in ("OpenSpiel's Python game", open_spiel), ("PettingZoo's", petting_zoo):
        yield _ratio(f"tic-tac-toe against {name}", _ours(TicTacToe, None), 10_000, peer, 1000)


def two_processes():
    while not workers._processes.ready(2):
        time.sleep(0.1)
    _ours(Pig, hold_at, 2)(5000)
    two, one = _ours(Pig, hold_at, 2), _ours(Pig, hold_at)
    yield _ratio("Pig: two processes against one", two, 16_000, one, 6000, 1.7, time.perf_counter)
