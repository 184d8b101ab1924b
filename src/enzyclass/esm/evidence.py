"""What speaks for and against each EC node, as the numbers that the combiner weighs.

Stored combiners were fitted on these numbers, in this order.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from enzyclass.esm import measures
from enzyclass.esm.hierarchy import Hierarchy
from enzyclass.reference.search import Hits, Reference

# The first features: the best of each ranking for a node, against it, and their differences.
RANKING_FEATURES = 3 * len(measures.Rankings._fields)


@dataclass(frozen=True)
class Neighbourhood:
    """What the encoder says of a protein."""

    similarities: NDArray[Any]
    """The cosine with each family; -1 for those with no embedding, or left out."""
    nearest: NDArray[Any]
    classifier: NDArray[Any]
    """The classifier's probability of each node."""


@dataclass(frozen=True)
class Evidence:
    nodes: NDArray[Any]
    levels: NDArray[Any]
    parents: NDArray[Any]
    """Positions among `nodes`."""
    features: NDArray[np.float32]
    support: NDArray[Any]
    """For each node, its best family's position in `families`, which start with the hits."""
    families: NDArray[Any]
    cosines: NDArray[Any]
    hits: Hits

    def without_rows(self) -> "Evidence":
        """Light enough to keep for thousands of queries."""
        rows = np.zeros((0, self.hits.rows.shape[1]), np.uint8)
        return replace(self, hits=replace(self.hits, rows=rows))


def weigh(
    query: NDArray[np.uint8],
    hits: Hits,
    around: Neighbourhood | None,
    reference: Reference,
    tree: Hierarchy,
    members: NDArray[Any],
    census: NDArray[Any],
) -> Evidence:
    """`members` counts each family's proteins; `census` is `family_counts` summed by node."""
    families, cosines = hits.families, np.zeros(len(hits.families), np.float32)
    if around:
        families = np.concatenate([families, np.setdiff1d(around.nearest, families, True)])
        cosines = np.maximum(around.similarities[families], 0)
    nodes, in_favour, against = tree.stances(families)
    levels, labels = tree.levels[nodes], tree.family_labels[families]
    lengths, conserved = reference.lengths[families], measures.conservation(query, hits)

    # A last, empty column stands in for a side that has no family.
    width = len(families) + 1
    sides = np.ones((2, len(nodes), width), bool)
    sides[:, :, :-1] = in_favour, against
    rankings = _padded(measures.rankings(query, hits, conserved, lengths, cosines), width)
    ranked = measures.Rankings(*rankings)
    best_for, best_against = (sides[:, :, None, :] * rankings).max(axis=3)
    merit = np.append((ranked.strength + 1e-3 * ranked.cosine + 1e-6)[:-1], 0)
    leader_for, leader_against = (sides * merit).argmax(axis=2)
    traits = [
        np.log(members[families]),
        np.log1p(tree.numbers[labels]),
        tree.complete[labels],
        np.log1p(lengths) - np.log(len(query)),
        *measures.shapes(hits, reference),
        cosines,
        np.log1p(np.arange(width)),
    ]
    about = _padded(traits, width)
    significant = ranked.strength >= measures.strength(measures.SIGNIFICANT_BITS)
    voters = in_favour[:, : len(hits.families)]
    profile = measures.profile_scores(query, hits, conserved, voters, reference)
    blocks = [
        best_for.T,
        best_against.T,
        (best_for - best_against).T,
        about[:, leader_for],
        about[:, leader_against],
        _votes(ranked.strength, (0.03, 0.1, 0.3), sides),
        _votes(ranked.conserved_matches, (0.1,), sides),
        _votes(ranked.cosine, (0.02, 0.06), sides),
        np.log1p(sides @ significant.astype("f4")),
        profile,
        profile - _best_rival(profile, levels),
        # The root's counts only measure the reference, which grows after fitting.
        np.multiply(_priors(nodes, in_favour.sum(axis=1), around, tree, census), levels > 0),
        _logit(around.classifier[nodes]) if around else np.zeros(len(nodes)),
        np.full(len(nodes), np.log(len(query))),
        levels == np.arange(1, 5)[:, None],
    ]
    parents = np.searchsorted(nodes, tree.parents[nodes])
    features = np.vstack(blocks, dtype=np.float32).T
    return Evidence(nodes, levels, parents, features, leader_for, families, cosines, hits)


def _padded(rows: Sequence[NDArray[Any]], width: int) -> NDArray[np.float32]:
    table = np.zeros((len(rows), width), np.float32)
    for padded, row in zip(table, rows, strict=True):
        padded[: len(row)] = row
    return table


def family_counts(reference: Reference, tree: Hierarchy, members: NDArray[Any]) -> NDArray[Any]:
    """What each family adds to its nodes' counts: of families, of 30% clusters, of proteins, of
    families with no sequence, and of families with several numbers.
    """
    pairs = reference.clusters[:, 1] * len(tree.labels) + tree.family_labels
    _, pair, sharing = np.unique(pairs, return_inverse=True, return_counts=True)
    several = tree.numbers[tree.family_labels] > 1
    return np.array(
        [np.ones(len(pair)), 1 / sharing[pair], members, reference.lengths == 0, several]
    )


def _priors(
    nodes: NDArray[Any], found: NDArray[Any], around: Neighbourhood | None, tree: Hierarchy,
    census: NDArray[Any],
) -> list[Any]:  # fmt: skip
    """How common and how varied each node is, and how near its families lie as a whole."""
    size, clusters, proteins, unaligned, several = census[:, nodes]
    size = np.maximum(size, 0.5)
    nearness = np.zeros(len(nodes))
    if around:
        nearness = tree.totals(np.maximum(around.similarities, 0))[nodes] / size
    return [
        np.log(size),
        np.log(size / (census[0, tree.parents[nodes]] + 1)),
        # A fraction here would betray to training that the query's own cluster has this node.
        np.log1p(np.ceil(clusters - 1e-6)),
        np.log1p(proteins / size),
        unaligned / size,
        several / size,
        found / size,
        nearness,
        nearness - _best_rival(nearness[None], tree.levels[nodes])[0],
    ]


def _logit(share: NDArray[Any]) -> NDArray[Any]:
    return np.asarray(np.log(share + 1e-4) - np.log(1 - share + 1e-4))


def _votes(measure: NDArray[Any], softness: tuple[float, ...], sides: NDArray[Any]) -> Any:
    """Each node's share of a vote in which better families count for more."""
    weights = np.exp((measure - measure.max()) / np.array(softness)[:, None]) * (measure > 0)
    in_favour, against = sides @ weights.T
    return (in_favour / (in_favour + against + 1e-3)).T


def _best_rival(scores: NDArray[Any], levels: NDArray[Any]) -> NDArray[Any]:
    rivals = (levels[:, None] == levels) & ~np.eye(len(levels), dtype=bool)
    return np.asarray((scores[:, None, :] * rivals).max(axis=2))
