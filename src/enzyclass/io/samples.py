"""Sample sheets."""

import re
from pathlib import Path

from enzyclass.errors import EnzyclassError
from enzyclass.io.tables import find_column, read_table
from enzyclass.io.text import read_lines

_SAMPLE_NAMES = ("sample", "id")
_INPUT_NAMES = ("input", "fasta", "path")
# A sample names a result folder, beside the pipeline's own.
_FOLDER_NAME = re.compile(r"(?!pipeline_info$|ec_matrix\.tsv$)\w[\w.+-]*", re.ASCII)


def read_samples(path: Path) -> dict[str, list[str]]:
    """Each sample's inputs, as written; a sample may have several rows."""
    header, rows = read_table(read_lines(path), path, [_SAMPLE_NAMES, _INPUT_NAMES])
    name, location = (
        find_column(header, names, path) or 0 for names in (_SAMPLE_NAMES, _INPUT_NAMES)
    )
    samples: dict[str, list[str]] = {}
    for number, cells in rows:
        if not _FOLDER_NAME.fullmatch(cells[name]) or not cells[location]:
            raise EnzyclassError(
                f"{path}: line {number} needs an input, and a sample name of letters, digits, "
                "'_', '.', '+' and '-'"
            )
        samples.setdefault(cells[name], []).append(cells[location])
    if not samples:
        raise EnzyclassError(f"{path}: lists no sample")
    return samples
