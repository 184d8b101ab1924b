"""One representative for each family: the proteins of one sequence cluster with the same ECs."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from enzyclass.alphabet import encode

_WORD = 4


def most_central(sequences: Sequence[str]) -> int:
    """The member that shares most words with the others: it finds their relatives best."""
    if len(sequences) < 3:
        return int(np.argmax([len(sequence) for sequence in sequences]))
    words = [
        np.unique(np.convolve(encode(sequence).astype(np.int64), 32 ** np.arange(_WORD), "valid"))
        for sequence in sequences
    ]
    vocabulary, counts = np.unique(np.concatenate(words), return_counts=True)
    typical = np.median([len(own) for own in words])
    shared = [
        (counts[np.searchsorted(vocabulary, own)] - 1).sum() / max(len(own), typical)
        for own in words
    ]
    return int(np.argmax(shared))


def representatives(proteins: pd.DataFrame) -> pd.DataFrame:
    """One row for each `cluster50` and `ec`, with the number of `members`.

    A member whose sequence is `shareable` is preferred.
    """
    sequences, shareable = proteins["sequence"].to_numpy(), proteins["shareable"].to_numpy()
    chosen = {}
    for rows in proteins.groupby(["cluster50", "ec"], sort=False).indices.values():
        members = np.asarray(rows)
        eligible = members[shareable[members]] if shareable[members].any() else members
        chosen[eligible[most_central(list(sequences[eligible]))]] = len(members)
    order = sorted(chosen)
    families = proteins.iloc[order].assign(members=[chosen[row] for row in order])
    return families.reset_index(drop=True)
