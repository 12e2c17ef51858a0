"""Sending an audience through a game, attempt by attempt."""

import itertools
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from balance.audiences.mixes import Audience, practised
from balance.running.experiment import Experiment
from balance.running.workers import Workers
from labgames.contract.errors import InputError
from labgames.designs.design import Design

MAX_PLAYERS = 1_000_000

_STEPS = 10  # of practice, from a player's own limits to an expert's
_MOST_AT_ONCE, _MOST_BYTES = 2500, 50_000_000  # players on one thread, and their games


class Travels(NamedTuple):
    kinds: NDArray[Any]  # each player's bot, as its place in the audience
    passed: NDArray[Any]  # the furthest level that each has won
    attempts: pd.DataFrame
    levels: int

    def first(self, players: int) -> "Travels":
        own = self.attempts[self.attempts["player"] < players]
        return Travels(self.kinds[:players], self.passed[:players], own, self.levels)

    @property
    def finished(self) -> NDArray[np.bool_]:
        return np.asarray(self.passed == self.levels)

    def quit_on(self, level: int, of_those_there: bool = False) -> NDArray[np.bool_]:
        """A player who was sent back, and quit there, is counted at the level that beat them."""
        passed = self.passed[self.passed >= level - 1] if of_those_there else self.passed
        return np.asarray(passed == level - 1)


def travel(design: Design, audience: Audience, players: int, seed: int, team: Workers) -> Travels:
    """A player's luck, and who they are, depend on the seed and their number alone."""
    game = design.game
    if not game.can_be_won:
        raise InputError(f"{game.title} cannot be won, so nobody can finish it or get stuck in it.")
    members = list(map(game.bots.find, audience.bots))
    draws = np.random.default_rng(seed).random((players, 3)).T
    kinds = np.searchsorted(np.cumsum(audience.shares)[:-1], draws[0], side="right")
    learning = audience.learning[0] + draws[1] * np.ptp(audience.learning)
    patience = audience.patience[0] + (draws[2] * (np.ptp(audience.patience) + 1)).astype(int)
    levels, passed = game.count_levels(design.values), np.zeros(players, int)
    parts: list[tuple[NDArray[Any], ...]] = []

    @cache
    def plan(kind: int, step: int) -> Experiment:
        bot = practised(game, members[kind], step / _STEPS)
        seated = game.bots.against(bot, ["", *["average"] * (game.seats - 1)], design)
        return Experiment(design, seated, 1, seed, None, None)

    def job(numbers: range) -> None:
        campaigns = engine.campaigns(design.values, seed, numbers)
        losses, playing = np.zeros((len(numbers), levels), int), np.arange(len(numbers))
        for made in itertools.count():
            who = playing + numbers.start
            steps = np.round(_STEPS * (1 - (1 - learning[who]) ** made)).astype(int)
            groups, goes_on = kinds[who] * (_STEPS + 1) + steps, np.zeros(len(who), bool)
            for group in np.unique(groups).tolist():
                own = groups == group
                level, won, seconds = campaigns.attempt(
                    playing[own], plan(*divmod(group, _STEPS + 1)).bot
                )
                losses[playing[own], level - 1] += ~won
                passed[who[own]] = np.maximum(passed[who[own]], level * won)
                has_patience = losses[playing[own], level - 1] < patience[who[own]]
                goes_on[own] = np.where(won, level < levels, has_patience)
                parts.append((who[own], np.full(len(won), made), level, won, seconds, steps[own]))
            if not len(playing := playing[goes_on]):
                return

    firsts = [plan(kind, 0) for kind in range(len(members))]
    for one in firsts:
        one.prepare()  # here, once, and not by each thread
    engine = firsts[0].engine
    size = min(_MOST_AT_ONCE, max(_MOST_BYTES // engine.run_bytes, 1), -(-players // team.count))
    team.share(job, players, size, min(firsts, key=lambda one: engine.gains_from_threads(one.bot)))
    names = "player", "order", "level", "won", "seconds", "practice"
    rows = pd.DataFrame(
        dict(zip(names, map(np.concatenate, zip(*parts, strict=True)), strict=True))
    )
    rows = rows.sort_values(["player", "order"], ignore_index=True).drop(columns="order")
    rows.insert(2, "attempt", rows.groupby(["player", "level"]).cumcount() + 1)
    labels = pd.Categorical(list(map(repr, members)))
    rows = rows.assign(practice=rows["practice"] / _STEPS, bot=labels[kinds[rows["player"]]])
    return Travels(kinds, passed, rows, levels)
