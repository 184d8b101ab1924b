"""Delimited tables as people save them: any usual delimiter, title rows, empty rows."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from enzyclass.errors import EnzyclassError

_DELIMITERS = "\t,;"
_MAX_TITLE_ROWS = 20
_SPACE_AFTER_QUOTE = re.compile(r'" +(?=[,;]|$)')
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
            cells = next(
                csv.reader([line], delimiter=delimiter, skipinitialspace=delimiter != "\t")
            )
            header = [heading(cell) for cell in cells]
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


def _records(lines: Iterator[str], delimiter: str, width: int | None) -> Iterator[list[str]]:
    if delimiter != "\t":
        tight = (_SPACE_AFTER_QUOTE.sub('"', line) for line in lines)
        yield from csv.reader(tight, delimiter=delimiter, skipinitialspace=True, strict=True)
        return
    # UniProt and our own table leave quotes unescaped, so an open quote counts only where it
    # explains a broken row: a spreadsheet quotes a cell that holds a tab or a line break.
    for line in lines:
        cells = line.rstrip("\n").split("\t")
        suspects = cells[-1:] if width in (None, len(cells)) else cells
        if any(cell.startswith('"') and cell.count('"') % 2 for cell in suspects):
            yield next(csv.reader(chain([line], lines), delimiter="\t", strict=True))
        else:
            yield [_unquote(cell) for cell in cells]


def _unquote(cell: str) -> str:
    quoted = len(cell) > 1 and cell[0] == cell[-1] == '"'
    return cell[1:-1].replace('""', '"') if quoted else cell


def _rows(
    lines: Iterator[str], path: Path, delimiter: str, width: int | None, number: int
) -> Iterator[Row]:
    """The rows after line `number`."""
    try:
        for raw in _records(lines, delimiter, width):
            number += 1
            cells = [cell.strip() for cell in raw]
            if width is not None and any(cells[width:]):
                raise EnzyclassError(
                    f"{path}: line {number} has more cells than the header; "
                    f"put quotes around each cell that holds {delimiter!r}"
                )
            if any(cells):
                yield number, cells + [""] * ((width or 2) - len(cells))
    except csv.Error as error:
        raise EnzyclassError(
            f"{path}: line {number + 1} opens a quote that does not end with its cell; correct it"
        ) from error
