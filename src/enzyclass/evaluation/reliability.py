"""Whether probabilities mean what they say."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from enzyclass import ec

BINS = 10


def is_right(call: str, truth: Sequence[str]) -> bool | None:
    """Whether a call is right as written; None where a partial truth cannot tell."""
    if call in ec.at_level(truth, ec.depth(call)):
        return True
    return None if any(ec.cut(call, ec.depth(known)) == known for known in truth) else False


def reliability(probabilities: ArrayLike, outcomes: ArrayLike) -> dict[str, Any]:
    """Expected calibration error over ten equal bins, and the curves behind it."""
    stated, right = np.asarray(probabilities, float), np.asarray(outcomes, float)
    place = np.minimum((stated * BINS).astype(int), BINS - 1)
    bins = [
        {
            "calls": int(inside.sum()),
            "probability": float(stated[inside].mean()),
            "right": float(right[inside].mean()),
        }
        for inside in (place == number for number in np.unique(place))
    ]
    gap = sum(row["calls"] * abs(row["probability"] - row["right"]) for row in bins)
    thresholds = np.unique(np.quantile(stated, np.linspace(0, 0.98, 50), method="lower"))
    return {
        "calibration_error": gap / len(stated),
        "bins": bins,
        "precision_by_coverage": [
            {
                "threshold": float(threshold),
                "coverage": float(np.mean(stated >= threshold)),
                "precision": float(right[stated >= threshold].mean()),
            }
            for threshold in thresholds
        ],
    }
