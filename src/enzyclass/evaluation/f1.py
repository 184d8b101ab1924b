"""F1 of sets of EC numbers."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from enzyclass import ec
from enzyclass.evaluation.bootstrap import intervals
from enzyclass.evaluation.main_class import ratio


def f1_scores(
    truth: Sequence[Sequence[str]], predicted: Sequence[Sequence[str]], level: int
) -> dict[str, Any] | None:
    """Over the proteins whose truth reaches `level`; None if there are none."""
    pairs = [
        (known, ec.at_level(called, level))
        for numbers, called in zip(truth, predicted, strict=True)
        if (known := ec.at_level(numbers, level))
    ]
    if not pairs:
        return None
    index: dict[str, int] = {}
    protein, label, is_true, is_called = np.array(
        [
            (row, index.setdefault(number, len(index)), number in known, number in called)
            for row, (known, called) in enumerate(pairs)
            for number in sorted(known | called)
        ]
    ).T
    hit, size = 2 * is_true * is_called, is_true + is_called
    own = np.bincount(protein, hit) / np.bincount(protein, size)

    def scores(drawn: NDArray[Any]) -> dict[str, float]:
        hits, sizes, support = (
            np.bincount(label, drawn[protein] * values) for values in (hit, size, is_true)
        )
        return {
            "per_protein_f1": float(np.average(own, weights=drawn)),
            "micro_f1": float(hits.sum() / sizes.sum()),
            "weighted_f1": float(np.average(ratio(hits, sizes), weights=support)),
        }

    return {
        "proteins": len(pairs),
        **scores(np.ones(len(pairs))),
        "intervals": intervals(scores, len(pairs)),
    }
