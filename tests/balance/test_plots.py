import re
from xml.etree import ElementTree

import mistune
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import labgames
from balance.estimates.stats import Estimate
from balance.presentation import plot_style, plots, wording
from balance.presentation.findings import Finding

AWKWARD = [r"$\oops$", "<b>x</b> &amp;", "*a* _b_ `c`", "a|b [c](d)", "_x", "https://a", r"\(x\)"]
ROWS = pd.DataFrame(
    {
        "x": [1, 2, 1, 2],
        "who": ["a", "a", "b", "b"],
        "estimate": [0.2, 0.4, 0.6, 0.8],
        "low": [0.1, 0.35, 0.5, 0.7],
        "high": [0.25, 0.5, 0.7, 0.85],
    }
)
COLOURS = {"a": "#0072B2", "b": "#E69F00"}


@pytest.fixture
def ax():
    return Figure().subplots()


def test_bars_draw_each_estimate_and_interval(ax):
    plots.bars(ROWS, "x", "who", "rate (%)", COLOURS, ax)
    assert [bar.get_height() for bar in ax.patches] == list(ROWS["estimate"])
    ends = [line[:, 1] for whiskers in ax.collections for line in whiskers.get_segments()]
    np.testing.assert_allclose(ends, ROWS[["low", "high"]])


def test_lines_draw_each_estimate_within_its_band(ax):
    plots.lines(ROWS, "x", "who", "rate (%)", COLOURS, ax)
    assert [list(line.get_ydata()) for line in ax.lines] == [[0.2, 0.4], [0.6, 0.8]]
    assert set(ax.collections[0].get_paths()[0].vertices[:, 1]) == {0.1, 0.35, 0.25, 0.5}


def test_a_rate_map_frames_the_given_cell_and_those_on_aim(ax):
    rows = ROWS.assign(y=[10, 10, 20, 20])
    plots.heat_map(rows, "x", "y", (2, 10), wording.Band(0.55, 0.65), True, ax)
    assert {text.get_position(): text.get_text() for text in ax.texts}[1, 1] == "80% ±10.0"
    on_aim, given = (frame.get_center() for frame in ax.patches)
    np.testing.assert_allclose([given, on_aim], [(1, 0), (0, 1)], atol=1e-9)


def test_a_finding_plots_on_given_axes_with_its_title_and_footnote(ax):
    finding = Finding("B leads", source="9 runs", _draw=lambda ax: ax.plot([1, 2]))
    assert finding.plot(ax) is ax
    assert (ax.get_title("left"), ax.texts[0].get_text(), len(ax.lines)) == ("B leads", "9 runs", 1)
    with pytest.raises(labgames.InputError, match="no chart"):
        Finding("Words alone").plot(ax)


@pytest.mark.parametrize("name", AWKWARD)
def test_a_name_stays_text_in_a_chart(ax, name):
    plots.bars(ROWS.head(1).assign(x=name, who=name), "x", "who", "y", {name: "red"}, ax)
    plot_style.caption(name, name, ax).figure.draw_without_rendering()  # bad mathematics raises
    for text in *ax.get_legend().get_texts(), *ax.get_xticklabels():
        assert text.get_text().replace(r"\$", "$").lstrip("\u200b") == name


@pytest.mark.parametrize("name", AWKWARD)
def test_a_name_stays_text_in_markdown(name):
    markdown = Finding(name, name, pd.DataFrame({name: [name]}))._repr_markdown_()
    page = mistune.create_markdown(escape=False, plugins=["table", "url"])(markdown)
    tree = ElementTree.fromstring(f"<div>{page}</div>")
    assert "".join(tree.find("p").itertext()) == f"{name}. {name}"
    assert "".join(tree.find(".//td").itertext()) == name
    assert tree.find(".//a") is None
    assert not re.search(r"[$\\]", markdown)


def test_rounding_never_narrows_an_interval_or_makes_a_near_thing_certain():
    assert wording.rate(Estimate(0.5, 0.4049, 0.5951)) == "50.0% (40.4–59.6%)"
    assert wording.rate(Estimate(0.9997, 0.9991, 0.9999)) == "99.970% (99.910–99.990%)"
    assert wording.percent(1e-9) == "under 0.01%"
    assert wording.points(Estimate(-0.0001, -0.01, 0.01)) == "+0.0 points (−1.0 to +1.0)"
