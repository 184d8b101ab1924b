"""Residues as small integers."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

AMINO_ACIDS = "ARNDCQEGHILKMFPSTWYV"
UNKNOWN = len(AMINO_ACIDS)
GAP = UNKNOWN + 1
# Per thousand residues of Swiss-Prot families.
_COUNTS = np.array([75, 53, 45, 54, 16, 41, 67, 65, 23, 57, 96, 60, 22, 39, 51, 76, 54, 11, 30, 64])
BACKGROUND = (_COUNTS / _COUNTS.sum()).astype(np.float32)
# Side chains that can act as acid, base, nucleophile or ligand outrank those kept for the fold.
REACTIVITY = np.array(
    [1 if a in "HDECKR" else 0.7 if a in "YSNTQW" else 0.3 for a in AMINO_ACIDS] + [0]
)

_CODES = np.full(256, UNKNOWN, dtype=np.uint8)
_CODES[list(AMINO_ACIDS.encode())] = np.arange(UNKNOWN)
# Selenocysteine and pyrrolysine align as the residues that they replace.
_CODES[list(b"UO")] = _CODES[list(b"CK")]
_CODES[ord("-")] = GAP


def encode(sequence: str) -> NDArray[np.uint8]:
    """Codes of an upper-case sequence: 0-19, `UNKNOWN` or `GAP`."""
    table = _CODES.tobytes()
    return np.frombuffer(bytearray(sequence, "ascii").translate(table), dtype=np.uint8)


def offsets_of(lengths: Sequence[int] | NDArray[np.integer]) -> NDArray[np.int64]:
    """Where each item starts when laid end to end, and where the last one stops."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])
