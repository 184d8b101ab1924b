"""Cross-validation folds."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray


def stratified_folds(classes: Sequence[str], folds: int, seed: int) -> NDArray[np.int64]:
    """Folds that differ by at most one protein, in size and in each class."""
    shuffled = np.random.default_rng(seed).permutation(len(classes))
    dealt = shuffled[np.argsort(np.asarray(classes)[shuffled], kind="stable")]
    assigned = np.empty(len(classes), dtype=np.int64)
    assigned[dealt] = np.arange(len(classes)) % folds
    return assigned


def grouped_folds(
    labels: NDArray[np.integer], groups: NDArray[np.integer], folds: int, seed: int
) -> NDArray[np.int64]:
    """Folds that keep each group whole. The largest go first, to where their classes are rarest."""
    _, members = np.unique(groups, return_inverse=True)
    counts = np.zeros((members.max() + 1, labels.max() + 1))
    np.add.at(counts, (members, labels), 1)
    shuffled = np.random.default_rng(seed).permutation(len(counts))
    held, assigned = np.zeros((folds, counts.shape[1])), np.zeros(len(counts), np.int64)
    for group in shuffled[np.argsort(-counts[shuffled].sum(axis=1), kind="stable")]:
        assigned[group] = np.argmin(held @ counts[group] + 1e-6 * held.sum(axis=1))
        held[assigned[group]] += counts[group]
    return assigned[members]
