"""Candidate homologues by spaced seeds.

The queries are indexed and the reference streams past, so nothing is built at start-up. Each
query's candidates are its own: they do not depend on the batch.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from enzyclass.alignment.simd import WINDOW, agreement
from enzyclass.alphabet import AMINO_ACIDS, UNKNOWN, offsets_of
from enzyclass.compiled import kernel

_GROUPS = ("A", "ST", "KR", "EQ", "DN", "ILVM", "FY", "W", "C", "G", "H", "P")
_BASE = len(_GROUPS) + 1
_WEIGHT = 5
_KEYS = _BASE**_WEIGHT
SHAPES = np.array([(0, 1, 3, 4, 7), (0, 1, 2, 5, 9), (0, 2, 3, 8, 10), (0, 4, 5, 6, 8)])
_SPAN = int(SHAPES.max()) + 1
_BEFORE = (WINDOW - _SPAN) // 2 + 1
_MIN_UNGAPPED = 32
_CHAIN_BAND = 40
_CHAIN_COST = 22

# A residue's group is the high half of its byte, so one comparison finds both kinds of match.
_PACKED = np.full(256, len(_GROUPS) << 4, np.uint8)
for _number, _group in enumerate(_GROUPS):
    for _member, _letter in enumerate(_group):
        _PACKED[AMINO_ACIDS.index(_letter)] = _number << 4 | _member
_QUERY_PADDING = 0xF0


def pack(codes: NDArray[np.uint8]) -> NDArray[np.uint8]:
    return np.frombuffer(bytearray(codes.data).translate(_PACKED.tobytes()), np.uint8)


def candidates(
    queries: Sequence[NDArray[np.uint8]],
    excluded: NDArray[np.int64],
    packed: NDArray[np.uint8],
    starts: NDArray[np.int64],
    ends: NDArray[np.int64],
    clusters: NDArray[np.int64],
    substitution: NDArray[Any],
    shapes: int,
    min_agreement: int,
    keep: int,
) -> list[NDArray[np.int64]]:
    """Each query's best `keep` targets, but for those that share a cluster with its `excluded`.

    `packed` needs `WINDOW` bytes of padding at each end.
    """
    padding = np.full(WINDOW, UNKNOWN, np.uint8)
    codes = np.concatenate([piece for query in queries for piece in (padding, query)] + [padding])
    text = np.where(codes == UNKNOWN, _QUERY_PADDING, pack(codes)).astype(np.uint8)
    owners = np.repeat(np.arange(len(queries), dtype=np.int32), [WINDOW + len(q) for q in queries])
    scores = np.full((256, 256), -4, np.int8)
    scores[np.ix_(_PACKED[:UNKNOWN], _PACKED[:UNKNOWN])] = substitution[:UNKNOWN, :UNKNOWN]

    keys = _query_keys(text, SHAPES[:shapes])
    shape_of, positions = np.nonzero(keys >= 0)
    seeds = keys[shape_of, positions]
    buckets = offsets_of(np.bincount(seeds, minlength=shapes * _KEYS)).astype(np.uint32)
    entries = (positions[np.argsort(seeds, kind="stable")] - _BEFORE).astype(np.uint32)
    ranked = np.zeros((len(queries), keep), np.int64)
    _scan(
        text, owners, buckets, entries, packed, starts, ends, SHAPES[:shapes], scores,
        excluded, clusters, min_agreement, ranked,
    )  # fmt: skip
    return [np.sort(row[row > 0] & 0xFFFFFFFF) for row in ranked]


@kernel
def _query_keys(text: Any, shapes: Any) -> Any:
    """Each shape's key at each position; -1 for unknown residues and low-complexity words."""
    keys = np.full((len(shapes), len(text)), -1, np.int64)
    for shape in range(len(shapes)):
        for position in range(len(text) - _SPAN):
            key = seen = distinct = 0
            for offset in shapes[shape]:
                group = text[position + offset] >> 4
                distinct += (seen >> group) & 1 == 0
                seen |= 1 << group
                key = key * _BASE + group
            if distinct > 2 and seen >> len(_GROUPS) == 0:
                keys[shape, position] = shape * _KEYS + key
    return keys


@kernel
def _scan(
    text: Any,
    owners: Any,
    buckets: Any,
    entries: Any,
    packed: Any,
    starts: Any,
    ends: Any,
    shapes: Any,
    scores: Any,
    excluded: Any,
    clusters: Any,
    min_agreement: int,
    ranked: Any,
) -> None:
    """Fill `ranked` with each query's best `score << 32 | target`."""
    longest = 0
    for target in range(len(starts)):
        longest = max(longest, ends[target] - starts[target])
    keys = np.empty((len(shapes), longest), np.uint32)
    work = np.empty((len(shapes) * longest + 1, 3), np.uint32)
    chains = np.zeros((len(ranked), 3), np.int64)
    weakest = np.zeros(len(ranked), np.int64)
    touched = np.empty(len(ranked), np.int64)
    for target in range(len(starts)):
        start, length = starts[target], ends[target] - starts[target]
        for shape in range(len(shapes)):
            _target_keys(packed[start:], length, shapes[shape], shape * _KEYS, keys[shape])
        # Gathering the buckets first, without branches, overlaps their cache misses.
        waiting = np.uint64(0)
        for position in range(length):
            for shape in range(len(shapes)):
                key = keys[shape, position]
                low, high = buckets[key], buckets[np.uint64(key) + np.uint64(1)]
                work[waiting, 0], work[waiting, 1], work[waiting, 2] = low, high, position
                waiting += np.uint64(low < high)
        count = 0
        for item in range(waiting):
            at = start + work[item, 2] - _BEFORE
            for entry in range(np.uint64(work[item, 0]), np.uint64(work[item, 1])):
                query_at = np.int64(entries[entry])
                if agreement(text, query_at, packed, at) < min_agreement:
                    continue
                query = owners[query_at + _BEFORE]
                total, diagonal, last = chains[query, 0], chains[query, 1], chains[query, 2]
                if total and diagonal == at - query_at and at < last + WINDOW // 2:
                    continue
                score = run = 0
                for i in range(WINDOW):
                    pair = scores[text[np.uint64(query_at + i)], packed[np.uint64(at + i)]]
                    run = max(run + pair, 0)
                    score = max(score, run)
                if score < _MIN_UNGAPPED:
                    continue
                if not total:
                    touched[count] = query
                    count += 1
                elif abs(at - query_at - diagonal) <= _CHAIN_BAND and at >= last + WINDOW // 2:
                    score += total - _CHAIN_COST
                if score > total:
                    chains[query, 0], chains[query, 1], chains[query, 2] = score, at - query_at, at
        for query in touched[:count]:
            entry = chains[query, 0] << 32 | target
            chains[query, 0] = 0
            left_out = clusters[target, 0] == excluded[query, 0]
            left_out |= clusters[target, 1] == excluded[query, 1]
            if entry > ranked[query, weakest[query]] and not left_out:
                ranked[query, weakest[query]] = entry
                weakest[query] = ranked[query].argmin()


@kernel
def _target_keys(packed: Any, length: int, shape: Any, first_key: int, keys: Any) -> None:
    a, b, c = packed[shape[0] :], packed[shape[1] :], packed[shape[2] :]
    d, e = packed[shape[3] :], packed[shape[4] :]
    for i in range(length):
        key = (((a[i] >> 4) * _BASE + (b[i] >> 4)) * _BASE + (c[i] >> 4)) * _BASE + (d[i] >> 4)
        keys[i] = first_key + key * _BASE + (e[i] >> 4)
