"""The N-to-1 method: cross-validation, the search engines, training speed, secondary structure."""

import time
from argparse import Namespace

import numpy as np
import torch
from threadpoolctl import threadpool_limits

from benchmarks import conv1d, shipped
from benchmarks.common import ENZYCLASS, arguments, as_fasta, description, once, read, run, show
from enzyclass import ec
from enzyclass.dataset.aligners import matches
from enzyclass.evaluation.main_class import class_scores
from enzyclass.io.models import SHIPPED
from enzyclass.io.profiles import read_profiles
from enzyclass.io.secondary import read_known_states
from enzyclass.learning import Optimiser, views
from enzyclass.nto1.network import Network
from enzyclass.nto1.settings import Settings
from enzyclass.secondary.model import SecondaryModel
from enzyclass.secondary.train import q3

LABELS = [f"{number}.-.-.-" for number in range(1, 7)]


def classes(cells):
    return np.array([int(cell[0]) - 1 for cell in cells])


def accuracy(options: Namespace) -> None:
    proteins = read(shipped.metazoa(options)[0])
    truth, folds, sequences = (
        classes(proteins["ec"]),
        proteins["fold"].to_numpy(),
        proteins["sequence"].tolist(),
    )
    called = {"majority class": np.full(len(truth), np.bincount(truth).argmax())}
    called["DIAMOND top hit"] = called["majority class"].copy()
    hits = matches("diamond", sequences, sequences, options.threads, e_value=10)
    for hit in sorted(hits, key=lambda hit: hit.bits):
        if folds[hit.query] != folds[hit.target]:
            called["DIAMOND top hit"][hit.query] = truth[hit.target]
    for name in shipped.NTO1_SETTINGS:
        called[name] = classes(
            read(shipped.nto1(options, name) / "cross_validation.tsv")["best_ec"]
        )
    scores = {name: class_scores(truth, own, LABELS) for name, own in called.items()}
    names = ["q", "gc", "one_against_rest_accuracy", "balanced_accuracy"]
    show(
        ["", *names, "interval of q"],
        [
            [name, *(own[n] for n in names), np.round(own["intervals"]["q"], 3)]
            for name, own in scores.items()
        ],
    )
    columns = ["precision", "sensitivity", "mcc", "fpr"]
    rows = [
        [
            ec.name(label),
            *(
                " ".join(f"{scores[s]['classes'][label][c]:.2f}" for c in columns)
                for s in shipped.NTO1_SETTINGS
            ),
        ]
        for label in LABELS
    ]
    show([" ".join(columns), *shipped.NTO1_SETTINGS], rows)


def engines(options: Namespace) -> None:
    """The shipped model on its own test fold, with the default database."""
    everything = read(shipped.metazoa(options)[0])
    fold = everything[everything["fold"] == "1"]
    query, rows, called = as_fasta(options.work / "fold.faa", fold), [], {}
    for engine, searched in (("psiblast", fold), ("mmseqs", everything)):
        index, profiles, out = (
            options.work / f"{engine}.{name}" for name in ("index", "profiles", "out")
        )
        once(index, ENZYCLASS, "index", "--engine", engine, "--out", index)
        cost = run(
            ENZYCLASS,
            "profile",
            as_fasta(options.work / "searched.faa", searched),
            "--engine",
            engine,
            "--database",
            index,
            "--out",
            profiles,
            "--threads",
            options.threads,
        )
        run(ENZYCLASS, "predict", query, "--method", "nto1", "--profiles", profiles, "--out", out)
        table = read(out / "predictions.tsv")
        called[engine] = classes(table["best_ec"])
        rate = searched["sequence"].str.len().sum() / cost.core_seconds
        right = np.mean(called[engine] == classes(fold["ec"]))
        rows.append(
            [engine, len(searched), round(rate), right, table["probability"].astype(float).mean()]
        )
    show(["engine", "queries", "residues a core-second", "Q on the fold", "mean probability"], rows)
    print(
        "the same class:", np.mean(called["psiblast"] == called["mmseqs"]).round(3), "of", len(fold)
    )


def speed(options: Namespace) -> None:
    """Epochs of the paper's network over the same batches, on one thread."""
    tables = [
        own.frequencies.astype("f4") for own in read_profiles([shipped.metazoa(options)[1]]).items
    ]
    rng, network = np.random.default_rng(0), Network(Settings(), 21, 6)
    batches, labels = rng.permutation(len(tables))[:1000].reshape(-1, 10), rng.integers(6, size=10)
    weights = network.initial_weights(rng)
    prepared, tensors = [network.prepare(t) for t in tables], [torch.from_numpy(t) for t in tables]
    ours, targets = Optimiser(weights, 0.9, False), network.array(np.eye(6)[labels])
    plain = {
        name: torch.tensor(w, requires_grad=True)
        for name, w in views(weights, network.shapes).items()
    }
    theirs = torch.optim.SGD(plain.values(), 0.2, momentum=0.9, dampening=0.9)

    def our_step(batch):
        state = network.forward(weights, [prepared[row] for row in batch])
        ours.step(network.gradient(weights, state, targets), 0.2)

    def their_step(batch):
        theirs.zero_grad()
        logits = conv1d.logits(plain, [tensors[row] for row in batch], 0.01)
        torch.nn.functional.cross_entropy(logits, torch.from_numpy(labels)).backward()
        theirs.step()

    def rate(step):
        start = time.perf_counter()
        for batch in batches:
            step(batch)
        return sum(len(tables[row]) for row in batches.flat) / (time.perf_counter() - start) / 1e6

    torch.set_num_threads(1)
    with threadpool_limits(1):
        best = np.max([[rate(our_step), rate(their_step)] for _ in range(4)], axis=0)
    show(
        ["million residues a second: ours", "padded Conv1d", "ratio"], [[*best, best[0] / best[1]]]
    )


def secondary(options: Namespace) -> None:
    table, profiles = (
        options.data / "secondary_structure" / "new364.tsv.gz",
        options.work / "new364.profiles",
    )
    query = as_fasta(options.work / "new364.faa", read(table))
    once(profiles, ENZYCLASS, "profile", query, "--engine", "mmseqs", "--out", profiles)
    records, states = read_known_states(table)
    examples = list(zip(read_profiles([profiles]).matching(records), states, strict=True))
    validation = description(SHIPPED / "secondary")["scores"]["validation_q3"]
    show(["Q3 on NEW364", "on validation"], [[q3(SecondaryModel.load(), examples), validation]])


if __name__ == "__main__":
    chosen = arguments(__doc__, parts=["accuracy", "engines", "speed", "secondary"])
    for part in chosen.parts:
        globals()[part](chosen)
