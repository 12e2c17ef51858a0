"""Any run or recorded play, on the real game screen."""

from functools import partial
from typing import TYPE_CHECKING, Any

from balance.replays.chances import chance_in_words, usual_bot
from balance.replays.rows import Chosen, Source, choose, up_to_any_error
from balance.running.experiment import MAX_RUNS, Experiment
from labgames.bots.finding import AnyBot
from labgames.catalog import AnyDesign, game_name
from labgames.class_games.files import is_game_file
from labgames.contract.errors import InputError
from labgames.designs.parameters import Count
from labgames.playing import practice_setup
from labgames.storage.play_files import PERSON
from labgames.storage.plays import Play
from labgames.storage.recorder import Recorder

if TYPE_CHECKING:
    from labgames.stage.notebook.widget import Stage


class Watch:
    """It shows itself in a notebook. `play` is the game, which can be saved and sent."""

    def __init__(self, play: Play, stage: "Stage") -> None:
        self.play, self._stage = play, stage

    def __repr__(self) -> str:
        return "Run this cell in JupyterLab to watch the replay."

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = self._stage._repr_mimebundle_(**options) or ({}, {})
        return {**data, "text/plain": repr(self)}, metadata


def watch(
    runs: Source | AnyDesign,
    run: int | str | None = None,
    *,
    design: AnyDesign | None = None,
    bot: AnyBot | None = None,
    seed: int = 1,
    level: int | None = None,
) -> Watch:
    """A replay, to pause, scrub and take over: make it the last line of a cell.

    `runs` is a frame from `simulate`, a row of one, or a recorded play or its path. `run` is a
    run's number, "median", "luckiest" or "unluckiest". Rows from elsewhere may need their `design`.
    `bot` answers "My Chances": by default the one that played or, for a person, average.
    Given a design in place of rows, `bot` plays that run of `seed` and `level`, up to any error.
    """
    if game_name(runs) or is_game_file(runs):
        experiment = Experiment(runs, bot or "average", 1, seed, level, None)  # type: ignore[arg-type]
        return watch_run(experiment, Count("Run", 0, MAX_RUNS).check("run", run or 0))
    return _shown(choose(runs, run, design), bot)  # type: ignore[arg-type]


def watch_run(experiment: Experiment, run: int) -> Watch:
    play, failure = up_to_any_error(experiment, run)
    return _shown(Chosen(play, experiment), None, failure)


def _shown(chosen: Chosen, bot: AnyBot | None, failure: str = "") -> Watch:
    # Here, so that a simulation imports no widget.
    from labgames.stage.notebook.widget import Stage
    from labgames.stage.screens.viewer import Showing, Viewer

    play = chosen.play
    game, start = play.design.game, play._file.start
    replay = play._replay()
    fault = play._fault_of(replay)
    if fault and play._file.rules_version == game.rules_version:
        raise InputError(f"{play.path or 'This play'}: {fault}")
    usual = game.bots.at_hand(play.design) if play.player == PERSON else usual_bot(chosen)
    adviser = Experiment(play.design, bot or usual, 1, 1, play.level, None)
    adviser.prepare()  # now, while the cell can still say how long it takes
    recorder = Recorder(play.design)
    setup = practice_setup(
        play.design, play.level, start, play.seed, play.run, recorder, play._file.seats
    )
    who = "A person's game" if play.player == PERSON else f"{play.player}, run {play.run}"
    showing = Showing(
        replay,
        f"{who}, seed {play.seed}\nSpace pauses  ·  ← → skip  ·  ↑ ↓ speed",
        fault or failure,
        partial(chance_in_words, play, adviser.bot),
        lambda session: recorder.watch(session, play.level, start),
    )
    return Watch(play, Stage(Viewer(game.open_view(setup), showing), game.title, recorder))
