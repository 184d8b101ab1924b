"""Which residues support a call."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from enzyclass import ec
from enzyclass.alphabet import GAP, REACTIVITY
from enzyclass.esm.hierarchy import Hierarchy
from enzyclass.esm.measures import SIGNIFICANT_BITS
from enzyclass.io.explanations import scaled
from enzyclass.reference.search import Hits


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
    return scaled(fidelity * REACTIVITY[query])
