"""Profiles and secondary structure for records: read from earlier stages, or computed."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from enzyclass.io.profiles import Profile, Profiles, read_profiles
from enzyclass.io.secondary import read_secondary
from enzyclass.io.sequences import Record
from enzyclass.options import Sources
from enzyclass.profiles.database import Database, open_database
from enzyclass.profiles.search import search
from enzyclass.secondary.model import SecondaryModel


class ProfileFeatures:
    def __init__(self, sources: Sources, scratch: Path):
        self._sources, self._scratch = sources, scratch

    @cached_property
    def _given(self) -> Profiles:
        return read_profiles(self._sources.profiles)

    @cached_property
    def _database(self) -> Database:
        sources = self._sources
        return open_database(sources.database, sources.engine, self._scratch, sources.threads)

    def profiles(self, records: Sequence[Record]) -> Profiles:
        if self._sources.profiles:
            return Profiles(self._given.matching(records), self._given.search)
        return search(records, self._database, self._sources.threads)

    def secondary(
        self, records: Sequence[Record], profiles: Sequence[Profile], encoding: str
    ) -> Sequence[NDArray[Any] | None]:
        if encoding == "msa":
            return [None] * len(records)
        if self._sources.secondary:
            return read_secondary(self._sources.secondary, records)
        return SecondaryModel.load(self._sources.secondary_model).predict(profiles)


@contextmanager
def profile_features(sources: Sources) -> Iterator[ProfileFeatures]:
    with tempfile.TemporaryDirectory() as scratch:
        yield ProfileFeatures(sources, Path(scratch))
