"""Any game as a Gymnasium environment or, with several seats, a PettingZoo one."""

import itertools
import random
from collections.abc import Callable, Sequence
from typing import Any, ClassVar

import numpy as np
from gymnasium import Env, spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from labgames.bots.bot import Bot
from labgames.contract.errors import InputError
from labgames.contract.luck import MAX_SEED
from labgames.designs.design import Design
from labgames.engine import engine_for
from labgames.engine.decisions import Decision, Hands, Playing, play_together
from labgames.learning.features import LARGEST, MAX_MOVES, Features

Observation = NDArray[np.float32]
Mask = NDArray[np.int8]

_PROBE_RUNS, _PROBE_STEPS = 40, 400  # at random, to meet a game's moves and what it shows
_SPARE_ACTIONS = 8
_MOST_STEPS = 100_000  # in a game, which is then truncated
_ANY_POLICY = object()

_policy_numbers = itertools.count(1)


class _Table:
    """A game in progress, and its sights and moves as arrays of one size.

    Each move that random play meets has an action of its own. A few spare ones stand for any other
    legal moves, in the order that the game lists them.
    """

    def __init__(self, design: Design, level: int | None, taps_per_second: float) -> None:
        self.game, self.engine, self._taps = design.game, engine_for(design.game), taps_per_second
        self._hands = Hands(0, 1000 / taps_per_second, 1000 / taps_per_second)
        packed = self.game.pack(design.values, level, {})
        self.engine.prepare(self.game.bots["random"], packed, 1, 3, 0)
        self._params, self._seed, self._run = self.engine.params(packed), 1, -1
        self._features = Features(seats=self.game.seats)
        self._actions: dict[str, int] = {}
        count = self.game.count_levels(design.values)
        alone = range(2, count + 1) if level is None else ()
        others = (self.engine.params(self.game.pack(design.values, one, {})) for one in alone)
        spare = self._probe([self._params, *others])
        self.action_space: Any = spaces.Discrete(len(self._actions) + spare)
        self.sight_space = spaces.Box(-LARGEST, LARGEST, (len(self._features.columns),), np.float32)
        self.decision: Decision | None = None

    def reset(self, seed: int | None) -> None:
        """With a seed, its run 0, and otherwise the next run."""
        if seed is not None:
            self._seed, self._run = seed % (MAX_SEED + 1), -1
        self.decision, self._steps = None, 0
        while self.decision is None:  # by luck, a game may end before anyone has a choice
            self._run += 1
            self.state, self._playing = self._start(self._params, self._seed, self._run)
            self.decision = next(self._playing, None)
        self.last = self.decision

    def step(self, action: int) -> bool:
        """Whether it was legal. If not, the player waits, or in a game of turns nothing happens."""
        if self.decision is None:
            raise InputError("The game is over. Call reset().")
        legal, self._steps = self.decision[3], self._steps + 1
        index = self.places(legal).get(int(action))
        if index is not None or legal[-1] is None:
            try:
                self.decision = self.last = self._playing.send(
                    len(legal) - 1 if index is None else index
                )
            except StopIteration:
                self.decision = None
        if self._steps >= _MOST_STEPS:
            self.decision = None
        return index is not None

    def observation(self, decision: Decision) -> Observation:
        row = self._features.of([decision[2]], [decision[1]])[0]
        return np.asarray(np.nan_to_num(row), np.float32)

    def mask(self, decision: Decision | None) -> Mask:
        found = np.zeros(self.action_space.n, np.int8)
        found[list(self.places(decision[3])) if decision else []] = 1
        return found

    def places(self, legal: Sequence[Any]) -> dict[int, int]:
        """For each action that is legal, the index of its move."""
        spare, found = iter(range(len(self._actions), self.action_space.n)), {}
        for text, index in {repr(move): index for index, move in enumerate(legal)}.items():
            if (
                action := self._actions[text] if text in self._actions else next(spare, None)
            ) is not None:
                found[action] = index
        return found

    def moves(self) -> dict[int, Any]:
        legal = self.decision[3] if self.decision else []
        return {action: legal[index] for action, index in self.places(legal).items()}

    def bot(self, policy: Callable[[Observation, Mask], int]) -> Bot:
        outside = _Outside(self, policy, next(_policy_numbers))
        return self.game.bots.by_policy(self.game, f"policy{outside.key}", outside, self._taps)

    def _start(self, params: Any, seed: int, run: int) -> tuple[Any, Playing]:
        return self.engine.decisions(
            params, seed, run, self._hands, [_ANY_POLICY] * self.game.seats
        )

    def _probe(self, starts: list[Any]) -> int:
        """Returns how many spare actions it needs: none if every decision had the same moves."""
        dice, steps, lengths = random.Random(0), itertools.count(1), set[int]()
        new_moves: list[int] = []

        def answer(decisions: list[Decision]) -> list[int] | None:
            _, seats, sights, lists, _ = zip(*decisions, strict=True)
            self._features.of(sights, seats, grow=True)
            for legal in lists:
                texts = dict.fromkeys(map(repr, legal))
                lengths.add(len(texts))
                new_moves.append(sum(text not in self._actions for text in texts))
                for text in texts:
                    if len(self._actions) < MAX_MOVES:
                        self._actions.setdefault(text, len(self._actions))
            return (
                [dice.randrange(len(legal)) for legal in lists]
                if next(steps) < _PROBE_STEPS
                else None
            )

        runs = range(max(_PROBE_RUNS // (4 if self.game.controls else 1), len(starts)))
        play_together((self._start(starts[run % len(starts)], 0, run)[1] for run in runs), answer)
        if not lengths:
            raise InputError(f"{self.game.title} never offers a choice between moves.")
        if lengths == {len(self._actions)}:
            return 0
        keeps_growing = any(new_moves[len(new_moves) // 2 :])
        return max(MAX_MOVES, 2 * max(lengths)) if keeps_growing else _SPARE_ACTIONS


class _Outside:
    """A policy that was trained elsewhere, as a bot's teacher."""

    def __init__(
        self, table: _Table, function: Callable[[Observation, Mask], int], key: int
    ) -> None:
        self._table, self._function, self.key = table, function, key

    def policy(self) -> "_Outside":
        return self

    def choose(self, decisions: Sequence[Decision], draws: Sequence[float]) -> list[int]:
        indices = []
        for one in decisions:
            action = int(self._function(self._table.observation(one), self._table.mask(one)))
            if (index := self._table.places(one[3]).get(action)) is None and one[3][-1] is not None:
                raise InputError(f"The policy gave the action {action}, which its mask rules out.")
            indices.append(len(one[3]) - 1 if index is None else index)
        return indices

    def __reduce__(self) -> Any:
        raise TypeError("it may hold a device or a session, so it stays in this process")


class OneSeat(Env[Observation, np.int64]):
    """`info["action_mask"]` marks the legal actions."""

    def __init__(self, design: Design, level: int | None, taps_per_second: float) -> None:
        self._table = _Table(design, level, taps_per_second)
        self.action_space = self._table.action_space
        self.observation_space = self._table.sight_space
        self.bot, self.moves = self._table.bot, self._table.moves

    def reset(
        self, *, seed: int | None = None, options: Any = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._table.reset(seed)
        self._earned = self._result()
        return self._table.observation(self._table.last), {"action_mask": self.action_masks()}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        table, before = self._table, self._earned
        was_legal, self._earned = table.step(action), self._result()
        info = {"action_mask": self.action_masks(), "was_legal": was_legal}
        ended = bool(table.state.done)
        truncated = table.decision is None and not ended
        return table.observation(table.last), self._earned - before, ended, truncated, info

    def action_masks(self) -> Mask:
        return self._table.mask(self._table.decision)

    def _result(self) -> float:
        game, state = self._table.game, self._table.state
        if game.ranks_by_time:
            return -float(state.ms) / 1000
        return float(state.won if game.primary_metric == "won" else min(state.score, 1e300))


class ManySeats(AECEnv):  # type: ignore[misc]
    """A seat's reward is its share of the win, less a fair share, so the rewards sum to 0."""

    metadata: ClassVar[dict[str, Any]] = {"name": "labgames_v0", "render_modes": []}

    def __init__(self, design: Design, level: int | None, taps_per_second: float) -> None:
        super().__init__()
        self._table = table = _Table(design, level, taps_per_second)
        self.bot, self.moves = table.bot, table.moves
        self.possible_agents = [f"player_{seat}" for seat in range(design.game.seats)]
        mask = spaces.Box(0, 1, (int(table.action_space.n),), np.int8)
        sight = spaces.Dict({"observation": table.sight_space, "action_mask": mask})
        self.observation_spaces = dict.fromkeys(self.possible_agents, sight)
        self.action_spaces = {
            name: spaces.Discrete(table.action_space.n) for name in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Any = None) -> None:
        self._table.reset(seed)
        self.agents = list(self.possible_agents)
        self.rewards, self._cumulative_rewards = (dict.fromkeys(self.agents, 0.0) for _ in range(2))
        self.terminations, self.truncations = (dict.fromkeys(self.agents, False) for _ in range(2))
        self.infos: dict[str, Any] = {name: {} for name in self.agents}
        self._sights = dict.fromkeys(
            self.agents, np.zeros(self._table.sight_space.shape, np.float32)
        )
        self._turn()

    def observe(self, agent: str) -> dict[str, Any]:
        """What that seat saw at its latest decision."""
        decision = self._table.decision if agent == self.agent_selection else None
        return {"observation": self._sights[agent], "action_mask": self._table.mask(decision)}

    def step(self, action: Any) -> None:
        table, agent = self._table, self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self._cumulative_rewards[agent] = 0
        table.step(action)
        if table.decision is not None:
            self._turn()
            return
        for name, share in zip(self.agents, table.engine.shares(table.state), strict=True):
            self.rewards[name] = share - 1 / len(self.agents)
            (self.terminations if table.state.done else self.truncations)[name] = True
        self._accumulate_rewards()

    def _turn(self) -> None:
        self.agent_selection = self.possible_agents[self._table.last[1]]
        self._sights[self.agent_selection] = self._table.observation(self._table.last)
