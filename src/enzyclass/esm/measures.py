"""How well a protein matches its homologues, one by one and taken together.

Stored combiners were fitted on these numbers, in the order of the fields.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from enzyclass.alignment import local
from enzyclass.alphabet import GAP, UNKNOWN
from enzyclass.compiled import kernel
from enzyclass.reference.search import Hits, Reference

# About E = 0.01 against the shipped reference.
SIGNIFICANT_BITS = 40


class Rankings(NamedTuple):
    """Ways to rank the families, each 0 for one that it knows nothing of."""

    strength: NDArray[Any]
    identity: NDArray[Any]
    bits_over_longer: NDArray[Any]
    conserved_matches: NDArray[Any]
    conserved_identity: NDArray[Any]
    bits_over_family: NDArray[Any]
    cosine: NDArray[Any]
    cosine_if_unaligned: NDArray[Any]


class Shapes(NamedTuple):
    """How each hit lies."""

    identity: NDArray[Any]
    query_coverage: NDArray[Any]
    family_coverage: NDArray[Any]
    overlap_with_best: NDArray[Any]


def strength(bits: Any) -> Any:
    return np.log1p(bits / 20)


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


def rankings(
    query: NDArray[Any],
    hits: Hits,
    conserved: NDArray[Any],
    lengths: NDArray[Any],
    cosines: NDArray[Any],
) -> Rankings:
    """`lengths` and `cosines` are of all the families, which start with the hits."""
    same, aligned, weights = hits.rows == query, hits.rows <= GAP, conserved**2
    trusted = np.minimum(hits.bits / (1.5 * SIGNIFICANT_BITS), 1) ** 2
    matches, own_lengths = same @ weights, lengths[: len(hits.families)]
    return Rankings(
        strength=strength(hits.bits),
        identity=hits.identity * trusted,
        bits_over_longer=hits.bits / np.maximum(len(query), own_lengths),
        conserved_matches=np.log1p(matches),
        conserved_identity=matches / (aligned @ weights + 1) * trusted,
        bits_over_family=hits.bits / own_lengths,
        cosine=cosines,
        cosine_if_unaligned=cosines * (lengths == 0),
    )


def shapes(hits: Hits, reference: Reference) -> Shapes:
    starts, ends = hits.summaries[:, local.QUERY_START], hits.summaries[:, local.QUERY_END]
    on_target = hits.summaries[:, local.TARGET_END] - hits.summaries[:, local.TARGET_START]
    shared = np.maximum(np.minimum(ends, ends[:1]) - np.maximum(starts, starts[:1]), 0)
    return Shapes(
        identity=hits.identity,
        query_coverage=hits.coverage,
        family_coverage=on_target / reference.lengths[hits.families],
        overlap_with_best=shared / np.maximum(ends - starts, 1),
    )


def profile_scores(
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
