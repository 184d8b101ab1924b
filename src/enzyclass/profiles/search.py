"""Profiles of records."""

import tempfile
from collections.abc import Iterable
from pathlib import Path

from enzyclass import programs
from enzyclass.io.profiles import Profile, Profiles
from enzyclass.io.sequences import Record
from enzyclass.profiles import engines
from enzyclass.profiles.database import Database
from enzyclass.profiles.frequencies import frequencies
from enzyclass.progress import track

_ENGINES = {"psiblast": engines.psiblast, "mmseqs": engines.mmseqs}
_NO_HITS = "no search hits: single-sequence profile"


def search(records: Iterable[Record], database: Database, threads: int) -> Profiles:
    """A profile for each record that is not skipped. Equal sequences are searched once."""
    usable = [record for record in records if not record.skipped]
    sequences = list(dict.fromkeys(record.sequence for record in usable))
    results = {}
    if sequences:
        with tempfile.TemporaryDirectory() as scratch:
            engine = _ENGINES[database.engine]
            searches = engine(sequences, database.prefix, Path(scratch).resolve(), threads)
            for query, hits, note in track(searches, "profiles", len(sequences)):
                if hits:
                    table = frequencies(sequences[query], hits)
                    results[sequences[query]] = table, len({hit.target for hit in hits}), note
    items = [
        Profile(
            record.id,
            record.sequence,
            *results.get(record.sequence) or (frequencies(record.sequence, []), 0, _NO_HITS),
        )
        for record in usable
    ]
    version = programs.version(database.engine)
    return Profiles(
        items, {"engine": database.engine, "version": version, "database": database.name}
    )
