"""Prediction with an ensemble of two cascaded bidirectional recurrent networks.

Training needs torch; this forward pass does not, which keeps torch out of every image.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from enzyclass.alphabet import UNKNOWN, encode
from enzyclass.io.arrays import Arrays
from enzyclass.io.models import SHIPPED, open_model
from enzyclass.io.profiles import Profile
from enzyclass.learning import sigmoid, softmax

STAGES = ("first", "second")
INPUTS = 2 * UNKNOWN + 2
_RESIDUES_A_BATCH = 30_000


def residue_inputs(profile: Profile) -> NDArray[np.float32]:
    """The profile, the protein's own residues, and how far the profile can be trusted."""
    own = np.eye(UNKNOWN + 1)[encode(profile.sequence), :UNKNOWN]
    depth = np.full((len(own), 1), np.log1p(profile.hits) / 5)
    return np.hstack([2 * np.sqrt(profile.frequencies), own, depth], dtype=np.float32)


class SecondaryModel:
    def __init__(self, members: Sequence[Arrays]):
        self._members = members

    @classmethod
    def load(cls, path: Path | None = None) -> "SecondaryModel":
        stored = open_model(path or SHIPPED / "secondary", "secondary")
        arrays = stored.arrays()
        count = stored.description["settings"]["members"]
        return cls(
            [{name: stack[i].astype("f4") for name, stack in arrays.items()} for i in range(count)]
        )

    def predict(self, profiles: Sequence[Profile]) -> list[NDArray[np.float32]]:
        """For each protein, residues by the probabilities of helix, strand and coil."""
        results: dict[int, NDArray[np.float32]] = {}
        waiting = sorted(range(len(profiles)), key=lambda row: -len(profiles[row].sequence))
        while waiting:
            steps = len(profiles[waiting[0]].sequence)
            count = max(1, _RESIDUES_A_BATCH // steps)
            rows, waiting = waiting[:count], waiting[count:]
            lengths = np.array([len(profiles[row].sequence) for row in rows])
            x = np.zeros((steps, len(rows), INPUTS), np.float32)
            for column, row in enumerate(rows):
                x[: lengths[column], column] = residue_inputs(profiles[row])
            live = (np.arange(steps)[:, None] < lengths)[..., None]
            mean = np.mean([_cascade(member, x, live) for member in self._members], axis=0)
            results |= {row: mean[: lengths[column], column] for column, row in enumerate(rows)}
        return [results[row] for row in range(len(profiles))]


def _cascade(weights: Arrays, x: NDArray[Any], live: NDArray[Any]) -> NDArray[Any]:
    for stage in STAGES:
        x = np.maximum(_linear(weights, f"{stage}.entry", x), 0)
        layer = 0
        while f"{stage}.lstm.weight_ih_l{layer}" in weights:
            key = f"{stage}.lstm.{{}}_l{layer}"
            forward = _lstm(weights, key, x, live)
            backward = _lstm(weights, f"{key}_reverse", x[::-1], live[::-1])[::-1]
            x = np.concatenate([forward, backward], axis=2)
            layer += 1
        x = softmax(_linear(weights, f"{stage}.exit", x))
    return x


def _linear(weights: Arrays, key: str, x: NDArray[Any]) -> NDArray[Any]:
    return np.asarray(np.tensordot(x, weights[f"{key}.weight"].T, 1) + weights[f"{key}.bias"])


def _lstm(weights: Arrays, key: str, x: NDArray[Any], live: NDArray[Any]) -> NDArray[Any]:
    recurrent = np.ascontiguousarray(weights[key.format("weight_hh")].T)
    driven = np.tensordot(x, weights[key.format("weight_ih")].T, 1)
    driven += weights[key.format("bias_ih")] + weights[key.format("bias_hh")]
    outputs = np.zeros((len(x), x.shape[1], len(recurrent)), np.float32)
    state = cell = np.zeros_like(outputs[0])
    for step, gates in enumerate(driven):
        gates += state @ recurrent
        write, forget, content, read = gates.reshape(len(gates), 4, -1).swapaxes(0, 1)
        # Padding leaves the cell at zero, so a protein's neighbours in the batch do not matter.
        cell = (sigmoid(forget) * cell + sigmoid(write) * np.tanh(content)) * live[step]
        state = outputs[step] = sigmoid(read) * np.tanh(cell)
    return outputs
