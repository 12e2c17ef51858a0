"""The findings follow the design that they are given, however odd it is."""

import re

import pytest
from matplotlib.figure import Figure

import labgames
from balance.presentation import plot_style
from balance.studies import pastry

WRITTEN = labgames.load("pastry", "as_written")
BALANCED = labgames.load("pastry", "balanced")
STUDIES = [
    pastry.GoalStudy,
    pastry.BurnStudy,
    pastry.SpawnStudy,
    pastry.CampaignStudy,
    pastry.SkillStudy,
]


def level(foods, time_limit=60, spawn_interval=2, burn_chance=0.1):
    foods = {name: {"odds": odds, "goal": goal} for name, (odds, goal) in foods.items()}
    numbers = {"time_limit": time_limit, "spawn_interval": spawn_interval}
    return {**numbers, "burn_chance": burn_chance, "foods": foods}


def design_of(*levels, **changes):
    design = WRITTEN.replace({"levels": dict(enumerate(levels, 1)), **changes})
    design.name = r"$\mine$ <v2>"
    return design


SURE = design_of(level({"pies": (1, 3)}, burn_chance=0), targets=[])
HOPELESS = design_of(level({"pies": (0, 2), "air": (1, 0)}, 1, 3600, 1), spawn_mode="per_station")
MARKUP = design_of(
    level({r"$\a$": (0.7, 4), "<b>*buns*": (0.3, 6)}),
    level({"_tarts|": (1, 40)}),
    spawn_mode="bag",
    burn_delay=0.3,
)


def findings(study):
    for name in dir(study):
        if not name.startswith("_") and callable(method := getattr(study, name)):
            by_level = name in {"time_to_goal", "goal_time_map"}
            yield method(study.levels[-1]) if by_level else method()


@pytest.mark.parametrize("design", [SURE, HOPELESS, MARKUP], ids=["sure", "hopeless", "markup"])
@pytest.mark.parametrize("study", STUDIES)
def test_every_finding_speaks_of_its_own_design_and_fits_its_figure(study, design):
    for finding in findings(study(design, runs=100)):
        words = finding._repr_markdown_()
        assert not re.search(
            r"cookies|donuts|as_written|balanced|level 3|\b(nan|inf|None)\b", words
        )
        assert not re.search(r"\$|<b>|<v2>", words)
        if re.search(r"% \(\d", words):
            assert re.search(r"100 runs each; seed \d; bot", finding.source)
        if finding.data is not None:
            figure = Figure(figsize=plot_style.SIZE, layout="constrained")
            ax = finding.plot(figure.subplots())
            figure.draw_without_rendering()
            drawn = ax.get_tightbbox()
            assert all(figure.bbox.padded(1).contains(*corner) for corner in drawn.corners())


@pytest.mark.parametrize(
    ("design", "constraint"),
    [
        (SURE, "nothing"),
        (design_of(level({"pies": (1, 31)})), "supply"),
        (design_of(level({"pies": (1, 100)}, spawn_interval=0.2)), "hands"),
        (design_of(level({"pies": (1, 25)}, burn_chance=0.3)), "burns"),
    ],
)
def test_the_binding_constraint_is_named(design, constraint):
    assert (
        pastry.GoalStudy(design, runs=300).constraints().title.endswith(f"{constraint} on level 1")
    )


@pytest.mark.parametrize(
    ("changes", "harm"),
    [
        ({}, "blocked stations"),
        ({"burnt_seconds": 0}, "spoilt batches"),
        ({"lives": 1, "burn_delay": 0.1}, "lost lives"),
    ],
)
def test_the_largest_harm_of_burning_is_named(changes, harm):
    assert pastry.BurnStudy(WRITTEN.replace(changes), runs=2_000).answer().title.endswith(harm)


def test_nothing_is_claimed_where_nothing_is_found():
    assert "no clear cost" in pastry.BurnStudy(SURE, runs=100).answer().title
    assert "no clear gain" in pastry.SpawnStudy(SURE, runs=100).best_odds().title
    assert pastry.GoalStudy(SURE, runs=100).odd_goals().title.startswith("No level")
    hopeless = pastry.SkillStudy(HOPELESS, runs=100)
    assert hopeless.more_time().title == "Time alone cannot mend level 1"


def test_donuts_are_the_oddity_and_the_bottleneck_of_level_2():
    assert "more donuts than brownies" in pastry.GoalStudy(WRITTEN).odd_goals().title
    assert "waits for donuts" in pastry.SpawnStudy(WRITTEN, level=2, runs=500).bottleneck().title


def test_fitted_odds_beat_the_given_and_the_proportional_ones_exactly():
    shares = pastry.SpawnStudy(WRITTEN, runs=100).best_odds().data
    chances = {}
    for label, rows in shares.groupby("share"):
        odds = {f"levels.1.foods.{row.food}.odds": row.estimate for row in rows.itertuples()}
        chances[label] = pastry.exact_win_chance(WRITTEN.replace(odds), 1)
    assert chances.pop("fitted odds") > max(chances.values())


def test_time_alone_leaves_luck_only_where_hands_keep_up():
    assert "to luck" in pastry.SkillStudy(WRITTEN, runs=2_000).more_time().title
    rushed = design_of(level({"pies": (1, 40)}, spawn_interval=0.5))
    assert "to luck" not in pastry.SkillStudy(rushed, runs=200).more_time().title


def test_a_level_that_is_never_won_is_sent_to_have_its_goals_mended():
    spawns = pastry.SpawnStudy(WRITTEN, level=2, runs=100)
    burns = findings(pastry.BurnStudy(WRITTEN, level=2, runs=100))
    for finding in *burns, spawns.answer(), spawns.best_odds(), spawns.spawn_modes():
        assert finding.title == "Level 2 is never won: its goals need mending first"
        assert "from 0.0%" not in finding.text


def test_a_level_that_burning_alone_loses_is_blamed_on_burning():
    burns = pastry.BurnStudy(WRITTEN.replace({"levels.1.burn_chance": 0.9}), runs=100)
    assert "burning lowers the win rate" in burns.answer().title


@pytest.mark.parametrize(
    ("targets", "words", "keys"),
    [
        (["average wins level 1 between 20% and 30%"], "20–30%", ["aim: 20–30%"]),
        (["average wins level 1 at least 70%"], "70–100%", ["aim: 70–100%"]),
        (["expert wins level 1 at least 70%"], "none", []),
    ],
)
def test_the_aim_is_the_designs_own(targets, words, keys):
    goals = pastry.GoalStudy(SURE.replace({"targets": targets}), runs=100)
    assert goals.answer().table["aim"].tolist() == [words]
    labels = goals.time_to_goal(1).plot(Figure().subplots()).get_legend_handles_labels()[1]
    assert [label for label in labels if "aim" in label] == keys


def test_a_level_has_its_own_targets():
    assert pastry.level_targets(WRITTEN, 2) == [
        "average wins level 2 between 60% and 70%",
        "levels.2.time_limit is at most 300",
    ]


def test_a_campaign_stands_beside_one_of_another_length():
    campaign = pastry.CampaignStudy(SURE, beside=BALANCED, runs=100)
    funnel = campaign.funnel()
    assert funnel.data.groupby("design", sort=False)["level cleared"].max().tolist() == [1, 3]
    assert funnel.plot(Figure().subplots()).patches
    changed = pastry.CampaignStudy(WRITTEN, beside=BALANCED, runs=100).answer().text
    assert "makes 5 changes: level 1 time limit from 300 to 290" in changed


def test_the_spawn_answer_is_yes_or_no_and_names_each_worst_mismatch():
    answer = pastry.SpawnStudy(WRITTEN).answer()
    assert answer.title.startswith("No: ")
    assert list(answer.table["worst mismatch"]) == ["cookies", "donuts", "cakes"]
    assert pastry.SpawnStudy(SURE, runs=100).answer().title.startswith("Yes: ")


def test_campaigns_that_are_cut_off_give_only_a_bound():
    endless = design_of(level({"pies": (1, 500)}, burn_chance=0), timeout_costs_life=False)
    campaign = pastry.CampaignStudy(endless, runs=100)
    assert campaign.retries().title.startswith("The average bot takes at least ")
    for finding in campaign.answer(), campaign.funnel(), campaign.lives_left():
        assert "cut off after 4 hours, neither won nor lost" in finding.text
