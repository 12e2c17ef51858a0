"""The manual states each limit, and one step beyond it is refused with the same number."""

from pathlib import Path

import pytest

import balance
import labgames

PAGE = (Path(__file__).parent.parent / "docs/formats.md").read_text(encoding="utf-8")
ROWS = [line for line in PAGE.partition("## Limits")[2].splitlines() if line.startswith("|")]


def file_of(name, content):
    Path(name).write_text(content)
    return name


def changed(game, name, value):
    return labgames.load(game).replace({name: value})


def entries(game, name):
    """Fills a table with copies of its first entry."""

    def attempt(count):
        first = next(iter(labgames.load(game)[name].values()))
        return changed(game, name, dict.fromkeys(range(1, count + 1), first))

    return attempt


def drawings(name, label):
    def attempt(count):
        return changed("tailoring", name, "".join(f"n{n} ({label})\n## #.\n" for n in range(count)))

    return attempt


def simulating(name):
    return lambda value: balance.simulate("pastry", **{name: value})


# Each has the start of its row, its number, and what asks for so many.
LIMITS = [
    ("a design file", 1_000_000, lambda n: labgames.load(file_of("a.toml", "#" * n))),
    ("a sheet", 20_000, lambda n: labgames.load(file_of("a.csv", "a,b\n" * n))),
    ("a library", 200_000, lambda n: changed("tailoring", "patterns", file_of("a.txt", " " * n))),
    ("a library", 64, drawings("patterns", "easy")),
    ("a library", 48, drawings("patches", "basic")),
    ("a recorded play", 50_000_000, lambda n: labgames.plays(file_of("a.play.json", " " * n))),
    ("targets", 200, lambda n: changed("pastry", "targets", ["won is above 1%"] * n)),
    ("targets", 500, lambda n: changed("pastry", "targets", ["x" * n])),
    (
        "a name",
        40,
        lambda n: changed("pastry", f"levels.1.foods.{'x' * n}", {"odds": 0, "goal": 0}),
    ),
    ("a name", 24, lambda n: changed("tailoring", "levels.1.name", "x" * n)),
    ("Pastry Shop", 20, entries("pastry", "levels")),
    ("Pastry Shop", 8, entries("pastry", "levels.1.foods")),
    ("Let's Farm", 5, entries("farm", "fruits")),
    ("Let's Farm", 8, entries("farm", "trophies")),
    ("Project Pachinko", 10, entries("pachinko", "levels")),
    ("Project Pachinko", 6, entries("pachinko", "fruits")),
    ("Salmon", 20, entries("tailoring", "levels")),
    ("`simulate`", 20_000_000, simulating("runs")),
    ("`seed`", 4_294_967_295, simulating("seed")),
    ("`max_seconds`", 10_000_000_000, simulating("max_seconds")),
    ("`workers`", 4_096, simulating("workers")),
    ("`sweep`", 10_000, lambda n: balance.sweep("pastry", {"lives": range(n)})),
    ("`trace`", 10_000_000, lambda n: balance.trace("pastry", runs=n)),
    ("`check`", 2_000_000, lambda n: balance.check("pastry", runs=n)),
    ("`tune`", 5_000, lambda n: balance.tune("pastry", trials=n)),
    ("`sensitivity`", 16_384, lambda n: balance.sensitivity("pastry", samples=n)),
    ("a bot", 100, lambda n: labgames.bot("pastry", taps_per_second=n)),
    ("`play`", 100, lambda n: labgames.play("pastry", speed=n)),
]


@pytest.mark.parametrize(
    ("row", "most", "attempt"), LIMITS, ids=[f"{row} {most}" for row, most, _ in LIMITS]
)
def test_a_limit_is_stated_and_kept(row, most, attempt):
    assert any(line.startswith(f"| {row}") and f" {most:,} " in line for line in ROWS)
    with pytest.raises(labgames.InputError, match=rf"\b{most:,}\b"):
        attempt(most + 1)
