"""A class game as one seat sees it: its picture, whose move it is, and the last moves."""

from __future__ import annotations

from collections import deque
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from labgames.class_games.view import facts
from labgames.class_games.view.look import DARK, DIM, PALE, PANEL, PICTURE, THEME
from labgames.class_games.view.wording import in_words, move_name
from labgames.engine.plain.classes.mistakes import written_out
from labgames.engine.plain.classes.referee import State
from labgames.own_code.printing import diverted_prints
from labgames.sessions.session import Session
from labgames.stage.effects import Effects
from labgames.stage.game_app import Scene
from labgames.stage.pen import Pen, Sprite
from labgames.words import clock

if TYPE_CHECKING:
    from labgames.class_games.view.screens import ClassApp

_LOG_TOP, _MOVES_SHOWN = 548, 7
_OTHER_MOVES_TRIED = 6


class ClassScene(Scene):
    def __init__(
        self, app: ClassApp, session: Session, seat_names: list[str], seat: int = 0
    ) -> None:
        self._app, self._session, self._engine = app, session, app.engine
        self.seat_names, self.seat, self.hint = seat_names, seat, ""
        self._effects = Effects()
        state: State = session.state
        state.game._lab_sounds = []
        # The picture is drawn from a copy, so that `draw` and `click` cannot change the game.
        self.shown = self._engine.copy(state)
        self._facts = self._look()
        earlier = list(state.last_moves)[-_MOVES_SHOWN:] if app.is_watched else []
        self._log = deque([(self._line(*one), "") for one in earlier], maxlen=_MOVES_SHOWN)

    @property
    def side_note(self) -> str:
        ending, winner = self.shown.done * self.shown.reason, self.shown.winner
        if winner is not None and self.seat_names[1:]:
            ending = f"{self.seat_names[winner]} wins"
        return ", ".join(filter(None, [self._log[-1][0] if self._log else "", ending]))

    def turn_to(self, seat: int) -> None:
        self.seat = seat
        self._facts = self._look()
        if self._engine.referee.see:  # these were told as another seat saw them
            self._log.clear()

    def follow(self, action: int) -> None:
        state, before = self._session.state, self.shown
        if (state.moves_made, state.ticks) == (before.moves_made, before.ticks):
            return
        self.shown, seen = self._engine.copy(state), self._look()
        is_timed = self._engine.game.is_timed
        self._facts = seen if is_timed else facts.with_changes(seen, self._facts)
        if state.moves_made > before.moves_made and self._app.has_panel:
            seat, move = state.last_moves[-1]
            is_secret = seat != self.seat and not is_timed and self._is_secret(before, seat, move)
            changes = [
                f"{one.label.partition(' ·')[0]} {one.change}" for one in self._facts if one.change
            ]
            line = self._line(seat, "a secret move" if is_secret else move)
            self._log.append((line, ", ".join(changes)))
        self._sound(state, before)
        if state.level_index > before.level_index:
            words = f"Level {state.game.level.number}"
            self._effects.float_text(
                words, PICTURE / 2, PICTURE / 2, THEME.accent, "white", 90, 1.6
            )

    def update(self, seconds: float) -> None:
        self._effects.update(seconds)

    def draw(self, pen: Pen) -> None:
        if self._app.has_picture:
            pen.rect(0, 0, PICTURE, PICTURE, THEME.paper)
            with self._engine.explaining(self.shown), pen.at():
                self._engine.referee.cls.draw(self.shown.game, pen)  # type: ignore[attr-defined]
        else:
            sprite = facts.picture(self._engine.game.title, self._subtitle(), self._facts)
            pen.stamp(sprite, PICTURE / 2, PICTURE / 2)
        if self._app.has_panel:
            details = self._whose_move(), tuple(self._log), self.hint
            pen.stamp(
                Sprite(int(PANEL.width), PICTURE, _paint_panel, details, "panel"), *PANEL.centre
            )
        self._effects.draw(pen)

    def _look(self) -> list[facts.Fact]:
        if self._app.has_picture:
            return []
        state, game = self._session.state, self._app.game
        seen = self._engine.observe(state, self._session.params, self.seat)
        seen.pop("player", None)
        if self._session.params.levels:
            seen.pop("level", None)
        if not game.keeps_score:
            seen.pop("score", None)
        if seconds := seen.pop("seconds", None):
            seen["time"] = clock(seconds // 1)
        return facts.facts_of(seen, self.seat_names)

    def _subtitle(self) -> str:
        """The level, and the number called `goal`, if there is one."""
        numbers, words = self._session.params.table, []
        if self._session.params.levels:
            level = self.shown.game.level
            words = [f"Level {level.number}", in_words(level["name"]) if "name" in level else ""]
            numbers = level if "goal" in level else numbers
        if "goal" in numbers and isinstance(numbers["goal"], int | float):
            words.append(f"Goal {in_words(numbers['goal'])}")
        return " · ".join(filter(None, words))

    def _whose_move(self) -> str:
        if self.shown.done:
            return "Game over"
        if self._engine.game.is_timed or self.shown.game.player not in range(len(self.seat_names)):
            return "Moves"
        name = self.seat_names[self.shown.game.player]
        return "Your move" if name == "You" else f"{name} to move"

    def _line(self, seat: int, move: Any) -> str:
        return f"{self.seat_names[seat]}: " * (len(self.seat_names) > 1) + move_name(move)

    def _sound(self, state: State, before: State) -> None:
        heard = state.game._lab_sounds or []
        if not heard and not self._app.game.makes_sounds:
            if state.score > before.score:
                heard = ["coin"]
            elif state.moves_made > before.moves_made:
                heard = ["click"]
        for name in heard:
            self._app.sound(name)
        state.game._lab_sounds = []

    def _is_secret(self, before: State, seat: int, move: Any) -> bool:
        """Whether this seat sees the same after any other move, as in rock, paper, scissors."""
        engine, referee, numbers = self._engine, self._engine.referee, self._session.params
        if not (
            referee.see or referee.cls.hidden or any(name[0] == "_" for name in vars(before.game))
        ):
            return False
        others = [one for one in referee.legal(before.game) if one != move][:_OTHER_MOVES_TRIED]
        seen = written_out(engine.observe(self._session.state, numbers, self.seat))
        for other in others:
            # What another move prints or raises is no concern of this one.
            with suppress(Exception), diverted_prints():
                referee.make(trial := engine.copy(before), numbers, seat, other)
                if written_out(engine.observe(trial, numbers, self.seat)) != seen:
                    return False
        return bool(others)


def _paint_panel(pen: Pen, whose_move: str, log: tuple[tuple[str, str], ...], hint: str) -> None:
    room = PANEL.width - 36
    pen.rect(0, 0, PANEL.width, PICTURE, DARK)
    pen.text(whose_move, 18, 40, 30, THEME.highlight, align="left", fit=room)
    pen.text("Last moves" * bool(log), 18, _LOG_TOP + 8, 19, DIM, align="left", fit=room)
    for back, (line, changes) in enumerate(reversed(log)):
        y, colour = _LOG_TOP + 36 + 27 * back, DIM if back else PALE
        share = min(max(len(line) / (len(line) + len(changes)), 0.45), 1)
        pen.text(line, 18, y, 19, colour, align="left", bold=not back, fit=room * share - 6)
        changes = changes if len(changes) < 26 else changes[:25].rpartition(",")[0]
        rest = room * (1 - share) + 1
        pen.text(changes, PANEL.width - 18, y, 17, DIM, align="right", bold=False, fit=rest)
    pen.text(hint, PANEL.width / 2, PICTURE - 18, 17, DIM, bold=False, fit=room)
