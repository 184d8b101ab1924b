"""The paper's cross-validation, and the model that comes out of it."""

import hashlib
import multiprocessing
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from enzyclass.errors import EnzyclassError
from enzyclass.io.arrays import Arrays, to_bytes
from enzyclass.io.models import WEIGHTS
from enzyclass.learning import fit_temperature, log_probabilities, softmax
from enzyclass.nto1.inputs import input_width
from enzyclass.nto1.network import Network
from enzyclass.nto1.run import saved_state, split, train_run
from enzyclass.nto1.settings import Settings
from enzyclass.progress import track
from enzyclass.trained import Trained


@dataclass(frozen=True)
class Study:
    """A labelled set and the settings to train on it."""

    inputs: Sequence[NDArray[Any]]
    labels: NDArray[Any]
    folds: NDArray[Any]
    settings: Settings

    @cached_property
    def fingerprint(self) -> str:
        digest = hashlib.sha256(repr(self.settings).encode())
        for array in (self.labels, self.folds, *self.inputs):
            digest.update(np.ascontiguousarray(array).data)
        return digest.hexdigest()


def run_file(folder: Path, run: int) -> Path:
    return folder / f"run-{run + 1:03}.safetensors"


def train_runs(study: Study, runs: Sequence[int], folder: Path, device: str, threads: int) -> None:
    """Finish each of `runs` in `folder`. A run has one thread, so its result is always the same."""
    saved = {run: saved_state(run_file(folder, run), study.fingerprint) for run in runs}
    waiting = [run for run, state in saved.items() if not (state and state[0])]
    workers = min(threads if device == "cpu" else 1, len(waiting))
    if workers == 1:
        _train_share(study, waiting, folder, device, shown=True)
    elif workers:
        with ProcessPoolExecutor(workers - 1, multiprocessing.get_context("spawn")) as pool:
            shares = [
                pool.submit(_train_share, study, waiting[worker::workers], folder, device, False)
                for worker in range(1, workers)
            ]
            _train_share(study, waiting[::workers], folder, device, shown=True)
            for share in shares:
                share.result()


def _train_share(study: Study, runs: Sequence[int], folder: Path, device: str, shown: bool) -> None:
    shape = study.settings, input_width(study.settings), int(study.labels.max()) + 1
    network = Network(*shape, _array_library(device), device)
    with threadpool_limits(1):
        proteins = [network.prepare(table) for table in study.inputs]
        for run in track(runs, "training runs") if shown else runs:
            file = run_file(folder, run)
            train_run(network, proteins, study.labels, study.folds, run, file, study.fingerprint)


def _array_library(device: str) -> Any:
    if device == "cpu":
        return np
    import torch

    if not torch.cuda.is_available():
        raise EnzyclassError("torch finds no CUDA device; use --device cpu")
    return torch


def assemble(study: Study, folder: Path, search: dict[str, str]) -> Trained:
    """The first fold's networks, with the test probabilities of every fold."""
    settings = study.settings
    runs: list[Arrays] = []
    for run in range(settings.runs):
        saved = saved_state(run_file(folder, run), study.fingerprint)
        assert saved is not None
        runs.append(saved[1])
    splits = [split(study.folds, run, settings) for run in range(settings.runs)]
    tested = np.zeros((len(study.labels), runs[0]["test"].shape[1]))
    for state, (_, _, test) in zip(runs, splits, strict=True):
        tested[test] += state["test"] / settings.repeats
    validated = np.concatenate([state["validation"] for state in runs])
    validation_labels = np.concatenate([study.labels[rows] for _, rows, _ in splits])
    temperature = fit_temperature(log_probabilities(validated), validation_labels)
    networks = np.concatenate([state["kept"] for state in runs[: settings.repeats]])
    description = {
        "settings": {"network": asdict(settings), "search": search},
        "temperature": temperature,
        "validation_q": float(np.mean(validated.argmax(axis=1) == validation_labels)),
        "learning_curves": [state["curve"].round(3).tolist() for state in runs[: settings.repeats]],
    }
    files = {WEIGHTS: to_bytes({"networks": networks})}
    return Trained(description, files, softmax(log_probabilities(tested) / temperature))
