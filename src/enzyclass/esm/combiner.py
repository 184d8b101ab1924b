"""From evidence to a calibrated probability for each node of the EC tree."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from enzyclass import ec
from enzyclass.esm import mlp
from enzyclass.esm.evidence import RANKING_FEATURES, Evidence
from enzyclass.esm.hierarchy import Hierarchy
from enzyclass.evaluation.reliability import is_right
from enzyclass.io.arrays import Arrays, nested, within
from enzyclass.learning import sigmoid


class _Part(NamedTuple):
    levels: tuple[int, ...]
    sizes: tuple[int, ...]
    epochs: int
    members: int


_PARTS = {
    "root": _Part((0,), (32, 1), 15, 3),
    "upper": _Part((1, 2, 3), (96, 48, 1), 4, 2),
    "full": _Part((4,), (96, 48, 1), 10, 4),
}
_CALIBRATION_PRIOR = 5.0


@dataclass(frozen=True)
class Example:
    evidence: Evidence
    outcomes: NDArray[Any]
    """For each node 1 if it is right, 0 if it is wrong, NaN if a partial EC cannot tell."""


def example(evidence: Evidence, cell: str, tree: Hierarchy) -> Example:
    truth = ec.split(cell)
    below = [is_right(tree.names[node], truth) if truth else None for node in evidence.nodes[1:]]
    return Example(evidence, np.array([bool(truth), *below], float))


def _inputs(evidence: Evidence, part: str) -> tuple[NDArray[Any], NDArray[Any]]:
    """The nodes that a part judges, and their features beside their parents' best scores."""
    rows = np.flatnonzero(np.isin(evidence.levels, _PARTS[part].levels))
    inherited = evidence.features[evidence.parents[rows], :RANKING_FEATURES]
    return rows, np.hstack([evidence.features[rows], inherited])


@dataclass(frozen=True)
class Combiner:
    """One ensemble says whether a protein is an enzyme; two more, whether a node is right if so."""

    ensembles: dict[str, list[mlp.Mlp]]
    calibration: NDArray[Any]
    """A slope and an offset of the logit for each level."""

    def logits(self, evidence: Evidence) -> NDArray[Any]:
        logits = np.zeros(len(evidence.nodes))
        for part, members in self.ensembles.items():
            rows, inputs = _inputs(evidence, part)
            logits[rows] = sum(member(inputs)[:, 0] for member in members) / len(members)
        return logits

    def __call__(self, evidence: Evidence) -> NDArray[Any]:
        """The root's probability, then each node's given the root. None exceeds its parent's."""
        slope, offset = self.calibration[evidence.levels].T
        probabilities = sigmoid(slope * self.logits(evidence) + offset)
        for level in range(2, ec.LEVELS + 1):
            here = evidence.levels == level
            probabilities[here] = np.minimum(probabilities, probabilities[evidence.parents])[here]
        return np.asarray(probabilities)

    def arrays(self) -> Arrays:
        arrays = {"calibration": self.calibration}
        for part, members in self.ensembles.items():
            for number, member in enumerate(members):
                arrays |= nested(f"{part}{number}", member.arrays)
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Combiner":
        stored = sorted({name.split("/")[0] for name in arrays})
        ensembles = {
            part: [mlp.Mlp(within(arrays, name)) for name in stored if name.startswith(part)]
            for part in _PARTS
        }
        return cls(ensembles, arrays["calibration"])


def fit(examples: Sequence[Example], seed: int) -> Combiner:
    def ensemble(part: str) -> list[mlp.Mlp]:
        inputs, outcomes = [], []
        for own in examples:
            rows, features = _inputs(own.evidence, part)
            known = ~np.isnan(own.outcomes[rows])
            inputs.append(features[known])
            outcomes.append(own.outcomes[rows][known])
        x, y, shape = np.concatenate(inputs), np.concatenate(outcomes), _PARTS[part]
        if not len(x):
            x, y = np.zeros((1, x.shape[1])), np.zeros(1)

        def error(logits: NDArray[Any], batch: NDArray[Any]) -> NDArray[Any]:
            return np.asarray(sigmoid(logits) - y[batch, None])

        return [
            mlp.fit(x, shape.sizes, error, epochs=shape.epochs, decay=0.3, seed=seed + member)
            for member in range(shape.members)
        ]

    unchanged = np.tile([1.0, 0.0], (ec.LEVELS + 1, 1))
    return Combiner({part: ensemble(part) for part in _PARTS}, unchanged)


def calibrated(combiner: Combiner, examples: Sequence[Example]) -> Combiner:
    """Platt scaling by level, on the nodes likely enough to be called."""
    if not examples:
        return combiner
    logits = np.concatenate([combiner.logits(own.evidence) for own in examples])
    levels = np.concatenate([own.evidence.levels for own in examples])
    outcomes = np.concatenate([own.outcomes for own in examples])
    calibration = combiner.calibration.copy()
    for level, line in enumerate(calibration):
        rows = (levels == level) & ~np.isnan(outcomes) & ((logits > -2) | (level == 0))
        x = np.column_stack([logits[rows], np.ones(rows.sum())])
        for _ in range(30):
            p = sigmoid(x @ line)
            slope = x.T @ (p - outcomes[rows]) + _CALIBRATION_PRIOR * (line - [1, 0])
            curvature = (x.T * p * (1 - p)) @ x + _CALIBRATION_PRIOR * np.eye(2)
            line -= 0.5 * np.linalg.solve(curvature, slope)
    return Combiner(combiner.ensembles, calibration)
