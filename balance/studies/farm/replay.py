"""An optimiser's plan, played click by click through the game's own engine."""

import math
from collections import deque
from typing import Any, NamedTuple

from balance.studies.farm.optimiser import Finish
from labgames.contract.errors import InputError
from labgames.contract.game import NEVER
from labgames.engine import plain_engine
from labgames.games.farm.inputs import encode
from labgames.games.farm.records import Move
from labgames.sessions.session import Session

MAX_CLICKS = 200_000

_MOVES = {"lock": Move.UNLOCK, "arrow": Move.ARROW, "hand": Move.HAND, "bonus": Move.PATTERN}


class _Step(NamedTuple):
    from_ms: int
    move: Move
    fruit: int
    number: int


def replay(finish: Finish) -> float:
    """The seconds in which the engine is won by following `finish.plan`.

    Time is cut into slots of one click each, which pause for a pattern's lead-in. A click falls at
    the start of its slot, unless it can wait within it for a purchase that makes it worth more.
    A purchase is made once the engine allows it, and never before its planned time.
    """
    if not isinstance(finish, Finish):
        raise InputError("finish: give the result of fastest_finish.")
    if finish.seconds * finish.clicks_per_second <= MAX_CLICKS:
        player = _Player(finish)
        for _ in range(2 * MAX_CLICKS):
            player.play_slot()
            if player.farm.done:
                return int(player.farm.ms) / 1000
    raise InputError(
        f"This plan takes over {MAX_CLICKS:,} clicks, which is too many to replay. Lower the goal."
    )


class _Player:
    def __init__(self, finish: Finish) -> None:
        game, economy = finish.design.game, finish.design.values
        self._session = Session(plain_engine(game), game.pack(economy, None, {}), seed=1)
        self.farm: Any = self._session.state
        self._slot_ms, self._next_ms = 1000 / finish.clicks_per_second, 0.0
        self._patterns_seen = 0
        fruits = {name: index for index, name in enumerate(economy.fruits)}
        self._steps = deque(
            _Step(
                math.ceil(1000 * row["seconds"]),
                _MOVES[row["step"]],
                fruits.get(row["fruit"], 0),
                row["number"],
            )
            for row in finish.plan.to_dict("records")
        )
        bonuses = finish.plan[finish.plan["step"] == "bonus"]
        self._pattern_ends_ms = dict(zip(bonuses["number"], 1000 * bonuses["seconds"], strict=True))

    def play_slot(self) -> None:
        farm = self.farm
        self._buy_until(round(self._next_ms))
        if farm.chances_used > self._patterns_seen:
            self._sit_out_pattern()
            return
        self._next_ms += self._slot_ms
        if farm.in_bonus:
            self._press(Move.PATTERN, farm.pattern[farm.followed])
            return
        if self._steps and self._steps[0].move in {Move.ARROW, Move.UNLOCK}:
            ready_ms = self._ready_ms(self._steps[0])
            if ready_ms < round(self._next_ms):
                self._buy_until(ready_ms)
        best = max(range(farm.unlocked), key=lambda fruit: farm.sections[fruit].value)
        self._press(Move.CLICK, best)

    def _sit_out_pattern(self) -> None:
        """Wait for the lead-in, or for the whole time limit if the pattern is too long for it."""
        farm, bonus = self.farm, self._session.params.bonuses[self._patterns_seen]
        self._patterns_seen += 1
        clicking_ms = float(bonus.length * self._slot_ms)
        in_step_ms = self._next_ms + self._session.params.bonus_lead_in_ms
        if clicking_ms >= bonus.time_limit_ms:
            resume_ms = float(max(in_step_ms + bonus.time_limit_ms, farm.pattern_until_ms))
        else:
            # A player who is late starts as soon as the lead-in allows, and so catches up.
            planned_ms = self._pattern_ends_ms.get(self._patterns_seen, math.inf) - clicking_ms
            late_ms = max(farm.pattern_from_ms - planned_ms, 0)
            latest_ms = farm.pattern_until_ms - clicking_ms
            resume_ms = float(min(max(in_step_ms - late_ms, farm.pattern_from_ms), latest_ms))
        self._next_ms = max(self._next_ms, resume_ms)

    def _buy_until(self, until_ms: int) -> None:
        farm, steps = self.farm, self._steps
        while steps and not farm.done:
            if steps[0].move == Move.PATTERN and farm.chances_used >= steps[0].number:
                steps.popleft()
            elif (ready_ms := self._ready_ms(steps[0])) > until_ms:
                break
            elif ready_ms > farm.ms:  # a pattern may open on the way, so look again on arrival
                self._session.advance_to(ready_ms)
            else:
                step = steps.popleft()
                self._press(step.move, step.fruit)
        self._session.advance_to(until_ms)

    def _ready_ms(self, step: _Step) -> int:
        """When `step` can be taken, with no further click."""
        farm = self.farm
        if step.move == Move.PATTERN:
            return NEVER
        if farm.in_bonus:
            return int(farm.pattern_until_ms)
        if step.move == Move.UNLOCK:
            price = self._session.params.fruits[step.fruit].unlock_cost
        else:
            price = getattr(farm.sections[step.fruit], step.move.name.lower()).price
        short, income = max(int(price - farm.wallet), 0), int(farm.income)
        if short and not income:
            return NEVER
        return max(int(farm.ms) - (-short // max(income, 1)), step.from_ms)

    def _press(self, move: Move, fruit: int) -> None:
        self._session.press(encode(move, int(fruit), 1, 0))
