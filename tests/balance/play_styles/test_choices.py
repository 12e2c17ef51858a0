import pytest

import balance
import labgames
from tests.balance.play_styles.flawed import Cards
from tests.labgames.class_games.games import TopCard


def test_dead_and_compulsory_cards():
    found = balance.choices(Cards, runs=200)
    assert found.compulsory == ["bomb"]
    assert "feather" in found.dead
    bomb = found.data.iloc[0]
    assert (bomb.picked > 0.95, bomb.estimate > 0.4) == (True, True)
    assert "play" not in list(found.data.choice)  # every move has it
    assert found.skill.low > 0.03
    assert found.plot()


@pytest.mark.filterwarnings("ignore:.*no better than random")
def test_pure_luck():
    found = balance.choices(TopCard, runs=1000)
    assert found.skill.high < 0.02
    assert not found.compulsory


def test_the_loss_is_the_true_one():
    class Dice(labgames.Game):
        def moves(self):
            return [6, 4, 2]

        def play(self, sides):
            self.score = self.random.randint(1, sides)
            self.end()

    found = balance.choices(Dice, bot=lambda game: max(game.moves()), runs=2000)
    loss = found.data.set_index("choice").loc["6"]
    assert loss.low < 3.5 - 2.5 < loss.high
    assert sorted(found.dead) == ["2", "4"]


def test_a_game_of_records():
    found = balance.choices("pastry", level=1, runs=50)
    assert {"up", "down"} <= set(found.compulsory)
    assert "continue" not in list(found.data.choice)
