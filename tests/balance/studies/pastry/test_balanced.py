import balance
import labgames


def test_the_tuner_finds_the_preset():
    found = balance.tune(labgames.load("pastry", "as_written"))
    assert found.design == labgames.load("pastry", "balanced")
