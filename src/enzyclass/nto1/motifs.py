"""The stretches of profile that an ensemble leans on for each class."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from enzyclass.alphabet import AMINO_ACIDS, BACKGROUND, UNKNOWN
from enzyclass.io.profiles import Profile
from enzyclass.nto1.model import Nto1Model
from enzyclass.progress import track

WIDTH = 11
_REACH = WIDTH // 2
_SITES_A_PROTEIN = 8
_MOST_SITES = 5000
_SEEDS = 200
_ALIKE = 0.5
_CONSENSUS_SHARE = 0.35
# Two proteins reach that share in every column, however unlike they are.
_FEWEST_PROTEINS = 3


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
            AMINO_ACIDS[column.argmax()] if column.max() >= _CONSENSUS_SHARE else "x"
            for column in self.frequencies
        )

    @property
    def merit(self) -> float:
        """All that it adds to the class, times the columns in which its sites agree."""
        return self.proteins * self.log_odds * (WIDTH - self.consensus.count("x"))


class _Site(NamedTuple):
    log_odds: float
    protein: int
    frequencies: NDArray[Any]


def mine(
    model: Nto1Model,
    profiles: Sequence[Profile],
    states: Sequence[Any],
    per_class: int,
    threads: int,
) -> list[Motif]:
    """Each protein offers its strongest sites for the class that it favours more than the rest do.

    Its likeliest class would leave the small classes with next to no sites.
    """
    if not profiles:
        return []
    sites: list[list[_Site]] = [[] for _ in model.labels]
    with threadpool_limits(1), ThreadPoolExecutor(threads) as pool:
        shares = np.array(list(pool.map(model.probabilities, profiles, states)))
        # An even prior, worth one protein, lets a small set keep its likeliest classes.
        favoured = (shares / (shares.sum(axis=0) + 1 / len(sites))).argmax(axis=1)
        scored = pool.map(model.attribution, profiles, states, favoured)
        for row, scores in enumerate(track(scored, "proteins", len(profiles))):
            sites[favoured[row]] += _sites(row, profiles[row], scores)
    return [
        motif
        for label, own in zip(model.labels, sites, strict=True)
        if own
        for motif in _grouped(label, own, per_class)
    ]


def _sites(protein: int, profile: Profile, scores: NDArray[Any]) -> Iterator[_Site]:
    peaks = scores[_REACH:-_REACH].copy()
    for _ in range(_SITES_A_PROTEIN):
        start = int(peaks.argmax())
        site = slice(start, start + WIDTH)
        if peaks[start] > 0 and scores[site].sum() > 0:
            yield _Site(scores[site].sum(), protein, profile.frequencies[site, :UNKNOWN])
        peaks[max(start - _REACH, 0) : start + _REACH + 1] = 0


def _grouped(label: str, sites: list[_Site], count: int) -> Iterator[Motif]:
    strongest = sorted(sites, key=lambda site: -site.log_odds)[:_MOST_SITES]
    weights, owners, windows = (np.array(column) for column in zip(*strongest, strict=True))
    windows = windows.astype(np.float32)
    alike, free = _cosines(windows, windows) >= _ALIKE, np.ones(len(windows), bool)
    fewest = min(_FEWEST_PROTEINS, len(set(owners)))

    def around(seed: int, rank: int) -> Motif:
        members = np.flatnonzero(alike[seed] & free)
        members = members[np.unique(owners[members], return_index=True)[1]]
        mean = windows[members].mean(axis=0) + 1e-4
        shares = mean / mean.sum(axis=1, keepdims=True)
        return Motif(label, rank, shares, len(members), float(weights[members].mean()))

    for rank in range(1, count + 1):
        seeds = np.flatnonzero(free)[np.argsort(-(alike @ (weights * free))[free])[:_SEEDS]]
        found = {seed: around(seed, rank) for seed in seeds}
        shared = [seed for seed, own in found.items() if own.proteins >= fewest and own.merit]
        if not shared:
            return
        best = max(shared, key=lambda seed: found[seed].merit)
        yield found[best]
        free &= ~alike[best] & ~_repeats(found[best].frequencies, windows)


def _repeats(motif: NDArray[Any], windows: NDArray[Any]) -> NDArray[np.bool_]:
    """The windows that hold the motif, even off centre."""
    padded = np.vstack([[BACKGROUND] * _REACH, motif, [BACKGROUND] * _REACH])
    shifted = np.array([padded[start : start + WIDTH] for start in range(WIDTH)])
    return np.asarray(_cosines(shifted, windows).max(axis=0) >= _ALIKE)


def _cosines(first: NDArray[Any], second: NDArray[Any]) -> NDArray[Any]:
    a, b = ((windows - BACKGROUND).reshape(len(windows), -1) for windows in (first, second))
    a, b = (own / (np.linalg.norm(own, axis=1, keepdims=True) + 1e-9) for own in (a, b))
    return np.asarray(a @ b.T)
