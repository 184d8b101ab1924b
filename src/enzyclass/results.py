"""The result folder of a prediction. Everything streams, so memory does not grow with the input."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from itertools import chain, repeat
from pathlib import Path
from typing import TextIO

import numpy as np

from enzyclass.io import explanations, exports
from enzyclass.io.atomic import staged_folder, write_json
from enzyclass.io.explanations import Explanation
from enzyclass.io.predictions import HEADER, TABLE, Answer, Row, read_rows, to_row
from enzyclass.io.sequences import Record
from enzyclass.report.predictions import Digest

_EXPLAINED = {
    explanations.SCORES: explanations.HEADER,
    "motifs.tsv": explanations.MOTIF_HEADER,
    "motifs.gff3": explanations.GFF_HEADER,
}


def write_part(folder: Path, answers: Iterable[tuple[Record, Answer]], explain: bool) -> None:
    """Write what `merge` joins."""
    with staged_folder(folder, [explanations.SCORES]) as scratch, ExitStack() as stack:
        table = _Files(scratch, stack)
        table.write(TABLE, HEADER)
        if explain:
            table.write(explanations.SCORES, explanations.HEADER)
        for record, answer in answers:
            row = to_row(record, answer)
            table.write(TABLE, row.line())
            if explain:
                sequence = record.sequence if answer.residue_scores else ""
                explanation = Explanation(row.id, row.best_ec, sequence, answer.residue_scores)
                table.write(explanations.SCORES, explanation.line())


def repeated_ids(rows: Iterable[Row]) -> set[int]:
    """The hashes of the ids that occur more than once."""
    hashes, counts = np.unique(
        np.fromiter((hash(r.id) for r in rows), np.int64), return_counts=True
    )
    return set(hashes[counts > 1].tolist())


def note_repeats(rows: Iterable[Row], repeated: set[int]) -> Iterator[Row]:
    return (row.noted("duplicate id") if hash(row.id) in repeated else row for row in rows)


def merge(parts: Sequence[Path], out: Path) -> Digest:
    def rows() -> Iterator[Row]:
        return chain.from_iterable(read_rows(part / TABLE) for part in parts)

    explain = all((part / explanations.SCORES).exists() for part in parts)
    explained: Iterable[Explanation | None] = repeat(None)
    if explain:
        files = (part / explanations.SCORES for part in parts)
        explained = chain.from_iterable(map(explanations.read_explanations, files))
    digest = Digest()
    outdated = _EXPLAINED if (out / explanations.SCORES).exists() else ()
    with staged_folder(out, outdated) as scratch, ExitStack() as stack:
        outputs = _Files(scratch, stack)
        headers = {TABLE: HEADER, "annotations.tsv": ""}
        for name, header in (headers | _EXPLAINED if explain else headers).items():
            outputs.write(name, header)
        noted = note_repeats(rows(), repeated_ids(rows()))
        for row, explanation in zip(noted, explained, strict=False):
            outputs.write(TABLE, row.line())
            outputs.write("annotations.tsv", exports.funannotate_lines(row))
            digest.add(row, explanation)
            if explanation:
                outputs.write(explanations.SCORES, explanation.line())
                for line, feature in explanation.motif_lines():
                    outputs.write("motifs.tsv", line)
                    outputs.write("motifs.gff3", feature)
        digest.write_report(scratch / "report.html")
        content = exports.multiqc_content(out.resolve().name, digest.statuses)
        write_json(scratch / "enzyclass_mqc.json", content)
    return digest


class _Files:
    """Text files of a folder, opened on first use and closed with the stack."""

    def __init__(self, folder: Path, stack: ExitStack):
        self._folder, self._stack = folder, stack
        self._open: dict[str, TextIO] = {}

    def write(self, name: str, text: str) -> None:
        if name not in self._open:
            file = (self._folder / name).open("w", encoding="utf-8", errors="replace", newline="\n")
            self._open[name] = self._stack.enter_context(file)
        self._open[name].write(text)
