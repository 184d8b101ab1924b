"""The EC tree of a reference. Node 0, the root, stands for being an enzyme."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from enzyclass import ec

ROOT = "-.-.-.-"


def lineage(cell: str) -> set[str]:
    """A protein's numbers and all their ancestors; nothing for a non-enzyme."""
    return {
        ec.cut(number, level) for number in ec.split(cell) for level in range(ec.depth(number) + 1)
    }


class Hierarchy:
    def __init__(self, labels: Sequence[str], family_labels: NDArray[Any]):
        """`labels` are the distinct EC cells, and `family_labels` each family's row among them."""
        self.labels, self.family_labels = labels, family_labels
        lineages = [lineage(label) for label in labels]
        self.names = sorted(set[str]().union(*lineages, [ROOT]), key=lambda n: (ec.depth(n), n))
        self.index = {name: node for node, name in enumerate(self.names)}
        self.levels = np.array([ec.depth(name) for name in self.names])
        self.parents = np.array(
            [self.index[ec.cut(n, max(ec.depth(n) - 1, 0))] for n in self.names]
        )
        self._nodes = [np.array([self.index[name] for name in own], int) for own in lineages]
        self._leaves = [[self.index[number] for number in ec.split(label)] for label in labels]
        self.has_non_enzymes = "" in labels
        self.numbers = np.array([len(own) for own in self._leaves])
        self.complete = np.array([bool(label) and "-" not in label for label in labels])
        self._flat_nodes = np.concatenate(self._nodes)
        self._flat_labels = np.repeat(np.arange(len(labels)), [len(own) for own in self._nodes])
        sizes = self.totals(np.ones(len(family_labels)))
        self.commonest = self.names[np.lexsort((sizes, self.levels))[-1]]
        """The guess when nothing else is known."""

    def totals(self, values: NDArray[Any], families: Any = slice(None)) -> NDArray[Any]:
        """For each node, the sum of the `values` of those `families` that are under it."""
        by_label = np.bincount(self.family_labels[families], values, len(self.labels))
        return np.bincount(self._flat_nodes, by_label[self._flat_labels], len(self.names))

    def stances(self, families: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
        """The nodes that these families raise, and which families are for and against each.

        A partial EC is silent about the nodes below it, and a non-enzyme about all but the root.
        """
        labels = self.family_labels[families]
        carried = [self._nodes[label] for label in labels]
        flat = np.concatenate([[0], *carried])
        nodes, places = np.unique(flat, return_inverse=True)
        in_favour = np.zeros((len(nodes), len(families)), bool)
        in_favour[places[1:], np.repeat(np.arange(len(labels)), [len(c) for c in carried])] = True
        against = ~in_favour
        ancestors = [nodes]
        for _ in range(ec.LEVELS):
            ancestors.append(self.parents[ancestors[-1]])
        above = np.array(ancestors[1:])
        for column in np.flatnonzero(~self.complete[labels]):
            for leaf in self._leaves[labels[column]] or [0]:
                against[1:, column] &= (above[:, 1:] != leaf).all(axis=0)
        return nodes, in_favour, against
