"""Profile files."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from enzyclass.alphabet import AMINO_ACIDS, offsets_of
from enzyclass.errors import EnzyclassError
from enzyclass.io.arrays import read_arrays, write_arrays
from enzyclass.io.sequences import Record

COLUMNS = len(AMINO_ACIDS) + 1


@dataclass(frozen=True)
class Profile:
    id: str
    sequence: str
    frequencies: NDArray[np.float16]
    """A row for each residue: the 20 amino acids in `AMINO_ACIDS` order, then gaps."""
    hits: int
    note: str


@dataclass(frozen=True)
class Profiles:
    items: list[Profile]
    search: dict[str, str]
    """The engine, its version and the database."""

    def matching(self, records: Iterable[Record]) -> list[Profile]:
        """The profile of each record, found by sequence: ids may repeat."""
        by_sequence = {profile.sequence: profile for profile in self.items}
        found = []
        for record in records:
            if record.sequence not in by_sequence:
                raise EnzyclassError(
                    f"--profiles has none for {record.id}; run `enzyclass profile` on this input"
                )
            found.append(by_sequence[record.sequence])
        return found


def write_profiles(path: Path, profiles: Profiles) -> None:
    rows = [[item.id, item.sequence, item.hits, item.note] for item in profiles.items]
    tables = [np.zeros((0, COLUMNS), np.float16), *(item.frequencies for item in profiles.items)]
    description = {"search": profiles.search, "proteins": rows}
    write_arrays(path, "profile", description, {"frequencies": np.concatenate(tables)})


def read_profiles(paths: Sequence[Path]) -> Profiles:
    items = []
    for path in paths:
        description, arrays = read_arrays(path, "profile")
        rows = description["proteins"]
        tables = np.split(arrays["frequencies"], offsets_of([len(row[1]) for row in rows])[1:])
        items += [
            Profile(identifier, sequence, table, hits, note)
            for (identifier, sequence, hits, note), table in zip(rows, tables[:-1], strict=True)
        ]
    return Profiles(items, description["search"])
