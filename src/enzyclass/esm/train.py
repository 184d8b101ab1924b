"""Training of the default method."""

import logging
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from enzyclass import ec
from enzyclass.alignment.blosum import blosum62
from enzyclass.dataset.selection import select
from enzyclass.esm import combiner, heads
from enzyclass.esm.combiner import Combiner, Example
from enzyclass.esm.dataset import Dataset, build_dataset, split_queries
from enzyclass.esm.decision import has_close_homologue, is_settled
from enzyclass.esm.embedding import STORED_STEPS, Classifier, Space, output_nodes, quantise
from enzyclass.esm.encoder import Encoder
from enzyclass.esm.hierarchy import Hierarchy
from enzyclass.esm.model import EsmModel
from enzyclass.esm.searcher import Query, Searcher
from enzyclass.esm.vectors import Vectors
from enzyclass.evaluation.metrics import evaluate
from enzyclass.io.atomic import staged_folder
from enzyclass.io.calls import Called
from enzyclass.io.models import write_model
from enzyclass.options import DEFAULT_MIN_PROBABILITY, Sources
from enzyclass.progress import track
from enzyclass.reference.search import Reference
from enzyclass.report.evaluation import write_evaluation

_CROSS_FITS = 3
log = logging.getLogger(__name__)


def train(
    proteins: pd.DataFrame,
    validation: pd.DataFrame | None,
    source: Path,
    embeddings: Sequence[Path],
    sources: Sources,
    out: Path,
    checkpoints: Path,
    seed: int,
    keep_out: bool = False,
) -> None:
    """Held-out families join the reference once it is scored, unless they are to `keep_out`."""
    encoder = Encoder.load(sources.encoder)
    vectors = Vectors(encoder, embeddings, checkpoints, sources.threads)
    chosen = select(proteins)
    chosen.report()
    dataset = build_dataset(chosen.proteins, seed, sources.threads, validation)
    queries = split_queries(dataset.queries, validation, seed)
    families = dataset.families
    log.info("%d families, of which %d are enzymes", len(families), (families["ec"] != "").sum())
    if not (families["ec"] == "").any():
        log.warning(
            "warning: no non-enzymes to learn from; every protein will be assumed an enzyme"
        )
    vectors.of(dataset.to_embed())
    fitting = _Fitting.prepare(dataset, vectors, sources.threads, seed)
    model = fitting.fit(queries, seed)
    metrics = fitting.score(model, queries[queries["part"] == "test"])
    if keep_out:
        families = families[~families["held_out"]]
    searcher = _searcher(families, vectors, model.searcher.space, sources.threads)
    final = replace(model, searcher=searcher, family_ids=families["id"].tolist())
    description = {
        "method": "esm",
        "labels": sorted({n for cell in families["ec"] for n in ec.split(cell)}, key=ec.sort_key),
        "training_data": {
            "file": source.name,
            "proteins": len(dataset.proteins),
            "families": len(families),
        },
        "settings": {"encoder": {"name": encoder.name, "checksum": encoder.checksum}, "seed": seed},
        "scores": {kind: _headline(own) for kind, own in metrics.items()},
    }
    with staged_folder(out) as scratch:
        write_model(scratch, description, final.files(_shared_sequences(families)))
        write_evaluation(scratch, metrics["all"], [])
    log.info("the model and its scores are in %s", out)


def _shared_sequences(families: pd.DataFrame) -> list[str]:
    return families["sequence"].where(families["shareable"], "").tolist()


def _searcher(families: pd.DataFrame, vectors: Vectors, space: Space, threads: int) -> Searcher:
    """A search among `families`, with the projection of `space`."""
    labels, cells = pd.factorize(families["ec"])
    clusters = families[["cluster50", "cluster30"]].to_numpy()
    rows = np.flatnonzero(families["embedded"])
    projected = space.project(vectors.of(families["sequence"].iloc[rows]))
    return Searcher(
        Reference(_shared_sequences(families), labels, clusters, blosum62()),
        Hierarchy(cells.tolist(), labels),
        families["members"].to_numpy(),
        replace(space, embedded=rows, embeddings=quantise(projected, STORED_STEPS)),
        threads,
    )


def _as_queries(table: pd.DataFrame) -> list[Query]:
    columns = (table[name] for name in ("sequence", "out50", "out30", "own_family"))
    return [Query(sequence, (a, b), own) for sequence, a, b, own in zip(*columns, strict=True)]


@dataclass(frozen=True)
class _Fitting:
    searcher: Searcher
    family_ids: list[str]
    vectors: Vectors
    classifiers: list[Classifier]
    """Each but the last has not seen one share of the 30% clusters; the last has seen all."""

    @classmethod
    def prepare(cls, dataset: Dataset, vectors: Vectors, threads: int, seed: int) -> "_Fitting":
        families = dataset.families[~dataset.families["held_out"]]
        embedded = families[families["embedded"]]
        raw, cells = vectors.of(embedded["sequence"]), embedded["ec"].to_numpy()
        log.info("fitting the projection and the classifier")
        with threadpool_limits(threads):
            space = Space(
                *heads.fit_projection(raw, cells.tolist()), np.zeros(0), np.zeros(0, "i1")
            )
            searcher = _searcher(families, vectors, space, threads)
            projected, outputs = space.project(raw), heads.classifier_outputs(cells.tolist())
            shares = embedded["cluster30"].to_numpy() % _CROSS_FITS
            seen = [shares != share for share in range(_CROSS_FITS + 1)]
            networks = [
                heads.fit_classifier(projected[rows], cells[rows].tolist(), outputs, seed)
                for rows in (own if own.any() else ~own for own in seen)
            ]
        nodes = output_nodes(outputs, searcher.tree)
        classifiers = [Classifier(network, outputs, nodes) for network in networks]
        return cls(searcher, families["id"].tolist(), vectors, classifiers)

    def embedder(self, table: pd.DataFrame) -> Callable[[int], tuple[NDArray[Any], Classifier]]:
        """A family's query gets the classifier that has not seen its cluster."""
        raw, clusters = self.vectors.of(table["sequence"]), table["cluster30"].to_numpy()
        shares = np.where(clusters < 0, _CROSS_FITS, clusters % _CROSS_FITS)
        return lambda row: (raw[row], self.classifiers[shares[row]])

    def examples(self, table: pd.DataFrame, thorough: bool) -> list[Example]:
        cells, queries, searcher = table["ec"].tolist(), _as_queries(table), self.searcher

        def label(row: int, evidence: Any) -> Example:
            return combiner.example(evidence.without_rows(), cells[row], searcher.tree)

        with threadpool_limits(1):
            if thorough:
                found = searcher.thorough(queries, self.embedder(table), label)
            else:
                found = searcher.quick(queries, label)
            return list(track(found, "training queries", len(queries)))

    def fit(self, queries: pd.DataFrame, seed: int) -> EsmModel:
        """The thorough stage learns from the queries that the quick one leaves to it."""
        queries = queries[queries["part"] != "test"]
        log.info("searching %d training queries", len(queries))
        found = self.examples(queries, thorough=False)
        close = np.array([has_close_homologue(own.evidence) for own in found])
        quick = _fitted(found, queries["part"], close | ~close.any(), seed)
        sure = [is_settled(own.evidence, quick(own.evidence)) for own in found]
        settled = close & np.array(sure)
        queries = queries[~settled | settled.all()]
        found = self.examples(queries, thorough=True)
        thorough = _fitted(found, queries["part"], np.ones(len(found), bool), seed)
        return EsmModel(
            self.searcher,
            self.family_ids,
            self.classifiers[-1],
            quick,
            thorough,
            self.vectors.encoder,
        )

    def score(self, model: EsmModel, test: pd.DataFrame) -> dict[str, dict[str, Any]]:
        """Metrics of all the test queries, and of each kind."""
        floor = DEFAULT_MIN_PROBABILITY["esm"]
        with threadpool_limits(1):
            answers = model.answer(_as_queries(test), floor, embed=self.embedder(test))
            called = [Called(tuple(a.best), list(a.calls), a.status) for a in answers]
        cells = test["ec"].tolist()

        def metrics(rows: Iterable[int]) -> dict[str, Any]:
            truth = {str(row): ec.split(cells[row]) for row in rows}
            return evaluate(truth, {name: called[int(name)] for name in truth})

        kinds = {str(kind): rows for kind, rows in test.groupby("kind").indices.items()}
        return {kind: metrics(rows) for kind, rows in ({"all": range(len(test))} | kinds).items()}


def _fitted(
    found: list[Example], parts: "pd.Series[str]", used: NDArray[Any], seed: int
) -> Combiner:
    def of(part: str) -> list[Example]:
        return [found[row] for row in np.flatnonzero(used & (parts == part).to_numpy())]

    return combiner.calibrated(combiner.fit(of("fit") or found, seed), of("tune"))


def _headline(metrics: dict[str, Any]) -> dict[str, Any]:
    first = metrics["levels"]["1"]
    scores = {
        "proteins": metrics["proteins"],
        "level_4_f1": metrics["per_protein_f1"],
        "level_1_f1": first and first["per_protein_f1"],
        "calibration_error": metrics["calls"] and metrics["calls"]["calibration_error"],
        **metrics["detection"],
    }
    return {name: round(value, 4) for name, value in scores.items() if value is not None}
