"""Which residues support a call."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from enzyclass import ec
from enzyclass.alphabet import AMINO_ACIDS, GAP
from enzyclass.esm.evidence import SIGNIFICANT_BITS
from enzyclass.esm.hierarchy import Hierarchy
from enzyclass.reference.search import Hits

# Side chains that can act as acid, base, nucleophile or ligand outrank those kept for the fold.
_REACTIVITY = np.array(
    [1 if a in "HDECKR" else 0.7 if a in "YSNTQW" else 0.3 for a in AMINO_ACIDS] + [0]
)


def residue_scores(
    query: NDArray[Any], hits: Hits, best: Sequence[str], tree: Hierarchy
) -> list[float]:
    """From 0 to 1: how faithfully the homologues keep each residue, times its reactivity.

    A homologue counts for more the more of the call it shares, and the more distant it is.
    """
    shared = [
        sum(bool(ec.at_level(best, level) & ec.at_level(numbers, level)) for level in range(1, 5))
        for numbers in (ec.split(tree.labels[row]) for row in tree.family_labels[hits.families])
    ]
    weights = (hits.bits >= SIGNIFICANT_BITS) * (0.2 + np.array(shared) / 4) * (1 - hits.identity)
    kept = weights @ (hits.rows == query)
    seen = weights @ (hits.rows <= GAP)
    fidelity = (kept + 0.15) / (0.7 * seen + 0.3 * weights.sum() + 0.5)
    scores = fidelity * _REACTIVITY[query]
    return list((scores / (scores.max() + 1e-9)).tolist())
