"""A small network that rates a position and each of its moves, and the steps that improve it."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

_WIDTH = 96
_FARTHEST = 8  # from a feature's mean, in its own scale
_FIRST_BIAS = 0.7  # random first biases, so that some units answer to rare values of a feature
_CLIP = 0.2  # how far one round may change the chance of a move
_OPEN_MIND = 0.002  # a pull toward even chances, so that no move is ruled out for good
_DECAY = 0.1  # so that a feature which does not matter fades, and cannot mislead later


class Batch(NamedTuple):
    inputs: Array
    legal: Array
    chosen: Array
    chances: Array  # that the chosen moves had
    advantages: Array
    returns: Array


class Network:
    """Two hidden layers. Output 0 is the position's value, and the rest are the moves' logits."""

    def __init__(self, arrays: list[Array]) -> None:
        self.mean, self.scale, *self.weights = arrays
        self._moments: list[tuple[Array, Array]] = []
        self._steps = 0

    @classmethod
    def new(cls, luck: np.random.Generator) -> "Network":
        inner = luck.normal(0, (2 / _WIDTH) ** 0.5, (_WIDTH, _WIDTH))
        shapes = [0], [0], [0, _WIDTH], [_WIDTH], [_WIDTH], [_WIDTH, 1], [1]
        *before, second_bias, last, last_bias = (np.zeros(shape, np.float32) for shape in shapes)
        before[-1] += luck.normal(0, _FIRST_BIAS, _WIDTH)
        return cls([*before, inner.astype(np.float32), second_bias, last, last_bias])

    @property
    def arrays(self) -> list[Array]:
        return [self.mean, self.scale, *self.weights]

    def inputs(self, features: Array) -> Array:
        scaled = (features[:, : len(self.mean)] - self.mean) / self.scale
        scaled[np.isnan(scaled)] = 0
        return np.asarray(scaled.clip(-_FARTHEST, _FARTHEST, out=scaled))

    def rate(self, inputs: Array, moves: int) -> tuple[Array, Array]:
        """The value of each position, and its logits. A move that is new to it has 0."""
        outputs = self._layers(inputs)[-1]
        if (lacking := moves + 1 - outputs.shape[1]) > 0:
            outputs = np.pad(outputs, [(0, 0), (0, lacking)])
        return outputs[:, 0], outputs[:, 1:]

    def fit_to(self, features: Array, moves: int, pull: float, luck: np.random.Generator) -> None:
        """Make room for new features and moves, and draw the scaling toward that of `features`."""
        is_blank, known = np.isnan(features), len(self.mean)
        mean = np.nansum(features, 0) / np.maximum((~is_blank).sum(0), 1)
        mean[:known] = np.where(is_blank[:, :known].all(0), self.mean, mean[:known])
        features = np.where(is_blank, mean, features)
        # A rare feature has a tiny deviation, which would make it huge when it comes.
        scale = np.maximum(features.std(0), np.abs(features - mean).max(0) / 4)
        scale = np.where(scale > 1e-9, scale, np.concatenate([self.scale, 1 + 0 * scale[known:]]))
        self.mean, self.scale = (
            np.concatenate([old + pull * (new[:known] - old), new[known:]])
            for old, new in ((self.mean, mean), (self.scale, scale))
        )
        first, *middle, last, bias = self.weights
        more = luck.normal(0, 0.05 if known else len(mean) ** -0.5, (len(mean) - known, _WIDTH))
        first, new_moves = np.vstack([first, more], dtype=np.float32), moves + 1 - len(bias)
        self.weights = [
            first,
            *middle,
            np.pad(last, [(0, 0), (0, new_moves)]),
            np.pad(bias, (0, new_moves)),
        ]
        if len(more) or new_moves:
            self._moments = []

    def soften(self, share: float) -> None:
        """Make it less sure of its moves, so that it tries others again."""
        for weights in self.weights[-2:]:
            weights[..., 1:] *= share

    def improve(self, batch: Batch, rate: float, curiosity: float) -> None:
        """One step of proximal policy optimisation. `curiosity` is the weight of entropy."""
        layers = self._layers(batch.inputs)
        outputs, rows = layers.pop(), np.arange(len(batch.chosen))
        chances = softmax(outputs[:, 1:], batch.legal)
        ratio = chances[rows, batch.chosen] / batch.chances
        has_room = np.where(batch.advantages > 0, ratio < 1 + _CLIP, ratio > 1 - _CLIP)
        push = (has_room * ratio.clip(max=3) * batch.advantages).astype(np.float32)
        logs = np.log(chances + 1e-12)
        entropy = -(chances * logs).sum(1, keepdims=True)
        slope = np.empty_like(outputs)  # of the gain, by each output
        slope[:, 0] = batch.returns - outputs[:, 0]
        slope[:, 1:] = -chances * (push[:, None] + curiosity * (logs + entropy))
        slope[:, 1:] += _OPEN_MIND * (batch.legal / batch.legal.sum(1, keepdims=True) - chances)
        slope[rows, 1 + batch.chosen] += push
        gradients: list[Array] = []
        for below, weights in zip(layers[::-1], self.weights[-2::-2], strict=True):
            gradients[:0] = below.T @ slope, slope.sum(0)
            if below is not batch.inputs:
                slope = (slope @ weights.T) * (below > 0)
        self._adam([one / len(rows) for one in gradients], rate)
        self.weights[0] *= 1 - _DECAY * rate

    def _layers(self, inputs: Array) -> list[Array]:
        layers = [inputs]
        for index in range(0, len(self.weights), 2):
            sums = layers[-1] @ self.weights[index]
            sums += self.weights[index + 1]
            layers.append(sums if index + 2 == len(self.weights) else np.maximum(sums, 0, out=sums))
        return layers

    def _adam(self, gradients: list[Array], rate: float) -> None:
        if not self._moments:
            self._moments, self._steps = [(0 * one, 0 * one) for one in self.weights], 0
        self._steps += 1
        rate *= (1 - 0.99**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for weights, gradient, (mean, square) in zip(
            self.weights, gradients, self._moments, strict=True
        ):
            gradient += 1e-12  # keeps Adam's moments from decaying into slow denormal floats
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient - square)
            weights += rate * mean / (np.sqrt(square) + 1e-5)


def softmax(logits: Array, legal: Array) -> Array:
    masked = np.where(legal, logits, -np.inf)
    powers = np.exp((masked - masked.max(1, keepdims=True)).clip(-40)) * legal
    return np.asarray(powers / powers.sum(1, keepdims=True))


def sample(chances: Array, draws: Any) -> Array:
    """A column for each row, by its chances and a draw from 0 up to 1."""
    sums = chances.cumsum(1)
    return np.asarray((sums > np.asarray(draws)[:, None] * sums[:, -1:]).argmax(1))
