"""The substitution matrix."""

import numpy as np
from Bio.Align import substitution_matrices
from numpy.typing import NDArray

from enzyclass.alphabet import AMINO_ACIDS


def blosum62() -> NDArray[np.int8]:
    """In half bits, indexed by residue codes."""
    matrix, letters = substitution_matrices.load("BLOSUM62"), AMINO_ACIDS + "X"
    return np.array([[matrix[a][b] for b in letters] for a in letters], np.int8)
