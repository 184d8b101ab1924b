"""Fitting the projection and the classifier to the families' vectors."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import eigh

from enzyclass import ec
from enzyclass.esm import mlp
from enzyclass.esm.embedding import CLASSIFIER_LEVEL
from enzyclass.learning import softmax

DIMENSIONS = 512


def fit_projection(
    vectors: NDArray[Any], cells: Sequence[str]
) -> tuple[NDArray[Any], NDArray[Any]]:
    """The centre and the axes along which functions differ more than one function's families."""
    centre, spread = vectors.mean(axis=0), vectors.std(axis=0) + 1e-6
    scaled = (vectors - centre) / spread
    complete = np.array([bool(cell) and "-" not in cell for cell in cells])
    _, labels, counts = np.unique(
        np.array(cells)[complete], return_inverse=True, return_counts=True
    )
    means = np.zeros((len(counts), vectors.shape[1]), np.float32)
    np.add.at(means, labels, scaled[complete])
    residuals = scaled[complete] - (means / counts[:, None].astype("f4"))[labels]
    freedom = len(residuals) - len(counts) + 1
    # With few families, the spread within a function is poorly known and is shrunk further.
    within = residuals.T @ residuals / freedom + (0.005 + 100 / freedom) * np.eye(len(centre))
    _, axes = eigh(scaled.T @ scaled / len(scaled), within)
    kept = axes[:, ::-1][:, : min(DIMENSIONS, len(vectors) - 1)] / spread[:, None]
    return centre, kept.astype(np.float16).astype(np.float32)


def classifier_outputs(cells: Sequence[str]) -> list[str]:
    """One output for each sub-subclass, and for whatever partial ECs do not fall under one."""
    numbers = {ec.cut(number, CLASSIFIER_LEVEL) for cell in cells for number in ec.split(cell)}
    inner = {ec.cut(number, level) for number in numbers for level in range(1, ec.depth(number))}
    return ["", *sorted(numbers - inner)]


def fit_classifier(
    projected: NDArray[Any], cells: Sequence[str], outputs: Sequence[str], seed: int
) -> mlp.Mlp:
    """A partial or multiple EC rewards any output that agrees with it."""
    distinct, labels = np.unique(np.array(cells), return_inverse=True)
    under: dict[str, list[int]] = {"": [0]}
    for column, output in enumerate(outputs[1:], 1):
        for level in range(1, ec.depth(output) + 1):
            under.setdefault(ec.cut(output, level), []).append(column)
    allowed = np.zeros((len(distinct), len(outputs)), np.float32)
    for row, cell in enumerate(distinct):
        for number in [ec.cut(n, CLASSIFIER_LEVEL) for n in ec.split(cell)] or [""]:
            allowed[row, under[number]] = 1

    def error(logits: NDArray[Any], rows: NDArray[Any]) -> NDArray[Any]:
        shares = softmax(logits)
        agreeing = (shares + 1e-9) * allowed[labels[rows]]
        return np.asarray(shares - agreeing / agreeing.sum(axis=1, keepdims=True))

    sizes = [768, len(outputs)]
    return mlp.fit(projected, sizes, error, epochs=12, noise=0.3, decay=0.2, seed=seed)
