"""From a row of a simulation, or a recorded play, to one game that can be played again."""

import math
import numbers
import os
from typing import Any, NamedTuple

import pandas as pd

from balance.running.experiment import Experiment, simulated_designs
from labgames.catalog import AnyDesign, as_design, game_name, load
from labgames.contract.errors import InputError, unknown
from labgames.contract.game import Game
from labgames.designs.design import Design
from labgames.designs.files import design_files
from labgames.sessions.replay import Replay
from labgames.sessions.session import Session
from labgames.storage.plays import Play, as_play, plays

Source = pd.DataFrame | pd.Series | Play | str | os.PathLike[str]

_LABELS = ("run", "seed", "bot", "level", "design_id")
_SHORTCUTS = ("median", "luckiest", "unluckiest")


class Chosen(NamedTuple):
    play: Play
    experiment: Experiment | None  # if a bot of a simulation played it


def choose(source: Source, run: int | str | None, design: AnyDesign | None) -> Chosen:
    if isinstance(source, pd.Series):
        source = source.to_frame().T.infer_objects()
    if isinstance(source, pd.DataFrame):
        return _from_rows(source, "median" if run is None else run, design)
    if run is not None or design is not None:
        raise InputError("A recorded play is one game, with its design. Leave out run and design.")
    return Chosen(one_play(source), None)


def one_play(source: object) -> Play:
    if isinstance(source, Play):
        return source
    if not isinstance(source, str | os.PathLike) or game_name(source) or os.path.isdir(source):  # noqa: PTH112
        raise InputError(
            "Give a frame from simulate, the path of a recorded play, or one play, such as "
            f"labgames.plays()[-1]. This is a {type(source).__name__}."
        )
    return plays(source)[0]


def _from_rows(rows: pd.DataFrame, run: int | str, design: AnyDesign | None) -> Chosen:
    if not set(_LABELS) <= set(rows.columns) or rows.empty:
        raise InputError(f"runs: give rows from simulate, with the columns {', '.join(_LABELS)}.")
    if isinstance(run, numbers.Integral) and not isinstance(run, bool):
        known, rows = rows["run"], rows[rows["run"] == run]
        if rows.empty:
            raise InputError(
                f"run: there is no run {run}. They go from {known.min()} to {known.max()}."
            )
    elif run not in _SHORTCUTS:
        raise InputError(f"run: {unknown('shortcut', run, _SHORTCUTS)} Or give a run's number.")
    apart = _LABELS[2:] if isinstance(run, str) else _LABELS
    if mixed := [name for name in apart if rows[name].nunique() > 1]:
        raise InputError(
            f"runs: these rows have more than one {mixed[0]}. Keep those of one, or give one row."
        )
    found = _design_of(str(rows["design_id"].iloc[0]), design)
    row: Any = (_by_luck(rows, found.game, run) if isinstance(run, str) else rows).iloc[0]
    # A run that was cut off ends where its row says, whatever the cap was.
    cap = row["seconds"] if row.get("reason") == "cut_off" and row.get("seconds") else None
    level, number = int(row["level"]) or None, int(row["run"])
    experiment = Experiment(found, str(row["bot"]), 1, int(row["seed"]), level, cap)
    play = bot_play(experiment, number)
    for name in "score", "seconds", "won":
        if name in row and not math.isclose(row[name], getattr(play, name), abs_tol=5e-4):
            raise InputError(
                f"Run {number} does not play as its row says: {name} was {row[name]}, and is now "
                f"{getattr(play, name)}. The row was edited, or is from other rules or another bot."
            )
    return Chosen(play, experiment)


def bot_play(experiment: Experiment, run: int) -> Play:
    (inputs,) = (playing := experiment.start(range(run, run + 1))).play_logged(experiment.cap_ms)
    session = Session(experiment.engine, experiment.packed, experiment.seed, run)
    session.state, session.inputs = playing.state(0), list(map(tuple, inputs.tolist()))
    return _as_play(experiment, session)


def up_to_any_error(experiment: Experiment, run: int) -> tuple[Play, str]:
    """One run, or as much of it as there is before the rules fail, and that failure in words."""
    playing = experiment.start(range(run, run + 1))
    try:
        playing.play_logged(experiment.cap_ms)
    except InputError as error:
        if (before := playing.before_its_error()) is None:
            raise
        session = Session(experiment.engine, experiment.packed, experiment.seed, run)
        replay = Replay(session, list(map(tuple, before[0].tolist())), before[1])
        replay.seek(replay.end_ms)
        summary = getattr(error, "summary", error)
        return _as_play(experiment, session), f"This run stops where it fails: {summary}"
    return bot_play(experiment, run), ""


def _as_play(experiment: Experiment, session: Session) -> Play:
    session.seats = experiment.game.bots.labels(experiment.bot)
    play = as_play(experiment.design, experiment.level, {}, session, repr(experiment.bot))
    play.design = experiment.design
    return play


def _by_luck(rows: pd.DataFrame, game: Game, shortcut: str) -> pd.DataFrame:
    """One row, by its result: wins before losses, and then by score or by speed."""
    length = "seconds" if game.is_timed else "moves"
    keys = [name for name in dict.fromkeys(["won", game.result_metric, length]) if name in rows]
    if not keys:
        raise InputError(f"run: the {shortcut} needs the column {game.result_metric}.")
    merits = rows[keys].astype(float).reset_index(drop=True)
    if length in merits:  # a quick win is a good one, and so is a slow loss
        merits[length] *= 1 - 2 * (merits.get("won", 1) if not game.ranks_by_time else 1)
    ranked = merits.sort_values(keys, kind="stable", na_position="first").index
    place = {"unluckiest": 0, "median": (len(rows) - 1) // 2, "luckiest": -1}[shortcut]
    return rows.iloc[[ranked[place]]]


def _design_of(design_id: str, given: AnyDesign | None) -> Design:
    if given is not None:
        if not _has_id(design := as_design(given), design_id):
            raise InputError(
                f"design: these rows are of {design_id}, and {design.name} is {design.id}. Give "
                "the design with the very numbers and rules that were simulated."
            )
        return design
    if design_id in simulated_designs:
        return simulated_designs[design_id]
    game = design_id.rpartition("-")[0]
    for name in ["as_written", *design_files.presets(game)] if game_name(game) else ():
        try:
            if _has_id(design := load(game, name), design_id):
                return design
        except InputError:  # a broken preset is not the one that was simulated
            continue
    raise InputError(
        f"These rows are of {design_id}, which is no preset and was not simulated here. Give it "
        "as design=."
    )


def _has_id(design: Design, design_id: str) -> bool:
    return design_id in {design.id, design.game.filing_id(design.values)}
