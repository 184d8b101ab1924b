"""Protein records, and FASTA."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain, dropwhile
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from enzyclass.errors import EnzyclassError

MIN_LENGTH = 20
MAX_LENGTH = 100_000
_LAYOUT = re.compile(r"[\s\d~\-\u200b\ufeff]+")
_FOREIGN = re.compile(r"[^A-Za-z*.]")
_NUCLEOTIDES = str.maketrans("", "", "ACGTUN")
# Fewer letters than this may be a peptide that happens to spell DNA.
_LETTERS_TO_JUDGE = 50
_LETTERS_TO_STOP_EARLY = 100_000
ATOM = np.dtype(
    [
        ("residue", "<i4"),
        ("name", "<U4"),
        ("element", "<U2"),
        ("xyz", "<f8", 3),
        ("b_factor", "<f4"),
    ]
)


class Atoms(NamedTuple):
    """A chain's heavy atoms."""

    residue_labels: list[str]
    """For each residue, its number and insertion code in the file."""
    table: NDArray[np.void]
    """An `ATOM` for each."""


@dataclass(frozen=True)
class Record:
    id: str
    sequence: str
    note: str = ""
    skipped: bool = False
    atoms: Atoms | None = None


def clean(identifier: str, text: str) -> Record:
    """A record of upper-case letters. Raises ValueError for a character no sequence holds."""
    letters = _LAYOUT.sub("", text)
    if foreign := _FOREIGN.search(letters):
        raise ValueError(f"{foreign.group()!r} is not a residue")
    # Two dots or more in a row are an alignment's gaps; one is a stop, as gffread writes it.
    letters = re.sub(r"\.{2,}", "", letters.upper()).rstrip("*.")
    sequence, stops = re.subn(r"[*.]", "X", letters)
    if not sequence:
        return Record(identifier, sequence, "empty sequence", skipped=True)
    if len(sequence) < MIN_LENGTH:
        return Record(identifier, sequence, f"under {MIN_LENGTH} residues", skipped=True)
    if len(sequence) > MAX_LENGTH:
        return Record(identifier, sequence, f"over {MAX_LENGTH:,} residues", skipped=True)
    note = f"{stops} internal stop{'s' * (stops > 1)} masked" if stops else ""
    return Record(identifier, sequence, note)


def parse_mapping(sequences: Mapping[str, str]) -> Iterator[Record]:
    checked = _checked(((str(name), text) for name, text in sequences.items()), "the sequences")
    return (replace(record, id=name) for record, name in checked)


def parse_fasta(lines: Iterable[str], path: Path) -> Iterator[tuple[Record, str]]:
    """Each record with its whole header."""
    return _checked(_entries(lines, path), str(path))


def _checked(entries: Iterable[tuple[str, str]], path: str) -> Iterator[tuple[Record, str]]:
    letters = other_letters = 0

    def refuse_nucleotides(minimum: int) -> None:
        if letters >= minimum and other_letters < 0.1 * letters:
            raise EnzyclassError(
                f"{path}: holds DNA or RNA, not proteins; call genes and translate them first"
            )

    for number, (header, text) in enumerate(entries, 1):
        identifier = next(iter(header.split()), "")
        try:
            record = clean(identifier, text)
        except ValueError as error:
            raise EnzyclassError(
                f"{path}: record {number} ({identifier[:80]}): {error}; correct or remove it"
            ) from error
        letters += len(record.sequence)
        other_letters += len(record.sequence.translate(_NUCLEOTIDES))
        refuse_nucleotides(_LETTERS_TO_STOP_EARLY)
        yield record, header
    refuse_nucleotides(_LETTERS_TO_JUDGE)


def _entries(lines: Iterable[str], path: Path) -> Iterator[tuple[str, str]]:
    # Files joined with `cat` carry byte-order marks in the middle.
    content = filter(None, (line.lstrip("\ufeff").strip() for line in lines))
    content = filter(lambda line: not line.startswith(("#", ";")), content)
    first = next(content, None)
    if first is None:
        return
    if first.startswith("@"):
        raise EnzyclassError(f"{path}: holds FASTQ reads; give protein sequences in FASTA format")
    if "\0" in first:
        raise EnzyclassError(f"{path}: a binary file; give protein sequences in FASTA format")
    entries = dropwhile(_is_title, chain([first], content))
    header = next(entries, "")
    if not header.startswith(">"):
        raise EnzyclassError(f"{path}: not FASTA; start each protein with a line such as '>name'")
    body: list[str] = []
    for line in entries:
        if line.startswith(">"):
            yield header[1:], "".join(body)
            header, body = line, []
        else:
            body.append(line)
    yield header[1:], "".join(body)


def _is_title(line: str) -> bool:
    """Prose above the first record is a comment, but residues there have lost their header."""
    return not line.startswith(">") and not re.fullmatch(r"[A-Za-z*]{20,}", line)


def write_numbered_fasta(path: Path, sequences: Iterable[str]) -> None:
    """Sequences named `s0`, `s1`..., because search programs rewrite or refuse users' ids."""
    write_fasta(path, ((f"s{number}", sequence) for number, sequence in enumerate(sequences)))


def write_fasta(path: Path, named: Iterable[tuple[str, str]]) -> None:
    with path.open("w", encoding="utf-8") as fasta:
        fasta.writelines(f">{name}\n{sequence}\n" for name, sequence in named)


def batches(records: Iterable[Record], size: int, residues: int = 0) -> Iterator[list[Record]]:
    """Runs of at most `size` records, closed early once they hold `residues`."""
    batch: list[Record] = []
    held = 0
    for record in records:
        batch.append(record)
        held += len(record.sequence)
        if len(batch) == size or 0 < residues <= held:
            yield batch
            batch, held = [], 0
    if batch:
        yield batch
