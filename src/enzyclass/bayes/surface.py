"""The solvent-accessible surface, its curvature and its pockets."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import cKDTree

from enzyclass.bayes.chain import Chain, unit
from enzyclass.compiled import kernel

PROBE = 1.4
_POINTS = 128
_HORIZON = 11.0
_ENCLOSED = 0.8
_POCKET_LINK = 3.5


@dataclass(frozen=True)
class Surface:
    area: NDArray[Any]
    """Of each atom, in square angstroms."""
    exposed: NDArray[Any]
    """The atoms with any area. The arrays below have a row for each."""
    probes: NDArray[Any]
    """Where a water molecule touches the atom."""
    enclosure: NDArray[Any]
    """The share of directions from the probe in which protein lies."""
    curvature: NDArray[Any]
    """Positive where the surface bulges."""
    pocket: NDArray[Any]
    """1 in the largest pocket, 2 in the next, and so on; 0 in none."""


def _sphere(count: int) -> NDArray[np.float32]:
    """Evenly spread directions, as three rows, on a golden-angle spiral."""
    height = 1 - (2 * np.arange(count) + 1) / count
    turn, width = np.arange(count) * np.pi * (3 - 5**0.5), np.sqrt(1 - height**2)
    return np.array([width * np.cos(turn), width * np.sin(turn), height], np.float32)


def measure(chain: Chain) -> Surface:
    reach, directions = chain.radii + PROBE, _sphere(_POINTS)
    pairs = chain.tree.query_pairs(2 * reach.max(), output_type="ndarray")
    free = _free_points(chain.xyz, reach, pairs, directions)
    area = 4 * np.pi * reach**2 * free.mean(axis=1)
    exposed = np.flatnonzero(area)
    normals = unit(free[exposed] @ directions.T)
    probes = chain.xyz[exposed] + normals * reach[exposed, None]
    probe, atom, _ = chain.near(probes, _HORIZON)
    hidden, crowding = _horizons(probes, chain.xyz, probe, atom, _sphere(64))
    enclosure = hidden.mean(axis=1)
    # Beside a flat surface, protein fills about 110 atoms' worth of the sphere in sight.
    curvature = 1 - crowding / 110
    return Surface(area, exposed, probes, enclosure, curvature, _pockets(chain, probes, enclosure))


def _pockets(chain: Chain, probes: NDArray[Any], enclosure: NDArray[Any]) -> NDArray[Any]:
    pocket = np.zeros(len(probes), int)
    # Probes that see no way out sit in packing defects, which would join the pockets up.
    deep = np.flatnonzero((enclosure >= _ENCLOSED) & (enclosure < 1))
    if len(deep):
        first, second, _ = chain.near(probes[deep], _POCKET_LINK, cKDTree(probes[deep]))
        _, groups = connected_components(coo_array((np.ones(len(first)), (first, second))))
        pocket[deep] = 1 + np.argsort(np.argsort(-np.bincount(groups), kind="stable"))[groups]
    return pocket


@kernel
def _free_points(xyz: Any, reach: Any, pairs: Any, directions: Any) -> Any:
    """Shrake and Rupley: the points of each atom's sphere that no other sphere covers."""
    free = np.ones((len(xyz), directions.shape[1]), np.bool_)
    dx, dy, dz = directions[0], directions[1], directions[2]
    for pair in range(2 * len(pairs)):
        own, other = pairs[pair // 2, pair % 2], pairs[pair // 2, 1 - pair % 2]
        x = np.float32(xyz[other, 0] - xyz[own, 0])
        y = np.float32(xyz[other, 1] - xyz[own, 1])
        z = np.float32(xyz[other, 2] - xyz[own, 2])
        square = x * x + y * y + z * z
        limit = np.float32((square + reach[own] ** 2 - reach[other] ** 2) / (2 * reach[own]))
        points = free[own]
        for point in range(len(points)):
            points[point] &= dx[point] * x + dy[point] * y + dz[point] * z <= limit
    return free


@kernel
def _horizons(probes: Any, xyz: Any, probe: Any, atom: Any, directions: Any) -> Any:
    """The rays from each probe that pass within 1.8 angstroms of an atom, and the atoms seen."""
    hidden = np.zeros((len(probes), directions.shape[1]), np.bool_)
    crowding = np.zeros(len(probes))
    dx, dy, dz = directions[0], directions[1], directions[2]
    for pair in range(len(probe)):
        x = np.float32(xyz[atom[pair], 0] - probes[probe[pair], 0])
        y = np.float32(xyz[atom[pair], 1] - probes[probe[pair], 1])
        z = np.float32(xyz[atom[pair], 2] - probes[probe[pair], 2])
        limit = np.float32(np.sqrt(np.maximum(x * x + y * y + z * z - 1.8**2, 0)))
        rays = hidden[probe[pair]]
        for ray in range(len(rays)):
            rays[ray] |= dx[ray] * x + dy[ray] * y + dz[ray] * z > limit
        crowding[probe[pair]] += 1
    return hidden, crowding
