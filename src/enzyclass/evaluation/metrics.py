"""Everything in `metrics.json`."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from enzyclass import ec
from enzyclass.errors import EnzyclassError
from enzyclass.evaluation.f1 import f1_scores
from enzyclass.evaluation.main_class import class_scores
from enzyclass.evaluation.reliability import is_right, reliability
from enzyclass.io.calls import Called

_F1_NAMES = ("per_protein_f1", "micro_f1", "weighted_f1")
Pair = tuple[Sequence[str], Called]


def evaluate(
    truth: Mapping[str, Sequence[str]], predictions: Mapping[str, Called]
) -> dict[str, Any]:
    """`truth` has each protein's numbers, none for a non-enzyme. A missing prediction is wrong."""
    found = {_known_id(name, truth): called for name, called in predictions.items()}
    if predictions and not found.keys() & truth.keys():
        raise EnzyclassError(
            f"no predicted id (such as {next(iter(predictions))}) is in the truth "
            f"(such as {next(iter(truth), '')}); use the same ids in both"
        )
    pairs = [(numbers, found.get(name, Called())) for name, numbers in truth.items()]
    enzymes = [pair for pair in pairs if pair[0]]
    known, best = [numbers for numbers, _ in enzymes], [called.best for _, called in enzymes]
    levels = {str(level): f1_scores(known, best, level) for level in range(1, ec.LEVELS + 1)}
    main = _main_class(known, best) if enzymes else None
    deepest = levels[str(ec.LEVELS)]
    return {
        **{name: main and main[name] for name in ("q", "gc")},
        **{name: deepest and deepest[name] for name in _F1_NAMES},
        "proteins": len(truth),
        "enzymes": len(enzymes),
        "without_prediction": len(truth.keys() - found.keys()),
        "not_in_truth": len(found.keys() - truth.keys()),
        "main_class": main,
        "levels": levels,
        "deepest_level": max((ec.depth(number) for own in best for number in own), default=1),
        "detection": _detection(pairs),
        "calls": _calls(pairs),
    }


def _known_id(name: str, truth: Mapping[str, Any]) -> str:
    """UniProt's FASTA ids, such as `sp|P12345|NAME`, also match by accession."""
    return name.split("|")[1] if name not in truth and name.count("|") == 2 else name


def _main_class(truth: list[Sequence[str]], best: list[tuple[str, ...]]) -> dict[str, Any]:
    called = [ec.cut(numbers[0], 1) if numbers else None for numbers in best]
    # A protein of several classes stands in the row of the one that was found, if any was.
    known = [
        call if call in ec.at_level(numbers, 1) else ec.cut(numbers[0], 1)
        for numbers, call in zip(truth, called, strict=True)
    ]
    labels = sorted({label for label in known + called if label})
    position = {label: row for row, label in enumerate([*labels, None])}
    rows, columns = (np.array([position[label] for label in side]) for side in (known, called))
    return class_scores(rows, columns, labels)


def _detection(pairs: Sequence[Pair]) -> dict[str, float | None]:
    def share_called(of_enzymes: bool) -> float | None:
        said = [
            called.status in ("enzyme", "assumed-enzyme") if called.status else bool(called.best)
            for numbers, called in pairs
            if bool(numbers) == of_enzymes
        ]
        return float(np.mean(said)) if said else None

    return {"enzymes_found": share_called(True), "non_enzymes_called_enzyme": share_called(False)}


def _calls(pairs: Sequence[Pair]) -> dict[str, Any] | None:
    """Precision, coverage and calibration of the `ec` column."""
    judged = [
        (probability, right)
        for numbers, called in pairs
        for number, probability in called.calls
        if (right := is_right(number, numbers)) is not None
    ]
    if not judged:
        return None
    depths = np.array(
        [
            max((ec.depth(number) for number, _ in called.calls), default=0)
            for numbers, called in pairs
            if numbers
        ]
    )
    coverage = {
        str(level): float((depths >= level).sum() / max(len(depths), 1))
        for level in range(1, ec.LEVELS + 1)
    }
    probabilities, outcomes = zip(*judged, strict=True)
    return {
        "count": len(judged),
        "precision": float(np.mean(outcomes)),
        "coverage": coverage["1"],
        "coverage_by_level": coverage,
        **reliability(probabilities, outcomes),
    }
