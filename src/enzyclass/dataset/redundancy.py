"""The N-to-1 paper's redundancy reduction: within each class, then across the set."""

from collections.abc import Iterator, Sequence

import pandas as pd

from enzyclass.dataset.aligners import matches
from enzyclass.dataset.clustering import greedy_clusters
from enzyclass.dataset.selection import Selection

# BLAST+ is the paper's aligner, but takes hours beyond a few thousand proteins.
MOST_FOR_BLAST = 2000
_FIRST_BATCH = 1000


def choose_aligner(wanted: str, proteins: int) -> str:
    if wanted != "auto":
        return wanted
    return "blast" if proteins <= MOST_FOR_BLAST else "diamond"


def reduce_redundancy(
    chosen: Selection, *, max_identity: float, over: str, aligner: str, threads: int, seed: int
) -> None:
    """Drop proteins until no two are more than `max_identity` percent identical.

    Identity is counted `over` the `alignment`, as BLAST reports it, or the `shorter` protein.
    """
    database_size = int(chosen.proteins["sequence"].str.len().sum())

    def similar(queries: Sequence[str], targets: Sequence[str]) -> Iterator[tuple[int, int]]:
        for hit in matches(aligner, queries, targets, threads, database_size=database_size):
            shorter = min(len(queries[hit.query]), len(targets[hit.target]))
            share = hit.columns / shorter if over == "shorter" else 1
            if hit.percent_identity * share > max_identity:
                yield hit.query, hit.target

    def redundant(proteins: pd.DataFrame) -> "pd.Series[bool]":
        # A random order favours neither fragments nor giants; enzymes go first, as the scarcer.
        ordered = proteins.sample(frac=1, random_state=seed)
        ordered = ordered.sort_values("ec", key=lambda cells: cells == "", kind="stable")
        leaders = greedy_clusters(ordered["sequence"].tolist(), similar, _FIRST_BATCH)
        return pd.Series([row != leader for row, leader in enumerate(leaders)], ordered.index)

    by_class = chosen.proteins.groupby(chosen.proteins["ec"].str[:1])
    within = pd.concat(redundant(members) for _, members in by_class)
    reason = f"over {max_identity:g}% identical to another"
    chosen.drop(f"{reason} of their class", within.reindex(chosen.proteins.index))
    chosen.drop(f"{reason} of any class", redundant(chosen.proteins).reindex(chosen.proteins.index))
