"""The default method through the command line, with DIAMOND beside it."""

from argparse import Namespace

import numpy as np
import pandas as pd

from benchmarks import diamond, shipped
from benchmarks.common import (
    ENZYCLASS,
    arguments,
    as_fasta,
    description,
    once,
    read,
    run,
    show,
    swissprot,
)
from enzyclass import ec
from enzyclass.esm.dataset import random_half
from enzyclass.evaluation.metrics import evaluate
from enzyclass.io.calls import Called, read_calls

ENZYME_KINDS = ["typical", "recent", "remote"]
PUBLIC = ["new392", "price149", "care_30", "care_30_50", "care_promiscuous"]
F1 = ["per_protein_f1", "micro_f1", "weighted_f1"]


def compare(options, name, proteins, reference_name, reference, *model):
    """A function from some of the proteins to our metrics and DIAMOND's, and DIAMOND's hits."""
    query, out = as_fasta(options.work / f"{name}.faa", proteins), options.work / name
    once(out, ENZYCLASS, "predict", query, "--out", out, "--threads", options.threads, *model)
    hits = diamond.top_hits(options, query, reference_name, reference)
    calls = (
        read_calls(out / "predictions.tsv"),
        {n: Called(ec.parse(cell)) for n, cell in hits["ec"].items()},
    )

    def metrics(rows):
        truth = dict(zip(rows["accession"], map(ec.parse, rows["ec"]), strict=True))
        return [evaluate(truth, {n: own.get(n, Called()) for n in truth}) for own in calls]

    return metrics, hits


def level(metrics, number):
    return metrics["levels"][str(number)]["per_protein_f1"]


def validation(options: Namespace) -> None:
    """The model and DIAMOND both lack the held-out clusters."""
    whole = read(options.data / "benchmarks" / "validation.tsv").query("part == 'test'")
    rng = np.random.default_rng(1)
    halves = whole.assign(sequence=[random_half(sequence, rng) for sequence in whole["sequence"]])
    reference = swissprot(options.data, "enzymes").query("held_out == '0'")
    model = shipped.esm(options, keep_out=True)
    for name, proteins in (("whole", whole), ("halves", halves)):
        metrics, _ = compare(options, name, proteins, "enzymes_in", reference, "--model", model)
        scored = {kind: metrics(rows) for kind, rows in proteins.groupby("kind")}
        rows = [
            [kind, level(ours, 4), level(peer, 4), level(ours, 1), level(peer, 1),
             ours["detection"]["enzymes_found"], ours["calls"]["coverage_by_level"]["4"],
             ours["calls"]["precision"], ours["calls"]["calibration_error"]]
            for kind in ENZYME_KINDS
            for ours, peer in [scored[kind]]
        ]  # fmt: skip
        rows.append(["mean", *np.mean([row[1:] for row in rows], axis=0)])
        show(
            [
                name,
                "level 4",
                "DIAMOND",
                "level 1",
                "DIAMOND",
                "called enzyme",
                "level-4 call",
                "precision",
                "ECE",
            ],
            rows,
        )
        others = ("non_enzyme", "remote_non_enzyme")
        show(
            [name, "called enzyme"],
            [[k, scored[k][0]["detection"]["non_enzymes_called_enzyme"]] for k in others],
        )


def public(options: Namespace) -> None:
    """The shipped model."""
    sets = {name: read(options.data / "benchmarks" / f"{name}.tsv") for name in PUBLIC}
    proteins = pd.concat(sets.values()).drop_duplicates("accession")
    metrics, hits = compare(
        options, "public", proteins, "enzymes", swissprot(options.data, "enzymes")
    )
    rows = []
    for name, own in sets.items():
        ours, peer = metrics(own)
        interval = "{:.2f}-{:.2f}".format(*ours["levels"]["4"]["intervals"]["per_protein_f1"])
        rows.append(
            [
                name,
                *(m[n] for n in F1 for m in (ours, peer)),
                level(ours, 1),
                level(peer, 1),
                interval,
            ]
        )
    rows.append(["mean", *np.mean([row[1:-1] for row in rows], axis=0), ""])
    show(["", *(word for name in [*F1, "level 1"] for word in (name, "DIAMOND")), "interval"], rows)
    identity = proteins["accession"].map(hits["identity"]).fillna(0)
    show(
        ["identity of DIAMOND's hit", "proteins", "level 4", "DIAMOND", "level 1", "DIAMOND"],
        [
            [
                band,
                len(own),
                *(level(m, n) for both in [metrics(own)] for n in (4, 1) for m in both),
            ]
            for band, own in proteins.groupby(
                pd.cut(identity, [-1, 30, 40, 50, 70, 100]).to_numpy()
            )
        ],
    )
    folder, out = options.data / "benchmarks", options.work / "clean"
    run(
        ENZYCLASS,
        "evaluate",
        folder / "price149.clean_predictions.tsv",
        "--truth",
        folder / "price149.tsv",
        "--out",
        out,
    )
    show(
        ["", *F1],
        [["CLEAN on Price-149", *(description(out, "metrics.json")[name] for name in F1)]],
    )


if __name__ == "__main__":
    chosen = arguments(__doc__, parts=["validation", "public"])
    for part in chosen.parts:
        globals()[part](chosen)
