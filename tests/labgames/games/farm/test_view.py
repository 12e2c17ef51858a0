"""Every screen, ticked and drawn without a browser."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import labgames
from labgames.games.farm.records import DOLLAR
from labgames.games.farm.view import art, look, pattern
from labgames.games.farm.view.words import dollars
from labgames.stage.app import Event
from tests.labgames.games.farm.helpers import FRUITS, bonus, design
from tests.labgames.games.window import Headless


class Window(Headless):
    def click(self, box, times=1):
        self.send(*[Event("down", "", "", *box.centre)] * times)
        return self

    def start(self):
        self.field = self.keys("Enter").app.screen.field
        self.layout = self.field.layout
        return self


@given(
    st.integers(1, 10**18) | st.integers(998 * DOLLAR, 1002 * DOLLAR),
    st.integers(-2 * DOLLAR, 2 * DOLLAR),
)
def test_a_wallet_that_shows_the_price_can_pay_it(price, difference):
    def shown(text):
        return float(text.replace("$", "").replace(",", ""))

    wallet = max(price + difference, 0)
    assert wallet >= price or shown(dollars(wallet)) < shown(dollars(price, up=True))


def test_money_reads_well():
    assert [dollars(amount * DOLLAR) for amount in (0, 1.5, 999.999, 1234.9)] == [
        "$0",
        "$1.50",
        "$999.99",
        "$1,234",
    ]
    assert dollars(1234.1 * DOLLAR, up=True) == "$1,235"


def test_a_lock_reveals_its_section_and_upgrades_show_their_effect():
    window = Window(design()).wait(0.1)
    assert window.shows("Let's Farm", "retire on $100,000")
    layout = window.start().layout
    assert window.shows("Free", "Click the Lock!")
    assert window.click(layout.fruit(1)).heard[-1] == "cannot"
    assert (
        window.click(layout.fruit(0))
        .wait(1)
        .shows("$1 a click", "0 Clicks per Second", "keep clicking")
    )
    assert window.click(layout.fruit(0), 3).wait(0.1).shows("+$1", "in 0:02", "in 0:07")
    window.click(layout.fruit(0), 12).click(layout.upgrade(0, True)).click(layout.upgrade(0, False))
    assert window.shows("$4 a click", "2 Clicks per Second", "Hands earn $8 a second")
    assert {"unlock", "trophy", "buy"} <= set(window.heard)


def test_the_buying_amount_changes_the_buttons():
    window = Window(design(), start={"wallet": 75}).start().keys("1")
    assert window.click(look.AMOUNTS[10]).shows("$10,230")
    assert window.click(window.layout.upgrade(0, True)).field.farm.purchases == 0
    assert window.keys("b").shows('"$70"')
    assert window.click(window.layout.upgrade(0, True)).field.farm.purchases == 3


def test_the_wallet_counts_up_to_its_true_figure_and_never_beyond():
    window = Window(design(), start={"wallet": 50}).start().keys("1", "2", "3", "3")
    window.send(seconds=0.02)
    assert 0 < window.field._wallet < 100 * DOLLAR
    assert window.wait(1).field._wallet == 100 * DOLLAR


def test_from_a_bonus_won_and_one_missed_to_the_chart_and_a_new_round():
    window = Window(design(goal=900, bonuses=[bonus(100), bonus(500)])).start()
    window.keys("1").click(window.layout.fruit(0), 50).keys("2", "3", "3")
    assert window.shows("Bonus: $7", "Get ready")
    buttons = pattern.buttons(3)
    for fruit in window.wait(1).field.farm.pattern[:3]:
        window.click(buttons[fruit])
    assert window.wait(0.1).shows("Bonus! +$7")
    window.keys(*"3333").wait(1).click(buttons[window.field.farm.pattern[0] - 1])
    assert window.wait(0.1).shows("Wrong fruit! Bonus missed")
    window.keys(*"3333", "Enter")
    assert window.wait(2).shows(
        "You're a Great Farmer!", "World's Greatest Farmer", "1 of 2", "Play Again"
    )
    assert window.post("grower").shows("Best Times", "grower", "0:02.2", "fastest")
    assert window.press("Home").start().field.farm.lifetime == 0


def test_the_game_saves_itself_and_earns_nothing_while_closed():
    first = Window(design()).start().keys(*"111111")
    first.click(first.layout.upgrade(0, False)).wait(2.5)
    assert Window(design()).wait(3).shows("as you left it: $4 after 0:02")
    first.send(Event("blur"))
    assert first.wait(3).shows("Paused", "Your farm is saved")
    assert Window(design()).start().wait(1).field.farm.wallet == 7 * DOLLAR


def test_new_game_asks_first():
    Window(design()).start().keys(*"1111z")
    assert Window(design()).press("New Game").keys("Enter").shows("as you left it: $3", "Continue")
    assert Window(design()).keys("ArrowRight", "Enter", "y").app.screen.field.farm.clicks == 0
    assert Window(design()).start().field.farm.clicks == 0


def test_a_practice_game_neither_reads_nor_writes_the_save():
    Window(design()).start().keys(*"1111z")
    practice = Window(design(), speed=2).start()
    assert practice.field.farm.clicks == 0
    practice.keys(*"11111111").wait(3).keys("z")
    assert Window(design()).start().field.farm.clicks == 3


def test_trouble_with_a_save_is_shown(tmp_path):
    Window(design()).start().keys(*"1111z")
    (save,) = (tmp_path / "home/saves").iterdir()
    save.write_text("{")
    window = Window(design()).wait(0.1)
    assert window.shows("Your saved game is damaged")
    (tmp_path / "home").rename(tmp_path / "moved")
    (tmp_path / "home").write_text("in the way")
    assert window.start().wait(2.1).shows("Could not save")


@pytest.mark.parametrize("count", [1, 2, 5])
def test_random_input_on_any_number_of_fruits_breaks_nothing(count):
    fruits = {f"fruit {n}": FRUITS["apple"] | {"unlock_cost": 3 * n} for n in range(count)}
    window, dice = (
        Window(
            design(
                goal=150,
                fruits=fruits,
                trophies={"gold": {"amount": 5}},
                bonuses=[bonus(20, length=12)],
            )
        ),
        random.Random(1),
    )
    for _ in range(500):
        key = dice.choice([*"112233445b", "Enter", "Enter", "z"])
        pointer = Event(
            dice.choice(["down", "move"]), x=dice.uniform(0, 1020), y=dice.uniform(0, 720)
        )
        window.send(Event("key_down", key), pointer, seconds=0.5)
    assert {"unlock", "buy", "pattern", "win"} <= set(window.heard)


def test_a_win_is_kept_until_it_is_posted():
    Window(design(goal=2)).start().keys(*"111")
    window = Window(design(goal=2)).wait(2)
    assert window.shows("You're a Great Farmer!", "Post Time")
    assert window.press("Play Again").keys("Enter").shows("You're a Great Farmer!")
    assert window.press("Post Time").keys("Escape").shows("You're a Great Farmer!")
    assert Window(design(goal=2)).post("grower").shows("Best Times")
    assert Window(design(goal=2)).shows("retire on $2")


def test_a_pattern_that_runs_out_says_so():
    window = Window(design(bonuses=[bonus(1)]), start={"wallet": 60}).start().keys(*"123")
    assert window.wait(6.2).shows("Too slow!")


@pytest.mark.parametrize("older", ["paused", "never started", "new game"])
def test_an_older_output_picks_up_the_newer_save(older):
    first = Window(design())
    if older != "never started":
        first.start().keys(*"111z")
    Window(design()).start().keys(*"1111111z")
    wallet = 6 if older == "never started" else 9
    first.press("New Game").keys("y") if older == "new game" else first.keys("Enter")
    assert first.shows(f"as you left it: ${wallet} ")
    first.start().keys(*"1z")
    assert Window(design()).shows(f"as you left it: ${wallet + 1} ")


def test_a_farm_still_running_elsewhere_never_overwrites_a_newer_save():
    first = Window(design()).start().keys(*"111").wait(2.1)
    Window(design()).start().keys(*"11111z")
    assert first.wait(2.1).shows("a newer game is open elsewhere")
    assert Window(design()).shows("as you left it: $7 ")


def test_a_save_says_that_it_keeps_its_seed():
    Window(design()).start().keys(*"111z")
    window = Window(design())
    assert not window.shows("seed")
    window.attach(labgames.play(design(), seed=7))
    assert window.shows("It keeps its own seed, 1. For seed 7, choose New Game.")
    assert window.press("New Game").keys("y").app.screen.field.farm.seed == 7
    window.attach(labgames.play(design(), seed=8))  # over a save in which nothing has happened
    assert window.start().field.farm.seed == 8


def test_the_pattern_itself_takes_clicks():
    window = Window(design(bonuses=[bonus(1)]), start={"wallet": 60}).start().keys(*"123").wait(1)
    for tile in pattern.tiles(3):
        window.click(tile, 2 if tile != pattern.tiles(3)[-1] else 1)  # a step done ignores clicks
    assert window.wait(0.1).shows("Bonus! +$7")


def test_added_fruits_differ_and_wear_their_names():
    names = ["cherry", "lemon", "durian", "quince"]
    assert len({art.skin(name) for name in names}) == 4
    window = Window(design(fruits=dict.fromkeys(names, FRUITS["apple"])))
    assert window.shows(*(f'"{name}"' for name in names))


def test_a_pause_shows_the_whole_wallet():
    window = Window(design(), start={"wallet": 50}).start().keys("1", "2", "3", "3", "z")
    assert window.shows('"$100"')
