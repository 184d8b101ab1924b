"""DIAMOND's top hit, the peer of the default method."""

from argparse import Namespace
from pathlib import Path

import pandas as pd

from benchmarks.common import Cost, as_fasta, run


def database(options: Namespace, name: str, proteins: pd.DataFrame) -> Path:
    path = options.work / f"{name}.dmnd"
    if not path.exists():
        run(
            "diamond",
            "makedb",
            "--in",
            as_fasta(options.work / f"{name}.faa", proteins),
            "-d",
            path,
        )
    return path


def search(options: Namespace, query: Path, target: Path, out: Path, e_value: float) -> Cost:
    return run(
        "diamond", "blastp", "--very-sensitive", "-e", e_value, "-k", 1, "-q", query, "-d", target,
        "-o", out, "-p", options.threads, "--outfmt", 6, "qseqid", "sseqid", "pident",
    )  # fmt: skip


def top_hits(options: Namespace, query: Path, name: str, proteins: pd.DataFrame) -> pd.DataFrame:
    """The `ec` and the `identity` of each query's best hit at E = 10."""
    out = options.work / f"{query.stem}.{name}.hits"
    if not out.exists():
        search(options, query, database(options, name, proteins), out, 10)
    hits = pd.read_csv(out, sep="\t", names=["query", "target", "identity"], index_col="query")
    return hits.assign(ec=hits["target"].map(proteins.set_index("accession")["ec"]))
