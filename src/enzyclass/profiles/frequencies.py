"""From pairwise alignments to the paper's 21 numbers a residue."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from enzyclass.alphabet import GAP, UNKNOWN, encode


class Hit(NamedTuple):
    target: str
    start: int
    """The first aligned residue of the query, from 1."""
    query_row: str
    target_row: str


def frequencies(sequence: str, hits: Iterable[Hit]) -> NDArray[np.float16]:
    """Unweighted column frequencies of the query and its hits.

    The amino acids sum to 1 over known residues; gaps are a share of the rows that span the
    column. A target counts once in a column, by its first alignment there.
    """
    query = encode(sequence)
    absent = GAP + 1
    rows: dict[str, NDArray[np.uint8]] = {}
    for hit in hits:
        aligned = encode(hit.target_row.upper())[encode(hit.query_row.upper()) != GAP]
        row = rows.setdefault(hit.target, np.full(len(query), absent, np.uint8))
        span = row[hit.start - 1 : hit.start - 1 + len(aligned)]
        np.copyto(span, aligned, where=span == absent)
    counts = np.zeros((len(query), absent + 1))
    positions = np.arange(len(query))
    counts[positions, query] = 1
    for row in rows.values():
        # The query's own copy in the database must not double its weight.
        if not np.array_equal(row, query):
            counts[positions, row] += 1
    residues = counts[:, :UNKNOWN]
    shares = residues / np.maximum(residues.sum(axis=1, keepdims=True), 1)
    gaps = counts[:, GAP] / counts[:, :absent].sum(axis=1)
    return np.column_stack([shares, gaps]).astype(np.float16)
