"""Descriptor files, and the residue table."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from enzyclass.io.arrays import read_arrays, write_arrays
from enzyclass.io.atomic import staged_file
from enzyclass.io.sequences import Atoms

KIND = "descriptor"


@dataclass(frozen=True)
class Described:
    id: str
    sequence: str
    fingerprint: str
    residue_labels: list[str]
    note: str
    parameters: list[str]
    table: NDArray[np.float32]
    """Residues by parameters; NaN where an angle is undefined."""
    summary: dict[str, NDArray[Any]]


def fingerprint(atoms: Atoms) -> str:
    """Tells structures apart where ids and sequences cannot."""
    return hashlib.sha256(atoms.table["xyz"].tobytes()).hexdigest()[:24]


def write_descriptors(path: Path, chains: Sequence[Described]) -> None:
    description = {
        "parameters": chains[0].parameters if chains else [],
        "summaries": list(chains[0].summary) if chains else [],
        "chains": [[c.id, c.sequence, c.fingerprint, c.residue_labels, c.note] for c in chains],
    }
    arrays = {
        f"{number}.{name}": values
        for number, chain in enumerate(chains)
        for name, values in ({"table": chain.table} | chain.summary).items()
    }
    write_arrays(path, KIND, description, arrays)


def read_descriptors(paths: Iterable[Path]) -> Iterator[Described]:
    for path in paths:
        description, arrays = read_arrays(path, KIND)
        for number, (name, sequence, key, labels, note) in enumerate(description["chains"]):
            summary = {part: arrays[f"{number}.{part}"] for part in description["summaries"]}
            table = arrays[f"{number}.table"]
            yield Described(
                name, sequence, key, labels, note, description["parameters"], table, summary
            )


def write_residue_table(path: Path, chains: Sequence[Described]) -> None:
    with staged_file(path) as partial, partial.open("w", encoding="utf-8") as table:
        parameters = chains[0].parameters if chains else []
        print("id", "position", "number", "residue", *parameters, sep="\t", file=table)
        for chain in chains:
            rows = zip(chain.residue_labels, chain.sequence, chain.table.tolist(), strict=True)
            for position, (label, letter, values) in enumerate(rows, 1):
                cells = "\t".join(f"{value:.4g}" for value in values).replace("nan", "")
                print(chain.id, position, label, letter, cells, sep="\t", file=table)
