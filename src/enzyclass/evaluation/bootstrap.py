"""Bootstrap intervals over proteins."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

RESAMPLES = 1000


def intervals(
    scores: Callable[[NDArray[Any]], dict[str, float]], proteins: int
) -> dict[str, list[float]]:
    """95% percentile intervals of `scores`, a function of how often each protein is drawn."""
    rng = np.random.default_rng(0)
    draws = [
        scores(np.bincount(rng.integers(proteins, size=proteins), minlength=proteins))
        for _ in range(RESAMPLES)
    ]
    return {
        name: np.percentile([draw[name] for draw in draws], [2.5, 97.5]).tolist()
        for name in draws[0]
    }
