"""The guide's fifth game, and games with one promise broken."""

from concurrent.futures import ProcessPoolExecutor

import pytest

import balance
import labgames
from labgames import catalog, checking
from tests.labgames.games.window import Headless
from tests.labgames.guide import fishing, guide_code

pytestmark = pytest.mark.usefixtures("own_games")


@pytest.fixture(scope="module")
def made():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(catalog, "_own_games", {})
        return fishing()


@pytest.fixture
def design(made, own_games):
    return catalog.register(made.game)


@pytest.fixture
def check_briefly(monkeypatch):
    """On a short game, which takes less time to play in Python than to compile."""
    monkeypatch.setenv("LABGAMES_BACKEND", "plain")
    monkeypatch.setattr(checking, "_cap_ms", lambda design: 15_000)
    monkeypatch.setattr(checking, "_PRESSES", 300)
    return lambda design: labgames.check_game(design.replace({"goal": 30, "time_limit": 12}))


def test_the_guide_takes_under_150_lines_and_only_public_names():
    lines = guide_code().splitlines()
    assert len([line for line in lines if line.strip()]) < 150
    imports = {line for line in lines if "import" in line and "labgames" in line}
    assert imports == {"import labgames", "from labgames import kit"}


def test_it_keeps_the_contract(design):
    assert len(labgames.check_game(design)) == 8


def test_so_it_does_when_checked_briefly(design, check_briefly):
    assert len(check_briefly(design)) == 8


def test_skill_shows_and_the_state_becomes_columns(design):
    novice, expert = (
        balance.simulate("fishing", bot=bot, runs=300) for bot in ("novice", "expert")
    )
    assert novice["landed"].mean() < expert["landed"].mean()
    assert (expert["won"] == (expert["landed"] == 10)).all()


def test_it_is_checked_tuned_saved_and_loaded(design):
    assert not balance.check(design, runs=2000).passed
    tuned = balance.tune(design, "time_limit", "average wins between 60% and 80%", trials=15).design
    assert tuned["time_limit"] > design["time_limit"]
    for target in "mine", "mine.csv":
        tuned.save(target)
        assert labgames.load("fishing", target) == tuned


def test_it_is_explored_watched_and_explained(design):
    assert balance.explore(design, runs=200).design == design
    runs = balance.simulate(design, runs=50)
    assert balance.watch(runs, "luckiest").play.score == runs["score"].max()
    assert balance.chances(runs, "unluckiest", runs=50).data["estimate"].iloc[-1] == 0
    assert "loses" in balance.losses(design, runs=200)[0].title


def test_a_person_plays_it_posts_a_score_and_is_recorded(design):
    window = Headless(design.replace({"goal": 1, "bite_lasts": 5})).keys("Enter", "Escape")
    assert window.shows("Paused")
    window.keys("Escape")
    while not window.shows("Strike!"):
        window.wait(0.5)
    assert window.keys(" ").wait(1.5).shows("You Win!")
    assert window.post("A").shows("High Scores", "first score")
    assert [(play.won, play.fault) for play in labgames.plays("fishing")] == [(True, "")]


def test_another_process_is_refused(design):
    with ProcessPoolExecutor(1) as executor, pytest.raises(labgames.InputError, match="no other"):
        balance.simulate(design, runs=5, executor=executor)


@pytest.mark.parametrize(
    ("old", "new", "broken"),
    [
        ("    biting: bool", "    biting: bool\n    luck: kit.Luck", "cannot see the luck"),
        ("def tick(pond, numbers):", "def tick(pond, numbers):\n    return", "comes to an end"),
        ("pond.bad_strikes += 1", "pond.ms += 5", "takes no time"),
        ("pond.ms < pond.bite_ends_ms\n\n", "True\n    pond.score += 1\n\n", "same game"),
        ("pen.circle(640, 330,", "pen.circle(640, math.nan,", "can be drawn"),
        ("pen.circle(640, 330,", "pen.circle(640, pond.sun,", r"drawn.*line \d+:\n.*pond.sun"),
    ],
    ids=lambda text: text[:20],
)
def test_check_game_names_a_broken_promise(old, new, broken, check_briefly):
    with pytest.raises(labgames.InputError, match=f"Broken: [^\n]*{broken}"):
        check_briefly(fishing(old, new))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("pond.quiet_until_ms = 1000", "pond.quiet = 1000", r"line \d+:\n.*\n.*no field 'quiet'"),
        ("def start(pond, numbers)", "def start(pond)", r"write start\(state, numbers\)"),
        ('{" ": STRIKE}', '{"m": STRIKE}', "m mutes"),
        ("    landed: int", "    landed: int\n    level: int", "column called level"),
        ('{" ": STRIKE}', '{"space": STRIKE}', "no key is called 'space'"),
        ("    landed: int", "    landed: int = 2", "landed cannot have a default.*in start"),
        ("(kit.Schema):", "(kit.Schema):\n    lives: int = 3", "lives needs a kind.*kit.Count"),
        ("    if sight.biting or jumpy:", "    return STRIKE\n    if jumpy:", "with kit.plan"),
        ("    if key != STRIKE:\n        return", "    if key:\n        return 0", "nothing"),
        ("pond.score += 100", "numbers.goal += 1", r"numbers.goal \+= 1\n.*numbers alone"),
        ("    landed: int", "    landed: int = kit.BLANK", "Only a float can start as kit.BLANK"),
        ("state=Pond", "state=Sight", "kit.State"),
    ],
    ids=lambda text: text[:20],
)
@pytest.mark.parametrize("backend", ["compiled", "plain"])
def test_a_slip_in_making_it_is_explained(old, new, message, backend, monkeypatch):
    monkeypatch.setenv("LABGAMES_BACKEND", backend)
    with pytest.raises(labgames.InputError, match=message):
        balance.simulate(fishing(old, new), runs=3)


def test_it_cannot_take_the_name_of_a_shipped_game():
    with pytest.raises(labgames.InputError, match="give a new one"):
        fishing(name="pastry")
