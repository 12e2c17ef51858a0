import tomllib

import pytest
from matplotlib.figure import Figure

import balance
import labgames
from balance.running.shared_luck import SharedLuck
from balance.studies import tailoring
from balance.studies.tailoring import tactics
from balance.studies.tailoring.__main__ import main

AS_WRITTEN = labgames.load("tailoring", "as_written")
NAME = "$x_$ <b>*"
# One short rank of furniture, with no training before it.
OTHER = AS_WRITTEN.replace(
    {
        "patterns": "furniture.txt",
        "levels.1": AS_WRITTEN["levels.4"] | {"name": NAME, "hangers": 4},
        **{f"levels.{level}": None for level in range(2, 10)},
        "targets": [],
    }
)
STUDIES = {kind: kind(OTHER, runs=50) for kind in (tailoring.TimeStudy, tailoring.ScoreStudy)}
TIME, SCORE = STUDIES.values()
FINDINGS = [
    pytest.param(study, name, id=f"{kind.__name__}.{name}")
    for kind, study in STUDIES.items()
    for name in dir(kind)
    if not name.startswith("_")
]


def plays_of(design):
    return SharedLuck(design, labgames.bot("tailoring"), 100, 1)


def judged(design, target):
    result = balance.check(design, target, runs=200)
    return result.data["verdict"].item(), result.table["measured"].item()


@pytest.mark.parametrize(("study", "name"), FINDINGS)
def test_a_finding_is_about_the_design_it_is_given(study, name):
    finding = getattr(study, name)()
    words = finding._repr_markdown_()
    assert not any(stray in words for stray in ("Apprentice", "trousers", "<b>", "nan"))
    assert not any(stray in words for stray in ("1 rank", "at the last", "target"))
    if finding._draw:
        data = finding.data
        assert (data["low"] <= data["estimate"] + 1e-9).all()
        assert (data["estimate"] <= data["high"] + 1e-9).all()
        assert "seed 1" in finding.source
        ax = finding.plot(Figure().subplots())
        assert ax.get_xlabel()
        assert not any("aim" in label for label in ax.get_legend_handles_labels()[1])


def test_the_curve_passes_through_the_designs_own_runs():
    point = TIME.time_limit().data.set_index(["bot", "time limit (s a triangle)"])["estimate"]
    tight = OTHER.replace({"levels.1.seconds_per_triangle": 3})
    own = balance.simulate(tight, level=1, runs=50)["completion"].mean()
    assert point["average", 3] == pytest.approx(own)
    assert point["average", 1] < own < point["average", 15]


def test_a_slower_table_trades_waste_for_idleness():
    lines = TIME.patch_interval().data.groupby("measure")["estimate"]
    rise = lines.last() - lines.first()
    assert rise["cloth in the trash"] < -0.2
    assert rise["time when nothing fits"] > 0.2


def test_every_pattern_is_measured_and_larger_ones_take_longer():
    data = TIME.pattern_work().data
    assert set(data["pattern"]) == {pattern.name for pattern in OTHER.values.library()}
    assert data["estimate"].corr(data["triangles"]) > 0.8


def test_a_bonus_of_nothing_pays_nothing():
    study = tailoring.ScoreStudy(OTHER.replace({"score.half_time": 0}), runs=50)
    paid = study.bonuses().data.groupby("bonus")["estimate"].max()
    assert paid["half time"] == 0 < paid["quarter time"]


def test_doing_nothing_never_ends_under_replace():
    shares = SCORE.endless_games().data.set_index("bot")["estimate"]
    assert (shares["does nothing"], shares["expert"]) == (1, 0)


def test_an_exploit_is_caught_where_work_does_not_pay():
    honest = "best_exploit_gain on level 1 is at most 0"
    assert judged(OTHER.replace({"score.trash": 20}), honest)[0] == "met"
    unpaid = {f"score.{name}": 0 for name in OTHER["score"]}
    only_speed = unpaid | {"score.quarter_time": 100, "levels.1.seconds_per_triangle": 5}
    verdict, words = judged(OTHER.replace(only_speed), honest)
    assert verdict == "missed"
    assert "ignore" in words


def test_orders_of_one_size_have_no_largest():
    alike = OTHER.replace({"levels.1.patterns": "first"})
    assert tactics.IGNORE_LARGEST not in tactics.exploits(plays_of(alike), 1)
    assert "no largest" in tailoring.ScoreStudy(alike, runs=50).lapsing().title


def test_cut_offs_that_all_reach_tell_no_one_apart():
    low = OTHER.replace({"levels.1.ratings": dict.fromkeys(OTHER["levels.1.ratings"], -9999)})
    verdict, words = judged(low, "rated_apart is above 50%")
    assert verdict == "missed"
    assert words.count("incredible") == 3


def test_skills_are_rated_apart_by_the_pair_that_is_hardest_to_part():
    design = labgames.load("tailoring")
    novice, average, expert = (
        balance.simulate(design, bot=bot, level=4, runs=100)["rating"]
        for bot in ("novice", "average", "expert")
    )
    parted = [
        max(min((worse < rating).mean(), (better >= rating).mean()) for rating in range(6))
        for worse, better in [(novice, average), (average, expert)]
    ]
    found = balance.check(design, "rated_apart on level 4 is above 50%", runs=100).data
    assert found["estimate"].item() == min(parted) < max(parted)


def test_trash_cost_is_what_trash_takes_over_what_orders_earn():
    given, no_trash, no_orders = (
        balance.simulate(OTHER.replace(changes), level=1, runs=20)
        for changes in ({}, {"score.trash": 0}, {"score.order": 0})
    )
    cost = (no_trash["score"] - given["score"]) / (given["score"] - no_orders["score"])
    assert given["trash_cost"].tolist() == pytest.approx(cost.tolist())
    assert cost.max() > 0


def test_the_bands_are_the_designs_own():
    targets = ["completion on level 1 is at least 35%", "seconds on level 1 is under 2 minutes"]
    study = tailoring.TimeStudy(OTHER.replace({"targets": targets}), runs=50)
    assert f"“{targets[0]}” is met" in study.answer().text
    for finding, band in (study.ranks(), [0.35, 1]), (study.game_length(), [0, 2]):
        ax = finding.plot(Figure().subplots())
        ((drawn,),) = (bars for bars in ax.containers if bars.get_label() == "aim for average")
        assert drawn.get_bbox().intervaly.tolist() == pytest.approx(band)


def test_the_command_prints_cut_offs_that_split_the_bots_games(capsys):
    main([str(OTHER.save("mine.toml"))])
    table = tomllib.loads(capsys.readouterr().out)["levels"]["1"]["ratings"]
    rated = OTHER.replace({"levels.1.ratings": table})
    games = [
        rating
        for bot in ("novice", "average", "expert")
        for rating in balance.simulate(rated, bot=bot, level=1, runs=300, seed=2)["rating"]
    ]
    qualities = [sum(rating // 2 == quality for rating in games) / 900 for quality in range(3)]
    assert qualities == pytest.approx([1 / 3] * 3, abs=0.06)


@pytest.mark.parametrize(
    ("design", "options", "message"),
    [
        (labgames.load("pastry"), {}, "Salmon"),
        (OTHER, {"bot": "random"}, "skill"),
        (OTHER, {"runs": 3}, "runs"),
        (OTHER.replace({"levels.1.training": True}), {}, "every level is training"),
    ],
)
def test_a_study_refuses(design, options, message):
    with pytest.raises(labgames.InputError, match=message):
        tailoring.TimeStudy(design, **options)
