"""How alike two chains' folds are: a local alignment of their residues' shapes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from enzyclass.alignment import local
from enzyclass.alphabet import AMINO_ACIDS, BACKGROUND, UNKNOWN, encode, offsets_of
from enzyclass.io.arrays import Arrays
from enzyclass.io.descriptors import Described
from enzyclass.learning import softmax

# A letter is one of 32 shapes and one of 8 kinds of side chain, so it fits a byte.
_SHAPES = 32
_KINDS = ("G", "P", "DN", "EQKR", "H", "ASTC", "ILVM", "FWY")
_KIND_OF = np.array(
    [next(k for k, own in enumerate(_KINDS) if a in own) for a in AMINO_ACIDS] + [5]
)
_SHAPE_VARIANCE = 1.0
_SHAPE_WEIGHT = 3.0
_KIND_WEIGHT = 2.5
_LONGEST = 3000


def fit_alphabet(chains: Sequence[Described], seed: int) -> Arrays:
    """Typical residue shapes, found without labels, and scores between kinds of side chain."""
    from sklearn.cluster import KMeans

    from enzyclass.alignment.blosum import blosum62

    shapes = np.concatenate([chain.summary["shape"] for chain in chains])
    sample = shapes[np.random.default_rng(seed).permutation(len(shapes))[:30_000]]
    clustering = KMeans(_SHAPES, random_state=seed).fit(sample)
    odds = 2 ** (blosum62()[:, :UNKNOWN] / 2)
    members = np.eye(len(_KINDS))[_KIND_OF[:UNKNOWN]] * BACKGROUND[:, None]
    return {
        "shapes": clustering.cluster_centers_.astype(np.float32),
        "shape_shares": (np.bincount(clustering.labels_, None, _SHAPES) + 1) / len(sample),
        "kind_scores": 2 * np.log2(odds @ members / members.sum(axis=0)),
    }


def _distances(alphabet: Arrays, chain: Described) -> NDArray[Any]:
    differences = chain.summary["shape"][:_LONGEST, None] - alphabet["shapes"]
    return np.asarray((differences**2).sum(axis=2))


def spell(alphabet: Arrays, chains: Sequence[Described]) -> Arrays:
    """The chains as strings of letters, laid end to end."""
    strings = [
        _distances(alphabet, chain).argmin(axis=1) * len(_KINDS)
        + _KIND_OF[encode(chain.sequence[:_LONGEST])]
        for chain in chains
    ]
    return {
        "letters": np.concatenate(strings).astype(np.uint8),
        "offsets": offsets_of([len(string) for string in strings]),
    }


def likeness(known: Arrays, chain: Described) -> NDArray[Any]:
    """To each spelled chain: the alignment's log score, beyond what its length predicts."""
    shares = known["shape_shares"]
    posterior = softmax(np.log(shares) - _distances(known, chain) / (2 * _SHAPE_VARIANCE))
    by_shape = np.log2(0.9 * posterior / shares + 0.1)
    by_kind = known["kind_scores"][encode(chain.sequence[:_LONGEST])]
    table = _SHAPE_WEIGHT * by_shape[:, :, None] + _KIND_WEIGHT * by_kind[:, None, :]
    offsets = known["offsets"]
    profile = local.striped(table.reshape(len(table), -1))
    scores = np.log1p(local.best_scores(profile, known["letters"], offsets[:-1], offsets[1:]))
    trend = np.column_stack([np.ones(len(scores)), np.log(np.diff(offsets))])
    return np.asarray(scores - trend @ np.linalg.lstsq(trend, scores)[0])
