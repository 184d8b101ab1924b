"""What UniProt and ENZYME files say about a protein's function."""

import io
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from enzyclass.errors import EnzyclassError
from enzyclass.io.text import read_lines

# GO names a catalytic function "<something>ase ... activity", but for pumps and a few old names.
_CATALYTIC = re.compile(r"(ase|catalytic|lysozyme|hydrolysis|ABC-type|P-type|-driven)\b.*activity")
_ACTS_ON_ENZYME = re.compile(r"(inhibitor|activator|regulator) activity")
_SAYS_LITTLE = re.compile(r"(protein|ion|ATP|GTP|nucleotide|heme|cluster|FAD|FMN|NADP?) binding")


def is_known_non_enzyme(functions: Iterable[str]) -> bool:
    """Whether GO molecular functions name a real role, and no catalytic one."""
    informative = [term for term in functions if term.strip() and not _SAYS_LITTLE.search(term)]
    return bool(informative) and not any(
        _CATALYTIC.search(term) and not _ACTS_ON_ENZYME.search(term) for term in informative
    )


def flat_file_rows(lines: Iterable[str], path: Path) -> Iterator[dict[str, Any]]:
    from Bio import SwissProt

    entry: list[str] = []
    for number, line in enumerate(lines, 1):
        if line.strip():
            entry.append(line)
        if not line.startswith("//"):
            continue
        try:
            yield _row(SwissProt.read(io.StringIO("".join(entry))))
        except (ValueError, AssertionError, IndexError) as error:
            raise EnzyclassError(
                f"{path}: the entry that ends on line {number} is damaged ({error}); "
                "download the file again"
            ) from error
        entry = []
    if entry:
        raise EnzyclassError(f"{path}: truncated inside the last entry; download it again")


def _row(record: Any) -> dict[str, Any]:
    if not record.accessions[0]:
        raise ValueError("no accession")
    functions = [
        link[2][2:]
        for link in record.cross_references
        if link[0] == "GO" and link[2].startswith("F:")
    ]
    catalytic = any(comment.startswith("CATALYTIC ACTIVITY") for comment in record.comments)
    return {
        "id": record.accessions[0],
        "ec": " ".join(re.findall(r"EC=([\dn.-]+)", record.description)),
        "sequence": record.sequence,
        "lineage": ";".join(
            [*record.organism_classification, record.organism.rstrip("."), *record.taxonomy_id]
        ),
        "non_enzyme": not catalytic and is_known_non_enzyme(functions),
    }


def read_enzyme_dat(path: Path) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """Each accession's EC numbers, and each retired number's successors."""
    from Bio.ExPASy import Enzyme

    numbers: dict[str, list[str]] = {}
    successors: dict[str, list[str]] = {}
    try:
        entries = list(Enzyme.parse(read_lines(path)))
        if not entries:
            raise ValueError("no entries")
    except (ValueError, TypeError, AssertionError) as error:
        raise EnzyclassError(f"{path}: not a whole enzyme.dat; download it from ENZYME") from error
    for entry in entries:
        if entry["DE"].startswith(("Transferred entry", "Deleted entry")):
            successors[entry["ID"]] = re.findall(r"\d\.\d+\.\d+\.n?\d+", entry["DE"])
        for accession, _ in entry["DR"]:
            numbers.setdefault(accession, []).append(entry["ID"])
    return numbers, successors
