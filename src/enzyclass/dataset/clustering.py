"""Greedy clustering that never compares two proteins which are both already taken."""

from collections.abc import Callable, Iterable, Sequence

from enzyclass.progress import track

Similar = Callable[[Sequence[str], Sequence[str]], Iterable[tuple[int, int]]]
"""Given queries and targets, the (query, target) pairs that are too alike, best first."""


def greedy_clusters(sequences: Sequence[str], similar: Similar, batch: int) -> list[int]:
    """Each sequence's representative: itself, unless it is similar to an earlier representative.

    The result is that of an all-against-all search, but each batch is searched only against the
    representatives so far, and what remains of it against itself.
    """
    leader = list(range(len(sequences)))
    kept: list[int] = []

    def pairs(queries: list[int], targets: list[int]) -> list[tuple[int, int]]:
        if not queries or not targets:
            return []
        found = similar([sequences[i] for i in queries], [sequences[i] for i in targets])
        return [(queries[query], targets[target]) for query, target in found]

    start = 0
    for stop in track(_batch_ends(len(sequences), batch), "clustering"):
        members = list(range(start, stop))
        for query, target in reversed(pairs(members, kept)):
            leader[query] = target
        fresh = [member for member in members if leader[member] == member]
        for later, earlier in sorted((max(pair), min(pair)) for pair in pairs(fresh, fresh)):
            if leader[later] == later and leader[earlier] == earlier:
                leader[later] = earlier
        kept += [member for member in fresh if leader[member] == member]
        start = stop
    return leader


def _batch_ends(count: int, first: int) -> list[int]:
    """Batches grow, since later ones are mostly absorbed and each search has a fixed cost."""
    ends = [min(first, count)]
    while ends[-1] < count:
        ends.append(min(ends[-1] + min(3 * ends[-1], 20 * first), count))
    return ends
