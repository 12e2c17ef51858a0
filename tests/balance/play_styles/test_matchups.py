import pytest

import balance
import labgames
from labgames.examples.pig import Pig, hold_at
from tests.labgames.class_games.games import Hands, TicTacToe


def test_a_cycle_and_its_even_mix():
    found = balance.matchups(Hands, ["rock", "paper", "scissors"], runs=50)
    shares = found.data.set_index(["bot", "other"]).estimate
    assert (len(shares), shares["paper", "rock"], shares["rock", "paper"]) == (6, 1, 0)
    assert found.dominant is None
    assert "paper beats rock" in found.title
    assert found.equilibrium == pytest.approx(dict.fromkeys(Hands.bots, 1 / 3))
    assert found.plot()


def test_a_dominant_strategy_and_the_first_seats_edge():
    found = balance.matchups(
        Pig, [hold_at, labgames.bot(Pig, hold_at, limit=8), "random"], runs=3000
    )
    assert (found.dominant, found.cycle, found.equilibrium["hold_at"]) == ("hold_at", [], 1)
    assert 0.5 < found.first_seat.low < 0.534698 < found.first_seat.high
    assert found.draws.estimate == 0


def test_draws_count_half_and_seats_are_swapped():
    def any_cell(game):
        return game.random.choice(game.moves())

    found = balance.matchups(TicTacToe, ["random", any_cell], runs=3000)
    assert found.data.low[0] < 0.5 < found.data.high[0]
    assert found.data.estimate.sum() == pytest.approx(1)
    assert found.draws.low < 8 / 63 < found.draws.high
    assert found.first_seat.low < 737 / 1260 + 4 / 63 < found.first_seat.high


class Race(labgames.Game):
    players = 3
    numbers = {"dice": [6, 6, 6], "deck_1": ["a"], "deck_2": ["a"], "deck_3": ["a"]}

    def play(self):
        numbers = self.numbers
        rolls = [
            self.random.uniform(0, sides) + 9 * len(numbers[f"deck_{seat}"])
            for seat, sides in enumerate(numbers.dice, 1)
        ]
        self.end(winner=rolls.index(max(rolls)))


def test_variants_in_three_seats():
    found = balance.matchups(Race, variants={"dice": [6, 12]}, runs=2000)
    row = found.data.set_index("bot").loc["12"]
    assert row.low < 1 / 2 + 1 / 2 * 1 / 3 < row.high
    assert found.dominant == "12"
    assert "fair share is 33%" in found.text
    decks = {"deck_*": {"thin": ["a"], "thick": ["a", "b"]}}
    assert balance.matchups(Race, variants=decks, runs=50).dominant == "thick"


@pytest.mark.parametrize("game", ["pastry", "farm"])
def test_one_seat_is_judged_on_shared_luck(game):
    found = balance.matchups(game, ["novice", "expert"], runs=50)
    assert (found.dominant, found.first_seat) == ("expert", None)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"bots": ["random"]}, "from 2 to 30"),
        ({"bots": [["random", "hold_at"], "random"]}, "flat list"),
        ({"variants": {"goal": [1, 2]}}, "no number goal.1"),
        ({"variants": ["elf"]}, "one name and its values"),
    ],
)
def test_bad_input(given, message):
    with pytest.raises(labgames.InputError, match=message):
        balance.matchups(Pig, **given)
