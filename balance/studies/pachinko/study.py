"""What both studies share: a design, a bot, a seed, a list of aims and a recommendation."""

from collections.abc import Callable, Iterable
from functools import cached_property

import labgames
from balance import wording
from balance.experiment import Experiment
from balance.findings import Finding
from balance.studies.pachinko.aims import moved_aims
from balance.studies.pachinko.mending import nearer_design
from balance.studies.pachinko.plays import Plays, pachinko_design
from balance.studies.tables import changes_in_words
from balance.studies.verdicts import Aim, Verdict, is_worse, report
from labgames.core.bots import Bot
from labgames.core.design import Design
from labgames.core.errors import InputError
from labgames.core.luck import MAX_SEED
from labgames.core.parameters import Count
from labgames.games.pachinko.bots import Skill


class Study:
    _aims_of: Callable[[Plays], list[Aim]]

    def __init__(
        self, design: Design | str, *, bot: Bot | str = "average", runs: int = 200, seed: int = 1
    ) -> None:
        self.design = pachinko_design(design)
        checked = Experiment(self.design, bot, 1, seed, None, None)
        if not isinstance(checked.bot.limits, Skill):
            raise InputError(f"bot: {checked.bot.name} does not play with skill. Try average.")
        runs = Count("Runs", 100, 100_000).check("runs", runs)
        self._plays = Plays(self.design, checked.bot, runs, checked.seed)
        self._who = f"the {checked.bot!r} bot"
        self.levels = self._plays.levels

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.design.name}>"

    def aims(self) -> Finding:
        """Each aim, what was measured, and whether the interval settles it."""
        return self._against_aims(self._plays, self.design.name)

    def recommendation(self) -> Finding:
        """The numbers to change, and the aims that are then not met. Its `design` has them."""
        table = changes_in_words(self.design, self._better)
        if self._is_as_written:
            text = "These changes make the balanced preset."
        else:
            text = (
                "The search moves a round's rock rate, or scales all prices alike, only where "
                "survival or the first shop clearly misses its aim. The other aims are left to you."
            )
        plays = self._plays if table.empty else self._fresh
        before, after = self._checked(self._plays), self._checked(plays)
        missed = [aim for aim in after.values() if aim.verdict == Verdict.MISSED]
        unsure = [aim for aim in after.values() if Verdict.MISSED < aim.verdict < Verdict.MET]
        worse = [aim for aim in missed if is_worse(before[aim.name], aim)]
        title = f"Recommended: change {wording.counted(len(table), 'number')}"
        if table.empty:
            title = "No change to recommend"
        if missed:
            title += f", but the design still misses {wording.counted(len(missed), 'aim')}"
        if worse:
            title += f", and the changes make {len(worse)} worse"
        warnings = [
            f"{'Made worse' if aim in worse else 'Still missed'}: “{aim.name}”: {aim.measured}."
            + ("" if table.empty else f" Before the changes: {before[aim.name].measured}.")
            for aim in sorted(missed, key=lambda aim: aim not in worse)
        ]
        if unsure:
            warnings.append(f"Undecided: {wording.listed(f'“{aim.name}”' for aim in unsure)}.")
        scope = f"This checks {wording.counted(len(after), 'aim')}; the other study has the rest."
        source = self._source(plays)
        if not self._is_as_written and not self._other_counts(plays):
            source += (
                f" The rounds' survival has {plays.many_runs:,} runs, and boulders "
                f"{plays.few_runs:,}."
            )
        if not table.empty:
            source += f" The figures from before the changes have seed {self._plays.seed}."
        return Finding(
            title,
            " ".join([*warnings, text, scope]),
            None if table.empty else table,
            source,
            design=self._better,
        )

    def confirmation(self) -> Finding:
        """The recommended design against the aims, on a seed that no search saw."""
        return self._against_aims(self._fresh, "On a fresh seed, the recommended design")

    @cached_property
    def _fresh(self) -> Plays:
        own = self._plays
        return Plays(self._better, own.bot, own.runs, (own.seed + 1) % (MAX_SEED + 1))

    @cached_property
    def _is_as_written(self) -> bool:
        as_written = labgames.load("pachinko", "as_written")
        return self.design.id == as_written.id and repr(self._plays.bot) == "average"

    @cached_property
    def _better(self) -> Design:
        if self._is_as_written:
            return labgames.load("pachinko", "balanced")
        return nearer_design(self._plays).replace({"on_death": self.design["on_death"]})

    def _checked(self, plays: Plays) -> dict[str, Aim]:
        """The study's own aims and, after a search, those of the other that it moves."""
        moved = [] if self._is_as_written else moved_aims(plays)
        return {aim.name: aim for aim in [*self._aims_of(plays), *moved]}

    def _against_aims(self, plays: Plays, subject: str) -> Finding:
        return report(subject, self._aims_of(plays), self._source(plays))

    def _source(self, plays: Plays) -> str:
        return f"{plays.source()} {self._other_counts(plays)}".rstrip()

    def _other_counts(self, plays: Plays) -> str:
        """Words for any aim that is measured on more or fewer runs than the rest."""
        return ""


def shares(values: Iterable[float]) -> str:
    return wording.listed(f"{value:.0%}" for value in values)
