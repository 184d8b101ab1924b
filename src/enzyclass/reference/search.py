"""The families that proteins are compared with, and the search among them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from enzyclass.alignment import local
from enzyclass.alignment.simd import WINDOW
from enzyclass.alphabet import BACKGROUND, UNKNOWN, encode, offsets_of
from enzyclass.reference import seeds

# Longer queries are searched in overlapping pieces, which bounds memory and the 16-bit scores.
PIECE = 2000
_OVERLAP = 500
_BIAS_WINDOW = 41
_MOST_OF_A_LABEL = 10
NO_EXCLUSION = (-1, -1)
# Karlin-Altschul constants of BLOSUM62 with gap costs 11 and 1.
_LAMBDA, _LOG_K = 0.267, np.log(0.041)


@dataclass(frozen=True)
class Effort:
    shapes: int
    min_agreement: int
    candidates: int
    aligned: int


QUICK = Effort(shapes=1, min_agreement=34, candidates=24, aligned=12)
THOROUGH = Effort(shapes=3, min_agreement=25, candidates=128, aligned=48)


@dataclass(frozen=True)
class Hits:
    """Alignments to families, best first."""

    families: NDArray[np.int64]
    summaries: NDArray[np.int64]
    rows: NDArray[np.uint8]
    """Each family's residue at each query position."""
    bits: NDArray[Any]
    identity: NDArray[Any]
    coverage: NDArray[Any]
    """Of the query."""

    @classmethod
    def of(cls, families: NDArray[Any], summaries: NDArray[Any], rows: NDArray[Any]) -> "Hits":
        column = summaries.T
        return cls(
            families,
            summaries,
            rows,
            bits=(_LAMBDA * (column[local.SCORE] / local.SCALE) - _LOG_K) / np.log(2),
            identity=column[local.IDENTICAL] / np.maximum(column[local.COLUMNS], 1),
            coverage=(column[local.QUERY_END] - column[local.QUERY_START]) / rows.shape[1],
        )


def pieces(length: int) -> list[slice]:
    count = max(1, -(-(length - _OVERLAP) // (PIECE - _OVERLAP)))
    starts = np.linspace(0, max(length - PIECE, 0), count).astype(int)
    return [slice(start, start + PIECE) for start in starts]


class Reference:
    def __init__(
        self,
        sequences: Sequence[str],
        labels: NDArray[Any],
        clusters: NDArray[Any],
        substitution: NDArray[Any],
    ):
        self.labels = labels
        padding = "X" * WINDOW
        self.residues = encode("".join([padding, *sequences, padding]))
        self._packed = seeds.pack(self.residues)
        self.lengths = np.fromiter(map(len, sequences), np.int64)
        self._ends = offsets_of(self.lengths)[1:] + WINDOW
        self._starts = self._ends - self.lengths
        self.clusters = np.ascontiguousarray(clusters, np.int64)
        self.substitution = substitution

    def candidates(
        self, queries: Sequence[NDArray[np.uint8]], excluded: NDArray[Any], effort: Effort
    ) -> list[NDArray[np.int64]]:
        """Families that share seeds with each query, outside its `excluded` clusters."""
        if not queries:
            return []
        split = [[query[piece] for piece in pieces(len(query))] for query in queries]
        counts = [len(own) for own in split]
        found = seeds.candidates(
            [piece for own in split for piece in own], np.repeat(excluded, counts, axis=0),
            self._packed, self._starts, self._ends, self.clusters, self.substitution,
            effort.shapes, effort.min_agreement, effort.candidates,
        )  # fmt: skip
        bounds = offsets_of(counts)
        return [
            np.unique(np.concatenate(found[bounds[i] : bounds[i + 1]])) for i in range(len(split))
        ]

    def align(self, query: NDArray[np.uint8], families: NDArray[Any], keep: int) -> Hits:
        """The best `keep` of `families`, and few of one label, so that rivals are seen."""
        scores = _without_composition_bias(
            self.substitution[query] * np.float32(local.SCALE), query
        )
        families = families[self.lengths[families] > 0]
        parts = pieces(len(query))
        profiles = [local.striped(scores[part]) for part in parts]
        starts, ends = self._starts[families], self._ends[families]
        by_piece = np.array([local.best_scores(p, self.residues, starts, ends) for p in profiles])
        order = np.argsort(-by_piece.max(axis=0), kind="stable")
        labels = self.labels[families[order]]
        order = order[np.tril(labels[:, None] == labels).sum(axis=1) <= _MOST_OF_A_LABEL][:keep]
        summaries = np.zeros((len(order), 7), np.int64)
        rows = np.full((len(order), len(query)), local.UNALIGNED, np.uint8)
        for number, (part, profile) in enumerate(zip(parts, profiles, strict=True)):
            here = np.flatnonzero(by_piece[:, order].argmax(axis=0) == number)
            summaries[here], rows[here, part] = local.alignments(
                profile, query[part], self.residues, starts[order[here]], ends[order[here]]
            )
            summaries[here, local.QUERY_START : local.QUERY_END + 1] += part.start
        return Hits.of(families[order], summaries, rows)


def _without_composition_bias(scores: NDArray[Any], query: NDArray[np.uint8]) -> NDArray[Any]:
    """Lower each position's scores by how well its own surroundings would match it by chance."""
    letters = np.eye(UNKNOWN + 1, dtype=np.float32)[query]
    totals = np.concatenate([np.zeros_like(letters[:1]), letters.cumsum(axis=0)])
    positions, reach = np.arange(len(query)), _BIAS_WINDOW // 2
    near = totals[np.minimum(positions + reach + 1, len(query))]
    near = (near - totals[np.maximum(positions - reach, 0)] - letters)[:, :UNKNOWN]
    surplus = near / np.maximum(near.sum(axis=1, keepdims=True), 1) - BACKGROUND
    return np.asarray(scores - (surplus * scores[:, :UNKNOWN]).sum(axis=1, keepdims=True))
