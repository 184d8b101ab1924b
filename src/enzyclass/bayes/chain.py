"""A chain's atoms as arrays, in a frame of its own."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import cKDTree

from enzyclass.alphabet import encode
from enzyclass.io.sequences import Record

# Van der Waals radii (Bondi) and masses. Other elements count as carbon.
_ELEMENTS = {
    "C": (1.70, 12.01), "N": (1.55, 14.01), "O": (1.52, 16.00),
    "S": (1.80, 32.06), "Se": (1.90, 78.97), "P": (1.80, 30.97),
}  # fmt: skip
_LONGEST_STEP = 4.3


def unit(vectors: NDArray[Any]) -> NDArray[Any]:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9))


class Chain:
    def __init__(self, record: Record):
        assert record.atoms is not None
        atoms = record.atoms.table
        self.codes = encode(record.sequence)
        self.length = len(self.codes)
        self.residue = atoms["residue"].astype(np.int64)
        self.names, self.elements = atoms["name"].copy(), atoms["element"].copy()
        self.letters = np.array(list(record.sequence))[self.residue]
        self._kinds, self._kind_of = np.unique(self.letters + self.names, return_inverse=True)
        self.b_factors = atoms["b_factor"].astype(float)
        self.radii, self.masses = np.repeat([_ELEMENTS["C"]], len(atoms), axis=0).T.copy()
        for element, (radius, mass) in _ELEMENTS.items():
            own = self.elements == element
            self.radii[own], self.masses[own] = radius, mass
        self.side_chain = ~np.isin(self.names, ("N", "CA", "C", "O", "OXT"))
        self.xyz = atoms["xyz"]
        self.xyz = _in_own_frame(self.xyz, self.at("CA"))
        self.ca = self.at("CA")
        self.tree = cKDTree(self.xyz)
        self.linked = np.linalg.norm(np.diff(self.ca, axis=0), axis=1) < _LONGEST_STEP
        """Whether each residue but the last is bonded to the next."""
        self.tips = self._tips()

    def at(self, *names: str) -> NDArray[Any]:
        """Each residue's position of the first of these atoms that it has; NaN if none."""
        positions = np.full((self.length, 3), np.nan)
        for name in reversed(names):
            chosen = self.names == name
            positions[self.residue[chosen]] = self.xyz[chosen]
        return positions

    def _tips(self) -> NDArray[Any]:
        """Each side chain's last heavy atom, taken as the furthest from its alpha carbon."""
        reach = np.linalg.norm(self.xyz - self.ca[self.residue], axis=1)
        rank = np.where(self.side_chain, reach, np.where(self.names == "CA", 0, -1))
        order = np.lexsort((rank, self.residue))
        return np.asarray(self.xyz[order[np.cumsum(np.bincount(self.residue)) - 1]])

    def is_atom(self, members: dict[str, str]) -> NDArray[np.bool_]:
        """Marks the atoms listed, space-separated, under their residue's letter."""
        wanted = [letter + name for letter, names in members.items() for name in names.split()]
        return np.asarray(np.isin(self._kinds, wanted)[self._kind_of])

    def total(self, values: NDArray[Any]) -> NDArray[Any]:
        """Atoms' values summed by residue."""
        return np.bincount(self.residue, values, self.length)

    def near(self, points: NDArray[Any], radius: float, tree: Any = None) -> tuple[Any, ...]:
        """The point, the atom (or member of `tree`) and the distance of each pair in reach."""
        pairs = cKDTree(points).sparse_distance_matrix(
            tree or self.tree, radius, output_type="ndarray"
        )
        return tuple(np.ascontiguousarray(pairs[field]) for field in "ijv")


def _in_own_frame(xyz: NDArray[Any], ca: NDArray[Any]) -> NDArray[Any]:
    """Surfaces are sampled along fixed directions, so these must turn with the structure."""
    first, middle, last = (part.mean(axis=0) for part in np.array_split(ca, 3))
    along = unit(last - first)
    up = unit(np.cross(along, middle - first))
    axes = np.array([along, up, np.cross(along, up)])
    return np.asarray(
        (xyz - xyz.mean(axis=0)) @ (axes.T if np.linalg.det(axes) > 0.5 else np.eye(3))
    )
