"""Running the pipeline from tests."""

import os
import subprocess
import sys
from pathlib import Path

from tests.support import ROOT, table

NEXTFLOW = Path(sys.executable).parent / "nextflow"
# Nextflow 26 passes every parameter as a string; this makes 25.04 do the same.
ENVIRONMENT = os.environ | {"NXF_DISABLE_PARAMS_TYPE_DETECTION": "true", "NXF_ANSI_LOG": "false"}


def command(*arguments):
    return [str(part) for part in (NEXTFLOW, "run", ROOT / "main.nf", *arguments)]


def nextflow(folder, *arguments, succeeds=True):
    done = subprocess.run(
        command(*arguments), cwd=folder, env=ENVIRONMENT, capture_output=True, text=True
    )
    assert (done.returncode == 0) == succeeds, done.stdout + done.stderr
    return done.stdout + done.stderr


def tasks(folder):
    """The process and the status of each task of the last run."""
    rows = table(folder / "results" / "pipeline_info" / "trace.tsv")
    return [(row["name"].split()[0].split(":")[-1], row["status"]) for row in rows]
