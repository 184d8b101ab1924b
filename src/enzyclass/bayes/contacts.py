"""Contacts between residues, by type, and what follows from them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from enzyclass.bayes.chain import Chain

# Nominal energies in kcal/mol.
_ENERGIES = {
    "hydrophobic": 0.6, "aromatic": 1.5, "hbond_main_main": 2.6, "hbond_main_side": 2.6,
    "hbond_side_side": 2.6, "attractive": 10.0, "repulsive": -10.0, "disulphide": 85.0,
}  # fmt: skip
_RINGS = {"F": "CG CZ", "Y": "CG CZ", "W": "CD1 CD2 CH2", "H": "CG CE1"}
_DONORS = {"R": "NE NH1 NH2", "K": "NZ", "W": "NE1", "N": "ND2", "Q": "NE2"}
_ACCEPTORS = {"D": "OD1 OD2", "E": "OE1 OE2", "N": "OD1", "Q": "OE1"}
_BOTH = {"S": "OG", "T": "OG1", "Y": "OH", "H": "ND1 NE2"}
_POLAR_CARBONS = {"D": "CG", "E": "CD", "N": "CG", "Q": "CD", "R": "CZ"}
STRETCH = 15


def charges(chain: Chain) -> NDArray[Any]:
    """Formal charges at pH 7, shared among a group's atoms."""
    return np.asarray(
        chain.is_atom({"K": "NZ"})
        + 0.5 * chain.is_atom({"R": "NH1 NH2"})
        + 0.05 * chain.is_atom({"H": "ND1 NE2"})
        - 0.5 * chain.is_atom({"D": "OD1 OD2", "E": "OE1 OE2"})
    )


def contacts(chain: Chain) -> tuple[dict[str, NDArray[Any]], NDArray[Any]]:
    """Each residue's partners of each type and their energy; and all residue pairs in contact."""
    a, b = chain.tree.query_pairs(6.0, output_type="ndarray").T
    local = np.abs(chain.residue[a] - chain.residue[b]) < 2
    a, b = a[~local], b[~local]
    distance = np.linalg.norm(chain.xyz[a] - chain.xyz[b], axis=1)
    side, charge = chain.side_chain, charges(chain)
    greasy = side & (chain.elements == "C") & ~chain.is_atom(_POLAR_CARBONS)
    ring, sulphur, both = chain.is_atom(_RINGS), chain.is_atom({"C": "SG"}), chain.is_atom(_BOTH)
    donor = chain.is_atom(_DONORS) | both | (chain.names == "N") & (chain.letters != "P")
    acceptor = chain.is_atom(_ACCEPTORS) | both | (chain.names == "O")
    hbond = (donor[a] & acceptor[b] | donor[b] & acceptor[a]) & (distance <= 3.5)
    kinds = {
        "hydrophobic": greasy[a] & greasy[b] & (distance <= 4.5),
        "aromatic": ring[a] & ring[b] & (distance <= 5.5),
        "hbond_main_main": hbond & ~side[a] & ~side[b],
        "hbond_main_side": hbond & (side[a] != side[b]),
        "hbond_side_side": hbond & side[a] & side[b],
        "attractive": charge[a] * charge[b] < -0.1,
        "repulsive": charge[a] * charge[b] > 0.1,
        "disulphide": sulphur[a] & sulphur[b] & (distance <= 2.5),
    }
    keys = chain.residue[a] * chain.length + chain.residue[b]
    pairs = {
        kind: np.array(np.divmod(np.unique(keys[found]), chain.length))
        for kind, found in kinds.items()
    }
    counts = {kind: np.bincount(own.ravel(), None, chain.length) for kind, own in pairs.items()}
    columns: dict[str, NDArray[Any]] = {f"contacts_{kind}": own for kind, own in counts.items()}
    columns["contact_energy"] = np.sum([_ENERGIES[k] * own for k, own in counts.items()], axis=0)
    return columns, np.hstack(list(pairs.values()))


def distant_stretches(residue: NDArray[Any], partner: NDArray[Any], length: int) -> NDArray[Any]:
    """For each residue, the stretches that hold its partners, all `STRETCH` or more apart."""
    distant = np.abs(residue - partner) >= STRETCH
    # The stride keeps different residues' partners more than a stretch apart.
    keys = np.unique(residue[distant] * (length + STRETCH) + partner[distant])
    opens_stretch = np.diff(keys, prepend=-STRETCH) >= STRETCH
    return np.bincount(keys[opens_stretch] // (length + STRETCH), None, length)
