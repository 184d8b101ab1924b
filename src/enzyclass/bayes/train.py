"""Cross-validation on structures, and a final model fitted on all of them."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from enzyclass.bayes import classifiers, likeness, paper
from enzyclass.bayes.settings import Settings
from enzyclass.dataset.folds import grouped_folds, stratified_folds
from enzyclass.io.arrays import nested, to_bytes
from enzyclass.io.descriptors import Described
from enzyclass.io.models import WEIGHTS
from enzyclass.learning import fit_temperature, softmax
from enzyclass.progress import track
from enzyclass.trained import Trained


def train(
    chains: Sequence[Described],
    labels: NDArray[Any],
    groups: NDArray[Any],
    settings: Settings,
    threads: int,
) -> tuple[Trained, NDArray[Any]]:
    """The model, and the chains that its test probabilities are of."""
    known, likenesses = {}, np.zeros((len(chains), 0))
    if settings.classifier == "ensemble":
        known = likeness.fit_alphabet(chains, settings.seed)
        known |= likeness.spell(known, chains)
        with ThreadPoolExecutor(threads) as pool:
            likenesses = np.array(list(pool.map(partial(likeness.likeness, known), chains)))
    examples = classifiers.Examples(chains, settings, likenesses)
    classes, everything = labels.max() + 1, np.arange(len(labels))

    def cross_validate(rows: NDArray[Any], folds: NDArray[Any], balanced: bool) -> NDArray[Any]:
        tested = np.zeros((len(rows), classes))
        for fold in track(np.unique(folds), "folds"):
            arrays = classifiers.fit(examples, rows[folds != fold], labels, groups, balanced)
            tested[folds == fold] = classifiers.logits(
                arrays, examples, rows[folds == fold], classes
            )
        return tested

    # Probabilities are calibrated under the sound protocol, whichever one is reported.
    rows = everything
    tested = cross_validate(
        rows, grouped_folds(labels, groups, settings.folds, settings.seed), False
    )
    temperature = fit_temperature(tested, labels)
    if settings.protocol == "paper":
        rows = paper.resample(labels, np.random.default_rng(settings.seed))
        folds = stratified_folds(labels[rows].tolist(), settings.folds, settings.seed)
        tested = cross_validate(rows, folds, True)
    arrays = classifiers.fit(examples, everything, labels, groups, False)
    parameters = chains[0].parameters
    kept = arrays.get("kept", np.ones(len(parameters), bool))
    description = {
        "settings": asdict(settings),
        "temperature": temperature,
        "parameters": parameters if "kept" in arrays else [],
        "dropped_parameters": np.array(parameters)[~kept].tolist(),
        "chains": [chain.id for chain in chains] if known else [],
    }
    files = {WEIGHTS: to_bytes(nested("classifier", arrays) | nested("known", known))}
    return Trained(description, files, softmax(tested / temperature)), rows
