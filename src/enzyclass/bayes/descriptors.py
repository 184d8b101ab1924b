"""The table of parameters by residues, with a family for each of STING's."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import cKDTree

from enzyclass.alphabet import UNKNOWN
from enzyclass.bayes import backbone, surface
from enzyclass.bayes.chain import Chain
from enzyclass.bayes.contacts import charges, contacts, distant_stretches
from enzyclass.bayes.summary import summarise
from enzyclass.io.descriptors import Described, fingerprint
from enzyclass.io.sequences import Record

Columns = dict[str, NDArray[Any]]
# In `AMINO_ACIDS` order, then for an unknown residue: Kyte and Doolittle's hydropathy, and the
# theoretical largest areas of Tien et al. (2013).
_HYDROPATHY = np.array([
    1.8, -4.5, -3.5, -3.5, 2.5, -3.5, -3.5, -0.4, -3.2, 4.5,
    3.8, -3.9, 1.9, 2.8, -1.6, -0.8, -0.7, -0.9, -1.3, 4.2, 0,
])  # fmt: skip
_LARGEST_AREA = np.array([
    129, 274, 195, 193, 167, 225, 223, 104, 224, 197,
    201, 236, 224, 240, 159, 155, 172, 285, 263, 174, 197,
])  # fmt: skip
_RADII: tuple[float, ...] = (3, 5, 7)
_DEBYE_LENGTH = 8.0


def describe(record: Record, frequencies: NDArray[Any] | None = None) -> Described:
    """With a profile's `frequencies`, conservation is one more parameter."""
    chain = Chain(record)
    outside = surface.measure(chain)
    touching, pairs = contacts(chain)
    columns = _surface_columns(chain, outside) | touching
    columns["cross_link_order"] = distant_stretches(
        pairs.ravel(), pairs[::-1].ravel(), chain.length
    )
    columns["hydrophobicity"] = _HYDROPATHY[chain.codes]
    for anchor, points in (("ca", chain.ca), ("tip", chain.tips)):
        around = _sphere_columns(chain, points, columns)
        columns |= {f"{name}_{anchor}": values for name, values in around.items()}
    centre = np.average(chain.xyz, axis=0, weights=chain.masses)
    landmarks = {"n_terminus": chain.ca[0], "c_terminus": chain.ca[-1], "centre": centre}
    for name, point in landmarks.items():
        columns[f"distance_{name}"] = np.linalg.norm(chain.ca - point, axis=1)
    columns |= backbone.dihedrals(chain) | backbone.secondary_structure(chain)
    columns["b_factor"], note = _mobility(chain, columns["relative_accessibility"])
    if frequencies is not None:
        shares = frequencies[:, :UNKNOWN].astype(float)
        columns["conservation"] = 1 + (shares * np.log(shares + 1e-9)).sum(axis=1) / np.log(UNKNOWN)
    table = np.array(list(columns.values()), np.float32).T
    summary = summarise(chain, outside, columns)
    assert record.atoms is not None
    return Described(
        record.id, record.sequence, fingerprint(record.atoms), record.atoms.residue_labels, note,
        list(columns), table, summary,
    )  # fmt: skip


def _surface_columns(chain: Chain, outside: surface.Surface) -> Columns:
    area = chain.total(outside.area)
    owner, patch = chain.residue[outside.exposed], outside.area[outside.exposed]

    def summed(values: NDArray[Any]) -> NDArray[Any]:
        return np.bincount(owner, patch * values, chain.length)

    return {
        "accessibility": area,
        "relative_accessibility": area / _LARGEST_AREA[chain.codes],
        "side_chain_accessibility": chain.total(outside.area * chain.side_chain),
        "polar_accessibility": chain.total(outside.area * np.isin(chain.elements, ("N", "O"))),
        "curvature": summed(outside.curvature) / (area + 1e-9),
        "enclosure": summed(outside.enclosure) / (area + 1e-9),
        "cavity_area": summed(outside.pocket > 0),
        "largest_pocket_area": summed(outside.pocket == 1),
    }


def _sphere_columns(chain: Chain, points: NDArray[Any], columns: Columns) -> Columns:
    """What lies in spheres around one point of each residue."""
    around: Columns = {}
    centre, atom, distance = chain.near(points, max(_RADII))
    for radius in _RADII:
        inside, volume = distance <= radius, 4 / 3 * np.pi * radius**3
        amounts = {"density": chain.masses, "sponge": 4 / 3 * np.pi * chain.radii**3}
        for name, amount in amounts.items():
            held = np.bincount(centre[inside], amount[atom[inside]], chain.length)
            around[f"{name}_{radius}"] = held / volume
    centre, other, distance = chain.near(points, 8.5, cKDTree(points))
    for radius in (5, 8.5):
        here, there = centre[distance <= radius], other[distance <= radius]
        energy = np.bincount(here, columns["contact_energy"][there], chain.length)
        around[f"energy_density_{radius}"] = energy / (4 / 3 * np.pi * radius**3)
        around[f"cross_presence_order_{radius}"] = distant_stretches(here, there, chain.length)
    around["local_hydrophobicity"] = np.bincount(centre, columns["hydrophobicity"][other])
    charge = charges(chain)
    centre, atom, distance = chain.near(points, 2 * _DEBYE_LENGTH, cKDTree(chain.xyz[charge != 0]))
    distance = np.maximum(distance, 2)
    screened = charge[charge != 0][atom] * np.exp(-distance / _DEBYE_LENGTH) / distance
    # 7.0 is the Bjerrum length of water in angstroms, which gives the potential in kT/e.
    around["potential"] = 7.0 * np.bincount(centre, screened, chain.length)
    return around


def _mobility(chain: Chain, exposure: NDArray[Any]) -> tuple[NDArray[Any], str]:
    """B-factors in standard deviations. Confidence scores fall, not rise, towards the surface."""
    mean = chain.total(chain.b_factors) / np.bincount(chain.residue)
    if mean.std() < 1e-3:
        return np.zeros(chain.length), ""
    scaled = (mean - mean.mean()) / mean.std()
    if scaled @ exposure < 0 and mean.max() <= 100:
        return -scaled, "B-factors read as pLDDT"
    return scaled, ""
