"""A small multilayer network, for the parts of the method that are learned."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from enzyclass.io.arrays import Arrays
from enzyclass.learning import Optimiser, views

Error = Callable[[NDArray[Any], NDArray[Any]], NDArray[Any]]
"""From a batch's logits and row numbers to the loss's derivative by those logits."""


@dataclass(frozen=True)
class Mlp:
    arrays: Arrays

    def activations(self, inputs: NDArray[Any]) -> list[NDArray[Any]]:
        """The standardised inputs, each hidden layer, and the logits."""
        layers = [np.clip((inputs - self.arrays["mean"]) / self.arrays["spread"], -8, 8)]
        depth = len(self.arrays) // 2 - 1
        for layer in range(depth):
            linear = layers[-1] @ self.arrays[f"w{layer}"] + self.arrays[f"b{layer}"]
            layers.append(linear if layer == depth - 1 else np.maximum(linear, 0))
        return layers

    def __call__(self, inputs: NDArray[Any]) -> NDArray[Any]:
        return self.activations(inputs.astype(np.float32, copy=False))[-1]


def fit(
    inputs: NDArray[Any],
    sizes: Sequence[int],
    error: Error,
    *,
    epochs: int,
    rate: float = 3e-3,
    decay: float = 0.05,
    noise: float = 0,
    batch: int = 256,
    seed: int = 0,
) -> Mlp:
    """Train layers of `sizes` by AdamW. `noise` is the share of inputs dropped at each step."""
    rng = np.random.default_rng(seed)
    shapes: dict[str, tuple[int, ...]] = {}
    for layer, (before, after) in enumerate(pairwise([inputs.shape[1], *sizes])):
        shapes |= {f"w{layer}": (before, after), f"b{layer}": (after,)}
    flat = np.zeros(sum(map(prod, shapes.values())), np.float32)
    gradient = np.zeros_like(flat)
    weights, gradients = views(flat, shapes), views(gradient, shapes)
    for layer in range(len(sizes)):
        matrix = weights[f"w{layer}"]
        matrix[...] = rng.normal(0, len(matrix) ** -0.5, matrix.shape)
    inputs = inputs.astype(np.float32, copy=False)
    mean, spread = inputs.mean(axis=0, dtype="f8"), inputs.std(axis=0, dtype="f8") + 1e-3
    model = Mlp({"mean": mean.astype("f4"), "spread": spread.astype("f4"), **weights})
    optimiser = Optimiser(flat, 0.9, adaptive=True, decay=decay)
    # Small training sets still need a few hundred steps.
    per_epoch = -(-len(inputs) // batch)
    steps = max(epochs * per_epoch, 200)
    for step in range(steps):
        if step % per_epoch == 0:
            batches = np.array_split(rng.permutation(len(inputs)), per_epoch)
        rows = batches[step % per_epoch]
        x = inputs[rows]
        if noise:
            centred = (x - model.arrays["mean"]) / (1 - noise)
            x = model.arrays["mean"] + centred * (rng.random(x.shape, np.float32) >= noise)
        layers = model.activations(x)
        delta = error(layers[-1], rows).astype(np.float32) / len(rows)
        for layer in reversed(range(len(sizes))):
            np.matmul(layers[layer].T, delta, out=gradients[f"w{layer}"])
            gradients[f"b{layer}"][...] = delta.sum(axis=0)
            if layer:
                delta = (delta @ weights[f"w{layer}"].T) * (layers[layer] > 0)
        optimiser.step(gradient, rate * min((step + 1) / 50, 1) * (1 - step / steps))
    return model
