"""The prediction table, which every method writes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from enzyclass import ec
from enzyclass.errors import EnzyclassError
from enzyclass.io.sequences import Record
from enzyclass.io.text import read_lines

_BREAKS = str.maketrans("\t\r\n", "   ")
TABLE = "predictions.tsv"
STATUSES = ("enzyme", "assumed-enzyme", "undetermined", "non-enzyme", "skipped")


@dataclass(frozen=True)
class Answer:
    """What a method says of one protein."""

    status: str
    p_enzyme: float | None = None
    calls: Sequence[tuple[str, float]] = ()
    best: Sequence[str] = ()
    evidence: str = ""
    note: str = ""
    residue_scores: Sequence[float] = ()


SKIPPED = Answer("skipped")


class Row(NamedTuple):
    id: str
    length: str
    status: str
    p_enzyme: str
    ec: str
    probability: str
    name: str
    best_ec: str
    evidence: str
    note: str

    def noted(self, note: str) -> "Row":
        return self._replace(note=join_notes(self.note, note))

    def line(self) -> str:
        """Cells are never quoted, so that ids stay unchanged; tabs and breaks become spaces."""
        return "\t".join(cell.translate(_BREAKS) for cell in self) + "\n"

    def calls(self) -> list[tuple[str, float]]:
        return list(zip(ec.split(self.ec), map(float, ec.split(self.probability)), strict=True))


HEADER = "\t".join(Row._fields) + "\n"
_LIST = "({0}(;{0})*)?".format
_SHARES = _LIST(r"[01](\.\d+)?")
# What later stages compute with. The other cells are free text.
_CELLS = {
    "status": f"({'|'.join(STATUSES)})",
    "p_enzyme": _SHARES,
    "ec": _LIST(r"[1-7](\.(n?\d+|-)){3}"),
    "probability": _SHARES,
}
_LINE = re.compile("\t".join(_CELLS.get(name, r"[^\t]*") for name in Row._fields))


def join_notes(*notes: str) -> str:
    return "; ".join(filter(None, notes))


def main_class_answer(
    labels: Sequence[str],
    probabilities: Sequence[float],
    min_probability: float,
    evidence: str,
    note: str = "",
) -> Answer:
    """The answer of a method that knows only enzymes and their main classes."""
    label, probability = max(zip(labels, probabilities, strict=True), key=lambda pair: pair[1])
    calls = [(label, probability)] if probability >= min_probability else []
    return Answer("assumed-enzyme", None, calls, [label], evidence, note)


def to_row(record: Record, answer: Answer) -> Row:
    return Row(
        id=record.id,
        length=str(len(record.sequence)),
        status=answer.status,
        p_enzyme="" if answer.p_enzyme is None else _probability(answer.p_enzyme),
        ec=";".join(number for number, _ in answer.calls),
        probability=";".join(_probability(probability) for _, probability in answer.calls),
        name=";".join(ec.name(number).replace(";", ",") for number, _ in answer.calls),
        best_ec=";".join(answer.best),
        evidence=answer.evidence,
        note=join_notes(record.note, answer.note),
    )


def _probability(value: float) -> str:
    # No validation set can show certainty.
    return f"{min(value, 0.999):.3f}"


def read_rows(path: Path) -> Iterator[Row]:
    lines = read_lines(path)
    for number, line in enumerate(chain([next(lines, "")], lines), 1):
        if not (_LINE.fullmatch(line) if number > 1 else line == HEADER):
            raise EnzyclassError(f"{path}: line {number} is not of a {TABLE} as enzyclass wrote it")
        if number > 1:
            yield Row(*line.rstrip("\n").split("\t"))
