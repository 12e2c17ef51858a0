"""An audience on its way through a game, against closed forms."""

import numpy as np
import pytest

import balance
import labgames
from balance.audiences.mixes import practised
from tests.labgames.class_games.games import Stairs


def steady(game):
    return "steady"


def shaky(game):
    return "shaky"


class Ladder(labgames.Game):
    """A steady player wins each level 9 times in 10, and a shaky one 3 times."""

    numbers = {"levels": [{"rung": number} for number in range(4)]}
    bots = {"steady": steady, "shaky": shaky}

    def moves(self):
        return ["steady", "shaky"]

    def play(self, move):
        self.end(won=self.random.random() < (0.9 if move == "steady" else 0.3))


def fixed(bots="random", patience=3):
    return balance.audience(bots, learning=0, patience=patience)


def test_the_funnel_attempts_and_minutes():
    found = balance.journey(Stairs, fixed(), players=6000)
    chances, data = np.array([0.9, 0.5, 0.8]), found.data
    passes = 1 - (1 - chances) ** 3
    assert list(data.passed) == pytest.approx(passes.cumprod(), abs=0.014)
    assert list(data.attempts) == pytest.approx(passes / chances, abs=0.03)
    assert list(data.minutes) == pytest.approx(list(data.attempts))
    assert list(data.reached) == pytest.approx([1, *data.passed[:2]])
    assert list(data.reached) == pytest.approx(list(data.quit + data.passed))
    assert data.high[2] - data.low[2] == pytest.approx(3.92 * (0.868 * 0.132 / 6000) ** 0.5, 0.1)
    assert (found.attempts.attempt.max(), found.walls) == (3, [])
    assert found.plot()


def test_a_spread_of_patience_and_a_wall():
    found = balance.journey(Stairs, fixed(patience=(1, 2)), players=4000)
    assert found.finishes.low < (0.9 * 0.5 * 0.8 + 0.99 * 0.75 * 0.96) / 2 < found.finishes.high
    assert found.walls == [2]
    assert "level 2 is a wall" in found.title
    assert (
        found.assumptions.low["twice the patience"]
        > 0
        > found.assumptions.high["half the patience"]
    )


def test_those_who_reach_a_late_level_are_the_better_ones():
    made = balance.journey(Ladder, fixed({"steady": 1, "shaky": 1}, 1), players=4000).attempts
    rates = made.groupby("level").won.mean()
    assert rates[1] == pytest.approx(0.6, abs=0.025)
    assert rates[4] == pytest.approx((0.9**4 + 0.3**4) / (0.9**3 + 0.3**3), abs=0.025)


def test_practice_closes_the_gap_to_expert():
    sloppy = labgames.bot(Ladder, steady, slip_chance=1)
    made = balance.journey(Ladder, balance.audience(sloppy, learning=0.5), players=3000).attempts
    rates = made.groupby(made.groupby("player").cumcount()).won.mean()
    assert list(rates[:3]) == pytest.approx([0.6, 0.75, 0.84], abs=0.025)
    game = labgames.load("tailoring").game
    assert practised(game, game.bots["novice"], 1).limits == game.bots["expert"].limits
    quick = game.bots["expert"].with_limits({"taps_per_second": 20})
    assert practised(game, quick, 1) == quick


def test_what_carries_over_is_kept_and_a_lost_try_is_undone():
    class Purse(Stairs):
        def play(self):
            self.seconds += 1 + len(self.climbed)
            self.climbed.append(self.level.number)
            self.end(won=self.random.random() < 0.5)

    made = balance.journey(Purse, fixed(patience=9), players=50).attempts
    assert (made.seconds == made.level).all()


@pytest.mark.parametrize(("game", "players"), [("pastry", 60), ("pachinko", 12), ("tailoring", 4)])
def test_a_first_try_is_the_campaign_of_that_run(game, players):
    made = balance.journey(game, fixed("expert", 1), players=players).attempts
    runs = balance.simulate(game, bot="expert", runs=players)
    clean = runs[runs.won & (runs.get("retries", 0) == 0)]
    spent = made.groupby("player").seconds.sum()
    assert len(clean) or game == "tailoring"
    assert list(spent[clean.run]) == pytest.approx(list(clean.seconds))
    assert made.groupby("player").won.all().sum() == len(clean)


@pytest.mark.parametrize(
    ("game", "changes", "after_a_loss"),
    [
        ("pastry", {"lives": 99}, {2}),
        ("pastry", {"lives": 1, "levels.1.burn_chance": 0}, {1}),
        ("pachinko", {}, {1}),
        ("pachinko", {"on_death": "retry"}, {2}),
        ("tailoring", {"levels.2.seconds_per_triangle": 1}, {2}),
    ],
)
def test_a_loss_sends_a_player_where_the_rules_say(game, changes, after_a_loss):
    design = labgames.load(game).replace(changes)
    made = balance.journey(
        design, fixed("average", 2), players=12 if game != "tailoring" else 3
    ).attempts
    following = made.groupby("player")["level"].shift(-1)
    assert set(following[(made.level == 2) & ~made.won].dropna()) == after_a_loss


def test_workers_change_nothing():
    one, two = (balance.journey("pastry", players=40, workers=count) for count in (1, 2))
    assert one.attempts.equals(two.attempts)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"bots": {}}, "1 to 50 bots"),
        ({"bots": {"novice": -1}}, "share of novice"),
        ({"learning": 2}, "learning"),
        ({"patience": 0}, "patience"),
        ({"patience": (1, 2, 3)}, "the least and the most"),
        ({"bots": {"novise": 1}}, "Did you mean 'novice'"),
    ],
)
def test_bad_input(given, message):
    with pytest.raises(labgames.InputError, match=message):
        balance.journey(Stairs, balance.audience(**given))


def test_it_says_when_a_retry_is_assumed():
    assert "They may retry" in balance.journey(Stairs, players=20).text
    assert "They may retry" not in balance.journey("pastry", players=20).text


def test_the_legend_names_a_changed_bot_in_words():
    bots = ["novice", "novice(taps_per_second=3.5, slip_chance=0)"]
    ax = balance.journey("pastry", balance.audience(bots), players=20).plot()
    labels = [label.replace("\n", " ") for label in ax.get_legend_handles_labels()[1]]
    assert labels == ["novice", "novice with taps per second 3.5"]
