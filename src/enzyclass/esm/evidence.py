"""What speaks for and against each EC node, as the numbers that the combiner weighs."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from enzyclass.alignment import local
from enzyclass.alphabet import GAP, UNKNOWN
from enzyclass.compiled import kernel
from enzyclass.esm.hierarchy import Hierarchy
from enzyclass.reference.search import Hits, Reference

# About E = 0.01 against the shipped reference.
SIGNIFICANT_BITS = 40
# The first features: the best of eight measures for a node, against it, and their differences.
RANKING_FEATURES = 24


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


def conservation(query: NDArray[Any], hits: Hits) -> NDArray[Any]:
    """For each position, the chance that two of the query's homologues agree there."""
    rows = np.vstack([query, hits.rows[hits.bits >= SIGNIFICANT_BITS]])
    letters = local.UNALIGNED + 1
    cells = np.bincount(
        (np.arange(len(query)) * letters + rows).ravel(), None, len(query) * letters
    )
    counts = cells.reshape(-1, letters)
    depth = counts[:, : GAP + 1].sum(axis=1)
    pairs = (counts[:, :UNKNOWN] * (counts[:, :UNKNOWN] - 1)).sum(axis=1)
    return np.asarray((pairs + 0.3) / (depth * (depth - 1) + 2), np.float32)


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
    families = hits.families
    if around:
        families = np.concatenate([families, np.setdiff1d(around.nearest, families, True)])
    nodes, in_favour, against = tree.stances(families)
    conserved = conservation(query, hits)
    measures = np.zeros((8, len(families) + 1), np.float32)
    measures[:6, : len(hits.families)] = _alignment_measures(query, hits, conserved, reference)
    if around:
        measures[6, :-1] = np.maximum(around.similarities[families], 0)
        measures[7, :-1] = measures[6, :-1] * (reference.lengths[families] == 0)
    # A last, empty column stands in for a side that has no family.
    sides = np.pad(np.array([in_favour, against]), [(0, 0), (0, 0), (0, 1)], constant_values=True)
    best_for, best_against = (sides[:, :, None, :] * measures).max(axis=3)
    merit = np.append(measures[0, :-1] + 1e-3 * measures[6, :-1] + 1e-6, 0)
    leaders = (sides * merit).argmax(axis=2)

    labels = tree.family_labels[families]
    about = np.zeros((10, len(families) + 1), np.float32)
    about[:3, :-1] = (
        np.log(members[families]),
        np.log1p(tree.numbers[labels]),
        tree.complete[labels],
    )
    about[3, :-1] = np.log1p(reference.lengths[families]) - np.log(len(query))
    about[4:8, : len(hits.families)] = _shapes(hits, reference)
    about[8], about[9] = measures[6], np.log1p(np.arange(len(families) + 1))
    first_for, first_against = about[:, leaders[0]], about[:, leaders[1]]
    profile = _profile_scores(query, hits, conserved, in_favour[:, : len(hits.families)], reference)
    levels = tree.levels[nodes]
    columns = [
        *best_for.T, *best_against.T, *(best_for - best_against).T, *first_for, *first_against,
        *_votes(measures[0], (0.03, 0.1, 0.3), sides),
        *_votes(measures[3], (0.1,), sides),
        *_votes(measures[6], (0.02, 0.06), sides),
        *np.log1p(sides @ (measures[0] >= np.log1p(SIGNIFICANT_BITS / 20)).astype("f4")),
        *profile, *(profile - _best_rival(profile, levels)),
        # The root's counts only measure the reference, which grows after fitting.
        *np.multiply(_priors(nodes, in_favour.sum(axis=1), around, tree, census), levels > 0),
        _logit(around.classifier[nodes]) if around else np.zeros(len(nodes)),
        np.full(len(nodes), np.log(len(query))),
        *(levels == np.arange(1, 5)[:, None]),
    ]  # fmt: skip
    parents = np.searchsorted(nodes, tree.parents[nodes])
    features = np.array(columns, np.float32).T
    return Evidence(nodes, levels, parents, features, leaders[0], families, measures[6, :-1], hits)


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


def _alignment_measures(
    query: NDArray[Any], hits: Hits, conserved: NDArray[Any], reference: Reference
) -> list[Any]:
    """Six ways to rank the hits, each 0 for no hit."""
    score, same = hits.bits, hits.rows == query
    trusted = np.minimum(score / (1.5 * SIGNIFICANT_BITS), 1) ** 2
    weights = conserved**2
    aligned = hits.rows <= GAP
    return [
        np.log1p(score / 20),
        hits.identity * trusted,
        score / np.maximum(len(query), reference.lengths[hits.families]),
        np.log1p(same @ weights),
        (same @ weights) / (aligned @ weights + 1) * trusted,
        score / reference.lengths[hits.families],
    ]


def _shapes(hits: Hits, reference: Reference) -> list[Any]:
    """How each hit lies: identity, both coverages, and its overlap with the best hit."""
    starts, ends = hits.summaries[:, local.QUERY_START], hits.summaries[:, local.QUERY_END]
    on_target = hits.summaries[:, local.TARGET_END] - hits.summaries[:, local.TARGET_START]
    shared = np.maximum(np.minimum(ends, ends[:1]) - np.maximum(starts, starts[:1]), 0)
    return [
        hits.identity,
        hits.coverage,
        on_target / reference.lengths[hits.families],
        shared / np.maximum(ends - starts, 1),
    ]


def _votes(measure: NDArray[Any], softness: tuple[float, ...], sides: NDArray[Any]) -> Any:
    """Each node's share of a vote in which better families count for more."""
    weights = np.exp((measure - measure.max()) / np.array(softness)[:, None]) * (measure > 0)
    in_favour, against = sides @ weights.T
    return (in_favour / (in_favour + against + 1e-3)).T


def _profile_scores(
    query: NDArray[Any],
    hits: Hits,
    conserved: NDArray[Any],
    in_favour: NDArray[Any],
    reference: Reference,
) -> NDArray[Any]:
    """How well the query fits each node's homologues taken together, position by position."""
    odds = np.zeros((UNKNOWN + 1, local.UNALIGNED + 1), np.float32)
    odds[:, :GAP], odds[:, GAP] = 2 ** (reference.substitution / 2), 0.5
    score = hits.bits
    voters = (in_favour * (score >= SIGNIFICANT_BITS)).astype(np.float32)
    weighted = voters * (score / score.max(initial=1)).astype(np.float32) ** 2
    present = (hits.rows <= GAP).astype(np.float32)
    fit = np.log2((weighted @ odds[query, hits.rows] + 1e-3) / (weighted @ present + 1e-3))
    kept, broken = _invariant_positions(voters > 0, hits.rows, query)
    return np.array(
        [
            np.arcsinh(fit.sum(axis=1) / 20),
            np.arcsinh(fit @ conserved / 10),
            (kept + 1) / (kept + broken + 2),
            np.log1p(broken),
        ]
    )


@kernel
def _invariant_positions(voters: Any, rows: Any, query: Any) -> Any:
    """Where a node's members agree, how often the query does too, and how often it does not."""
    totals = np.zeros((2, len(voters)), np.float32)
    counts = np.empty((local.UNALIGNED + 1, len(query)), np.int16)
    for node in range(len(voters)):
        members = np.flatnonzero(voters[node])
        if len(members) < 2:
            continue
        counts[:] = 0
        for member in members:
            for at in range(len(query)):
                counts[rows[member, at], at] += 1
        agreeing = counts[0].copy()
        for letter in range(1, UNKNOWN):
            np.maximum(agreeing, counts[letter], agreeing)
        for at in range(len(query)):
            depth = len(members) - counts[local.UNALIGNED, at]
            if depth > 1 and agreeing[at] >= 0.9 * depth:
                totals[int(counts[query[at], at] < agreeing[at]), node] += (depth - 1) / (depth + 2)
    return totals


def _best_rival(scores: NDArray[Any], levels: NDArray[Any]) -> NDArray[Any]:
    rivals = (levels[:, None] == levels) & ~np.eye(len(levels), dtype=bool)
    return np.asarray((scores[:, None, :] * rivals).max(axis=2))
