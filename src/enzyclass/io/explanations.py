"""Residue scores, and the motifs that they pick out."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

import numpy as np
from numpy.typing import NDArray

from enzyclass.io.text import read_lines

SCORES = "residue_scores.tsv"
HEADER = "id\tec\tsequence\tscores\n"
MOTIF_HEADER = "id\trank\tstart\tend\tscore\tmotif\tec\n"
GFF_HEADER = "##gff-version 3\n"
MOTIF_WIDTH = 9
MOTIFS_A_PROTEIN = 3


def scaled(scores: NDArray[Any]) -> list[float]:
    """From 0 to 1 within the protein."""
    return list((scores / (scores.max() + 1e-9)).tolist())


class Explanation(NamedTuple):
    id: str
    ec: str
    sequence: str
    scores: Sequence[float]

    def line(self) -> str:
        scores = ";".join(f"{score:.2f}" for score in self.scores)
        return f"{self.id}\t{self.ec}\t{self.sequence}\t{scores}\n"

    def motifs(self) -> list[tuple[int, int, float]]:
        """The best stretches that do not overlap: start and end from 1, and mean score."""
        found: list[tuple[int, int, float]] = []
        if not self.scores:
            return found
        means = np.convolve(self.scores, np.ones(MOTIF_WIDTH) / MOTIF_WIDTH, "valid")
        while len(found) < MOTIFS_A_PROTEIN and means.max() > 0:
            start = int(means.argmax())
            found.append((start + 1, start + MOTIF_WIDTH, float(means[start])))
            means[max(start - MOTIF_WIDTH + 1, 0) : start + MOTIF_WIDTH] = 0
        return found

    def motif_lines(self) -> Iterator[tuple[str, str]]:
        """Each motif as a line of the table and a line of GFF3."""
        name = quote(self.id, safe=":^*$@!+?|")
        for rank, (start, end, score) in enumerate(self.motifs(), 1):
            motif = self.sequence[start - 1 : end]
            attributes = f"Name={motif};rank={rank};ec={self.ec.replace(';', ',')}"
            yield (
                f"{self.id}\t{rank}\t{start}\t{end}\t{score:.2f}\t{motif}\t{self.ec}\n",
                f"{name}\tenzyclass\tpolypeptide_motif\t{start}\t{end}\t{score:.2f}\t.\t.\t"
                f"{attributes}\n",
            )


def read_explanations(path: Path) -> Iterator[Explanation]:
    lines = read_lines(path)
    next(lines)
    for line in lines:
        name, number, sequence, scores = line.rstrip("\n").split("\t")
        yield Explanation(name, number, sequence, [float(s) for s in scores.split(";") if s])
