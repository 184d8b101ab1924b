"""Descriptors for records: read from an earlier stage, or computed."""

import logging
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace

from threadpoolctl import threadpool_limits

from enzyclass.bayes.descriptors import describe
from enzyclass.errors import EnzyclassError
from enzyclass.io.descriptors import Described, fingerprint, read_descriptors
from enzyclass.io.profiles import read_profiles
from enzyclass.io.sequences import Record
from enzyclass.options import Sources
from enzyclass.progress import track

log = logging.getLogger(__name__)


class DescriptorSource:
    def __init__(self, sources: Sources):
        self._threads = sources.threads
        self._given = {chain.fingerprint: chain for chain in read_descriptors(sources.descriptors)}
        self._profiles = read_profiles(sources.profiles) if sources.profiles else None

    def __call__(self, record: Record) -> Described:
        if record.atoms is None:
            raise EnzyclassError(f"{record.id} is a sequence; this method needs structures")
        if self._given and (chain := self._given.get(fingerprint(record.atoms))):
            return replace(chain, id=record.id)
        profile = self._profiles.matching([record])[0] if self._profiles else None
        return describe(record, profile.frequencies if profile else None)

    def each(self, records: Iterable[Record]) -> Iterator[Described]:
        """Of the records that are not skipped."""
        with threadpool_limits(1), ThreadPoolExecutor(self._threads) as pool:
            running: deque[Future[Described]] = deque()
            for record in track(records, "structures"):
                if record.skipped:
                    log.warning("warning: skipped %s: %s", record.id, record.note)
                    continue
                running.append(pool.submit(self, record))
                if len(running) > 4 * self._threads:
                    yield running.popleft().result()
            yield from (own.result() for own in running)
