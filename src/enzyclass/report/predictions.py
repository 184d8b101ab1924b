"""The report of a prediction, gathered row by row in bounded memory."""

from collections import Counter
from pathlib import Path

from enzyclass import ec
from enzyclass.io.explanations import Explanation
from enzyclass.io.predictions import STATUSES, Row
from enzyclass.report.page import write_page

MOST_ROWS = 20_000
_PLAIN_ROWS = 200
_MOST_TRACK_RESIDUES = 3_000_000
_BINS = 20


class Digest:
    def __init__(self) -> None:
        self.statuses: Counter[str] = Counter()
        self._calls: Counter[str] = Counter()
        self._probabilities = {"p_enzyme": [0] * _BINS, "probability": [0] * _BINS}
        self._called: list[list[object]] = []
        self._others: list[list[object]] = []
        self._track_residues = 0

    def add(self, row: Row, explanation: Explanation | None) -> None:
        self.statuses[row.status] += 1
        self._calls.update(ec.split(row.ec))
        for column, bins in self._probabilities.items():
            for value in ec.split(getattr(row, column)):
                bins[min(int(float(value) * _BINS), _BINS - 1)] += 1
        # When rows must be left out, those with no call go first.
        kept = self._called if row.ec else self._others
        if len(kept) < MOST_ROWS:
            kept.append([self.statuses.total(), *row, *self._track(explanation)])

    def _track(self, explanation: Explanation | None) -> list[object]:
        if not explanation or self._track_residues > _MOST_TRACK_RESIDUES:
            return ["", "", []]
        self._track_residues += len(explanation.sequence)
        digits = "".join(str(min(int(score * 10), 9)) for score in explanation.scores)
        return [explanation.sequence, digits, explanation.motifs()]

    def write_report(self, path: Path) -> None:
        tree: Counter[str] = Counter()
        for number, count in self._calls.items():
            tree.update({ec.cut(number, level + 1): count for level in range(ec.depth(number))})
        rows = (self._called + self._others)[:MOST_ROWS]
        data = {
            "columns": ["number", *Row._fields, "sequence", "scores", "motifs"],
            "rows": rows,
            "tree": [
                [number, ec.cut(number, ec.depth(number) - 1), ec.name(number), count]
                for number, count in tree.items()
            ],
            "histograms": self._probabilities,
        }
        classes = sorted(number for number in tree if ec.depth(number) == 1)
        write_page(
            path,
            "predictions",
            data,
            total=self.statuses.total(),
            listed=len(rows),
            statuses=[
                (status, self.statuses[status]) for status in STATUSES if self.statuses[status]
            ],
            classes=[(number, ec.name(number), tree[number]) for number in classes],
            plain_rows=[
                dict(zip(Row._fields, row[1:], strict=False)) for row in rows[:_PLAIN_ROWS]
            ],
        )
