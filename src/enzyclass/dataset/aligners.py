"""Set-against-set protein searches with BLAST+, DIAMOND or MMseqs2."""

import shlex
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from enzyclass import programs
from enzyclass.io.sequences import MAX_LENGTH, write_numbered_fasta

PROGRAMS = {"blast": "blastp", "diamond": "diamond", "mmseqs": "mmseqs"}


class Match(NamedTuple):
    query: int
    target: int
    percent_identity: float
    columns: int
    bits: float


def matches(
    aligner: str,
    queries: Sequence[str],
    targets: Sequence[str],
    threads: int,
    e_value: float = 1e-3,
    database_size: int | None = None,
) -> Iterator[Match]:
    """All hits. `database_size`, in residues, makes E-values those of a larger search."""
    target_size = sum(map(len, targets))
    cutoff = e_value * target_size / (database_size or target_size)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        write_numbered_fasta(scratch / "query", queries)
        write_numbered_fasta(scratch / "target", targets)
        for command in _commands(aligner, cutoff, len(targets), threads):
            programs.run(*shlex.split(command), cwd=scratch)
        with (scratch / "hits").open() as hits:
            for row in map(str.split, hits):
                yield Match(
                    int(row[0][1:]), int(row[1][1:]), float(row[2]), int(row[3]), float(row[4])
                )


def _commands(aligner: str, e_value: float, most: int, threads: int) -> list[str]:
    fields = "qseqid sseqid pident length bitscore"
    if aligner == "blast":
        return [
            "makeblastdb -in target -dbtype prot",
            f"blastp -query query -db target -out hits -evalue {e_value} -max_hsps 1 "
            f"-max_target_seqs {most} -num_threads {threads} -outfmt '6 {fields}'",
        ]
    if aligner == "diamond":
        return [
            f"diamond blastp -q query -d target -o hits -e {e_value} -k 0 --very-sensitive "
            f"--ignore-warnings -c 1 -p {threads} --outfmt 6 {fields}"
        ]
    return [
        f"mmseqs easy-search query target hits tmp -e {e_value} -s 7.5 -a --max-seqs {most} "
        f"--dbtype 1 --max-seq-len {MAX_LENGTH + 1} --threads {threads} "
        "--format-output query,target,pident,alnlen,bits"
    ]
