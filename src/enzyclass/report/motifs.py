"""Class motifs as a table, in MEME format and as sequence logos."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from enzyclass import ec
from enzyclass.alphabet import AMINO_ACIDS, BACKGROUND
from enzyclass.io.atomic import staged_folder
from enzyclass.nto1.motifs import Motif
from enzyclass.report.page import render, write_page

_COLOURS = {"GSTYC": "#1b7f3b", "NQ": "#7b3294", "KRH": "#2166ac", "DE": "#c0392b"}


class Glyph(NamedTuple):
    letter: str
    column: int
    base: float
    bits: float
    colour: str


def _logo(motif: Motif) -> str:
    """Each column's height is its relative entropy against the background."""
    glyphs = []
    for column, shares in enumerate(motif.frequencies):
        heights, base = shares * (shares @ np.log2(shares / BACKGROUND + 1e-9)), 0.0
        for code in np.argsort(heights):
            letter = AMINO_ACIDS[code]
            colour = next((c for group, c in _COLOURS.items() if letter in group), "#222")
            if heights[code] > 0.02:
                glyphs.append(Glyph(letter, column, base, heights[code], colour))
                base += heights[code]
    return render("logo.svg", glyphs=glyphs, columns=len(motif.frequencies), label=motif.consensus)


def _meme(names: Sequence[str], motifs: Sequence[Motif]) -> str:
    alphabet = sorted(AMINO_ACIDS)
    order = [AMINO_ACIDS.index(letter) for letter in alphabet]
    lines = ["MEME version 4", "", f"ALPHABET= {''.join(alphabet)}"]
    for name, motif in zip(names, motifs, strict=True):
        size = f"alength= 20 w= {len(motif.frequencies)} nsites= {motif.proteins}"
        lines += ["", f"MOTIF {name} {motif.consensus}", f"letter-probability matrix: {size}"]
        lines += [" ".join(f"{share:.6f}" for share in row[order]) for row in motif.frequencies]
    return "\n".join(lines) + "\n"


def write_motifs(folder: Path, motifs: Sequence[Motif]) -> None:
    names = [f"class{motif.label[0]}_{motif.rank}" for motif in motifs]
    logos = [_logo(motif) for motif in motifs]
    with staged_folder(folder) as scratch:
        (scratch / "motifs.tsv").write_text(
            "motif\tec\trank\tconsensus\tproteins\tlog_odds\n"
            + "".join(
                f"{name}\t{m.label}\t{m.rank}\t{m.consensus}\t{m.proteins}\t{m.log_odds:.3f}\n"
                for name, m in zip(names, motifs, strict=True)
            )
        )
        (scratch / "motifs.meme").write_text(_meme(names, motifs))
        for name, logo in zip(names, logos, strict=True):
            (scratch / f"{name}.svg").write_text(logo)
        rows = list(zip(motifs, logos, strict=True))
        write_page(scratch / "report.html", "motifs", None, rows=rows, name_of=ec.name)
