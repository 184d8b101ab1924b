"""Delimited tables as people save them: any usual delimiter, title rows, empty rows."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from enzyclass.errors import EnzyclassError

_DELIMITERS = "\t,;"
_MAX_TITLE_ROWS = 20
# A cell may hold a whole protein, or UniProt's annotation of one.
csv.field_size_limit(2**27)

Row = tuple[int, list[str]]


def heading(cell: str) -> str:
    return " ".join(cell.lower().replace("_", " ").lstrip("# ").split())


def find_column(header: Sequence[str], names: Iterable[str], path: Path) -> int | None:
    """The position of the first of `names` that the header has."""
    for name in names:
        if header.count(name) > 1:
            raise EnzyclassError(f"{path}: has two '{name}' columns; rename or remove one")
        if name in header:
            return header.index(name)
    return None


def read_table(
    lines: Iterable[str], path: Path, required: Sequence[Sequence[str]]
) -> tuple[list[str], Iterator[Row]]:
    """The header and the numbered rows. The header has one name from each of `required`."""
    lines = iter(lines)
    for number, line in enumerate(islice(lines, _MAX_TITLE_ROWS + 1), 1):
        for delimiter in _DELIMITERS:
            header = [heading(cell) for cell in next(_reader([line], delimiter), [])]
            if all(set(names) & set(header) for names in required):
                return header, _rows(lines, path, delimiter, len(header), number)
    wanted = " and ".join("/".join(names) for names in required)
    raise EnzyclassError(f"{path}: no header found; the table needs columns named {wanted}")


def read_pairs(lines: Iterable[str], path: Path) -> Iterator[Row]:
    """Rows of a table whose header, if it has one, is unknown."""
    lines = iter(lines)
    opening = list(islice(lines, _MAX_TITLE_ROWS))
    delimiter = next((mark for mark in _DELIMITERS if mark in "".join(opening)), "\t")
    return _rows(chain(opening, lines), path, delimiter, None, 0)


def _reader(lines: Iterable[str], delimiter: str) -> Iterator[list[str]]:
    if delimiter != "\t":
        return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    # UniProt leaves quotes unescaped, so in tab-separated text only a whole cell is quoted.
    return ([_unquote(cell) for cell in line.rstrip("\n").split("\t")] for line in lines)


def _unquote(cell: str) -> str:
    quoted = len(cell) > 1 and cell[0] == cell[-1] == '"'
    return cell[1:-1].replace('""', '"') if quoted else cell


def _rows(
    lines: Iterable[str], path: Path, delimiter: str, width: int | None, skipped: int
) -> Iterator[Row]:
    for number, raw in enumerate(_reader(lines, delimiter), skipped + 1):
        cells = [cell.strip() for cell in raw]
        if not any(cells):
            continue
        if width is not None and any(cells[width:]):
            raise EnzyclassError(
                f"{path}: line {number} has more cells than the header; "
                f"quote cells that hold {delimiter!r}, or save the table with tabs"
            )
        yield number, cells + [""] * ((width or 2) - len(cells))
