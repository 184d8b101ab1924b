"""Which labelled proteins go into a training set."""

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import pandas as pd

from enzyclass import ec
from enzyclass.errors import EnzyclassError
from enzyclass.io.sequences import MAX_LENGTH, MIN_LENGTH

log = logging.getLogger(__name__)


@dataclass
class Selection:
    """The proteins still in, and the reason for each one that is not."""

    proteins: pd.DataFrame
    dropped: dict[str, list[str]] = field(default_factory=dict)

    def drop(self, reason: str, rows: "pd.Series[bool]") -> None:
        self.dropped[reason] = self.proteins["id"][rows].tolist()
        self.proteins = self.proteins[~rows]
        if self.proteins.empty:
            raise EnzyclassError(f"no protein is left after dropping: {reason}")

    def report(self) -> None:
        for reason, ids in self.dropped.items():
            if ids:
                log.info("dropped %d: %s", len(ids), reason)


def in_taxon(lineage: str, taxon: str) -> bool:
    """Whether a name or id is in a lineage such as `Eukaryota (domain), Metazoa (kingdom)`."""
    return taxon.casefold() in (part.strip().casefold() for part in re.split("[;,()]", lineage))


def select(
    proteins: pd.DataFrame,
    *,
    taxon: str | None = None,
    min_length: int = MIN_LENGTH,
    max_length: int = MAX_LENGTH,
    non_enzymes: bool = True,
    one_class: bool = False,
    classes: Sequence[int] = (),
    repeats: bool = True,
) -> Selection:
    chosen = Selection(proteins)
    chosen.drop("without an EC or a known non-catalytic function", proteins["unannotated"])
    if taxon:
        inside = chosen.proteins["lineage"].map(lambda lineage: in_taxon(lineage, taxon))
        chosen.drop(f"not listed under {taxon} in a lineage column", ~inside)
    length = chosen.proteins["sequence"].str.len()
    chosen.drop(
        f"under {min_length} or over {max_length} residues", ~length.between(min_length, max_length)
    )
    if not non_enzymes:
        chosen.drop("not enzymes", chosen.proteins["ec"] == "")
    if one_class:
        cells = chosen.proteins["ec"]
        chosen.drop("in several main classes", (cells != "") & cells.map(ec.main_class).isna())
    if classes:
        wanted = ["", *map(str, classes)]
        chosen.drop("in another main class", ~chosen.proteins["ec"].str[:1].isin(wanted))
    if not repeats:
        chosen.drop("repeats of an earlier sequence", chosen.proteins["sequence"].duplicated())
    return chosen
