"""What a player has learnt. It is plain data, and plays by what it sees alone."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from labgames.engine.decisions import Decision
from labgames.learning.features import Features, Moves
from labgames.learning.network import Array, Network, sample, softmax


@dataclass
class LearntPolicy:
    features: Features
    moves: Moves
    network: Network
    temperature: float = 1  # near 0 it plays its best move, and at 1 it mixes as it learnt to
    # Past this many moves it mixes again, since its best moves may go round in a circle.
    patience: int = 0

    def choose(self, decisions: Sequence[Decision], draws: Sequence[float]) -> list[int]:
        features, places = self.read(decisions)
        logits = self.network.rate(self.network.inputs(features), places.shape[1])[1]
        lengths = np.array([getattr(one[0], "moves_made", 0) for one in decisions])
        logits /= np.where(lengths > self.patience, 1, self.temperature)[:, None]
        chosen = sample(softmax(logits, places >= 0), draws)
        return list(places[np.arange(len(chosen)), chosen].tolist())

    def read(self, decisions: Sequence[Decision], grow: bool = False) -> tuple[Array, Array]:
        # zip(*decisions) would make thousands of objects, and so set off the garbage collector.
        seats, sights = [one[1] for one in decisions], [one[2] for one in decisions]
        legal = [one[3] for one in decisions]
        return self.features.of(sights, seats, grow), self.moves.places(legal, grow)

    def copy(self) -> "LearntPolicy":
        return copy.deepcopy(self)
