"""The manual's examples run, and its tables keep up with the code."""

import re
import runpy
from itertools import pairwise
from pathlib import Path

import nbformat
import pytest

import balance
import labgames
from labgames.class_games.game import ClassGame
from tests.kernel import startup

ROOT = Path(__file__).parent.parent
PAGES = {
    page.name: page.read_text(encoding="utf-8")
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
}
EXAMPLES = [
    pytest.param(code, id=name)
    for name, text in PAGES.items()
    for code in re.findall(r"```python\n(.*?)```", text, re.DOTALL)
]


@pytest.mark.parametrize("code", EXAMPLES)
def test_an_example_runs_and_makes_a_design(code, tmp_path, own_games, monkeypatch):
    monkeypatch.setitem(balance.report.__kwdefaults__, "seconds", startup.BRIEF_REPORT_SECONDS)
    monkeypatch.setattr(ClassGame, "usual_runs", startup.FEW_RUNS)
    monkeypatch.setattr("labgames.contract.game.Game.usual_runs", 1600)
    path = tmp_path / "example.py"  # a game's or a bot's source is read when it is compiled
    path.write_text(code, encoding="utf-8")
    scope = runpy.run_path(path)
    assert isinstance(scope["design"], labgames.Design)


def test_the_added_level_loads(as_written):
    path = as_written.save("mine.toml")
    (level,) = re.findall(r"```toml\n(.*?)```", PAGES["parameters.md"], re.DOTALL)
    path.write_text(path.read_text() + level)
    assert labgames.load(path)["levels.4.foods.lemon tarts.goal"] == 25


@pytest.mark.parametrize("game", labgames.list_games())
def test_every_parameter_is_listed_with_its_range(game):
    for name, kind in labgames.load(game).kinds.items():
        tables = "foods|fruits|trophies|upgrades|power_ups|tools|tiers|ratings"
        general = re.sub(rf"({tables})\.\w+", r"\1.NAME", re.sub(r"\d+", "N", name))
        span = f"{kind.low:,} to {kind.high:,} |" if hasattr(kind, "low") else ""
        assert any(f"| `{row}` | {span}" in PAGES["parameters.md"] for row in (name, general)), name


@pytest.mark.parametrize("name", [*labgames.__all__, *balance.__all__])
def test_every_public_name_is_described(name):
    assert re.search(rf"[`.]{name}\b", PAGES["api.md"])


def test_every_notebook_has_its_place_in_the_order_and_links_to_the_next():
    start, *others = sorted(ROOT.glob("notebooks/*.ipynb"))
    order = re.findall(r"\| \d+ \| \[.*?\]\((\w+\.ipynb)\)", start.read_text(encoding="utf-8"))
    assert sorted(order) == [path.name for path in others]
    for number, (name, following) in enumerate(pairwise(order), 1):
        footer = nbformat.read(start.with_name(name), 4).cells[-1].source
        assert f"notebook {number} of [{len(order)}]" in footer
        assert f"({following})" in footer


@pytest.mark.parametrize("name", PAGES)
def test_every_link_leads_to_a_page_and_a_heading(name):
    folder = ROOT if name == "README.md" else ROOT / "docs"
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[name]):
        page = folder / (path or name)
        assert page.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
            slugs = [re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings]
            assert anchor in slugs, f"{path}#{anchor}"
