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


def _qualifiers(row: Row) -> list[tuple[str, str]]:
    numbers = annotations(row)
    # A class's name is no product name, and a protein with two activities has no single one.
    named = len(numbers) == 1 and ec.depth(numbers[0]) == ec.LEVELS and ec.is_listed(numbers[0])
    # NCBI wants lower case at the start of a product, but for acronyms.
    product = re.sub(r"^[A-Z](?=[a-z]{2})", lambda letter: letter.group().lower(), row.name)
    return [("product", product)] * named + [("EC_number", number) for number in numbers]


def funannotate_lines(row: Row) -> str:
    return "".join(f"{row.id}\t{key}\t{value}\n" for key, value in _qualifiers(row))


def feature_table_lines(row: Row) -> str:
    """NCBI's five-column feature table, on the protein's own coordinates."""
    qualifiers = "".join(f"\t\t\t{key}\t{value}\n" for key, value in _qualifiers(row))
    return qualifiers and f">Feature {row.id}\n1\t{row.length}\tProtein\n{qualifiers}"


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
