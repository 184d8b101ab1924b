"""From records to answers, by whichever method the model is of."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import cache
from itertools import chain, pairwise
from pathlib import Path
from typing import Protocol

from threadpoolctl import threadpool_limits

from enzyclass.errors import UsageError
from enzyclass.io.models import SHIPPED, StoredModel, open_model
from enzyclass.io.predictions import SKIPPED, Answer
from enzyclass.io.sequences import Record, batches
from enzyclass.options import DEFAULT_MIN_PROBABILITY, METHODS, Sources

# What is held in memory at once.
_RECORDS_A_BATCH = {"esm": 20_000, "nto1": 10_000, "bayes": 64}
_RESIDUES_A_BATCH = 3_000_000


class Predictor(Protocol):
    def __call__(self, records: Sequence[Record], /) -> Iterable[Answer]: ...


def choose_model(method: str | None, path: Path | None, classifier: str | None) -> StoredModel:
    if method not in (None, *METHODS):
        raise UsageError(f"the method is one of {', '.join(METHODS)}")
    if path is None:
        name = method or METHODS[0]
        path = SHIPPED / ("naive-bayes" if (name, classifier) == ("bayes", "naive-bayes") else name)
    model = open_model(path, method)
    if model.method not in METHODS:
        raise UsageError(f"{path}: a {model.method} model predicts no EC; see --secondary-model")
    if classifier not in (None, model.description["settings"].get("classifier")):
        raise UsageError(
            f"this model has no {classifier} classifier; train one with "
            "`enzyclass train --method bayes --classifier`, and give it as --model"
        )
    return model


def answers(
    records: Iterable[Record],
    model: StoredModel,
    sources: Sources,
    min_probability: float | None = None,
    explain: bool = False,
) -> Iterator[tuple[Record, Answer]]:
    """Each record with its answer, in order, a batch at a time."""
    if min_probability is None:
        min_probability = DEFAULT_MIN_PROBABILITY[model.method]
    if explain and model.method == "bayes":
        raise UsageError("--explain is for the esm and nto1 methods")
    if model.method != "nto1" and (sources.database or sources.secondary):
        raise UsageError("--database and --secondary are for --method nto1")

    @cache
    def predictor() -> Predictor:
        loaded = _PREDICTORS[model.method](model, sources, min_probability, explain, stack)
        # The work is spread by protein, and one BLAS thread always sums in one order.
        stack.enter_context(threadpool_limits(1))
        return loaded

    def start(batch: list[Record]) -> Iterator[tuple[Record, Answer]]:
        usable = [record for record in batch if not record.skipped]
        found = iter(predictor()(usable) if usable else ())
        return ((record, SKIPPED if record.skipped else next(found)) for record in batch)

    with ExitStack() as stack:
        read = batches(records, _RECORDS_A_BATCH[model.method], _RESIDUES_A_BATCH)
        started: Iterable[Iterator[tuple[Record, Answer]]] = map(start, read)
        if model.method == "bayes":
            # Structures are slow to read, so the next batch is read while the threads work.
            started = (current for current, _ in pairwise(chain(started, [iter(())])))
        yield from chain.from_iterable(started)


def _esm(
    model: StoredModel, sources: Sources, floor: float, explain: bool, _: ExitStack
) -> Predictor:
    from enzyclass.esm.model import EsmModel

    loaded = EsmModel.load(model, sources.encoder, sources.threads)
    return lambda records: loaded.predict([record.sequence for record in records], floor, explain)


def _nto1(
    model: StoredModel, sources: Sources, floor: float, explain: bool, stack: ExitStack
) -> Predictor:
    from enzyclass.features import profile_features
    from enzyclass.nto1.model import Nto1Model

    loaded, features = Nto1Model(model), stack.enter_context(profile_features(sources))
    pool = _pool(sources, stack)

    def predict(records: Sequence[Record]) -> Iterable[Answer]:
        profiles = features.profiles(records).items
        states = features.secondary(records, profiles, loaded.settings.encoding)
        return pool.map(lambda own, ss: loaded.predict(own, ss, floor, explain), profiles, states)

    return predict


def _bayes(
    model: StoredModel, sources: Sources, floor: float, _: bool, stack: ExitStack
) -> Predictor:
    from enzyclass.bayes.model import BayesModel
    from enzyclass.bayes.source import DescriptorSource

    loaded, source = BayesModel(model), DescriptorSource(sources)
    pool = _pool(sources, stack)
    return lambda records: pool.map(lambda own: loaded.predict(source(own), floor), records)


def _pool(sources: Sources, stack: ExitStack) -> ThreadPoolExecutor:
    pool = ThreadPoolExecutor(sources.threads)
    stack.callback(pool.shutdown, cancel_futures=True)
    return pool


_PREDICTORS = {"esm": _esm, "nto1": _nto1, "bayes": _bayes}
