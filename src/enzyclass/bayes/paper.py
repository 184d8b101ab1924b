"""The paper's steps before the classifier: pruning, the cosine transform and resampling."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.fft import dct

MIN_CORRELATION = 0.8
MIN_SUPPORT = 0.6


def correlated_pairs(table: NDArray[Any]) -> NDArray[np.bool_]:
    """Which parameters of one structure go together. A constant one goes with nothing."""
    values = np.nan_to_num(table).astype(float)
    centred = values - values.mean(axis=0)
    scaled = centred / np.maximum(np.linalg.norm(centred, axis=0), 1e-6)
    return np.asarray(np.abs(scaled.T @ scaled) >= MIN_CORRELATION)


def prune(pairs: NDArray[np.bool_], rng: np.random.Generator) -> NDArray[np.bool_]:
    """The parameters kept once one of each frequently correlated pair is dropped at random."""
    frequent = np.triu(np.mean(pairs, axis=0) >= MIN_SUPPORT, 1)
    kept = np.ones(len(frequent), bool)
    for pair in np.argwhere(frequent):
        if kept[pair].all():
            kept[rng.choice(pair)] = False
    return kept


def coefficients(table: NDArray[Any], count: int) -> NDArray[Any]:
    """Parameters by their first `count` orthonormal DCT terms; a short chain's last ones are 0."""
    terms = dct(np.nan_to_num(table).astype(float), axis=0, norm="ortho")[:count]
    return np.pad(terms, [(0, count - len(terms)), (0, 0)]).T


def resample(labels: NDArray[Any], rng: np.random.Generator) -> NDArray[Any]:
    """Rows drawn with replacement to uniform classes, keeping the total."""
    classes = np.unique(labels)
    shares = np.array_split(np.arange(len(labels)), len(classes))
    return np.concatenate(
        [
            rng.choice(np.flatnonzero(labels == label), len(share))
            for label, share in zip(classes, shares, strict=True)
        ]
    )
