"""Calls to the outside search programs."""

import os
import platform
import re
import shutil
import subprocess
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from enzyclass import __version__
from enzyclass.errors import EnzyclassError

_PACKAGES = {"mmseqs": "mmseqs2", "diamond": "diamond-aligner"}
_VERSION_FLAGS = {"mmseqs": "version", "diamond": "version"}


def require(*programs: str) -> None:
    for program in programs:
        if shutil.which(program) is None:
            package = _PACKAGES.get(program, "ncbi-blast+")
            raise EnzyclassError(
                f"{program} is not on PATH; install it (Debian and Ubuntu: {package}) "
                "or run the pipeline with -profile docker"
            )


def run(program: str, *arguments: object, cwd: Path | None = None) -> str:
    """The program's standard output."""
    require(program)
    result = subprocess.run(
        [program, *map(str, arguments)],
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        # BLAST+ otherwise reports each run to NCBI, and waits for that where there is no network.
        env=os.environ | {"BLAST_USAGE_REPORT": "false"},
        check=False,
    )
    if result.returncode < 0:
        raise EnzyclassError(
            f"{program} was killed by signal {-result.returncode}; it may need more memory"
        )
    if result.returncode:
        cause = " ".join((result.stderr or result.stdout).strip().splitlines()[-3:])
        raise EnzyclassError(f"{program} failed with status {result.returncode}: {cause}")
    return result.stdout


def version(program: str) -> str:
    output = run(program, _VERSION_FLAGS.get(program, "-version"))
    found = re.search(r"\d\S*", output)
    return found.group() if found else output.strip()


def versions() -> dict[str, str]:
    """Of enzyclass, and of the libraries and programs here that can change a result."""
    found = {"enzyclass": __version__, "python": platform.python_version()}
    for library in ("numpy", "numba", "onnxruntime", "scikit-learn", "gemmi"):
        with suppress(metadata.PackageNotFoundError):
            found[library] = metadata.version(library)
    programs = filter(shutil.which, ("psiblast", "blastp", "mmseqs", "diamond"))
    return found | {program: version(program) for program in programs}
