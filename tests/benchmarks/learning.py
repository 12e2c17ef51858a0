"""How strong the players that learn are, and how long they take."""

import os
import tempfile
import time
from unittest import mock

import numpy as np

import balance
from balance.estimates.stats import estimate, paired_difference
from balance.presentation import wording
from labgames.examples.battler import Battler
from labgames.examples.economy import Economy
from labgames.examples.lanterns import Lanterns
from labgames.examples.pig import Pig
from tests.benchmarks.figure import Figure
from tests.labgames.class_games.games import TicTacToe

# The best hand-written bot of each example, with an expert's hands in real time, and its measure.
RIVALS = {
    Battler: ("collector(favourite=drain)", "won"),
    Economy: ("regular", "score"),
    Lanterns: ("pilot(reaction_seconds=0.23, taps_per_second=7, slip_chance=0.005)", "won"),
}
MCTS_GAMES = 400


def learnt_players():
    with tempfile.TemporaryDirectory() as empty, mock.patch.dict(os.environ, LABGAMES_CACHE=empty):
        for game in Pig, TicTacToe, *RIVALS:
            began = time.perf_counter()
            title = balance.learn(game).title
            yield Figure(
                f"{game.__name__}: learning", time.perf_counter() - began, " s", title, at_most=60
            )
        yield from _pig()
        yield from _tic_tac_toe()
        for game, (rival, metric) in RIVALS.items():
            runs = {
                bot: balance.simulate(game, bot=bot, runs=1000)[metric].to_numpy()
                for bot in ("novice", "average", "expert", rival)
            }
            lead = paired_difference(runs[rival], runs["expert"])
            means = ", ".join(
                f"{bot.partition('(')[0]} {own.mean():.3g}" for bot, own in runs.items()
            )
            detail = (
                f"{metric}: {means}; expert leads by {wording.amount(lead)}; 1,000 runs, seed 1"
            )
            # It matches unless it is clearly behind.
            yield Figure(
                f"{game.__name__}: the most that expert may lead by", lead.high, "", detail, 0
            )


def _pig():
    row = balance.matchups(Pig, ["expert", "hold_at"], runs=10_000).data.iloc[0]
    detail = f"{row.low:.1%} to {row.high:.1%}; 10,000 runs in each seat, seed 1"
    yield Figure("Pig: expert against hold at 20", 100 * row.estimate, "%", detail, 50)
    began = time.process_time()
    balance.simulate(Pig, bot="expert", runs=5000, workers=1)
    rate = 5000 / (time.process_time() - began)
    yield Figure("Pig: games a CPU second", rate, "", "expert in both seats", 1000)
    yield from _against_mcts(
        "Pig", "pig(winscore=100)", 1 / rate / 2, _spiel_hold_at, 100 * row.estimate
    )


def _tic_tac_toe():
    began = time.process_time()
    seats = [["expert", "random"], ["random", "expert"]]
    winners = [balance.simulate(TicTacToe, bot=one, runs=1000, workers=1).winner for one in seats]
    seconds = (time.process_time() - began) / 2000
    lost = sum(int((own == 1 - seat).sum()) for seat, own in enumerate(winners))
    yield Figure(
        "tic-tac-toe: games not lost to random", 2000 - lost, "", "of 1,000 in each seat", 2000
    )
    share = np.mean(
        [(own == seat).mean() + own.isna().mean() / 2 for seat, own in enumerate(winners)]
    )
    yield from _against_mcts("tic-tac-toe", "tic_tac_toe", seconds, None, 100 * share)


def _spiel_hold_at(state):
    *_, banked, total = str(state).splitlines()[0].replace(", Turn total", "").split(": ")
    own = int(banked.split()[state.current_player()])
    return int(int(total) >= min(20, 100 - own))  # 0 rolls, and 1 holds


def _against_mcts(title, name, seconds_a_game, rival, ours):
    """OpenSpiel's search, in C++, with as many simulations as fit in our player's time."""
    import pyspiel

    game, dice = pyspiel.load_game(name), np.random.default_rng(1)

    def play(simulations, games):
        evaluator = pyspiel.RandomRolloutEvaluator(1, 1)
        bot, shares, spent = (
            pyspiel.MCTSBot(game, evaluator, 1.4, simulations, 100, True, 1, False),
            [],
            0,
        )
        for number in range(games):
            state, seat = game.new_initial_state(), number % 2
            while not state.is_terminal():
                if state.current_player() == seat:
                    began = time.process_time()
                    action = bot.step(state)
                    spent += time.process_time() - began
                elif rival and not state.is_chance_node():
                    action = (
                        rival(state) if len(state.legal_actions()) > 1 else state.legal_actions()[0]
                    )
                else:
                    action = dice.choice(state.legal_actions())
                state.apply_action(action)
            shares.append((1 + state.returns()[seat]) / 2)
        return estimate(np.array(shares)), spent / games

    simulations = 2
    while play(2 * simulations, 20)[1] <= seconds_a_game:
        simulations *= 2
    found, spent = play(simulations, MCTS_GAMES)
    detail = (
        f"ours wins {ours:.1f}% and MCTS {wording.rate(found)} against the same rival, with "
        f"{simulations} simulations a move and {spent / seconds_a_game:.1f} times our time"
    )
    yield Figure(
        f"{title}: lead over OpenSpiel's MCTS", ours - 100 * found.estimate, " points", detail, 0
    )
