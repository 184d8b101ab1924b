"""Annotations in the formats of the next tools. Only calls with status `enzyme` count."""

import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from enzyclass import ec
from enzyclass.io.atomic import staged_file
from enzyclass.io.predictions import STATUSES, TABLE, Row, read_rows


def annotations(row: Row) -> list[str]:
    return ec.split(row.ec) if row.status == "enzyme" else []


def product(row: Row) -> str:
    """A class's name is no product name, and a protein with two activities has no single one."""
    numbers = annotations(row)
    if len(numbers) != 1 or ec.depth(numbers[0]) < ec.LEVELS or not ec.is_listed(numbers[0]):
        return ""
    # NCBI wants lower case at the start of a product, but for acronyms.
    return re.sub(r"^[A-Z](?=[a-z]{2})", lambda letter: letter.group().lower(), row.name)


def funannotate_lines(row: Row) -> str:
    qualifiers = [("product", product(row)), *(("EC_number", own) for own in annotations(row))]
    return "".join(f"{row.id}\t{key}\t{value}\n" for key, value in qualifiers if value)


def multiqc_content(sample: str, statuses: Mapping[str, int]) -> dict[str, Any]:
    return {
        "id": "enzyclass",
        "section_name": "enzyclass",
        "description": "Proteins by enzyme status.",
        "plot_type": "bargraph",
        "pconfig": {"id": "enzyclass_status", "title": "enzyclass: proteins by status"},
        "data": {sample: {status: statuses.get(status, 0) for status in STATUSES}},
    }


def write_matrix(path: Path, samples: Mapping[str, Path]) -> None:
    """The number of proteins with each EC number in each sample's result folder."""
    counts = {
        sample: Counter(number for row in read_rows(folder / TABLE) for number in annotations(row))
        for sample, folder in samples.items()
    }
    with staged_file(path) as partial, partial.open("w", encoding="utf-8") as table:
        print("ec", "name", *counts, sep="\t", file=table)
        for number in sorted(set[str]().union(*counts.values()), key=ec.sort_key):
            cells = (own[number] for own in counts.values())
            print(number, ec.name(number), *cells, sep="\t", file=table)
