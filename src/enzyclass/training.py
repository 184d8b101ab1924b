"""Training of the two main-class methods, from a labelled table to a scored model folder."""

import hashlib
import logging
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from enzyclass import ec
from enzyclass.bayes.settings import Settings as BayesSettings
from enzyclass.dataset.folds import stratified_folds
from enzyclass.dataset.selection import select
from enzyclass.errors import EnzyclassError
from enzyclass.evaluation.metrics import evaluate
from enzyclass.features import profile_features
from enzyclass.io.atomic import staged_folder
from enzyclass.io.calls import Called
from enzyclass.io.descriptors import read_descriptors
from enzyclass.io.inputs import read_records
from enzyclass.io.models import write_model
from enzyclass.io.predictions import HEADER, Row, main_class_answer, to_row
from enzyclass.io.profiles import read_profiles, write_profiles
from enzyclass.io.sequences import Record
from enzyclass.nto1 import train as nto1
from enzyclass.nto1.inputs import network_input
from enzyclass.nto1.settings import Settings
from enzyclass.options import Sources
from enzyclass.report.evaluation import write_evaluation
from enzyclass.trained import Trained

CROSS_VALIDATION = "cross_validation.tsv"
_FEWEST_GROUPS = 4
log = logging.getLogger(__name__)


def main_classes(proteins: pd.DataFrame, folds: int) -> tuple[list[str], NDArray[Any]]:
    """The classes in the data, and each protein's position among them."""
    names, labels = np.unique(proteins["ec"].map(ec.main_class).to_numpy(str), return_inverse=True)
    if len(names) < 2 or len(labels) < folds:
        raise EnzyclassError(
            f"training needs two main classes and a protein for each of {folds} --folds; "
            f"there are {len(labels)} proteins in {len(names)}"
        )
    if proteins["id"].duplicated().any():
        repeated = proteins["id"][proteins["id"].duplicated()].iloc[0]
        raise EnzyclassError(f"{repeated} names two proteins of the training set; rename one")
    return names.tolist(), labels


def train_nto1(
    proteins: pd.DataFrame,
    source: Path,
    settings: Settings,
    sources: Sources,
    out: Path,
    checkpoints: Path,
    device: str = "cpu",
    only_run: int | None = None,
) -> None:
    chosen = select(proteins, non_enzymes=False, one_class=True, repeats=False)
    chosen.report()
    proteins = chosen.proteins
    if "fold" in proteins:
        folds, fold_names = pd.factorize(proteins["fold"].str.zfill(9), sort=True)
        settings = replace(settings, folds=len(fold_names))
        if settings.folds < 3:
            raise EnzyclassError(f"{source}: the fold column needs three folds or more")
    else:
        log.warning("warning: no folds given: homologues inflate scores; see `enzyclass filter`")
        folds = stratified_folds(proteins["ec"].str[0].tolist(), settings.folds, settings.seed)
    names, labels = main_classes(proteins, settings.folds)
    if (only_run or 0) > settings.runs:
        raise EnzyclassError(f"--run {only_run}: there are only {settings.runs} runs")
    records = [Record(*pair) for pair in zip(proteins["id"], proteins["sequence"], strict=True)]
    with profile_features(sources) as features:
        kept = checkpoints / f"{_search_key(records, sources)}.profiles"
        profiles = read_profiles([kept]) if kept.exists() else features.profiles(records)
        if not sources.profiles:
            write_profiles(kept, profiles)
        states = features.secondary(records, profiles.items, settings.encoding)
    inputs = [
        network_input(profile.frequencies, own, settings)
        for profile, own in zip(profiles.items, states, strict=True)
    ]
    study = nto1.Study(inputs, labels, folds, settings)
    runs = [only_run - 1] if only_run else range(settings.runs)
    nto1.train_runs(study, runs, checkpoints, device, sources.threads)
    if not only_run:
        trained = nto1.assemble(study, checkpoints, profiles.search)
        write_trained(out, "nto1", trained, names, proteins, source)


def _search_key(records: list[Record], sources: Sources) -> str:
    database = sources.database
    changed = database.stat().st_mtime_ns if database and database.exists() else 0
    what = (records, database, changed, sources.engine, sources.profiles)
    return hashlib.sha256(repr(what).encode()).hexdigest()[:16]


def write_trained(
    out: Path, method: str, trained: Trained, names: list[str], proteins: pd.DataFrame, source: Path
) -> None:
    """The model, with its cross-validated predictions, their scores and a report."""
    rows = [
        to_row(
            Record(name, sequence), main_class_answer(names, own.tolist(), 0, "cross-validation")
        )
        for name, sequence, own in zip(
            proteins["id"], proteins["sequence"], trained.tested, strict=True
        )
    ]
    truth = {str(row): ec.split(cell) for row, cell in enumerate(proteins["ec"])}
    called = {str(row): Called((own.best_ec,), own.calls()) for row, own in enumerate(rows)}
    metrics = evaluate(truth, called)
    main = metrics["main_class"]
    description = {
        "method": method,
        "labels": names,
        "training_data": {"file": source.name, "proteins": len(proteins)},
        "scores": {name: main[name] for name in ("q", "gc", "balanced_accuracy", "classes")},
        **trained.description,
    }
    with staged_folder(out) as scratch:
        write_model(scratch, description, trained.files)
        (scratch / CROSS_VALIDATION).write_text(HEADER + "".join(map(Row.line, rows)), "utf-8")
        write_evaluation(scratch, metrics, description.get("learning_curves", []))
    log.info("cross-validated Q %.3f, GC %.3f; the model is in %s", main["q"], main["gc"], out)


def train_bayes(
    proteins: pd.DataFrame,
    source: Path,
    structures: Path | None,
    settings: BayesSettings,
    sources: Sources,
    out: Path,
) -> None:
    from enzyclass.bayes.source import DescriptorSource
    from enzyclass.bayes.train import train
    from enzyclass.reference.clusters import cluster

    chosen = select(proteins, min_length=0, non_enzymes=False, one_class=True)
    wanted = set(chosen.proteins["id"])
    if structures:
        records = (r for r in read_records([structures], atoms=True) if r.id in wanted)
        described = DescriptorSource(sources).each(records)
    else:
        described = read_descriptors(sources.descriptors)
    by_id = {chain.id: chain for chain in described if chain.id in wanted}
    chosen.drop("no structure has their id", ~chosen.proteins["id"].isin(by_id))
    chosen.report()
    chains = [by_id[name] for name in chosen.proteins["id"]]
    proteins = chosen.proteins.assign(sequence=[chain.sequence for chain in chains])
    names, labels = main_classes(proteins, settings.folds)
    if "homology_group" in proteins:
        named = proteins["homology_group"].replace("", None).fillna(proteins["id"])
        groups = pd.factorize(named)[0]
    else:
        groups = np.array(cluster(proteins["sequence"].tolist(), 0.3, sources.threads))
    if (pd.Series(groups).groupby(labels).nunique() >= _FEWEST_GROUPS).sum() < 2:
        raise EnzyclassError(f"{source}: two classes need {_FEWEST_GROUPS} unrelated chains each")
    with threadpool_limits(1):
        trained, rows = train(chains, labels, groups, settings, sources.threads)
    write_trained(out, "bayes", trained, names, proteins.iloc[rows], source)
