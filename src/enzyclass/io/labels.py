"""Labelled proteins: a table of ours, a UniProt download, or FASTA with enzyme.dat."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, dropwhile
from pathlib import Path
from typing import Any

import pandas as pd

from enzyclass import ec
from enzyclass.errors import EnzyclassError
from enzyclass.io import uniprot
from enzyclass.io.atomic import staged_file
from enzyclass.io.sequences import clean, parse_fasta
from enzyclass.io.tables import find_column, read_table
from enzyclass.io.text import read_lines

ID_NAMES = ("id", "accession", "entry")
EC_NAMES = ("ec", "ec number", "ec numbers", "ec class")
_LINEAGE_NAMES = (
    "lineage", "group", "taxid", "organism", "organism (id)",
    "taxonomic lineage", "taxonomic lineage (ids)",
)  # fmt: skip
_FUNCTION_NAME = "gene ontology (molecular function)"
# Optional columns that training understands.
_KEPT_COLUMNS = (
    "fold",
    "cluster50",
    "cluster30",
    "shareable",
    "held_out",
    "part",
    "kind",
    "homology_group",
)


def parse_ec_cell(cell: str, path: Path, record: str) -> tuple[str, ...]:
    try:
        return ec.parse(cell)
    except ValueError as error:
        raise EnzyclassError(f"{path}: {record}: {error}; correct it") from error


def read_labelled(
    path: Path, enzyme_dat: Path | None = None, *, sequences: bool = True, renumber: bool = True
) -> pd.DataFrame:
    """Text columns `id`, `ec`, `sequence` and `lineage`, and the flag `unannotated`.

    An empty `ec` is a non-enzyme unless the row is `unannotated`. With `renumber`, transferred
    numbers become today's.
    """
    numbers, successors = uniprot.read_enzyme_dat(enzyme_dat) if enzyme_dat else (None, {})
    successors = ec.transfers() | successors if renumber else {}
    lines = read_lines(path)
    first = next(dropwhile(str.isspace, lines), "")
    content = chain([first], lines)
    if first.startswith("ID   "):
        rows = uniprot.flat_file_rows(content, path)
    elif not first.startswith(">"):
        rows = _table_rows(content, path, sequences, successors)
    elif numbers is None:
        raise EnzyclassError(f"{path}: FASTA holds no labels; add --enzyme-dat, or give a table")
    else:
        rows = _fasta_rows(content, path, numbers)
    proteins = []
    for row in rows:
        where = f"protein {row['id']}"
        row["ec"] = ";".join(ec.current(parse_ec_cell(row["ec"], path, where), successors))
        row["unannotated"] = not row.pop("non_enzyme") and not row["ec"]
        try:
            row["sequence"] = clean(row["id"], row.get("sequence", "")).sequence
        except ValueError as error:
            raise EnzyclassError(f"{path}: {where}: {error}; correct or remove it") from error
        proteins.append(row)
    if not proteins:
        raise EnzyclassError(f"{path}: holds no proteins")
    return pd.DataFrame(proteins)


def _table_rows(
    lines: Iterable[str], path: Path, sequences: bool, successors: dict[str, list[str]]
) -> Iterator[dict[str, Any]]:
    required = [ID_NAMES, EC_NAMES, *([("sequence",)] if sequences else [])]
    header, rows = read_table(lines, path, required)
    wanted = {"id": ID_NAMES, "ec": EC_NAMES, "sequence": ["sequence"]}
    wanted |= {name: [name.replace("_", " ")] for name in _KEPT_COLUMNS}
    found = {name: find_column(header, names, path) for name, names in wanted.items()}
    columns = {name: column for name, column in found.items() if column is not None}
    lineage = [column for column, name in enumerate(header) if name in _LINEAGE_NAMES]
    from_uniprot = header[columns["id"]] == "entry" and header[columns["ec"]] != "ec"
    for number, cells in rows:
        row: dict[str, Any] = {name: cells[column] for name, column in columns.items()}
        if not row["id"]:
            raise EnzyclassError(f"{path}: line {number} has no id; add one or remove the row")
        row["lineage"] = ";".join(filter(None, (cells[column] for column in lineage)))
        # An `ec_class` column settles the class where the numbers disagree or are missing.
        if "ec class" in header and (main := cells[header.index("ec class")]):
            numbers = ec.current(parse_ec_cell(row["ec"], path, f"line {number}"), successors)
            row["ec"] = ";".join(own for own in numbers if own[0] == main) or main
        row["non_enzyme"] = True
        if from_uniprot:
            named = dict(zip(header, cells, strict=False))
            row["non_enzyme"] = not named.get("catalytic activity") and (
                uniprot.is_known_non_enzyme(named.get(_FUNCTION_NAME, "").split(";"))
            )
        yield row


def _fasta_rows(
    lines: Iterable[str], path: Path, numbers: dict[str, list[str]]
) -> Iterator[dict[str, Any]]:
    for record, header in parse_fasta(lines, path):
        accession = record.id.split("|")[1] if record.id.count("|") == 2 else record.id
        yield {
            "id": accession,
            "ec": " ".join(numbers.get(accession, [])),
            "sequence": record.sequence,
            "lineage": ";".join(re.findall(r"\bO[SX]=(.+?)(?= [A-Z]{2}=|$)", header)),
            "non_enzyme": False,
        }


def write_labelled(path: Path, proteins: pd.DataFrame) -> None:
    columns = [name for name in ("id", "ec", *_KEPT_COLUMNS, "sequence") if name in proteins]
    with staged_file(path) as partial:
        proteins[columns].to_csv(partial, sep="\t", index=False, lineterminator="\n")
