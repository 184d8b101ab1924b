"""Sequence clusters, by the package's own search."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from enzyclass.alignment.blosum import blosum62
from enzyclass.alphabet import encode
from enzyclass.dataset.clustering import greedy_clusters
from enzyclass.reference.search import NO_EXCLUSION, Effort, Reference

_QUERIES_A_SCAN = 500
_MIN_COVERAGE = 0.8


def cluster(sequences: Sequence[str], identity: float, threads: int) -> list[int]:
    """Each sequence's cluster: the row of a longer one that it matches over 80% of its length."""
    effort = Effort(1, 32, 32, 8) if identity >= 0.5 else Effort(2, 26, 48, 8)
    substitution = blosum62()

    def similar(queries: Sequence[str], targets: Sequence[str]) -> list[tuple[int, int]]:
        rows = np.arange(len(targets))
        reference = Reference(targets, rows, np.column_stack([rows, rows]), substitution)

        def scan(first: int) -> list[tuple[int, int]]:
            codes = [encode(query) for query in queries[first : first + _QUERIES_A_SCAN]]
            seeded = reference.candidates(codes, np.array([NO_EXCLUSION] * len(codes)), effort)
            pairs = []
            for row, (query, families) in enumerate(zip(codes, seeded, strict=True), first):
                hits = reference.align(query, families, effort.aligned)
                shorter = np.minimum(len(query), reference.lengths[hits.families])
                covered = hits.coverage * len(query) >= _MIN_COVERAGE * shorter
                pairs += [
                    (row, hit) for hit in hits.families[covered & (hits.identity >= identity)]
                ]
            return pairs

        with ThreadPoolExecutor(threads) as pool:
            found = pool.map(scan, range(0, len(queries), _QUERIES_A_SCAN))
            return [pair for pairs in found for pair in pairs]

    order = np.argsort([-len(sequence) for sequence in sequences], kind="stable")
    leaders = np.empty_like(order)
    leaders[order] = order[greedy_clusters([sequences[row] for row in order], similar, 1000)]
    return list(leaders.tolist())
