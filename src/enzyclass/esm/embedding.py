"""Embeddings that separate functions, and a classifier of the upper EC levels on them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from enzyclass import ec
from enzyclass.compiled import kernel
from enzyclass.esm.evidence import Neighbourhood
from enzyclass.esm.hierarchy import Hierarchy
from enzyclass.esm.mlp import Mlp
from enzyclass.learning import softmax

NEAREST = 48
CLASSIFIER_LEVEL = 3
# Steps per standard deviation. Coarse steps let the stored embeddings compress to half.
STORED_STEPS = 3


def quantise(vectors: NDArray[Any], steps: int) -> NDArray[np.int8]:
    spread = np.sqrt((vectors**2).mean(axis=-1, keepdims=True)) + 1e-9
    return np.asarray(np.rint(np.clip(vectors / spread * steps, -127, 127)), np.int8)


def output_nodes(outputs: Sequence[str], tree: Hierarchy) -> NDArray[Any]:
    return np.array(
        [
            [
                tree.index[ec.cut(output, level)] if output and level <= ec.depth(output) else -1
                for level in range(CLASSIFIER_LEVEL + 1)
            ]
            for output in outputs
        ]
    )


@dataclass(frozen=True)
class Classifier:
    network: Mlp
    outputs: Sequence[str]
    nodes: NDArray[Any]
    """For each output, its nodes from the root down; -1 where it has none."""

    def __call__(self, projected: NDArray[Any], node_count: int) -> NDArray[Any]:
        shares = np.repeat(softmax(self.network(projected)), self.nodes.shape[1])
        return np.bincount(self.nodes.ravel() + 1, shares, node_count + 1)[1:]


@dataclass(frozen=True)
class Space:
    centre: NDArray[Any]
    projection: NDArray[Any]
    embedded: NDArray[Any]
    """The families that have a row in `embeddings`."""
    embeddings: NDArray[np.int8]

    @cached_property
    def _norms(self) -> NDArray[Any]:
        return np.sqrt(_square_sums(self.embeddings) + 1e-9)  # type: ignore[no-any-return]

    def project(self, vectors: NDArray[Any]) -> NDArray[Any]:
        return np.asarray((vectors - self.centre) @ self.projection)

    def around(
        self, projected: NDArray[Any], classified: NDArray[Any], usable: NDArray[np.bool_]
    ) -> Neighbourhood:
        """`usable` marks the families that may be found."""
        query = quantise(projected, 24)
        cosines = _dots(self.embeddings, query) / (self._norms * (np.linalg.norm(query) + 1e-9))
        cosines[~usable[self.embedded]] = -1
        nearest = np.argpartition(-cosines, min(NEAREST, len(cosines) - 1))[:NEAREST]
        similarities = np.full(len(usable), -1, np.float32)
        similarities[self.embedded] = cosines
        nearest = np.sort(self.embedded[nearest[cosines[nearest] > -1]])
        return Neighbourhood(similarities, nearest, classified)


@kernel
def _dots(matrix: Any, vector: Any) -> Any:
    dots = np.empty(len(matrix), np.int32)
    for row in range(len(matrix)):
        total = np.int32(0)
        for column in range(len(vector)):
            total = np.int32(total + np.int32(matrix[row, column]) * np.int32(vector[column]))
        dots[row] = total
    return dots


def _square_sums(matrix: NDArray[np.int8]) -> NDArray[Any]:
    return np.asarray(np.einsum("ij,ij->i", matrix, matrix, dtype=np.int32))
