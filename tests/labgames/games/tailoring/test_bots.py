from itertools import pairwise

import numpy as np
import pytest

import balance
import labgames
from labgames.engine import engine_for
from labgames.games.tailoring import GAME
from labgames.games.tailoring.design import TOOL_NAMES
from labgames.games.tailoring.moves import Verb, parts_of
from labgames.games.tailoring.records import NO_TOOL
from labgames.games.tailoring.regions import region_of
from tests.labgames.games.tailoring.helpers import GREEN, RED, Player, design, drawn, written

SKILLS = ["novice", "average", "expert"]
FIRST_RANK = 4
MISFIT = ["JL", "7F"]  # too tall for the bar, however it is turned


def bot(name="average", **limits):
    return labgames.bot("tailoring", name, **limits)


def steady(name="average", **limits):
    return bot(name, **{"slip_chance": 0, "timing_error_seconds": 0} | limits)


class Watched(Player):
    """One run of a bot, which a test can set up as it would for a player."""

    def __init__(self, chosen, player, level=None):
        super().__init__(chosen, level=level)
        self._bot = player

    def lay(self, *drawings, colours=()):
        """Put these on the table, from the left."""
        for slot, rows in enumerate(drawings):
            patch = self.shop.patches[slot]
            patch.serial, patch.tool, patch.whole[:] = 100 + slot, NO_TOOL, region_of(drawn(*rows))
            patch.colour = patch.second_colour = colours[slot] if colours else RED
        return self

    def moves(self, until_ms=30_000):
        """The time, verb, slot or window, and detail of each move that the bot then makes."""
        run = engine_for(GAME).hand_over(self._bot, self.params, self.shop)
        (inputs,) = run.play_logged(until_ms)
        self.shop = run.state(0)
        return [(ms, *parts_of(action)[:3]) for ms, action in inputs.tolist()]

    def first_grab(self):
        return next((ms, slot) for ms, verb, slot, _ in self.moves() if verb == Verb.GRAB)


def means(player, runs=60, **changes):
    """At the first rank, where a change is to that level if it has such a parameter."""
    level = f"levels.{FIRST_RANK}."
    named = {(level + n if level + n in written() else n): value for n, value in changes.items()}
    runs = balance.simulate(written().replace(named), bot=player, level=FIRST_RANK, runs=runs)
    return runs.mean(numeric_only=True)


@pytest.mark.parametrize("player", [*map(steady, SKILLS), steady(think_seconds=4)], ids=repr)
def test_a_bot_takes_time_to_think_point_turn_and_point_again(player):
    moves = Watched(design(), player).lay(["#", "#"]).moves()
    times, verbs = zip(*[(ms, verb) for ms, verb, *_ in moves], strict=True)
    limits = player.limits
    pauses = [limits.think_seconds + limits.pointing_seconds, 1 / limits.taps_per_second]
    assert verbs == (Verb.GRAB, Verb.TURN, Verb.PLACE)
    assert np.diff([0, *times]) / 1000 == pytest.approx(
        [*pauses, limits.pointing_seconds], abs=1e-3
    )


def test_a_slip_is_a_turn_too_many_so_that_the_patch_does_not_fit():
    watched = Watched(design(), steady(slip_chance=1)).lay(["##"])
    verbs = [verb for _, verb, *_ in watched.moves()]
    assert verbs[:3] == [Verb.GRAB, Verb.TURN, Verb.PLACE]
    assert watched.gap() == drawn("###")
    assert means("average(slip_chance=0.4)").seconds > 1.1 * means("average").seconds


@pytest.mark.parametrize(("seen", "pauses"), [(1, 5), (2, 3), (5, 1)])
def test_it_weighs_only_a_few_patches_in_each_pause_from_the_end_nearest_the_trash(seen, pauses):
    player = steady(patches_seen=seen, think_seconds=1, pointing_seconds=0.5)
    assert Watched(design(), player).lay(["#"], *[MISFIT] * 4).first_grab() == (
        1000 * pauses + 500,
        0,
    )


@pytest.mark.parametrize(("foresight", "finishes"), [(1, False), (2, True)])
def test_foresight_finds_the_two_patches_that_finish_an_order(foresight, finishes):
    watched = Watched(design(), steady(foresight=foresight)).lay(["#L"], ["#L"], ["##"])
    watched.moves()
    assert watched.shop.completed == finishes


@pytest.mark.parametrize(("style", "slot"), [("first_fit", 2), ("best_fit", 1), ("colour", 0)])
def test_the_styles_take_the_first_patch_the_best_shape_or_the_right_colour(style, slot):
    watched = Watched(
        design({"patterns": "a (easy)\n##### ....#\n"}), steady(style=style, foresight=1)
    )
    watched.sew("#", colour=GREEN)
    watched.lay(["#"], ["#L"], ["^"], colours=[GREEN, RED, RED])
    assert watched.first_grab()[1] == slot


def test_over_whole_games_best_fit_needs_fewer_patches_and_colour_earns_more_bonuses():
    first, best, colour = (
        means(f"average(style={s})") for s in ("first_fit", "best_fit", "colour")
    )
    greedy = means("average(style=colour, greed=4)")
    bonuses = [one.one_colour + one.two_tone for one in (best, colour, greedy)]
    assert best.completed_patches < 0.8 * first.completed_patches
    assert all(more > fewer + 0.5 for fewer, more in pairwise(bonuses))
    assert best.seconds < colour.seconds < greedy.seconds


def test_skill_orders_the_results():
    results = [means(name, seconds_per_triangle=6) for name in ["random", *SKILLS]]
    for metric in "points_a_minute", "score":
        assert all(a[metric] < b[metric] for a, b in pairwise(results))
    assert results[0].won == 0 < results[0].placed
    assert results[1].won < 0.5 < results[2].won


@pytest.mark.parametrize(
    ("tool", "player", "metric", "changes"),
    [
        ("scissors", "average", "completion", {"tiers.basic.odds": 0, "tiers.simple.odds": 0.65}),
        ("bolt", "average", "points_a_minute", {}),
        ("dye", "expert", "one_colour", {}),
        ("flip", "average", "completion", {"seconds_per_triangle": 4}),
        ("flip", "average", "completion", {"seconds_per_triangle": 4, "flip_timer": "freeze"}),
        ("flip_all", "average", "completion", {"seconds_per_triangle": 4}),
        ("stop_hand", "average", "score", {"patch_interval": 0.8}),
    ],
)
def test_each_tool_is_used_and_helps(tool, player, metric, changes):
    changes = changes | {"tool_chance": 0, f"tools.{tool}.owned": 10}
    using, not_using = (means(bot(player, uses_tools=x), **changes) for x in (True, False))
    assert [name for name in TOOL_NAMES if using[f"used_{name}"]] == [tool]
    assert not_using[f"used_{tool}"] == 0
    assert using[metric] > 1.05 * not_using[metric] > 0


def test_under_its_stop_hand_it_makes_room_on_a_table_of_misfits():
    watched = Watched(design({"table_slots": 2, "tools.stop_hand.owned": 1}), steady())
    moves = [move[1:3] for move in watched.lay(MISFIT, MISFIT).moves()]
    assert moves == [(Verb.STOP_HAND, 0), (Verb.GRAB, 1), (Verb.DISCARD, 0)]


@pytest.mark.parametrize(("under", "discarded"), [(0, 0), (2, 1), (3, 2), (4, 2), (5, 3)])
def test_trash_under_discards_the_smaller_patches(under, discarded):
    watched = Watched(design(), steady(trash_under=under, style="first_fit"))
    watched.lay(["^"], ["L"], ["#"]).moves()
    assert (watched.shop.discarded, watched.table[:3]) == (discarded, [0, 0, 0])


@pytest.mark.parametrize(("over", "gap"), [(12, "..#"), (11, "###")])
def test_lapse_over_leaves_larger_orders_alone(over, gap):
    watched = Watched(design(), steady(lapse_over=over)).lay(["##"])
    watched.moves()
    assert watched.gap() == drawn(gap)


def test_the_columns_add_up():
    hurried = written().replace({"levels.9.seconds_per_triangle": 7})
    runs = balance.simulate(hurried, bot="novice", level=9, runs=20)
    score = written().values.score
    assert runs.canceled.sum() > 0 < runs.completed.sum()
    assert (runs.completed + runs.canceled == written()["levels.9.hangers"]).all()
    plain_runs = runs[runs.half_time + runs.quarter_time + runs.one_colour + runs.two_tone == 0]
    earned = score.patch * runs.placed + score.order * runs.completed_triangles
    lost = score.trash * runs.trashed + score.canceled * runs.canceled
    assert len(plain_runs) > 0
    assert plain_runs.score.tolist() == (earned - lost)[plain_runs.index].tolist()
    assert runs.points_a_minute.to_numpy() == pytest.approx(60 * runs.score / runs.seconds)


def test_idle_is_the_share_of_time_with_nothing_to_place():
    chosen = design(hangers=1, patch_interval=45)
    runs = balance.simulate(chosen, bot=bot(lapse_over=0), runs=1)
    assert (runs.idle[0], runs.seconds[0], runs.completion[0]) == (0.25, 180, 0)


@pytest.mark.parametrize("name", GAME.bots)
def test_every_bot_goes_on_from_a_level_that_it_has_won(name):
    cannot_be_lost = design({"win_share": 0}, levels=2, hangers=1)
    runs = balance.simulate(cannot_be_lost, bot=name, runs=2)
    assert (runs.level_reached == 2).all()
    assert runs.won.all()
