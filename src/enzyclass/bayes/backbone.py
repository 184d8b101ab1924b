"""Dihedral angles, and secondary structure by the rules of Kabsch and Sander."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import cKDTree

from enzyclass.alphabet import AMINO_ACIDS
from enzyclass.bayes.chain import Chain, unit

_BOND_ENERGY = -0.5


def dihedral(a: NDArray[Any], b: NDArray[Any], c: NDArray[Any], d: NDArray[Any]) -> NDArray[Any]:
    """In degrees; NaN where an atom is missing."""
    first, second = np.cross(b - a, c - b), np.cross(c - b, d - c)
    sine = (np.cross(first, second) * unit(c - b)).sum(axis=1)
    return np.asarray(np.degrees(np.arctan2(sine, (first * second).sum(axis=1))))


def of_neighbour(chain: Chain, positions: NDArray[Any], step: int) -> NDArray[Any]:
    """The positions in the next (1) or previous (-1) residue; NaN across a break."""
    bonded = np.append(chain.linked, False) if step == 1 else np.append(False, chain.linked)
    return np.where(bonded[:, None], np.roll(positions, -step, axis=0), np.nan)


def dihedrals(chain: Chain) -> dict[str, NDArray[Any]]:
    n, ca, c, cb = chain.at("N"), chain.ca, chain.at("C"), chain.at("CB")
    gamma = chain.at("CG", "CG1", "OG", "OG1", "SG")
    delta = chain.at("CD", "CD1", "OD1", "ND1", "SD", "SE")
    previous_c = of_neighbour(chain, c, -1)
    return {
        "phi": dihedral(previous_c, n, ca, c),
        "psi": dihedral(n, ca, c, of_neighbour(chain, n, 1)),
        "omega": dihedral(of_neighbour(chain, ca, -1), previous_c, n, ca),
        "chi1": dihedral(n, ca, cb, gamma),
        "chi2": dihedral(ca, cb, gamma, delta),
    }


def secondary_structure(chain: Chain) -> dict[str, NDArray[Any]]:
    """Helix is DSSP's H, G and I; strand is its E and B."""
    n, c, o = chain.at("N"), chain.at("C"), chain.at("O")
    h = n + unit(of_neighbour(chain, c - o, -1))
    h[chain.codes == AMINO_ACIDS.index("P")] = np.nan
    i, j, _ = chain.near(chain.ca, 9.0, cKDTree(chain.ca))

    def closeness(acceptors: NDArray[Any], donors: NDArray[Any]) -> NDArray[Any]:
        return np.asarray(1 / np.maximum(np.linalg.norm(acceptors[i] - donors[j], axis=1), 0.5))

    energy = 27.888 * (closeness(o, n) + closeness(c, h) - closeness(o, h) - closeness(c, n))
    stride = chain.length + 8
    bonds = np.sort((i * stride + j)[(energy < _BOND_ENERGY) & (j != i) & (j != i + 1)])

    def bonded(acceptor: NDArray[Any], donor: NDArray[Any]) -> NDArray[np.bool_]:
        keys = acceptor * stride + donor
        return np.asarray(bonds.searchsorted(keys, "right") > bonds.searchsorted(keys))

    apart = j - i > 2
    i, j = i[apart], j[apart]
    parallel = bonded(i - 1, j) & bonded(j, i + 1) | bonded(j - 1, i) & bonded(i, j + 1)
    antiparallel = bonded(i, j) & bonded(j, i) | bonded(i - 1, j + 1) & bonded(j - 1, i + 1)
    in_parallel, in_antiparallel = np.zeros((2, chain.length), bool)
    for marks, bridged in ((in_parallel, parallel), (in_antiparallel, antiparallel)):
        marks[i[bridged]] = marks[j[bridged]] = True
    strand = in_parallel | in_antiparallel
    # A single residue between two bridges is a bulge in the same strand.
    strand[1:-1] |= strand[:-2] & strand[2:]
    helix, residues = np.zeros(chain.length, bool), np.arange(chain.length)
    for turn in (3, 4, 5):
        starts = bonded(residues - 1, residues - 1 + turn) & bonded(residues, residues + turn)
        helix |= (np.convolve(starts, np.ones(turn))[: chain.length] > 0) & ((turn == 4) | ~strand)
    strand &= ~helix
    return {
        "helix": helix,
        "strand": strand,
        "coil": ~helix & ~strand,
        "parallel_strand": in_parallel & strand,
    }
