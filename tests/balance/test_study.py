"""The general analyses, on games whose answers are known."""

import itertools

import pytest

import balance
import labgames
from balance.presentation import labels, plot_style


def bold(game):
    return "bold"


def meek(game):
    return "meek"


class Toss(labgames.Game):
    """A bold toss wins with `chance` + `charm`, and a meek one half as often."""

    numbers = {"chance": 0.4, "charm": 0.2}
    targets = ["average wins between 75% and 85%"]
    bots = {"novice": meek, "average": bold, "expert": bold}

    def moves(self):
        return ["bold", "meek"]

    def play(self, move):
        chance = (self.numbers.chance + self.numbers.charm) / (1 if move == "bold" else 2)
        self.end(won=self.random.random() < chance)


class Mine(labgames.Game):
    """Each day pays 6 and 2, costs 4, and ends the game one time in ten."""

    def start(self):
        self.dug = self.found = self.eaten = 0

    def play(self):
        self.dug, self.found, self.eaten = self.dug + 6, self.found + 2, self.eaten + 4
        if self.random.random() < 0.1 or self.dug == 120:
            self.end(won=self.dug == 120)


TOSS = balance.study(Toss, runs=2000)


def covers(rows, truths):
    """With a little room, since many intervals are tried."""
    return bool((abs(rows["estimate"] - truths) < 0.8 * (rows["high"] - rows["low"])).all())


def test_skills():
    found = TOSS.skills()
    assert covers(found.data, [0.3, 0.6, 0.6])
    assert found.title.startswith("For average, win rate is")


def test_a_curve_and_where_it_meets_the_target():
    found = TOSS.curve("chance", [0.1, 0.7])
    assert covers(found.data.query("bot == 'average'"), [0.3, 0.6, 0.9])
    assert "lies with chance between 0.4 and 0.7" in found.text
    assert "is met with chance at 0.6" in TOSS.curve("chance").text


def test_a_map_looks_beyond_its_own_row_for_the_target():
    found = TOSS.map("chance", "charm", [0.1], [0.4])
    assert covers(found.data, found.data["chance"] + found.data["charm"])
    assert "is met with charm at 0.4." in found.text
    assert "No cell reaches" in TOSS.map("chance", "charm", [0.1], [0.1]).text


def test_a_feature_is_worth_what_is_lost_without_it():
    found = TOSS.without({"charm": {"charm": 0}, "nothing": {}})
    assert covers(found.data, [20, 0])
    assert found.title.startswith("“charm” raises win rate")


def test_strategies_are_ranked_against_the_usual_one():
    found = balance.study(Toss, bot=meek, runs=2000).strategies({"same": meek, "brave": bold})
    assert covers(found.data, [30, 0])
    assert found.title.startswith("The best strategy is “brave”: it raises")


def test_survival():
    curve = balance.study(Mine, runs=2000).survival().data.query("bot == 'average'")
    assert covers(curve, 0.9 ** curve["moves"].astype(int).clip(upper=19))


def test_sources_and_sinks():
    found = balance.study(Mine, runs=200).economy(["dug", "found"], "eaten")
    assert found.title == "The sinks take 50% of what the sources pay"
    assert found.data.drop_duplicates().to_numpy().tolist() == [[6, 2, 4]]
    assert found.plot().get_xlabel() == "time played (moves)"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: TOSS.curve("chanse"), "Did you mean"),
        (lambda: TOSS.curve("chance", 3), "list"),
        (lambda: TOSS.map("charm", "charm"), "two different"),
        (lambda: TOSS.without(["charm"]), "give a dict"),
        (lambda: TOSS.strategies([]), "list of bots"),
        (lambda: TOSS.economy("gold"), "gold"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(labgames.InputError, match=message):
        call()


def test_a_label_is_words():
    names = ["levels.3.rock_rate", "fruits.fig.arrow.gain", "bonuses.2.reward", "score.batch"]
    words = ["level 3 rock rate", "fig arrow gain", "bonus 2 reward", "score batch"]
    assert list(labels.parameters(names).values()) == words
    assert labels.parameters(["cards.axe.cost", "tools.axe.cost"])["tools.axe.cost"].count(".") == 2


LONG = "the very long name of a thing in this game, number"


class Tower(Toss):
    numbers = {"levels": [{"name": f"{LONG} {n}", "chance": 0.9 - n / 20} for n in range(12)]}
    targets = [f"average wins level {n} between 40% and 90%" for n in range(1, 13)]

    def moves(self):
        return ["bold", "meek", *(f"{LONG} {n}" for n in range(6))]

    def play(self, move):
        self.end(won=self.random.random() < self.level.chance / (1 if move == "bold" else 2))


LONG_BOTS = {f"{LONG} {n}": meek for n in range(8)}
CROWDED = {
    "skills": lambda: balance.study(Tower, runs=50).skills(),
    "strategies": lambda: balance.study(Tower, level=1, runs=50).strategies(LONG_BOTS),
    "check": lambda: balance.check(Tower, runs=100),
    "choices": lambda: balance.choices(Tower, level=1, runs=50),
    "journey": lambda: balance.journey(Tower, players=100),
    "tornado": lambda: balance.sensitivity(Tower, runs=2000, spread=0.9).tornado(),
    "report": lambda: balance.report(Tower, runs=100, seconds=2),
}


@pytest.mark.parametrize("name", CROWDED)
def test_no_labels_collide_with_twelve_levels_and_long_names(name):
    finding = CROWDED[name]()
    ax = finding.plot((figure := plot_style.figure(finding._height)).subplots())
    figure.draw_without_rendering()
    assert finding.title.count("%") <= 2
    for axes in ax, *ax.child_axes:
        texts = [*axes.texts, *axes.get_xticklabels(), *axes.get_yticklabels()]
        boxes = [
            one.get_window_extent() for one in texts if one.get_text() and not one.get_rotation()
        ]
        assert not any(
            a.padded(-1).overlaps(b.padded(-1)) for a, b in itertools.combinations(boxes, 2)
        )
