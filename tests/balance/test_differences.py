from dataclasses import replace
from typing import Annotated

import pytest

import balance
import labgames
from balance.analyses.differences import changes_in_words
from balance.studies import pastry
from labgames import kit
from labgames.designs.schema import as_table
from labgames.own_code.own_game import OwnGame


def sorted_foods(design):
    return design.replace({"levels.1.foods": dict(sorted(design["levels.1.foods"].items()))})


def named_tables(values, prefix=""):
    """The dotted names of the tables whose entries a designer names."""
    for name, value in dict(values).items():
        if isinstance(value, dict) and len(value) > 1:
            yield prefix + name
        if isinstance(value, dict | kit.Schema):
            yield from named_tables(value, f"{prefix}{name}.")


def test_it_lists_each_value_that_differs(as_written):
    other = as_written.replace({"lives": 3, "levels.1.foods.pies": {"odds": 0, "goal": 0}})
    table = balance.changes(as_written, other)
    assert list(table.index) == ["lives", "levels.1.foods.pies.odds", "levels.1.foods.pies.goal"]
    assert table.loc["lives"].tolist() == [5, 3, "lives"]
    assert balance.changes(as_written, as_written).empty


def test_sorted_rows_are_a_change(as_written):
    assert balance.changes(as_written, sorted_foods(as_written)).to_records().tolist() == [
        ("order of levels.1.foods", "cookies, brownies, cakes", "brownies, cakes, cookies", "")
    ]


@pytest.mark.parametrize("game", labgames.list_games())
def test_any_table_in_another_order_shows_if_it_changes_the_id(game):
    design = labgames.load(game)
    names = list(named_tables(design.values))
    assert names
    for name in names:
        *rest, one, last = design[name].items()  # the farm's first fruit must stay first
        if name == "trophies":  # which are refused in any other order
            continue
        other = design.replace({name: dict([*rest, last, one])})
        expected = [] if other.id == design.id else [f"order of {name}"]
        assert list(balance.changes(design, other).index) == expected


def test_the_report_and_a_study_show_the_order_too(as_written):
    other = sorted_foods(as_written).replace({"targets": [], "knobs": ["lives"]})
    page = balance.report(other, seconds=1).save("a.html").read_text(encoding="utf-8")
    assert "<code>order of levels.1.foods</code>" in page
    answer = pastry.CampaignStudy(as_written, beside=other, runs=100).answer()
    assert "1 change: order of level 1 foods from cookies, brownies, cakes to br" in answer.text


def test_two_files_of_one_name_are_told_apart(tmp_path):
    design = labgames.load("tailoring")
    name = next(name for name in design.kinds if getattr(design[name], "name", "") == "patches.txt")
    blocks = design[name].source.strip().split("\n\n")
    (tmp_path / "patches.txt").write_text("\n\n".join(blocks[:-1]), encoding="utf-8")
    words = changes_in_words(design, design.replace({name: "patches.txt"}))
    assert words.to_numpy().tolist() == [
        [name, "patches.txt", "patches.txt with other contents", ""]
    ]


def test_two_games_are_named():
    assert balance.changes("pastry", "farm").loc["game"].tolist() == ["pastry", "farm", ""]


def test_other_rules_and_tables_with_no_values_show(as_written):
    class Switches(kit.Schema):
        pass

    class Numbers(kit.Schema):
        goal: Annotated[int, kit.Count("Goal", 1, 9)] = 4
        extra: Switches | None = None

    game = OwnGame(**vars(as_written.game) | {"schema": Numbers}, digest="first")
    design = labgames.Design(game, {}, "mine")
    edited = labgames.Design(replace(game, digest="second"), as_table(design.values), "mine")
    assert list(balance.changes(design, edited).index) == ["rules"]
    other = labgames.Design(game, {"extra": {}}, "mine")
    assert balance.changes(design, other).loc["design id"].tolist() == [design.id, other.id, ""]
