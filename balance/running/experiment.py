"""An experiment: a design, a bot and a seed, checked once and then played in any slices."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import pandas as pd

from balance.running.deadlines import clock_stopped
from balance.running.gathering import Gathering
from labgames.bots import own_bots
from labgames.bots.bot import Bot
from labgames.bots.finding import AnyBot
from labgames.catalog import AnyDesign, as_design, find_game
from labgames.contract.errors import InputError, RuleError, unknown
from labgames.contract.game import MAX_SECONDS, Columns, Game
from labgames.contract.luck import MAX_SEED
from labgames.designs.design import Design
from labgames.designs.names import level_of
from labgames.designs.parameters import Count, Seconds, milliseconds
from labgames.designs.schema import as_table
from labgames.engine import engine_for
from labgames.engine.interface import Engine, Runs

Metrics = str | Sequence[str] | None

MAX_RUNS = 20_000_000
CAMPAIGN = 0  # in the `level` column
NOT_METRICS = ("run", "reason", "seed", "bot", "level", "design_id")

_MOST_REMEMBERED = 500

# By id, so that a row can be watched. The latest are last.
simulated_designs: dict[str, Design] = {}


class Experiment:
    def __init__(
        self,
        design: AnyDesign,
        bot: AnyBot,
        runs: int,
        seed: int,
        level: int | None,
        max_seconds: float | None,
    ) -> None:
        self.design = as_design(design)
        self.game = self.design.game
        self.game.warn_if_edited()
        if not (self.game.is_checked and isinstance(bot, Bot)):
            bot = self.game.bots.for_design(self.game.bots.find(bot), self.design)
        self.bot: Bot = bot
        self.runs: int = Count("Runs", 1, MAX_RUNS).check("runs", runs)
        self.seed: int = check_seed(seed)
        self.level = self.design.check_level(level)
        cap = self.game.max_seconds if max_seconds is None else max_seconds
        self.cap_ms = milliseconds(Seconds("Cap", 0.001, MAX_SECONDS).check("max_seconds", cap))
        self._is_prepared = False

    @cached_property
    def engine(self) -> Engine:
        return engine_for(self.game)

    @cached_property
    def packed(self) -> Any:
        return self.game.pack(self.design.values, self.level, {})

    @cached_property
    def no_runs(self) -> Columns:
        """Every column, empty."""
        return self.game.no_runs(self.design.values, self.level)

    @property
    def can_travel(self) -> bool:
        """Whether another process can play it."""
        return self.game.can_travel(self.bot)

    def blank(self, column: str) -> float:
        return self.game.blank(self.design.values, self.level, column)

    def with_all(self, columns: Columns, names: Iterable[str]) -> Columns:
        """Just those columns, as numbers. One that no run had is blank."""
        shape = columns["run"].shape
        chosen = {
            name: columns[name] if name in columns else np.full(shape, self.blank(name))
            for name in names
        }
        for name, column in chosen.items():
            if column.dtype == object and self.no_runs[name].dtype != object:
                chosen[name] = pd.to_numeric(column.ravel(), errors="coerce").reshape(shape)
        return chosen

    def prepare(self) -> None:
        """The first call may compile the rules."""
        if not self._is_prepared:
            with self.naming_its_numbers(), clock_stopped():
                self.engine.prepare(self.bot, self.packed, self.seed, self.runs, self.cap_ms)
            self._is_prepared = True

    @contextmanager
    def naming_its_numbers(self) -> Iterator[None]:
        """Add the changed parameters to a RuleError, since a tool may have chosen them."""
        try:
            yield
        except RuleError as error:
            own, design = Design.as_written(self.game), self.design
            changes = {
                name: design[name]
                for name in design.kinds
                if name not in own or own[name] != design[name]
            }
            if changes:
                error.args = (f"{error}\nThat design has these numbers changed: {changes!r:.600}",)
            raise

    def start(self, numbers: range) -> Runs:
        self.prepare()
        return self.engine.runs(self.bot, self.packed, self.seed, numbers)

    def measure(self, runs: Runs) -> Columns:
        """The columns that vary from run to run. `reason` is still an index."""
        return runs.columns(self.design.values, self.level)

    def measure_one(self, state: Any) -> dict[str, float]:
        columns = self.measure(self.engine.hand_over(self.bot, self.packed, state))
        columns = self.with_all(columns, self.choose_metrics(None))
        return {name: float(column[0]) for name, column in columns.items()}

    def choose_metrics(self, metric: Metrics) -> list[str]:
        return choose_metrics(
            metric, [name for name, one in self.no_runs.items() if one.dtype != object]
        )

    def choose_one_metric(self, metric: Metrics) -> str:
        """By default, the game's primary one."""
        chosen, *more = self.choose_metrics(metric or self.game.primary_metric)
        if more:
            raise InputError("metric: this shows one metric. Give one name.")
        return chosen

    def check_in_play(self, name: str) -> None:
        """Refuse a parameter of a level that is not played, which would seem not to matter."""
        if not in_play(name, self.level):
            owner = level_of(name)
            raise InputError(
                f"{name} belongs to level {owner}, so it would change nothing on level "
                f"{self.level}. Give level={owner}, or leave level out to play the whole game."
            )

    def play_out(self, runs: range, kept: Sequence[str] | None) -> Columns:
        """Play `runs` to their ends, on this thread."""
        gathering = Gathering(len(runs), self.blank)
        size = self.engine.runs_at_once(self.bot)
        for first in range(0, len(runs), size):
            part = slice(first, first + size)
            playing = self.start(runs[part])
            with self.naming_its_numbers():
                playing.play(self.cap_ms)
            measured = self.measure(playing)
            gathering.put(part, measured if kept is None else self.with_all(measured, kept))
            del playing, measured  # so that the next runs reuse this memory
        return gathering.columns()

    def warn_of_misleading(self, columns: Columns) -> None:
        self.game.warn_of_misleading(columns, self.cap_ms >= 1000 * self.game.max_seconds)

    def __reduce__(self) -> tuple[Any, ...]:
        """For another process. One of the four games needs only names and numbers there."""
        values = json.dumps(as_table(self.design.values))
        plan = (self.runs, self.seed, self.level, self.cap_ms / 1000)
        if parcel := self.game.parcel(self.bot):
            return _unpacked, (parcel, values, *plan)
        own_bot = (self.bot.source, self.bot.slow, self.bot.digest) if self.bot.source else None
        return _rebuilt, (self.game.name, self.game.code, values, own_bot, repr(self.bot), *plan)

    def labels(self) -> dict[str, Any]:
        """With a run's number, these say all that is needed to play it again."""
        return {
            "seed": self.seed,
            "bot": repr(self.bot),
            "level": self.level or CAMPAIGN,
            "design_id": self.design.id,
        }

    def frame(self, columns: dict[str, Any]) -> pd.DataFrame:
        """`columns` and the labels. Text is categorical, which keeps a million rows small."""
        _remember(self.design)
        rows = len(columns["run"])
        labelled = {
            name: pd.Categorical(column) if column.dtype == object else column
            for name, column in columns.items()
        }
        if "reason" in columns and columns["reason"].dtype != object:
            reasons = pd.Index([*self.game.reasons, "cut_off"])
            labelled["reason"] = pd.Categorical.from_codes(columns["reason"], reasons)
        for name, label in self.labels().items():
            if isinstance(label, str):
                labelled[name] = pd.Categorical([label]).repeat(rows)
            else:
                labelled[name] = np.full(rows, label)
        return pd.DataFrame(labelled, copy=False)


def _remember(design: Design) -> None:
    simulated_designs.pop(design.id, None)
    simulated_designs[design.id] = design
    if len(simulated_designs) > _MOST_REMEMBERED:
        del simulated_designs[next(iter(simulated_designs))]


def check_runs(runs: int | None, usual: int, fewest: int = 2) -> int:
    """The `runs=` argument of an analysis, which may be left out."""
    return int(Count("Runs", fewest, 1_000_000).check("runs", usual if runs is None else runs))


def check_seed(seed: object) -> int:
    return int(Count("Seed", 0, MAX_SEED).check("seed", seed))


def fresh_seed(seed: int) -> int:
    """For confirming what a search on `seed` has picked."""
    return (seed + 1) % (MAX_SEED + 1)


class _WithAnotherBot(Experiment):
    """Raises when played, since raising while it is unpickled would kill the worker."""

    def play_out(self, runs: range, kept: Sequence[str] | None) -> Columns:
        raise InputError(
            f"executor: on a worker, {self.bot.source.__name__} reads other values or helpers "
            "than it does here. Save your edits in its files and restart the workers, or leave "
            "executor out."
        )


@lru_cache(maxsize=64)
def _rebuilt(name: str, code: str, values: str, own_bot: Any, bot: str, *plan: Any) -> Experiment:
    kind = Experiment
    if own_bot:  # its label here ends in the same limits
        source, slow, digest = own_bot
        here = own_bots.own_bot(source, slow)
        bot = here.name + "".join(bot.partition("(")[1:])
        kind = Experiment if here.digest == digest else _WithAnotherBot
    game = find_game(name)
    if game.code != code:
        raise InputError(
            f"executor: a worker has other rules for {game.title} than this machine has. "
            "Install the same labgames on every worker, and restart them."
        )
    return kind(Design(game, json.loads(values), name), bot, *plan)


def _unpacked(parcel: Callable[[], tuple[Game, Bot]], values: str, *plan: Any) -> Experiment:
    game, bot = parcel()
    return Experiment(Design(game, json.loads(values), game.name), bot, *plan)


def in_play(parameter: str, level: int | None) -> bool:
    return level is None or level_of(parameter) in {None, level}


def choose_metrics(metric: Metrics, columns: Sequence[str]) -> list[str]:
    """The metrics that a `metric=` argument asks for. None asks for all."""
    known = [name for name in columns if name not in NOT_METRICS]
    if metric is None:
        return known
    wanted = list(metric) if isinstance(metric, list | tuple) and metric else [metric]
    for name in wanted:
        if name not in known:
            raise InputError(f"metric: {unknown('metric', name, known)}")
    return [str(name) for name in dict.fromkeys(wanted)]
