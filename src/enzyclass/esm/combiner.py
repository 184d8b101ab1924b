"""From evidence to a calibrated probability for each node of the EC tree."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from enzyclass import ec
from enzyclass.esm import mlp
from enzyclass.esm.evidence import Evidence
from enzyclass.esm.hierarchy import Hierarchy
from enzyclass.evaluation.reliability import is_right
from enzyclass.io.arrays import Arrays, nested, within
from enzyclass.learning import sigmoid

_MEMBERS = 3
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


@dataclass(frozen=True)
class Combiner:
    """One ensemble says whether a protein is an enzyme, another whether a node is right if so."""

    root: Sequence[mlp.Mlp]
    below: Sequence[mlp.Mlp]
    calibration: NDArray[Any]
    """A slope and an offset of the logit for each level."""

    def logits(self, evidence: Evidence) -> NDArray[Any]:
        rows = evidence.features
        parts = [
            np.mean([member(inputs)[:, 0] for member in members], axis=0)
            for members, inputs in ((self.root, rows[:1]), (self.below, rows[1:]))
        ]
        return np.concatenate(parts)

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
        for name, members in (("root", self.root), ("below", self.below)):
            for number, member in enumerate(members):
                arrays |= nested(f"{name}{number}", member.arrays)
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Combiner":
        parts = sorted({name.split("/")[0] for name in arrays})
        root, below = (
            [mlp.Mlp(within(arrays, part)) for part in parts if part.startswith(name)]
            for name in ("root", "below")
        )
        return cls(root, below, arrays["calibration"])


def fit(examples: Sequence[Example], seed: int) -> Combiner:
    def ensemble(rows: slice, sizes: list[int], epochs: int) -> list[mlp.Mlp]:
        known = [~np.isnan(own.outcomes[rows]) for own in examples]
        x = np.concatenate(
            [e.evidence.features[rows][k] for e, k in zip(examples, known, strict=True)]
        )
        y = np.concatenate([e.outcomes[rows][k] for e, k in zip(examples, known, strict=True)])
        if not len(x):
            x, y = np.zeros_like(examples[0].evidence.features[:1]), np.zeros(1)
        return [
            mlp.fit(
                x, sizes, lambda z, batch: sigmoid(z) - y[batch, None], epochs=epochs, decay=0.1,
                seed=seed + member,
            )
            for member in range(_MEMBERS)
        ]  # fmt: skip

    unchanged = np.tile([1.0, 0.0], (ec.LEVELS + 1, 1))
    return Combiner(
        ensemble(slice(1), [32, 1], 15), ensemble(slice(1, None), [96, 48, 1], 3), unchanged
    )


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
    return Combiner(combiner.root, combiner.below, calibration)
