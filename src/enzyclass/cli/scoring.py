"""`evaluate`."""

import logging
from argparse import Namespace

from enzyclass import ec
from enzyclass.evaluation.metrics import evaluate
from enzyclass.io.calls import read_calls
from enzyclass.io.labels import read_labelled
from enzyclass.report.evaluation import write_evaluation

log = logging.getLogger(__name__)


def run_evaluate(arguments: Namespace) -> None:
    labelled = read_labelled(arguments.truth, sequences=False, renumber=False)
    if unknown := labelled["unannotated"].sum():
        log.warning("warning: %d proteins of the truth have no known function: left out", unknown)
    known = labelled[~labelled["unannotated"]]
    truth: dict[str, tuple[str, ...]] = {}
    for name, cell in zip(known["id"], known["ec"], strict=True):
        truth[name] = truth.get(name, ()) + tuple(ec.split(cell))
    metrics = evaluate(truth, read_calls(arguments.predictions))
    write_evaluation(arguments.out, metrics, [])
    if metrics["without_prediction"] or metrics["not_in_truth"]:
        log.warning(
            "warning: %d proteins have no prediction, so are wrong; %d ids are not in the truth",
            metrics["without_prediction"],
            metrics["not_in_truth"],
        )
    names = ("q", "gc", "per_protein_f1", "micro_f1", "weighted_f1")
    log.info(", ".join(f"{n} {metrics[n]:.3f}" for n in names if metrics[n] is not None))
