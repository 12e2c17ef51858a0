"""Plays made by a bot, which stand in for a person's."""

import labgames
from balance.replays.rows import bot_play
from balance.running.experiment import Experiment

LEVELS = {"pastry": 3, "farm": None, "pachinko": 1, "tailoring": 4}
KNOWN_LIMITS = {
    "pastry": {
        "reaction_seconds": 0.5,
        "taps_per_second": 3.2,
        "timing_error_seconds": 0.08,
        "slip_chance": 0.05,
    },
    "farm": {"reaction_seconds": 0.6, "taps_per_second": 7, "pointing_seconds": 0.6},
    "pachinko": {"reaction_seconds": 0.2, "taps_per_second": 6.5},
    "tailoring": {"think_seconds": 2.6, "taps_per_second": 3, "pointing_seconds": 0.7},
}


def play_by(game, bot="average", run=0, seed=1, level=..., max_seconds=None):
    design = labgames.load(game) if isinstance(game, str) else game
    level = LEVELS.get(design.game.name) if level is ... else level
    return bot_play(Experiment(design, bot, 1, seed, level, max_seconds), run)


def plays_by_a_known_bot(game, count, first_seed=100, **options):
    bot = labgames.bot(game, **KNOWN_LIMITS[game])
    if game == "pastry":  # only a player who has to wait for the ovens shows a reaction time
        options["level"] = 1
    return [play_by(game, bot, seed=first_seed + number, **options) for number in range(count)]
