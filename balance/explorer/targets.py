"""Which of a design's targets the explorer judges."""

from balance.targets.measuring import held, is_studied, read_targets
from labgames.contract.errors import InputError
from labgames.designs.design import Design
from labgames.designs.names import level_of
from labgames.designs.targets import Target


class Targets:
    def __init__(self, design: Design) -> None:
        self._all: dict[str, Target] = {}
        self.faults: list[str] = []  # one bad sentence should not cost the designer the sliders
        for sentence in design.targets:
            try:
                self._all |= {
                    one.text: one for one in held(design, read_targets(design, [sentence]))
                }
            except InputError as error:
                self.faults.append(str(error))
        # A study's measure cannot be interrupted, so it would hold up the next move.
        self._studied = [one for one in self._all.values() if is_studied(design, one)]

    def judged(self, level: int | None) -> list[Target]:
        return [one for one in self._about(level) if one not in self._studied]

    def left_to_check(self, level: int | None) -> list[Target]:
        return [one for one in self._about(level) if one in self._studied]

    def elsewhere(self, level: int | None) -> int:
        """How many are about another level, or the whole game."""
        return len(self._all) - len(self._about(level))

    def _about(self, level: int | None) -> list[Target]:
        return [
            target
            for target in self._all.values()
            if level is None
            or level in [one.level or level_of(one.what) for one in target.quantities]
        ]
