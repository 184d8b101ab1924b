"""One training run: one test fold, one validation fold."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from enzyclass.errors import EnzyclassError
from enzyclass.io.arrays import Arrays, read_arrays, write_arrays
from enzyclass.learning import Optimiser, cross_entropy
from enzyclass.nto1.network import Network, Protein
from enzyclass.nto1.settings import Settings

KIND = "training run"
_SECONDS_BETWEEN_CHECKPOINTS = 20


def split(
    folds: NDArray[Any], run: int, settings: Settings
) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    """The training, validation and test rows of a run."""
    test, repeat = divmod(run, settings.repeats)
    validation = (test + 1 + repeat % (settings.folds - 1)) % settings.folds
    return (
        np.flatnonzero((folds != test) & (folds != validation)),
        np.flatnonzero(folds == validation),
        np.flatnonzero(folds == test),
    )


def replicate(rows: NDArray[Any], labels: NDArray[Any], rng: np.random.Generator) -> NDArray[Any]:
    """The rows, with each class repeated to the size of the largest."""
    classes = [rows[labels[rows] == label] for label in np.unique(labels[rows])]
    largest = max(map(len, classes))
    return np.concatenate([np.resize(rng.permutation(members), largest) for members in classes])


def saved_state(file: Path, fingerprint: str) -> tuple[bool, Arrays] | None:
    """Whether the run saved in `file` is finished, and its state; None if it is of other data."""
    if not file.exists():
        return None
    description, state = read_arrays(file, KIND)
    return (description["finished"], state) if description["fingerprint"] == fingerprint else None


def train_run(
    network: Network,
    proteins: Sequence[Protein],
    labels: NDArray[Any],
    folds: NDArray[Any],
    run: int,
    file: Path,
    fingerprint: str,
) -> None:
    """Train into `file`, carrying on from it if it holds the start of the same run.

    The finished file has the `kept` networks, their mean `validation` and `test` probabilities,
    and the `curve`: training loss, validation loss and validation accuracy by epoch.
    """
    settings = network.settings
    training, validation, test = split(folds, run, settings)
    weights = network.initial_weights(np.random.default_rng([settings.seed, run]))
    optimiser = Optimiser(
        weights, settings.momentum, settings.optimiser == "adam", settings.weight_decay, network.xp
    )
    live = {"weights": weights, "velocity": optimiser.velocity, "square": optimiser.square}
    curve: list[tuple[float, ...]] = []
    kept: dict[int, NDArray[Any]] = {}
    if saved := saved_state(file, fingerprint):
        finished, state = saved
        if finished:
            return
        for name, array in live.items():
            array[...] = network.array(state[name])
        optimiser.steps = int(state["steps"][0])
        curve = [tuple(row) for row in state["curve"]]
        kept = dict(zip(state["kept_epochs"].tolist(), state["kept"], strict=True))

    def save(finished: bool, state: Arrays) -> None:
        state |= {"curve": np.array(curve), "kept": np.array(list(kept.values()))}
        write_arrays(file, KIND, {"fingerprint": fingerprint, "finished": finished}, state)

    def predict(flat: Any, rows: NDArray[Any]) -> NDArray[Any]:
        return network.probabilities(flat, [proteins[row] for row in rows])

    def stalled() -> bool:
        return bool(kept) and 0 < settings.patience < len(curve) - next(iter(kept))

    last_saved = time.monotonic()
    while len(curve) < settings.epochs and not stalled():
        rng = np.random.default_rng([settings.seed, run, len(curve) + 1])
        order = rng.permutation(replicate(training, labels, rng) if settings.balance else training)
        loss = _epoch(network, optimiser, proteins, labels, order)
        if not np.isfinite(loss):
            raise EnzyclassError(f"run {run} diverged; lower --learning-rate")
        predicted = predict(weights, validation)
        accuracy = float(np.mean(predicted.argmax(axis=1) == labels[validation]))
        kept[len(curve)] = network.to_numpy(weights)
        curve.append((loss, cross_entropy(predicted, labels[validation]), accuracy))
        best = sorted(kept, key=lambda epoch: (-curve[epoch][2], curve[epoch][1]))[: settings.keep]
        kept = {epoch: kept[epoch] for epoch in best}
        if time.monotonic() - last_saved > _SECONDS_BETWEEN_CHECKPOINTS:
            counters = {"steps": np.array([optimiser.steps]), "kept_epochs": np.array(list(kept))}
            save(False, {name: network.to_numpy(array) for name, array in live.items()} | counters)
            last_saved = time.monotonic()
    save(
        True,
        {
            name: np.mean([predict(network.array(flat), rows) for flat in kept.values()], axis=0)
            for name, rows in (("validation", validation), ("test", test))
        },
    )


def _epoch(
    network: Network,
    optimiser: Optimiser,
    proteins: Sequence[Protein],
    labels: NDArray[Any],
    order: NDArray[Any],
) -> float:
    """One pass over the proteins in `order`; returns their mean loss."""
    settings, weights = network.settings, optimiser.weights
    targets = network.array(np.eye(network.shapes["output_bias"][0])[labels[order]])
    seen = []
    for start in range(0, len(order), settings.batch):
        batch = slice(start, start + settings.batch)
        state = network.forward(weights, [proteins[row] for row in order[batch]])
        optimiser.step(network.gradient(weights, state, targets[batch]), settings.learning_rate)
        seen.append(state.probabilities)
    return cross_entropy(network.to_numpy(network.xp.concatenate(seen)), labels[order])
