"""Learning by self-play: rounds of whole games, each followed by steps toward what went well."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from labgames.bots.limits import SKILLS
from labgames.designs.design import Design
from labgames.engine import engine_for
from labgames.engine.decisions import Decision, Hands, play_together
from labgames.learning.network import Array, Batch, sample, softmax
from labgames.learning.policy import LearntPolicy

_OWN_SEEDS = 2**32  # the first seed that no simulation can be given
_ROUND, _STEP = 5000, 400  # decisions
_FEWEST_PASSES, _MOST_PASSES = 2, 10  # over a round
_FEWEST_GAMES, _MOST_GAMES = 32, 3000  # in a round
_FIRST_CAP, _LAST_CAP = 400, 12_800  # decisions, after which a game is given up
_RATE, _CURIOSITY, _LAST_CURIOSITY = 0.002, 0.03, 0.003
_BLUFFING_CURIOSITY = 0.08  # more entropy with hidden information, to stay unpredictable
_WILD_EVERY = 4  # in one game of this many, a seat plays at random, to explore unusual positions
_LOOK_AHEAD = 0.7  # the lambda of generalised advantage estimation
_HUGE_SCORE = 1e6
_SHORTENED = 0.2  # the share of sights in which it is shown only the first object of each list
_AT_RANDOM = object()  # in place of a policy


def hands_of(skill: str) -> Hands:
    limits = SKILLS[skill]
    return learner_hands(limits.reaction_seconds, limits.taps_per_second)


def learner_hands(reaction_seconds: float, taps_per_second: float) -> Hands:
    return Hands(1000 * reaction_seconds, 1000 / taps_per_second, 500 / taps_per_second)


class _Step(NamedTuple):
    """One decision in each of some games."""

    tracks: Array  # a track is one seat of one game
    features: Array
    legal: Array
    chosen: Array
    chances: Array
    values: Array
    scores: Array
    levels: Array


class Trainer:
    """`work` counts what it has done, in about microseconds, but the same on every machine."""

    def __init__(self, design: Design, policy: LearntPolicy, seed: int) -> None:
        self.game, self.policy, self.engine = design.game, policy, engine_for(design.game)
        self.games, self.rounds, self.work = 0, 0, 0.0
        self._seed, self._luck = _OWN_SEEDS + 2 * seed, np.random.default_rng(seed)
        count = self.game.count_levels(design.values)
        alone = range(1, count + 1) if count > 1 else ()
        packed = (self.game.pack(design.values, level, {}) for level in (None, *alone))
        self._campaign, *self._levels = map(self.engine.params, packed)
        self._size, self._cap = _FEWEST_GAMES, _FIRST_CAP
        self._win_rate, self._score_scale, self._scores_are_huge = 0.0, 0.0, False

    def train(self, done: float, most_games: int) -> None:
        """One round, when this share of the learning is `done`."""
        began = self.work
        steps, states = self._play_round(min(self._size, most_games))
        self.games, self.rounds = self.games + len(states), self.rounds + 1
        if not steps:
            self._size = _MOST_GAMES
            return
        network, width = self.policy.network, len(self.policy.features.columns)
        features = _stacked([step.features for step in steps], width)
        legal = _stacked([step.legal for step in steps], len(self.policy.moves.numbers) + 1)
        advantages = np.concatenate(self._advantages(steps, states, done))
        network.fit_to(features, legal.shape[1], 0.3 * max(1 - 1.5 * done, 0) ** 2, self._luck)
        chosen, chances, values = (
            np.concatenate([getattr(step, name) for step in steps])
            for name in ("chosen", "chances", "values")
        )
        # Once it nearly always wins, small advantages are just the errors of its values.
        least = 0.005 + 0.1 * self._win_rate * (self.game.seats == 1)
        scaled = (advantages - advantages.mean()) / max(advantages.std(), least)
        inputs = network.inputs(features).astype(np.float32)
        whole = Batch(inputs, legal, chosen, chances, scaled, advantages + values)
        last = _BLUFFING_CURIOSITY if self.game.has_secrets else _LAST_CURIOSITY
        curiosity = max(_CURIOSITY * (1 - done) ** 2, last)
        # The slower a game is to play, the more is got out of each.
        one_pass = len(chosen) * (2 + (width + 3 * legal.shape[1]) / 90)
        passes = int(np.clip((self.work - began) / one_pass / 2.5, _FEWEST_PASSES, _MOST_PASSES))
        for _ in range(passes):
            order = self._luck.permutation(len(chosen))
            for part in np.array_split(order, math.ceil(len(order) / _STEP)):
                network.improve(
                    Batch(*(one[part] for one in whole)), _RATE * (1.02 - done), curiosity
                )
        self.work += (passes + 1) * one_pass
        self._size = min(max(len(states) * _ROUND // len(chosen), _FEWEST_GAMES), _MOST_GAMES)

    def results(
        self, first: LearntPolicy | None, rival: LearntPolicy | None, games: int
    ) -> list[Any]:
        """Games on luck kept for testing. `first` takes each seat in turn, and None is random."""
        seats, hands = self.game.seats, hands_of("expert")
        luck = np.random.default_rng(self._seed)
        plans = [
            (
                self._campaign,
                self._seed + 1,
                run // seats,
                hands,
                [(first if seat == run % seats else rival) or _AT_RANDOM for seat in range(seats)],
            )
            for run in range(games)
        ]

        def answer(decisions: list[Decision]) -> list[int]:
            indices = [int(luck.random() * len(one[3])) for one in decisions]
            for policy in first, rival:
                own = [at for at, one in enumerate(decisions) if policy and one[4] is policy]
                if policy and own:
                    found = policy.choose(
                        [decisions[at] for at in own], luck.random(len(own)).tolist()
                    )
                    for at, index in zip(own, found, strict=True):
                        indices[at] = index
            return indices

        return self._play(plans, answer)

    def _play_round(self, games: int) -> tuple[list[_Step], list[Any]]:
        """Some games are of one level alone, some with slower hands, some against random."""
        seats, luck, policy = self.game.seats, self._luck, self.policy
        plans = []
        for run in range(self.games, self.games + games):
            alone = self._levels and run % 3 == 2
            params = self._levels[luck.integers(len(self._levels))] if alone else self._campaign
            skill = ("expert", "average", "expert", "novice")[run % 4]
            wild = luck.integers(seats) if seats > 1 and run % _WILD_EVERY == 0 else -1
            policies = [_AT_RANDOM if seat == wild else policy for seat in range(seats)]
            plans.append((params, self._seed, run, hands_of(skill), policies))
        steps: list[_Step] = []

        def answer(decisions: list[Decision]) -> Sequence[int]:
            features, places = policy.read(decisions, grow=True)
            # Hide later list entries at times, or the network relies on them and fails without.
            shortened = np.flatnonzero(luck.random(len(decisions)) < _SHORTENED)
            features[shortened[:, None], policy.features.later_objects] = np.nan
            values, logits = policy.network.rate(policy.network.inputs(features), places.shape[1])
            is_own = np.array([one[4] is policy for one in decisions])
            chances = softmax(logits * is_own[:, None], places >= 0)
            chosen, rows = sample(chances, luck.random(len(decisions))), np.arange(len(decisions))
            tracks = [(one[0].run - self.games) * seats + one[1] for one in decisions]
            scores, levels = self._progress([one[0] for one in decisions])
            parts = (
                np.array(tracks),
                features,
                places >= 0,
                chosen,
                chances[rows, chosen],
                values,
                scores,
                levels,
            )
            if is_own.any():
                steps.append(_Step(*(one[is_own] for one in parts)))
            return list(places[rows, chosen].tolist())

        return steps, self._play(plans, answer)

    def _play(
        self, plans: list[Any], answer: Callable[[list[Decision]], Sequence[int]]
    ) -> list[Any]:
        states, games = zip(*(self.engine.decisions(*plan) for plan in plans), strict=True)
        sizes: list[int] = []

        def counted(decisions: list[Decision]) -> Sequence[int] | None:
            sizes.append(len(decisions))
            return answer(decisions) if len(sizes) <= self._cap else None

        play_together(games, counted)
        # The cap makes room for the usual game, and not for a few that stall.
        if 2 * len(usual := [size for size in sizes if 2 * size > len(states)]) > self._cap:
            self._cap = min(2 * len(usual), _LAST_CAP)
        self.policy.patience = max(
            int(3 * np.median([getattr(one, "moves_made", 0) for one in states])),
            self.policy.patience,
        )
        width = len(self.policy.features.columns)
        self.work += sum(sizes) * (3 + width / 6) + len(sizes) * (120 + 8 * width)
        self.work += sum(map(self.engine.work, states))
        return list(states)

    def _progress(self, states: Sequence[Any]) -> tuple[Array, Array]:
        return scores_of(states), np.array(list(map(self.engine.levels_won, states)))

    def _advantages(self, steps: list[_Step], states: list[Any], done: float) -> list[Array]:
        """How much better each decision turned out than the network expected."""
        worth = self._worth_of_progress(states, done)
        outcomes = np.array([self.engine.shares(state) for state in states], float).ravel()
        if (
            self.game.seats == 1
            and self.game.primary_metric != "won"
            and not self.game.ranks_by_time
        ):
            outcomes *= 0
        # Penalise a loss in real time only: in turns, that would teach the policy to stall.
        discount = 0.99 if self.game.is_timed else 0.999
        if self.game.is_timed and self.game.primary_metric == "won":
            outcomes -= np.repeat(
                [state.done and not state.won for state in states], self.game.seats
            )
        later_worth = worth(*self._progress(states)).repeat(self.game.seats)
        later_value, later_advantage, found = outcomes, np.zeros(len(outcomes)), []
        # Use lambda = 1 in unfinished games, so that every step of a stall is penalised.
        look_ahead = np.repeat([_LOOK_AHEAD if one.done else 1 for one in states], self.game.seats)
        for step in reversed(steps):
            own, now = step.tracks, worth(step.scores, step.levels)
            surprise = later_worth[own] - now + discount * later_value[own] - step.values
            found.append(surprise + discount * look_ahead[own] * later_advantage[own])
            later_worth[own], later_value[own], later_advantage[own] = now, step.values, found[-1]
        return found[::-1]

    def _worth_of_progress(self, states: list[Any], done: float) -> Callable[[Array, Array], Array]:
        """Score and levels show the way to a first win, and count for less once it wins."""
        scores = scores_of(states)
        self._scores_are_huge |= bool(np.abs(scores).max() > _HUGE_SCORE)

        def tamed(scores: Array) -> Array:
            return np.sign(scores) * np.log1p(np.abs(scores)) if self._scores_are_huge else scores

        size = float(np.abs(tamed(scores)).mean())
        self._score_scale += (0.2 if self._score_scale else 1) * (size - self._score_scale)
        self._win_rate += 0.2 * (np.mean([state.won for state in states]) - self._win_rate)
        weight = float(self.game.seats == 1)
        if self.game.primary_metric == "won":
            weight *= 1 - 0.95 * min(5 * self._win_rate, 2 * done, 1)
        scale, count = self._score_scale or 1, len(self._levels) or 1
        return lambda scores, levels: weight * (tamed(scores) / scale + levels / count)


def scores_of(states: Sequence[Any]) -> Array:
    return np.array([max(min(state.score, 1e300), -1e300) for state in states], float)


def _stacked(parts: list[Array], width: int) -> Array:
    """Early rows lack the columns that were met later."""
    return np.concatenate(
        [
            one if one.shape[1] == width else np.pad(one, [(0, 0), (0, width - one.shape[1])])
            for one in parts
        ]
    )
