"""Each `--classifier`: what it takes from a chain, and how it is fitted and applied."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from enzyclass.bayes import estimators, paper
from enzyclass.bayes.settings import Settings
from enzyclass.dataset.folds import grouped_folds
from enzyclass.io.arrays import Arrays, nested, within
from enzyclass.io.descriptors import Described

_INNER_FOLDS = 5


@dataclass(frozen=True)
class Examples:
    """Chains, with what is computed from them without labels, once for all folds."""

    chains: Sequence[Described]
    settings: Settings
    likenesses: NDArray[Any]
    """For the ensemble, of each chain to each training chain."""

    @cached_property
    def spectra(self) -> NDArray[Any]:
        count = self.settings.coefficients
        return np.array([paper.coefficients(chain.table, count) for chain in self.chains])

    @cached_property
    def correlated(self) -> NDArray[Any]:
        return np.array([paper.correlated_pairs(chain.table) for chain in self.chains])

    def summaries(self, rows: NDArray[Any], *names: str) -> NDArray[Any]:
        return np.array([np.hstack([self.chains[row].summary[n] for n in names]) for row in rows])


def fit(
    examples: Examples,
    rows: NDArray[Any],
    labels: NDArray[Any],
    groups: NDArray[Any],
    balanced: bool,
) -> Arrays:
    """On these `rows` alone. `balanced` rows are not resampled again."""
    kind, seed = examples.settings.classifier, examples.settings.seed
    if kind == "ensemble":
        return _fit_ensemble(examples, rows, labels, groups)
    if kind == "simple-svm":
        return estimators.fit("svm", examples.summaries(rows, "simple"), labels[rows], seed)
    rng = np.random.default_rng(seed)
    kept = paper.prune(examples.correlated[rows], rng)
    if not balanced:
        rows = rows[paper.resample(labels[rows], rng)]
    x = examples.spectra[rows][:, kept].reshape(len(rows), -1)
    return estimators.fit(kind, x, labels[rows], seed) | {"kept": kept}


def logits(arrays: Arrays, examples: Examples, rows: NDArray[Any], classes: int) -> NDArray[Any]:
    kind = examples.settings.classifier
    if kind == "ensemble":
        x = examples.summaries(rows, "simple", "pocket")
        by_pocket = estimators.logits("svm", within(arrays, "pocket"), x, classes)
        by_fold = _votes(arrays, examples.likenesses[rows][:, arrays["rows"]], classes)
        return estimators.logits(
            "linear", within(arrays, "top"), _joined(by_pocket, by_fold), classes
        )
    if kind == "simple-svm":
        return estimators.logits("svm", arrays, examples.summaries(rows, "simple"), classes)
    x = examples.spectra[rows][:, arrays["kept"]].reshape(len(rows), -1)
    return estimators.logits(kind, arrays, x, classes)


def _fit_ensemble(
    examples: Examples, rows: NDArray[Any], labels: NDArray[Any], groups: NDArray[Any]
) -> Arrays:
    """A linear model over votes of like folds and a machine on the pocket.

    It learns from what those two say of each chain when its homology group is unknown to them.
    """
    seed, classes = examples.settings.seed, labels.max() + 1
    own, kin = labels[rows], groups[rows, None] == groups[rows]
    x = examples.summaries(rows, "simple", "pocket")
    by_pocket = np.zeros((len(rows), classes))
    folds = grouped_folds(own, groups[rows], _INNER_FOLDS, seed)
    for fold in np.unique(folds):
        machine = estimators.fit("svm", x[folds != fold], own[folds != fold], seed)
        by_pocket[folds == fold] = estimators.logits("svm", machine, x[folds == fold], classes)
    scores = np.ma.masked_array(examples.likenesses[np.ix_(rows, rows)], kin)
    arrays = {
        "rows": rows,
        "labels": own,
        # Some chains are a little like everything.
        "baseline": scores.mean(axis=0).filled(0),
        "unit": np.array([scores.std() + 1e-6]),
    }
    joined = _joined(by_pocket, _votes(arrays, scores.filled(-np.inf), classes))
    return (
        arrays
        | nested("pocket", estimators.fit("svm", x, own, seed))
        | nested("top", estimators.fit("linear", joined, own, seed))
    )


def _votes(arrays: Arrays, likenesses: NDArray[Any], classes: int) -> NDArray[Any]:
    """Each class's share of a sharp and of a soft vote among the known chains."""
    z = (likenesses - arrays["baseline"]) / arrays["unit"]
    shares = []
    for sharpness in (1.5, 3):
        votes = np.exp(sharpness * np.minimum(z, 20)) @ np.eye(classes)[arrays["labels"]]
        shares.append(votes / (votes.sum(axis=1, keepdims=True) + 1e-9))
    return np.hstack([np.log(shares[0] + 0.02), shares[1]])


def _joined(by_pocket: NDArray[Any], by_fold: NDArray[Any]) -> NDArray[Any]:
    bounded = np.maximum(by_pocket, -2 * by_pocket.shape[1])
    return np.hstack([bounded - bounded.mean(axis=1, keepdims=True), by_fold])
