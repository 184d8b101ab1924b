"""Scores from a confusion matrix, as the two papers define them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from enzyclass.evaluation.bootstrap import intervals


def confusion(
    truth: NDArray[Any], predicted: NDArray[Any], classes: int, weights: NDArray[Any] | None = None
) -> NDArray[Any]:
    """Rows are true classes. A last column counts the proteins with no prediction."""
    cells = np.bincount(truth * (classes + 1) + predicted, weights, classes * (classes + 1))
    return cells.reshape(classes, classes + 1)


def ratio(top: Any, bottom: Any) -> Any:
    """A quotient that is 0 where there is nothing to divide by."""
    return np.where(bottom > 0, top / np.where(bottom > 0, bottom, 1), 0.0)


def per_class(matrix: NDArray[Any]) -> dict[str, NDArray[Any]]:
    matrix = matrix.astype(float)
    tp = np.diag(matrix)
    fp, fn = matrix.sum(axis=0)[:-1] - tp, matrix.sum(axis=1) - tp
    tn = matrix.sum() - tp - fp - fn
    return {
        "proteins": tp + fn,
        "precision": ratio(tp, tp + fp),
        "sensitivity": ratio(tp, tp + fn),
        "mcc": ratio(tp * tn - fp * fn, np.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))),
        "fpr": ratio(fp, fp + tn),
        "f_measure": ratio(2 * tp, 2 * tp + fp + fn),
        "accuracy": ratio(tp + tn, matrix.sum()),
    }


def overall(matrix: NDArray[Any]) -> dict[str, float]:
    total, classes = matrix.sum(), per_class(matrix)
    expected = np.outer(matrix.sum(axis=1), matrix.sum(axis=0)) / total
    chi_square = ratio((matrix - expected) ** 2, expected).sum()
    present = classes["proteins"] > 0
    return {
        "q": float(np.trace(matrix) / total),
        "gc": float(np.sqrt(ratio(chi_square, total * (present.sum() - 1)))),
        "one_against_rest_accuracy": float(classes["accuracy"][present].mean()),
        "balanced_accuracy": float(classes["sensitivity"][present].mean()),
    }


def class_scores(
    truth: NDArray[Any], predicted: NDArray[Any], labels: Sequence[str]
) -> dict[str, Any]:
    """Classes are positions in `labels`; `len(labels)` stands for no prediction."""
    matrix = confusion(truth, predicted, len(labels))
    by_class = per_class(matrix)
    return {
        **overall(matrix),
        "intervals": intervals(
            lambda weights: overall(confusion(truth, predicted, len(labels), weights)), len(truth)
        ),
        "classes": {
            label: {name: float(values[row]) for name, values in by_class.items()}
            for row, label in enumerate(labels)
        },
        "confusion": {"labels": [*labels, "none"], "counts": matrix.tolist()},
    }
