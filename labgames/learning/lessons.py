"""Learning one design: for how long, how well it went, and keeping the result."""

import hashlib
import io
import warnings
import zipfile
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from pydantic import BaseModel

from labgames import folders
from labgames.contract.errors import InputError
from labgames.designs.design import Design
from labgames.engine import engine_for
from labgames.learning.features import Features, Moves
from labgames.learning.network import Network
from labgames.learning.policy import LearntPolicy
from labgames.learning.training import Trainer, scores_of
from labgames.notices import progress_bar, quiet, say_once
from labgames.own_code.printing import diverted_prints

WORK = 26e6  # of a whole lesson, in a trainer's units
ADAPTING = 0.3  # of that, for other numbers than the game's own

_TESTS = 6  # in a lesson
_TEST_WORK, _TEST_GAMES = 0.02, (40, 2000)  # each one's share of the work; fewest and most games
_BEST_PLAY = 0.02  # the temperature
_WHILE_LEARNING = "\nA player was learning the game, on luck of its own."
_FEWEST_ROUNDS = 25
_ALWAYS = 0.995  # a win rate that leaves nothing to learn
_CLEAR = 3  # standard errors


class Test(BaseModel):
    games: int  # learnt from so far
    results: list[float]  # of each test game, all on the same luck


class Record(BaseModel):
    """All of a lesson but the network's arrays. The first test is of play at random."""

    format: int = 1
    features: Features
    moves: Moves
    temperature: float
    patience: int
    metric: str  # won or score. With several seats, a result is a share against the final player
    tests: list[Test]
    kept: int  # the test of the stage that plays

    @property
    def beats_random(self) -> bool:
        return _gain(self.tests[0], self.tests[self.kept]) > _CLEAR

    @property
    def earlier(self) -> Test:
        """The test with a third of the learning still to come."""
        return self.tests[max(2 * (len(self.tests) - 1) // 3, 0)]

    @property
    def has_levelled_off(self) -> bool:
        if self.metric == "won" and np.mean(self.tests[self.kept].results) >= _ALWAYS:
            return True
        first, before, last = (
            np.mean(one.results) for one in (self.tests[0], self.earlier, self.tests[-1])
        )
        return _gain(self.earlier, self.tests[-1]) <= _CLEAR or bool(
            last - before < 0.03 * (last - first)
        )


class Learnt(NamedTuple):
    policy: LearntPolicy
    record: Record


@dataclass(frozen=True, eq=False)
class Lesson:
    """It is learnt when its `policy` is first asked for, and the same seed gives the same."""

    design: Design
    seed: int = 1
    games: int | None = None  # to learn from, in place of a share of WORK
    share: float = 1

    @cached_property
    def key(self) -> str:
        code = folders.fingerprint(Path(__file__).parent), self.design.game.rules_code
        facts = self.design.id, self.seed, self.games, self.share * WORK, code
        return hashlib.sha256(repr(facts).encode()).hexdigest()[:20]

    @property
    def path(self) -> Path:
        return folders.cache() / "learnt" / f"{self.key}.npz"

    def as_bytes(self) -> bytes:
        """What `path` holds."""
        return _as_bytes(self.learnt())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Lesson) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    def learnt(self) -> Learnt:
        return _learnt(self)

    def policy(self) -> LearntPolicy:
        """The learnt policy, with a warning if it should not be trusted."""
        (policy, record), title = self.learnt(), self.design.game.title
        if self.share == 1 and not record.beats_random:
            warnings.warn(
                f"{title}: the players that learnt it are no better than random. Either its "
                "choices do not matter, or it is too hard to learn. balance.learn says more.",
                stacklevel=1,
            )
        elif self.share == 1 and not record.has_levelled_off and not quiet():
            say_once(f"{title}: the players were still improving. balance.learn says more.")
        return policy


@lru_cache(maxsize=64)
def _learnt(lesson: Lesson) -> Learnt:
    path = lesson.path
    with suppress(OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):  # then learn again
        return _read(path)
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1):  # small arrays gain nothing, and sums keep their order
        try:
            found = _learn(lesson)
        except InputError as error:
            error.args = (f"{str(error).removesuffix(_WHILE_LEARNING)}{_WHILE_LEARNING}",)
            raise
    with suppress(OSError):  # as on a full disk, where it is learnt again next time
        path.parent.mkdir(parents=True, exist_ok=True)
        folders.write_atomically(path, _as_bytes(found))
    return found


def _learn(lesson: Lesson) -> Learnt:
    design, game = lesson.design, lesson.design.game
    engine_for(game).prepare(game.bots["random"], game.pack(design.values, None, {}), 1, 3, 0)
    own, work = Design.as_written(game), WORK * lesson.share
    if game.bots.learners and design.id != own.id and lesson.share == 1 and not lesson.games:
        policy, work = Lesson(own, lesson.seed).learnt().policy.copy(), ADAPTING * work
        policy.network.soften(0.3)
    else:
        network = Network.new(np.random.default_rng(lesson.seed))
        policy = LearntPolicy(Features(seats=game.seats), Moves(), network)
    policy.temperature = 1 if game.has_secrets else _BEST_PLAY
    trainer = Trainer(design, policy, lesson.seed)
    stages: list[tuple[int, LearntPolicy | None]] = [(0, None)]
    examiner = _Examiner(trainer, work)

    def done() -> float:
        return trainer.games / lesson.games if lesson.games else min(trainer.work / work, 1)

    with progress_bar(100, "%", about=f"Learning {game.title}") as bar, diverted_prints():
        while (share := done()) < 1:
            trainer.train(share, lesson.games - trainer.games if lesson.games else 10**9)
            bar.update(int(100 * done()) - bar.n)
            if done() * _TESTS >= len(stages):
                stages.append((trainer.games, policy.copy()))
                if not lesson.games and examiner.can_stop([one for _, one in stages]):
                    break
        metric, results = examiner.results([one for _, one in stages])
    if game.seats == 1:  # learning can take a step back, so it ends at its best
        best = max(range(1, len(stages)), key=lambda at: (np.mean(results[at]), at))
        policy = stages[best][1] or policy
    else:
        best = len(stages) - 1
    tests = [
        Test(games=games, results=own) for (games, _), own in zip(stages, results, strict=True)
    ]
    facts = {
        name: getattr(policy, name) for name in ("features", "moves", "temperature", "patience")
    }
    return Learnt(policy, Record(**facts, metric=metric, tests=tests, kept=best))


class _Examiner:
    def __init__(self, trainer: Trainer, work: float) -> None:
        self._trainer, self._work, self._games = trainer, work, 0
        self._endings: list[list[Any]] = []

    def can_stop(self, stages: list[LearntPolicy | None]) -> bool:
        """Whether it is sure that the last two stages brought next to nothing."""
        if self._trainer.game.seats > 1:  # there is no fixed rival to measure against
            return False
        metric, results = self.results(stages)
        first, *rest = np.array(results)
        if metric == "won" and np.mean(rest[-1]) >= _ALWAYS:
            return True
        # Before the first win, a long plateau may still end in a sudden gain.
        if len(rest) < 2 or metric != self._trainer.game.primary_metric:
            return False
        if self._trainer.rounds < _FEWEST_ROUNDS:  # its best moves may not have turned yet
            return False
        gains = rest[-1] - rest[-2]
        most = abs(gains.mean()) + 2 * gains.std() / len(gains) ** 0.5
        return bool(
            most < 0.01 * (rest[-1] - first).mean() or (gains.size > 1000 and not gains.any())
        )

    def results(self, stages: list[LearntPolicy | None]) -> tuple[str, list[list[float]]]:
        trainer, game = self._trainer, self._trainer.game
        if not self._games:
            affordable = _TEST_WORK * self._work * trainer.games / trainer.work
            self._games = game.seats * int(np.clip(affordable, *_TEST_GAMES) / game.seats + 1)
        spent = trainer.work
        for policy in stages[len(self._endings) :]:
            self._endings.append(trainer.results(policy, stages[-1], self._games))
        trainer.work = spent
        won = [self._measured(states, "won") for states in self._endings]
        by_wins = game.primary_metric == "won" and np.mean(won, 1).max() > 0.05
        metric = "won" if game.seats > 1 or by_wins or game.result_metric == "won" else "score"
        return metric, [self._measured(states, metric) for states in self._endings]

    def _measured(self, states: list[Any], metric: str) -> list[float]:
        if metric == "score":
            return list(scores_of(states).clip(-1e100, 1e100).tolist())
        shares, seats = self._trainer.engine.shares, self._trainer.game.seats
        return [shares(state)[run % seats] for run, state in enumerate(states)]


def _gain(before: Test, after: Test) -> float:
    """In standard errors."""
    gains = np.subtract(after.results, before.results)
    return float(gains.mean() / max(gains.std() / len(gains) ** 0.5, 1e-12))


def _as_bytes(learnt: Learnt) -> bytes:
    text = np.frombuffer(learnt.record.model_dump_json().encode(), np.uint8)
    np.savez(buffer := io.BytesIO(), text, *learnt.policy.network.arrays)
    return buffer.getvalue()


def _read(path: Path) -> Learnt:
    with np.load(path, allow_pickle=False) as stored:
        text, *arrays = (stored[name] for name in stored.files)
    record = Record.model_validate_json(text.tobytes())
    parts = record.features, record.moves, Network(arrays), record.temperature, record.patience
    return Learnt(LearntPolicy(*parts), record)
