"""`train` and `train-secondary`."""

import shutil
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

import pandas as pd

from enzyclass.cli.parser import NETWORK_OPTIONS
from enzyclass.cli.sources import sources_of
from enzyclass.errors import UsageError
from enzyclass.io.labels import read_labelled
from enzyclass.nto1.settings import PRESETS


def run_train(arguments: Namespace) -> None:
    if arguments.run and arguments.method != "nto1":
        raise UsageError("--run is for --method nto1")
    proteins = read_labelled(
        arguments.labelled, arguments.enzyme_dat, sequences=arguments.method != "bayes"
    )
    own_checkpoints = arguments.out / ".checkpoints"
    _TRAINERS[arguments.method](arguments, proteins, arguments.checkpoints or own_checkpoints)
    if own_checkpoints.exists() and not arguments.run:
        shutil.rmtree(own_checkpoints)


def _nto1(arguments: Namespace, proteins: pd.DataFrame, checkpoints: Path) -> None:
    from enzyclass.training import train_nto1

    names = (*NETWORK_OPTIONS, "encoding", "folds", "seed")
    given = {name: value for name in names if (value := getattr(arguments, name)) is not None}
    settings = replace(PRESETS[arguments.preset], **given)
    if settings.window % 2 == 0:
        raise UsageError("--window must be odd, to centre on a residue")
    train_nto1(
        proteins, arguments.labelled, settings, sources_of(arguments), arguments.out,
        checkpoints, arguments.device, arguments.run,
    )  # fmt: skip


def _esm(arguments: Namespace, proteins: pd.DataFrame, checkpoints: Path) -> None:
    from enzyclass.esm.train import train

    validation = read_labelled(arguments.validation) if arguments.validation else None
    train(
        proteins, validation, arguments.labelled, arguments.embeddings, sources_of(arguments),
        arguments.out, checkpoints, arguments.seed, arguments.keep_out,
    )  # fmt: skip


def _bayes(arguments: Namespace, proteins: pd.DataFrame, _: Path) -> None:
    from enzyclass.bayes.settings import Settings
    from enzyclass.training import train_bayes

    if not (arguments.structures or arguments.descriptors):
        raise UsageError("--method bayes needs --structures or --descriptors")
    settings = Settings(
        arguments.classifier, arguments.protocol, arguments.coefficients, arguments.folds,
        arguments.seed,
    )  # fmt: skip
    train_bayes(
        proteins, arguments.labelled, arguments.structures, settings, sources_of(arguments),
        arguments.out,
    )  # fmt: skip


_TRAINERS = {"esm": _esm, "nto1": _nto1, "bayes": _bayes}


def run_train_secondary(arguments: Namespace) -> None:
    from enzyclass.features import profile_features
    from enzyclass.io.secondary import read_known_states
    from enzyclass.secondary.train import Settings, train

    training, training_states = read_known_states(arguments.table)
    validation, validation_states = read_known_states(arguments.validation)
    with profile_features(sources_of(arguments)) as features:
        profiles = features.profiles(training + validation)
    examples = list(zip(profiles.items, training_states + validation_states, strict=True))
    settings = Settings(epochs=arguments.epochs, members=arguments.members, seed=arguments.seed)
    cut = len(training)
    train(
        examples[:cut], examples[cut:], settings, profiles.search, arguments.out, arguments.threads
    )
