"""Exact local alignment of a position-specific score table against sequences.

Smith-Waterman with affine gaps, on a striped layout: query position `lane * segments + segment`
sits at `segment * LANES + lane`, and gaps along the query take one scan across the lanes.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from enzyclass.alignment.simd import (
    LANES,
    add,
    filled,
    largest,
    load,
    maximum,
    shifted,
    store,
    subtract_to_zero,
)
from enzyclass.alphabet import GAP
from enzyclass.compiled import kernel

# Scores are quarter bits: twice BLOSUM62's, with BLAST's gap costs of 11 and 1.
SCALE = 2
GAP_EXTEND = 1 * SCALE
GAP_FIRST = 12 * SCALE
UNALIGNED = GAP + 1
SCORE, IDENTICAL, COLUMNS, QUERY_START, QUERY_END, TARGET_START, TARGET_END = range(7)


def striped(table: NDArray[Any]) -> NDArray[np.int16]:
    """A positions-by-letters score table in the layout of the kernels."""
    segments = -(-len(table) // LANES)
    padded = np.full((segments * LANES, table.shape[1]), -1000, np.int16)
    padded[: len(table)] = np.rint(table)
    return np.ascontiguousarray(padded.reshape(LANES, segments, -1).T).reshape(table.shape[1], -1)


@kernel
def _aligned_zeros(size: int) -> Any:
    """Starts on a cache line; loads that straddle two take twice as long."""
    space = np.zeros(size + LANES, np.int16)
    start = -np.int64(space.ctypes.data) % 64 // 2
    return space[start : start + size]


@kernel
def _fill(profile: Any, width: int, target: Any, cells: Any, gaps: Any, keep: Any) -> Any:
    """The best score and its column. Column `j` is at `j * width` in `cells`, if they `keep`."""
    cells[:width] = 0
    gaps[:] = 0
    first, extend = filled(GAP_FIRST), filled(GAP_EXTEND)
    lane_cost = width // LANES * GAP_EXTEND
    best = best_column = here = 0
    for column in range(len(target)):
        before, here = here, here + width * keep
        scores = target[column] * width
        diagonal = shifted(load(cells, before + width - LANES), 1)
        carried = peak = filled(0)
        for at in range(0, width, LANES):
            cell = maximum(add(diagonal, load(profile, scores + at)), load(gaps, at))
            diagonal = load(cells, before + at)
            store(cells, here + at, cell)
            carried = maximum(subtract_to_zero(carried, extend), cell)
            peak = maximum(peak, cell)
        carried = shifted(carried, 1)
        carried = maximum(carried, subtract_to_zero(shifted(carried, 1), filled(lane_cost)))
        carried = maximum(carried, subtract_to_zero(shifted(carried, 2), filled(2 * lane_cost)))
        carried = maximum(carried, subtract_to_zero(shifted(carried, 4), filled(4 * lane_cost)))
        carried = maximum(carried, subtract_to_zero(shifted(carried, 8), filled(8 * lane_cost)))
        carried = maximum(carried, subtract_to_zero(shifted(carried, 16), filled(16 * lane_cost)))
        for at in range(0, width, LANES):
            plain = load(cells, here + at)
            cell = maximum(plain, subtract_to_zero(carried, first))
            carried = maximum(subtract_to_zero(carried, extend), plain)
            store(cells, here + at, cell)
            longer = subtract_to_zero(load(gaps, at), extend)
            store(gaps, at, maximum(longer, subtract_to_zero(cell, first)))
        if largest(peak) > best:
            best, best_column = largest(peak), column + 1
    return best, best_column


@kernel
def _workspace(profile: Any, columns: int) -> Any:
    width = profile.shape[1]
    flat = _aligned_zeros(profile.size)
    flat[:] = profile.ravel()
    return flat, width, _aligned_zeros(width * (columns + 1)), _aligned_zeros(width)


@kernel
def best_scores(profile: Any, residues: Any, starts: Any, ends: Any) -> Any:
    """The score of each target `residues[start:end]`."""
    flat, width, cells, gaps = _workspace(profile, 0)
    scores = np.zeros(len(starts), np.int64)
    for i in range(len(starts)):
        scores[i] = _fill(flat, width, residues[starts[i] : ends[i]], cells, gaps, np.bool_(0))[0]
    return scores


@kernel
def alignments(profile: Any, query: Any, residues: Any, starts: Any, ends: Any) -> Any:
    """For each target its `SCORE`... `TARGET_END`, and its residue at each query position."""
    longest = 0
    for i in range(len(starts)):
        longest = max(longest, ends[i] - starts[i])
    flat, width, cells, gaps = _workspace(profile, longest)
    segments = width // LANES
    place = np.empty(width, np.int64)
    for position in range(width):
        place[position] = position % segments * LANES + position // segments
    summaries = np.zeros((len(starts), 7), np.int64)
    rows = np.full((len(starts), len(query)), UNALIGNED, np.uint8)
    for i in range(len(starts)):
        target, summary = residues[starts[i] : ends[i]], summaries[i]
        score, column = _fill(flat, width, target, cells, gaps, np.bool_(1))
        if not score:
            continue
        position = 0
        while cells[column * width + place[position]] != score:
            position += 1
        summary[SCORE], summary[QUERY_END], summary[TARGET_END] = score, position + 1, column
        while position >= 0 and column > 0 and cells[column * width + place[position]] > 0:
            cell, letter = cells[column * width + place[position]], target[column - 1]
            diagonal = cells[(column - 1) * width + place[position - 1]] if position else 0
            down = across = 1
            if diagonal + profile[letter, place[position]] != cell:
                down, across = _gap(cells, width, place, position, column)
            if down and across:
                rows[i, position] = letter
                summary[IDENTICAL] += letter == query[position] and letter < GAP - 1
            else:
                rows[i, position - down + 1 : position + 1] = GAP
            summary[COLUMNS] += max(down, across)
            position, column = position - down, column - across
        summary[QUERY_START], summary[TARGET_START] = position + 1, column
    return summaries, rows


@kernel
def _gap(cells: Any, width: int, place: Any, position: int, column: int) -> Any:
    """The steps back along the query and the target of the gap that ends in this cell."""
    needed = cells[column * width + place[position]] + GAP_FIRST
    for steps in range(1, max(position, column) + 1):
        if steps <= position and cells[column * width + place[position - steps]] == needed:
            return steps, 0
        if steps < column and cells[(column - steps) * width + place[position]] == needed:
            return 0, steps
        needed += GAP_EXTEND
    return 1, 1  # the score saturated
