"""The stretches of profile that an ensemble leans on for each class."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from enzyclass.alphabet import AMINO_ACIDS, BACKGROUND, UNKNOWN
from enzyclass.io.profiles import Profile
from enzyclass.nto1.model import Nto1Model
from enzyclass.progress import track

WIDTH = 11
_SITES_A_PROTEIN = 8
_MOST_SITES = 5000
_ALIKE = 0.45


@dataclass(frozen=True)
class Motif:
    label: str
    rank: int
    frequencies: NDArray[Any]
    proteins: int
    log_odds: float
    """What one occurrence adds, on average, to the log odds of its class."""

    @property
    def consensus(self) -> str:
        return "".join(
            AMINO_ACIDS[column.argmax()] if column.max() >= 0.35 else "x"
            for column in self.frequencies
        )


def mine(
    model: Nto1Model, profiles: Sequence[Profile], states: Sequence[Any], per_class: int
) -> list[Motif]:
    """Each protein offers its strongest sites for the class that the ensemble gives it."""
    sites: list[list[tuple[float, int, NDArray[Any]]]] = [[] for _ in model.labels]
    for row, profile in enumerate(track(profiles, "proteins")):
        label = int(model.probabilities(profile, states[row]).argmax())
        scores = model.attribution(profile, states[row], label)
        peaks = scores[WIDTH // 2 : -(WIDTH // 2)].copy()
        for _ in range(_SITES_A_PROTEIN):
            start = int(peaks.argmax())
            site = slice(start, start + WIDTH)
            if peaks[start] > 0 and scores[site].sum() > 0:
                sites[label].append((scores[site].sum(), row, profile.frequencies[site, :UNKNOWN]))
            peaks[max(start - WIDTH // 2, 0) : start + WIDTH // 2 + 1] = 0
    return [
        motif
        for label, own in zip(model.labels, sites, strict=True)
        if own
        for motif in _grouped(label, own, per_class)
    ]


def _grouped(
    label: str, sites: list[tuple[float, int, NDArray[Any]]], count: int
) -> Iterator[Motif]:
    strongest = sorted(sites, key=lambda site: -site[0])[:_MOST_SITES]
    weights, owners, windows = (np.array(column) for column in zip(*strongest, strict=True))
    windows = windows.astype(np.float32)
    vectors = (windows - BACKGROUND).reshape(len(windows), -1)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    alike, free = vectors @ vectors.T >= _ALIKE, np.ones(len(windows), bool)
    for rank in range(1, count + 1):
        if not free.any():
            return
        members = alike[((alike @ (weights * free)) * free).argmax()] & free
        mean = windows[members].mean(axis=0) + 1e-4
        shares = mean / mean.sum(axis=1, keepdims=True)
        yield Motif(label, rank, shares, len(set(owners[members])), float(weights[members].mean()))
        free &= ~members
