"""A report as HTML, for a cell or as one page that needs no other file."""

from __future__ import annotations

import platform
from importlib import metadata, resources
from typing import TYPE_CHECKING

from balance.analyses.differences import changes_in_words
from balance.estimates.stats import Estimate
from balance.presentation.wording import counted
from balance.reporting.charts import Bars
from balance.reporting.film import film
from balance.reporting.problems import Status
from balance.running.experiment import fresh_seed
from balance.targets.checking import with_runs
from balance.targets.verdicts import Outcome
from labgames.designs.design import Design

if TYPE_CHECKING:
    from balance.reporting.results import Report

_LIBRARIES = ("labgames", "numba", "numpy", "scipy")
_MOST_BARS = 4  # pairs of them


def as_html(report: Report, is_saved: bool) -> str:
    import jinja2

    pages = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    pages.filters["outcome"] = _outcome
    case = report._case
    script = _read("labgames.stage.web", "canvas.js") + _read(__package__, "film.js")
    projector = pages.from_string(_read(__package__, "film.html"))
    design, game, earlier = case.design, case.design.game, case.earlier
    names = f"{earlier.name} → {design.name}" if earlier else design.name
    flags = {"before": earlier and "before.toml", "seconds": f"{case.seconds:g}", "runs": case.runs}
    command = f"balance report {game.name} --design design.toml --seed {case.seed}"
    undecided = "open" if report.undecided else "sound"
    return pages.from_string(_read(__package__, "report.html")).render(
        report=report,
        is_saved=is_saved,
        style=_read(__package__, "report.css"),
        heading=f"{game.title}: {names}",
        mood="" if any(one.status != "gone" for one in case.entries) else undecided,
        entries=case.entries,
        warning=case.warning,
        effects=case.effects,
        effects_chart=_effects_chart(report),
        notes={one: [note.words for note in case.notes if note.status == one] for one in Status},
        overview=case.overview,
        outcomes=case.outcomes,
        changes={
            "The numbers that this report would change": _rows(design, report.design or design),
            f"The numbers that differ from {earlier.name if earlier else 'as_written'}": _rows(
                earlier or Design.as_written(game), design
            ),
        },
        fresh_seed=fresh_seed(case.seed),
        command=command + "".join(f" --{flag} {value}" for flag, value in flags.items() if value),
        files={"design": design.as_toml()} | ({"before": earlier.as_toml()} if earlier else {}),
        versions=[
            f"design {design.id}",
            f"rules version {game.rules_version}, code {game.code}",
            f"Python {platform.python_version()}",
            *(f"{name} {metadata.version(name)}" for name in _LIBRARIES),
        ],
        counted=counted,
        film=film,
        projector=lambda shot: projector.render(film=shot, script=script),
    )


def _effects_chart(report: Report) -> Bars | None:
    if not (effects := report._case.effects) or not effects.clear:
        return None
    first = effects.clear[0]
    drawn = [one for one in effects.clear if one.is_rate][:_MOST_BARS] or [first]
    rows: dict[str, Estimate] = {}
    for one in drawn:
        rows |= {f"{one.what}, before": one.before, f"{one.what}, after": one.after}
    return Bars("before and after", rows, first.is_rate, list(rows)[1::2])


def _outcome(outcome: Outcome) -> str:
    return f"“{outcome.target.text}”: {with_runs(outcome)}"


def _rows(design: Design, other: Design) -> list[list[str]]:
    return list(changes_in_words(design, other).to_numpy().tolist())


def _read(package: str | None, name: str) -> str:
    return resources.files(str(package)).joinpath("page", name).read_text(encoding="utf-8")
