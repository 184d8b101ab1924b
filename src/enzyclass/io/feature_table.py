"""NCBI's five-column feature table of a genome, with our calls added to its coding sequences."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, dropwhile
from pathlib import Path

from enzyclass import ec
from enzyclass.errors import EnzyclassError
from enzyclass.io.atomic import staged_file
from enzyclass.io.exports import annotations, product
from enzyclass.io.predictions import Row
from enzyclass.io.text import read_lines

_UNNAMED = ("", "hypothetical protein")


@dataclass
class _Feature:
    """A feature with its further intervals and qualifiers, or a sequence's heading."""

    key: str
    lines: list[list[str]]

    def value(self, qualifier: str) -> str:
        own = (cells[4] for cells in self.lines if len(cells) > 4 and cells[3] == qualifier)
        return next(own, "")

    def put(self, qualifier: str, values: Iterable[str]) -> None:
        others = [cells for cells in self.lines if cells[3:4] != [qualifier]]
        self.lines = others + [["", "", "", qualifier, value] for value in values]


def annotate(source: Path, rows: Iterable[Row], out: Path) -> int:
    """Returns how many coding sequences gained numbers. Their own numbers and names stay."""
    by_id: dict[str, Row] = {}
    for row in rows:
        if by_id.setdefault(row.id, row) is not row:
            raise EnzyclassError(f"{row.id} names two predicted proteins; rename one")
    matched = gained = 0
    with staged_file(out) as partial, partial.open("w", encoding="utf-8") as table:
        for feature in _features(source):
            protein = feature.value("protein_id")
            names = (protein, protein.strip("|").split("|")[-1], feature.value("locus_tag"))
            own = next((by_id[name] for name in names if name and name in by_id), None)
            if own and feature.key in ("CDS", "mRNA"):
                matched += 1
                gained += _add_call(feature, own)
            table.writelines("\t".join(cells) + "\n" for cells in feature.lines)
        if not matched:
            raise EnzyclassError(
                f"{source}: no protein_id or locus_tag is a predicted id (such as "
                f"{next(iter(by_id), 'none')}); predict on the proteins of this annotation"
            )
    return gained


def _add_call(feature: _Feature, row: Row) -> bool:
    numbers = annotations(row)
    if not numbers or feature.value("EC_number"):
        return False
    # NCBI allows no EC number on a hypothetical protein, so its main class names it at least.
    if feature.value("product").lower() in _UNNAMED:
        main_class = ec.name(ec.cut(numbers[0], 1)).lower().removesuffix("s")
        feature.put("product", [product(row) or main_class])
    if feature.key == "CDS":
        feature.put("EC_number", numbers)
    return feature.key == "CDS"


def _features(path: Path) -> Iterator[_Feature]:
    lines = dropwhile(str.isspace, read_lines(path))
    first = next(lines, "")
    if not first.lower().startswith(">feature"):
        raise EnzyclassError(f"{path}: not an NCBI feature table; give the annotation's .tbl file")
    feature = _Feature("", [])
    for line in filter(None, map(str.rstrip, chain([first], lines))):
        cells = line.split("\t")
        key = cells[2] if len(cells) > 2 and cells[0] else ""
        if key or line.startswith(">"):
            yield feature
            feature = _Feature(key, [])
        feature.lines.append(cells)
    yield feature
