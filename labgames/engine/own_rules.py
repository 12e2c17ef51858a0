"""Rules that are made around a designer's own functions, which each backend checks as they run."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from labgames.contract.game import Rules
from labgames.own_code.functions import OwnFunction


@dataclass(frozen=True)
class OwnRules(Rules):
    functions: Mapping[str, OwnFunction]  # start, act, tick and observe
    around: Callable[[Mapping[str, Any]], Rules]  # the rules around a backend's copies of those
    tick_ms: int

    def around_copies(self, make: Callable[..., Any]) -> Rules:
        """`make(function, *kinds)` gives the copy of one that takes records of these kinds."""
        kinds = {"observe": (self.sight,)}
        return self.around(
            {
                role: make(function, self.state, self.params, *kinds.get(role, ()))
                for role, function in self.functions.items()
            }
        )
