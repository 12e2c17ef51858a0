"""Plays made by a bot, which stand in for a person's."""

import labgames
from balance.experiment import Experiment
from balance.replays.rows import bot_play

LEVELS = {"pastry": 3, "farm": None, "pachinko": 1, "tailoring": 4}


def play_by(game, bot="average", run=0, seed=1, level=..., max_seconds=None):
    design = labgames.load(game) if isinstance(game, str) else game
    level = LEVELS.get(design.game.name) if level is ... else level
    return bot_play(Experiment(design, bot, 1, seed, level, max_seconds), run)
