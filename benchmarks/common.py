"""What the benchmarks share. docs/benchmarks.md describes the folder that `--data` names."""

import argparse
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from enzyclass.io.sequences import write_fasta

ROOT = Path(__file__).parents[1]
BIN = Path(sys.executable).parent
ENZYCLASS = BIN / "enzyclass"


def arguments(description: str | None, **choices: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--data", type=lambda text: Path(text).resolve(), required=True)
    parser.add_argument("--work", type=lambda text: Path(text).resolve(), required=True)
    parser.add_argument("--threads", type=int, default=2)
    for name, values in choices.items():
        parser.add_argument(f"--{name}", nargs="+", choices=values, default=values)
    parsed = parser.parse_args()
    parsed.work.mkdir(parents=True, exist_ok=True)
    return parsed


class Cost(NamedTuple):
    seconds: float
    core_seconds: float
    megabytes: float


def run(*command: object, cwd: Path | None = None) -> Cost:
    # GNU time is small, so the peak that it reports does not start from this process's own.
    start = time.perf_counter()
    done = subprocess.run(
        ["time", "-f", "%U %S %M", *map(str, command)],
        cwd=cwd, capture_output=True, text=True, env=os.environ | {"NXF_ANSI_LOG": "false"},
    )  # fmt: skip
    if done.returncode:
        sys.exit(done.stdout + done.stderr)
    user, system, kilobytes = map(float, done.stderr.split()[-3:])
    return Cost(time.perf_counter() - start, user + system, kilobytes / 1024)


def once(made: Path, *command: object) -> Path:
    """Run the command unless an earlier run left what it makes."""
    if not made.exists():
        run(*command)
    return made


def read(path: Path) -> pd.DataFrame:
    return pd.read_csv(path, sep="\t", keep_default_na=False, dtype=str)


def as_fasta(path: Path, table: pd.DataFrame) -> Path:
    write_fasta(path, zip(table.iloc[:, 0], table["sequence"], strict=True))
    return path


def description(model: Path, name: str = "model.json") -> Any:
    return json.loads((model / name).read_text())


def show(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    def line(cells: Sequence[object]) -> str:
        return (
            "| " + " | ".join(f"{c:.3f}" if isinstance(c, float) else str(c) for c in cells) + " |"
        )

    print(line(header), "|" + "---|" * len(header), sep="\n")
    for row in rows:
        print(line(row), flush=True)
    print()


def swissprot(data: Path, *names: str) -> pd.DataFrame:
    return pd.concat([read(data / "swissprot" / f"{name}.tsv.xz") for name in names]).fillna("")
