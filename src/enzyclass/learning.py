"""What the methods' small networks share. `xp` is NumPy, or torch for a GPU."""

from collections.abc import Mapping
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = Any
Shapes = Mapping[str, tuple[int, ...]]


def views(flat: Array, shapes: Shapes) -> dict[str, Array]:
    """Named views into one vector, which lets an optimiser update all of them in one step."""
    named, start = {}, 0
    for name, shape in shapes.items():
        named[name] = flat[start : start + prod(shape)].reshape(shape)
        start += prod(shape)
    return named


def softmax(logits: Array, xp: Any = np) -> Array:
    weights = xp.exp(logits - xp.amax(logits, axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)


def sigmoid(logits: Array) -> Array:
    return 0.5 + 0.5 * np.tanh(0.5 * logits)


class Optimiser:
    """Gradient descent with dampened momentum or, if `adaptive`, AdamW."""

    def __init__(
        self, weights: Array, momentum: float, adaptive: bool, decay: float = 0, xp: Any = np
    ):
        self.weights, self.momentum, self.adaptive, self.decay = weights, momentum, adaptive, decay
        self.velocity, self.square = xp.zeros_like(weights), xp.zeros_like(weights)
        self.steps = 0
        self._xp = xp

    def step(self, gradient: Array, rate: float) -> None:
        self.steps += 1
        self.velocity += (1 - self.momentum) * (gradient - self.velocity)
        update = self.velocity
        if self.adaptive:
            self.square += 0.001 * (gradient * gradient - self.square)
            update = update / (self._xp.sqrt(self.square) + 1e-9)
            rate_factor = (1 - 0.999**self.steps) ** 0.5 / (1 - self.momentum**self.steps)
        else:
            rate_factor = 1
        if self.decay:
            self.weights *= 1 - rate * self.decay
        self.weights -= rate * rate_factor * update


def log_probabilities(probabilities: NDArray[Any]) -> NDArray[Any]:
    return np.asarray(np.log(probabilities + 1e-12))


def cross_entropy(probabilities: NDArray[Any], labels: NDArray[Any]) -> float:
    return float(-log_probabilities(probabilities[np.arange(len(labels)), labels]).mean())


def fit_temperature(logits: NDArray[Any], labels: NDArray[Any]) -> float:
    """The divisor of the logits that makes the labels most likely. The top class stays the same."""
    candidates = np.geomspace(0.1, 10_000, 500)
    return float(min(candidates, key=lambda value: cross_entropy(softmax(logits / value), labels)))
