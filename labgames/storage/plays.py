"""Recorded plays: what one holds, whether it still plays the same, and the list of them."""

import os
import warnings
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from functools import cached_property
from itertools import accumulate, pairwise
from numbers import Integral
from pathlib import Path
from typing import Any

from labgames import folders
from labgames.catalog import AnyDesign, find_game, game_name, list_games
from labgames.contract.errors import InputError, unknown
from labgames.contract.game import Game
from labgames.designs.design import Design
from labgames.designs.design_table import html_table
from labgames.designs.schema import as_table
from labgames.engine import engine_for
from labgames.engine.interface import MAX_INPUTS
from labgames.sessions.replay import Replay
from labgames.sessions.session import Session
from labgames.storage import play_files as files
from labgames.storage import sent_plays
from labgames.storage.play_files import PERSON, Outcome, PlayFile
from labgames.storage.sent_plays import Rating, Sent
from labgames.words import clock, counted, points

_USUAL_SECONDS = 10**6  # the longest play, unless the game's own runs may last longer


class Play:
    """One game, as it was played. `balance.watch` shows it.

    One from a shared page has its `tester`, and any `fun`, `difficulty` and `note` that they gave.
    """

    def __init__(self, file: PlayFile, path: Path | None = None, sent: Sent | None = None) -> None:
        self._file, self.path = file, path
        self.tester, rating = (sent.tester, sent.rating) if sent else ("", Rating())
        self.fun, self.difficulty, self.note = rating.fun, rating.difficulty, rating.note
        self.game, self.level, self.player = file.game, file.level, file.player
        self.seed, self.run = file.seed, file.run
        self.finished, self.won = bool(file.outcome.reason), file.outcome.won
        own = file.outcome.seconds
        self.score = file.outcome.score
        self.seconds = file.outcome.ms / 1000 if own is None else own

    @property
    def data(self) -> dict[str, Any]:
        """All that the file holds, as plain data, whatever rules it was recorded under."""
        return self._file.as_data()

    @cached_property
    def design(self) -> Design:
        if not game_name(self.game):
            raise InputError(f"The game {self.game!r} is not defined here. Run its code first.")
        return Design(find_game(self.game), self._file.design, self._file.design_name)

    @cached_property
    def inputs(self) -> list[tuple[int, int]]:
        """Each with its time, in milliseconds from the start."""
        times = accumulate(gap for gap, _ in self._file.inputs)
        return [(ms, action) for ms, (_, action) in zip(times, self._file.inputs, strict=True)]

    @cached_property
    def fault(self) -> str:
        """Why it does not play again as it was recorded, or "" if it does."""
        try:
            return self._fault_of(self._replay())
        except InputError as error:
            return f"It cannot be played here. {error}"

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write a file that is all a teammate needs."""
        path = folders.expanded(path)
        if path.suffix.lower() != ".json":
            raise InputError(f"{path}: give a name that ends in {files.SUFFIX}.")
        try:
            files.write(path, self._file)
        except OSError as error:
            raise InputError(f"{path}: cannot write it: {error.strerror}.") from None
        return path

    def __repr__(self) -> str:
        return f"<Play: {', '.join(filter(None, self._in_words()))}>"

    def _in_words(self) -> tuple[str, ...]:
        file, notes = self._file, []
        game = find_game(self.game) if game_name(self.game) else None
        moment = game.moment if game else lambda ms: clock(ms // 1000)
        if file.taken_over_ms is not None:
            notes.append(f"taken over at {moment(file.taken_over_ms)}")
        if file.start or file.speed != 1:
            notes.append("practice")
        if game and file.rules_version != game.rules_version:
            notes.append(f"rules version {file.rules_version}")
        ratings = {"fun": self.fun, "difficulty": self.difficulty}
        notes += [f"{name} {stars} of 5" for name, stars in ratings.items() if stars]
        notes += [f"“{self.note}”"] * bool(self.note)
        return (
            file.began,
            f"{self.game}: {file.design_name}",
            f"level {self.level}" if self.level else "whole game",
            f"tester {self.tester}" if self.tester else self.player,
            "won" if self.won else "lost" if self.finished else "unfinished",
            points(self.score),
            moment(file.outcome.ms),
            ", ".join(notes),
        )

    def _replay(self) -> Replay:
        design = self.design
        if self._file.outcome.ms > 1000 * (most := max(_USUAL_SECONDS, design.game.max_seconds)):
            raise InputError(f"It lasts over {most:,.0f} s, the most for a play of this game.")
        packed = design.game.pack(design.values, design.check_level(self.level), self._file.start)
        session = Session(engine_for(design.game), packed, self.seed, self.run)
        return Replay(session, self.inputs, self._file.outcome.ms)

    def _fault_of(self, replay: Replay) -> str:
        game, then = self.design.game, self._file.outcome
        now = outcome_of(game, replay.ending)
        if now.matches(then) and replay.in_step:
            return ""
        results = (f"{points(one.score)} at {game.moment(one.ms)}" for one in (then, now))
        difference = "It gave {}, and now gives {}.".format(*results)
        if self._file.rules_version == game.rules_version:
            return f"It does not play as recorded: the file or the rules were edited. {difference}"
        return (
            f"It no longer plays the same: it is from rules version {self._file.rules_version}, "
            f"and this is {game.rules_version}. {difference}"
        )


class Plays(list[Play]):
    """A list that shows as a table, with each play's index."""

    def _repr_html_(self) -> str:
        if not self:
            return "No play is recorded yet."
        headings = ("", "began", "game", "part", "player", "result", "score", "time", "")
        rows = [(str(index), *play._in_words()) for index, play in enumerate(self)]
        return html_table("Recorded plays, newest first", headings, rows[::-1])


def plays(source: AnyDesign | None = None) -> Plays:
    """Your recorded plays, oldest first: all, or those of one game. Or those in a file or folder.

    A file that is damaged raises an error. Among others, it is left out with a warning.
    So is a playtester's play that does not replay as it was recorded.
    """
    place, game = files.folder(), game_name(source)
    if source is not None and not game:
        place = folders.expanded(source if isinstance(source, str | os.PathLike) else repr(source))
        if place.suffix and not place.is_dir():
            return in_files([place], strict=True)
        if not place.is_dir():
            no_game = unknown("game", source, list_games())
            raise InputError(f"No such folder, and {no_game} Or give a file or a folder.")
    found = in_files(files_among(place.glob("*.json")))
    return Plays(play for play in found if game in {None, play.game})


def files_among(paths: Iterable[Path]) -> list[Path]:
    """Those of recorded plays, or from a playtester."""
    return sorted(one for one in paths if one.name.endswith(files.SUFFIX) or sent_plays.is_one(one))


def in_files(paths: Iterable[Path], strict: bool = False) -> Plays:
    found, sent = [], []
    for path in paths:
        try:
            if not path.name.endswith(files.SUFFIX) and sent_plays.is_one(path):
                sent += [(file, path, details) for file, details in sent_plays.read(path)]
            else:
                found.append(Play(files.read(path), path))
        except InputError as error:
            if strict:
                raise
            warnings.warn(f"Left out {error}", stacklevel=3)
    # A tester's later file repeats their earlier plays, which may since have gone on or been rated.
    latest = {
        (details.tester, file.began, file.seed): Play(file, path, details)
        for file, path, details in sorted(sent, key=lambda one: one[2].when)
    }
    faulty: dict[Path | None, list[Play]] = {}
    for play in latest.values():
        (faulty.setdefault(play.path, []) if play.fault else found).append(play)
    for place, own in faulty.items():
        warnings.warn(
            f"Left out {counted(len(own), 'play')} in {place}. {own[0].fault}", stacklevel=3
        )
    return Plays(sorted(found, key=lambda play: play._file.began))


def as_play(
    design: Design,
    level: int | None,
    start: Mapping[str, object],
    session: Session,
    player: str = PERSON,
) -> Play:
    if len(session.inputs) > MAX_INPUTS or session.state.ms > files.MAX_MS:
        raise InputError(
            f"A recorded play holds at most {MAX_INPUTS:,} inputs and {files.MAX_MS // 1000:,} s."
        )
    steps = pairwise([(0, 0), *session.inputs])
    began = datetime.fromtimestamp(session.began_ns / 1e9, UTC)
    file = PlayFile(
        game=design.game.name,
        rules_version=design.game.rules_version,
        began=began.strftime("%Y-%m-%d %H:%M:%S UTC"),
        player=player[: files.MAX_WORDS],
        seats=session.seats,
        taken_over_ms=session.taken_over_ms,
        design_name=Path(design.name).name[: files.MAX_WORDS],
        design=as_table(design.values),
        level=level,
        start={name: float(value) for name, value in start.items()},  # type: ignore[arg-type]
        speed=session.speed,
        seed=int(session.state.seed),
        run=int(session.state.run),
        outcome=outcome_of(design.game, session.state),
        inputs=[(ms - before, action) for (before, _), (ms, action) in steps],
    )
    return Play(file)


def outcome_of(game: Game, state: Any) -> Outcome:
    return Outcome(
        ms=int(state.ms),
        won=bool(state.won),
        score=int(state.score) if isinstance(state.score, Integral) else float(state.score),
        reason=game.reason_of(state)[: files.MAX_WORDS] if state.done else "",
        seconds=game.own_seconds(state),
    )
