"""`predict`, and the stages that spread it over many jobs."""

import logging
import tempfile
from argparse import Namespace
from pathlib import Path

from enzyclass.cli.sources import sources_of
from enzyclass.errors import UsageError
from enzyclass.io.atomic import staged_folder, write_json
from enzyclass.io.exports import write_matrix
from enzyclass.io.feature_table import annotate
from enzyclass.io.inputs import read_records, write_chunk
from enzyclass.io.predictions import read_rows
from enzyclass.io.samples import read_samples
from enzyclass.io.sequences import batches
from enzyclass.prediction import answers, choose_model
from enzyclass.progress import track
from enzyclass.results import merge, write_part

log = logging.getLogger(__name__)
# A few minutes of work each, so that starting a job costs little. For a large database, MMseqs2
# also builds its k-mer table again in each job.
_CHUNK_SIZES = {"esm": 10_000, "psiblast": 200, "mmseqs": 5000, "bayes": 1000}
_EMPTY = "warning: the input holds no record; the table has only its header"


def run_predict(arguments: Namespace) -> None:
    model = choose_model(arguments.method, arguments.model, arguments.classifier)
    records = read_records(arguments.input, atoms=model.method == "bayes")
    found = answers(
        records, model, sources_of(arguments), arguments.min_probability, arguments.explain
    )
    if arguments.partial:
        write_part(arguments.out, found, arguments.explain)
        return
    arguments.out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=arguments.out) as part:
        write_part(Path(part), track(found, "proteins"), arguments.explain)
        _merge([Path(part)], arguments.out)


def run_split(arguments: Namespace) -> None:
    model = choose_model(arguments.method, arguments.model, arguments.classifier)
    records = read_records(arguments.input, atoms=model.method == "bayes")
    size = arguments.chunk_size or _CHUNK_SIZES.get(model.method, _CHUNK_SIZES[arguments.engine])
    with staged_folder(arguments.out) as scratch:
        write_chunk(scratch / "000001.chunk", [])
        for number, batch in enumerate(batches(records, size), 1):
            write_chunk(scratch / f"{number:06}.chunk", batch)
        # What the pipeline must know of the model to choose its stages.
        encoding = model.description["settings"].get("network", {}).get("encoding", "")
        write_json(scratch / "plan.json", {"method": model.method, "encoding": encoding})


def run_merge(arguments: Namespace) -> None:
    _merge(arguments.parts, arguments.out)


def _merge(parts: list[Path], out: Path) -> None:
    statuses = merge(parts, out).statuses
    if statuses:
        counts = ", ".join(f"{count:,} {status}" for status, count in statuses.most_common())
        log.info("%s; results are in %s", counts, out)
    else:
        log.warning(_EMPTY)


def run_annotate(arguments: Namespace) -> None:
    gained = annotate(arguments.feature_table, read_rows(arguments.predictions), arguments.out)
    log.info("%d coding sequences gained EC numbers in %s", gained, arguments.out)


def run_samples(arguments: Namespace) -> None:
    write_json(arguments.out, read_samples(arguments.sheet))


def run_matrix(arguments: Namespace) -> None:
    samples = {folder.absolute().name: folder for folder in arguments.results}
    if len(samples) < len(arguments.results):
        raise UsageError("two result folders have one name; rename one")
    write_matrix(arguments.out, samples)
