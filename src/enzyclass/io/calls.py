"""Predictions to be scored: our table, or the first two columns of another tool's."""

import re
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path

from enzyclass.errors import EnzyclassError
from enzyclass.io.labels import parse_ec_cell
from enzyclass.io.tables import heading, read_pairs, read_table
from enzyclass.io.text import read_lines

_NO_CALL = re.compile(r"(?i)na|n/a|nan|none|null|non.?enzyme|no.prediction|0\.0\.0\.0|-(\.-)*")


@dataclass
class Called:
    best: tuple[str, ...] = ()
    calls: list[tuple[str, float]] = field(default_factory=list)
    status: str = ""


def read_calls(path: Path) -> dict[str, Called]:
    lines = read_lines(path)
    opening = list(islice(lines, 20))
    content = chain(opening, lines)
    found: dict[str, Called] = {}
    if any("best ec" in heading(line) for line in opening):
        header, rows = read_table(content, path, [("id",), ("best ec",)])
        for number, cells in rows:
            row, where = dict(zip(header, cells, strict=False)), f"line {number}"
            called = Called(
                parse_ec_cell(row["best ec"], path, where), status=row.get("status", "").lower()
            )
            if row.get("probability"):
                numbers = parse_ec_cell(row.get("ec", ""), path, where)
                try:
                    values = map(float, row["probability"].split(";"))
                    called.calls = list(zip(numbers, values, strict=True))
                except ValueError as error:
                    raise EnzyclassError(
                        f"{path}: {where}: needs one probability such as 0.95 for each EC"
                    ) from error
            if found.setdefault(row["id"], called) != called:
                raise EnzyclassError(f"{path}: {row['id']} has two different rows; rename one")
        return found
    for number, (identifier, cell, *_) in read_pairs(content, path):
        is_heading = cell and not re.search(r"\d\.|^\d$", cell) and not _NO_CALL.fullmatch(cell)
        if is_heading and not any(called.best for called in found.values()):
            found.clear()  # whatever stood above the header was a title
            continue
        # CLEAN writes `EC:1.1.1.1/7.25`: the number, then a distance.
        cell = "" if _NO_CALL.fullmatch(cell) else re.sub(r"/[\d.eE+-]+", "", cell)
        numbers = parse_ec_cell(cell, path, f"line {number}")
        called = found.setdefault(identifier, Called())
        called.best = tuple(dict.fromkeys(called.best + numbers))
    if not any(called.best for called in found.values()):
        raise EnzyclassError(f"{path}: no EC number in the second column; give ids, then numbers")
    return found
