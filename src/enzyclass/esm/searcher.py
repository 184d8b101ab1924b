"""From sequences to evidence. Prediction and training both go through here."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from enzyclass.alphabet import encode
from enzyclass.esm.embedding import Classifier, Space
from enzyclass.esm.evidence import Evidence, family_counts, weigh
from enzyclass.esm.hierarchy import Hierarchy
from enzyclass.reference.search import NO_EXCLUSION, QUICK, THOROUGH, Effort, Hits, Reference

Result = TypeVar("Result")
# Larger batches spread the pass over the reference further, but fall out of the cache.
_RESIDUES_A_SCAN = 250_000


@dataclass(frozen=True)
class Query:
    sequence: str
    left_out: tuple[int, int] = NO_EXCLUSION
    """A 50% and a 30% cluster to leave out of the reference, as when validating."""
    own_family: int = -1
    """One more family to leave out."""


@dataclass(frozen=True)
class Searcher:
    reference: Reference
    tree: Hierarchy
    members: NDArray[Any]
    space: Space
    threads: int

    @cached_property
    def _counts(self) -> NDArray[Any]:
        return family_counts(self.reference, self.tree, self.members)

    @cached_property
    def _census(self) -> NDArray[Any]:
        return self._census_of(slice(None))

    def _census_of(self, families: Any) -> NDArray[Any]:
        return np.array([self.tree.totals(row, families) for row in self._counts[:, families]])

    def quick(
        self, queries: Sequence[Query], then: Callable[[int, Evidence], Result]
    ) -> Iterator[Result]:
        """Close homologues only, without the encoder. `then` gets each row and its evidence."""

        def finish(row: int, seeded: NDArray[Any]) -> Result:
            return then(row, self._evidence(queries[row], seeded, QUICK, None))

        return self._each(queries, QUICK, finish)

    def thorough(
        self,
        queries: Sequence[Query],
        embed: Callable[[int], tuple[NDArray[Any], Classifier]],
        then: Callable[[int, Evidence], Result],
    ) -> Iterator[Result]:
        """`embed` gives a row's vector from the encoder, and the classifier to apply to it."""

        def finish(row: int, seeded: NDArray[Any]) -> Result:
            return then(row, self._evidence(queries[row], seeded, THOROUGH, embed(row)))

        return self._each(queries, THOROUGH, finish)

    def homologues(
        self, queries: Sequence[Query], then: Callable[[int, NDArray[Any], Hits], Result]
    ) -> Iterator[Result]:
        """Alignments alone. `then` gets each row, its residue codes and its hits."""

        def finish(row: int, seeded: NDArray[Any]) -> Result:
            codes = encode(queries[row].sequence)
            return then(row, codes, self.reference.align(codes, seeded, THOROUGH.aligned))

        return self._each(queries, THOROUGH, finish)

    def _each(
        self, queries: Sequence[Query], effort: Effort, finish: Callable[[int, Any], Result]
    ) -> Iterator[Result]:
        def scan(rows: Iterable[int]) -> list[NDArray[np.int64]]:
            codes = [encode(queries[row].sequence) for row in rows]
            left_out = np.array([queries[row].left_out for row in rows])
            return self.reference.candidates(codes, left_out, effort)

        if not queries:
            return
        ends = np.cumsum([len(query.sequence) for query in queries])
        scans = -(-ends[-1] // (_RESIDUES_A_SCAN * self.threads)) * self.threads
        cuts = np.searchsorted(ends, np.linspace(0, ends[-1], scans + 1)[1:-1])
        pool = ThreadPoolExecutor(self.threads)
        try:
            groups = pool.map(scan, np.split(np.arange(len(queries)), cuts))
            seeded = [own for group in groups for own in group]
            yield from pool.map(finish, range(len(queries)), seeded)
        finally:
            pool.shutdown(cancel_futures=True)

    def _evidence(
        self,
        query: Query,
        seeded: NDArray[Any],
        effort: Effort,
        embedded: tuple[NDArray[Any], Classifier] | None,
    ) -> Evidence:
        usable, census = np.ones(len(self.members), bool), self._census
        if query != Query(query.sequence):
            clusters = self.reference.clusters
            usable = (clusters[:, 0] != query.left_out[0]) & (clusters[:, 1] != query.left_out[1])
            if query.own_family >= 0:
                usable[query.own_family] = False
            census = census - self._census_of(np.flatnonzero(~usable))
        around = None
        if embedded:
            vector, classifier = embedded
            projected = self.space.project(vector)
            around = self.space.around(
                projected, classifier(projected, len(self.tree.names)), usable
            )
            seeded = np.union1d(seeded, around.nearest)
        codes = encode(query.sequence)
        hits = self.reference.align(codes, seeded[usable[seeded]], effort.aligned)
        return weigh(codes, hits, around, self.reference, self.tree, self.members, census)
