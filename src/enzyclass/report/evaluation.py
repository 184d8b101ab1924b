"""`metrics.json` and its report."""

from pathlib import Path
from typing import Any

from enzyclass import ec
from enzyclass.io.atomic import staged_folder, write_json
from enzyclass.report.page import write_page


def write_evaluation(folder: Path, metrics: dict[str, Any], curves: list[Any]) -> None:
    """`curves` holds, for each run, rows of training loss, validation loss and accuracy."""
    with staged_folder(folder) as scratch:
        write_json(scratch / "metrics.json", metrics)
        data = {"metrics": metrics, "curves": curves}
        write_page(scratch / "report.html", "evaluation", data, name_of=ec.name, **data)
