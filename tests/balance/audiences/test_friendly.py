"""`make check` holds each friendly preset to its targets."""

import pytest

import labgames
from labgames.folders import shipped_notebooks


@pytest.mark.parametrize("game", labgames.list_games())
def test_it_is_for_a_beginner_and_the_play_notebook_opens_it(game):
    targets = labgames.load(game, "friendly").targets
    assert "audience finishes at least 50%" in targets
    assert targets[0].startswith("novice wins")
    notebook = (shipped_notebooks() / f"play_{game}.ipynb").read_text(encoding="utf-8")
    assert rf"labgames.play(labgames.load(\"{game}\", \"friendly\"))" in notebook
