"""The Python interface. Heavy imports wait until it is called."""

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from enzyclass.errors import EnzyclassError, UsageError
from enzyclass.options import ENGINES, Sources, available_cores

if TYPE_CHECKING:
    import pandas as pd

File = str | PathLike[str]


def predict(
    proteins: File | Iterable[File] | Mapping[str, str],
    *,
    method: str | None = None,
    model: File | None = None,
    min_probability: float | None = None,
    threads: int | None = None,
    database: File | None = None,
    engine: str = ENGINES[0],
    encoder: File | None = None,
    classifier: str | None = None,
) -> "pd.DataFrame":
    """The table of `enzyclass predict`, for files, or for a mapping of ids to sequences.

    The keywords are that command's options. Raises `EnzyclassError` for bad input.
    """
    import pandas as pd

    from enzyclass.io.inputs import read_records
    from enzyclass.io.predictions import Row, to_row
    from enzyclass.io.sequences import parse_mapping
    from enzyclass.prediction import answers, choose_model
    from enzyclass.results import note_repeats, repeated_ids

    if engine not in ENGINES or not 0 <= (min_probability or 0) <= 1 or (threads or 1) < 1:
        raise UsageError(f"engine is one of {ENGINES}, min_probability 0 to 1, threads 1 or more")
    stored = choose_model(method, Path(model) if model else None, classifier)
    if isinstance(proteins, Mapping):
        records = parse_mapping(proteins)
    else:
        files = [proteins] if isinstance(proteins, str | PathLike) else proteins
        records = read_records(map(Path, files), atoms=stored.method == "bayes")
    sources = Sources(
        database=Path(database) if database else None,
        engine=engine,
        encoder=str(encoder) if encoder else None,
        threads=threads or available_cores(),
    )
    try:
        rows = [to_row(*pair) for pair in answers(records, stored, sources, min_probability)]
    except OSError as error:
        raise EnzyclassError(str(error)) from error
    table = pd.DataFrame(note_repeats(rows, repeated_ids(rows)), columns=Row._fields)
    return table.assign(
        length=table["length"].astype(int),
        p_enzyme=pd.to_numeric(table["p_enzyme"], errors="coerce").astype(float),
    )
