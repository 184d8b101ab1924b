"""What the stronger classifiers take from a structure: totals, its pocket, and its fold."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import cKDTree

from enzyclass.alphabet import UNKNOWN
from enzyclass.bayes.backbone import dihedral
from enzyclass.bayes.chain import Chain, unit
from enzyclass.bayes.surface import Surface

Columns = dict[str, NDArray[Any]]


def summarise(chain: Chain, outside: Surface, columns: Columns) -> Columns:
    """`simple` and `pocket` are vectors; `shape` has a row for each residue."""
    kinds = np.eye(UNKNOWN + 1)[chain.codes, :UNKNOWN]
    summary = {
        "simple": _simple(chain, kinds, columns),
        "pocket": _pocket(chain, kinds, outside, columns),
        "shape": _shape(chain, columns),
    }
    return {name: np.nan_to_num(values).astype(np.float32) for name, values in summary.items()}


def _composition(kinds: NDArray[Any], weights: NDArray[Any]) -> NDArray[Any]:
    return np.asarray(np.sqrt(weights @ kinds / (weights.sum() + 1e-9)))


def _simple(chain: Chain, kinds: NDArray[Any], columns: Columns) -> NDArray[Any]:
    """Whole-protein attributes in the manner of Dobson and Doig, without their ligands."""
    area = columns["accessibility"]
    return np.hstack(
        [
            _composition(kinds, np.ones(chain.length)),
            _composition(kinds, area),
            [columns[name].mean() for name in ("helix", "strand", "coil", "parallel_strand")],
            np.log1p([chain.length, area.sum(), columns["contacts_disulphide"].sum()]),
            area.sum() / chain.length**0.75,
        ]
    )


def _pocket(chain: Chain, kinds: NDArray[Any], outside: Surface, columns: Columns) -> NDArray[Any]:
    """The lining of the largest pocket, and of deep places generally."""
    owner, atoms = chain.residue[outside.exposed], outside.exposed
    largest = outside.pocket == 1
    deep = outside.enclosure**6 * np.sqrt(outside.area[atoms]) * (outside.enclosure < 1)
    parts: list[Any] = []
    for weights in (largest * np.sqrt(outside.area[atoms]), deep):
        lining = np.bincount(owner, weights, chain.length)
        side = np.bincount(owner, weights * chain.side_chain[atoms], chain.length)
        traits = (
            "helix",
            "strand",
            "potential_tip",
            "hydrophobicity",
            "cross_presence_order_8.5_ca",
        )
        parts += [
            _composition(kinds, side),
            [lining @ columns[name] / (lining.sum() + 1e-9) for name in traits],
            [
                weights @ (chain.names[atoms] == name) / (weights.sum() + 1e-9)
                for name in ("N", "O", "CA")
            ],
            [np.log1p(weights.sum()), weights.sum() / chain.length],
        ]
    # Backbone NH groups that gather around a probe are how enzymes hold phosphates.
    probe, atom, _ = chain.near(outside.probes, 4.2)
    amides = np.bincount(probe, chain.names[atom] == "N", len(outside.probes))
    parts.append(np.log1p([(amides >= count) @ outside.area[atoms] for count in (3, 4, 5)]))
    # Like side chains that meet below the surface hold metals and relay protons.
    i, j, _ = chain.near(chain.tips, 5.5, cKDTree(chain.tips))
    inner = np.exp(-4 * columns["relative_accessibility"])
    letters = np.eye(UNKNOWN + 1)[chain.codes]
    groups = letters @ _GROUPS
    meeting = (groups[i] * (inner[i] * inner[j] * (np.abs(i - j) > 0))[:, None]).T @ groups[j]
    parts.append(np.sqrt(meeting[np.triu_indices(len(meeting))] / chain.length))
    return np.hstack(parts)


_GROUPS = np.array(
    [
        [letter in group for group in ("H", "D", "E", "C", "K", "R", "ST", "NQ", "WY", "G")]
        for letter in "ARNDCQEGHILKMFPSTWYVX"
    ],
    float,
)


def _shape(chain: Chain, columns: Columns) -> NDArray[Any]:
    """Each residue's local backbone, its burial, and how it meets its nearest distant partner."""
    ca, index = chain.ca, np.arange(chain.length)

    def moved(step: int) -> NDArray[Any]:
        return np.asarray(ca[np.clip(index + step, 0, chain.length - 1)])

    twist = np.radians(dihedral(moved(-1), ca, moved(1), moved(2)))
    heading, outward = unit(moved(2) - moved(-2)), unit(2 * ca - moved(-1) - moved(1))
    side = ca + 2.5 * outward
    i, j, distance = chain.near(side, 11.0, cKDTree(side))
    weight = np.exp(-((distance / 6) ** 2)) * (np.abs(i - j) > 4)
    total = np.bincount(i, weight, chain.length)

    def partners(values: NDArray[Any]) -> NDArray[Any]:
        return np.bincount(i, weight * values, chain.length) / (total + 0.3)

    phi, psi = np.radians(columns["phi"]), np.radians(columns["psi"])
    return np.column_stack(
        [
            np.cos(twist), np.sin(twist), 0.7 * np.sin(phi), 0.7 * np.cos(psi), 0.7 * np.sin(psi),
            np.minimum(np.linalg.norm(moved(2) - moved(-2), axis=1), 14) / 4,
            np.sqrt(total),
            2 * np.sqrt(columns["relative_accessibility"]),
            1.5 * partners(np.sign(j - i)),
            partners(np.log1p(np.abs(j - i))) / 1.5,
            2 * partners((heading[i] * heading[j]).sum(axis=1)),
            1.5 * partners(columns["helix"][j]),
            1.5 * partners(columns["strand"][j]),
            columns["parallel_strand"],
        ]
    )  # fmt: skip
