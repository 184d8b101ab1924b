"""Secondary structure: our table, Porter's .ss3 files, and labelled training tables."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

import numpy as np
from numpy.typing import NDArray

from enzyclass.alphabet import encode
from enzyclass.errors import EnzyclassError
from enzyclass.io.atomic import staged_file, staged_folder
from enzyclass.io.profiles import Profile
from enzyclass.io.sequences import Record
from enzyclass.io.tables import read_table
from enzyclass.io.text import read_lines

STATES = "HEC"
UNSCORED = -1
_STATE_NAMES = ("helix", "sheet", "coil")
_LONGEST_STEM = 200


def _letters(probabilities: NDArray[Any]) -> str:
    return "".join(STATES[state] for state in probabilities.argmax(axis=1))


def write_table(path: Path, profiles: Sequence[Profile], states: Sequence[NDArray[Any]]) -> None:
    with staged_file(path) as partial, partial.open("w", encoding="utf-8") as table:
        print("id", "ss3", "sequence", *_STATE_NAMES, sep="\t", file=table)
        for profile, own in zip(profiles, states, strict=True):
            lists = (";".join(f"{value:.3f}" for value in column) for column in own.T)
            print(profile.id, _letters(own), profile.sequence, *lists, sep="\t", file=table)


def write_porter(folder: Path, profiles: Sequence[Profile], states: Sequence[NDArray[Any]]) -> None:
    """One file a protein, named by its percent-encoded id."""
    used: set[str] = set()
    with staged_folder(folder) as scratch:
        for number, (profile, own) in enumerate(zip(profiles, states, strict=True), 1):
            stem = quote(profile.id, safe="")[:_LONGEST_STEM]
            if stem.lower() in used or stem[:1] in ("", "."):
                stem = f"{number}@{stem}"
            used.add(stem.lower())
            rows = zip(profile.sequence, _letters(own), own, strict=True)
            (scratch / f"{stem}.ss3").write_text(
                "#\tAA\tSS\tHelix\tSheet\tCoil\n"
                + "".join(
                    f"{position}\t{residue}\t{state}\t{p[0]:.4f}\t{p[1]:.4f}\t{p[2]:.4f}\n"
                    for position, (residue, state, p) in enumerate(rows, 1)
                )
            )


def read_secondary(paths: Iterable[Path], records: Sequence[Record]) -> list[NDArray[Any]]:
    """The records' state probabilities, found by sequence in our tables or Porter's files."""
    known = {
        encode(sequence).tobytes(): states
        for path in paths
        for file in (sorted(path.glob("*.ss3")) if path.is_dir() else [path])
        for sequence, states in _predictions(file)
    }
    found = []
    for record in records:
        if (key := encode(record.sequence).tobytes()) not in known:
            raise EnzyclassError(
                f"--secondary has no prediction for the sequence of {record.id}; add its .ss3 file"
            )
        found.append(known[key])
    return found


def _predictions(path: Path) -> Iterator[tuple[str, NDArray[Any]]]:
    required = [("aa", "sequence"), *((name,) for name in _STATE_NAMES)]
    header, rows = read_table(read_lines(path), path, required)
    cells = [dict(zip(header, row, strict=False)) for _, row in rows]
    if "aa" in header:
        joined = {name: ";".join(row[name] for row in cells) for name in _STATE_NAMES}
        cells = [joined | {"sequence": "".join(row["aa"] for row in cells)}]
    for row in cells:
        try:
            states = np.array([row[name].split(";") for name in _STATE_NAMES], np.float32).T
            if len(states) != len(row["sequence"]) or not row["sequence"].isascii():
                raise ValueError("the residues and the probabilities do not match")
            if not ((states >= 0) & (states <= 1)).all():
                raise ValueError("a probability is not from 0 to 1")
        except ValueError as error:
            raise EnzyclassError(f"{path}: damaged ({error}); write it again") from error
        yield row["sequence"].upper(), states


def read_known_states(path: Path) -> tuple[list[Record], list[NDArray[Any]]]:
    """A table of `id`, `sequence`, `ss3` and, optionally, a `mask` that is 0 where unresolved."""
    header, rows = read_table(read_lines(path), path, [("id",), ("sequence",), ("ss3",)])
    records, labels = [], []
    for number, cells in rows:
        row = dict(zip(header, cells, strict=False))
        sequence, letters = row["sequence"].upper(), row["ss3"].upper()
        mask = row.get("mask", "1" * len(letters))
        if not (sequence.isascii() and sequence.isalpha()):
            raise EnzyclassError(f"{path}: line {number}: the sequence needs letters only")
        if not len(sequence) == len(letters) == len(mask) or set(letters) - set(STATES):
            raise EnzyclassError(f"{path}: line {number}: ss3 needs one H, E or C for each residue")
        records.append(Record(row["id"], sequence))
        states = np.array([STATES.index(letter) for letter in letters])
        labels.append(np.where(np.array(list(mask)) == "0", UNSCORED, states))
    return records, labels
