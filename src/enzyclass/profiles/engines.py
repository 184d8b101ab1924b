"""PSI-BLAST and MMseqs2, run to the same settings and read to the same alignments."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from enzyclass import programs
from enzyclass.errors import EnzyclassError
from enzyclass.io.sequences import MAX_LENGTH, write_numbered_fasta
from enzyclass.profiles.frequencies import Hit

ROUNDS = 3
E_VALUE = 1e-3
MAX_HITS = 3000


class Found(NamedTuple):
    query: int
    hits: list[Hit]
    note: str = ""


def psiblast(
    sequences: Sequence[str], database: Path, scratch: Path, threads: int
) -> Iterator[Found]:
    """One process a query: PSI-BLAST's own threads gain little on a single search."""

    def search(number: int) -> Found:
        query = scratch / f"{number}.fasta"
        write_numbered_fasta(query, [sequences[number]])
        try:
            # BLAST splits a database path at spaces, so it is named from its own folder.
            output = programs.run(
                "psiblast", "-query", query, "-db", f'"{database.name}"',
                "-num_iterations", ROUNDS, "-evalue", E_VALUE, "-inclusion_ethresh", E_VALUE,
                "-max_target_seqs", MAX_HITS, "-outfmt", "7 sseqid qstart qseq sseq",
                cwd=database.parent,
            )  # fmt: skip
        except EnzyclassError as error:
            # A query that cannot score above chance, such as one of unknown residues, has no hits.
            if "Karlin-Altschul parameters" not in str(error):
                raise
            output = ""
        query.unlink()
        return Found(number, *last_round(output))

    with ThreadPoolExecutor(threads) as pool:
        yield from pool.map(search, range(len(sequences)))


def last_round(output: str) -> tuple[list[Hit], str]:
    """The hits of the last round that had any, from PSI-BLAST's commented table, and a note."""
    rounds = [
        [
            Hit(row[0], int(row[1]), row[2], row[3])
            for row in (line.split("\t") for line in text.splitlines())
            if len(row) == len(Hit._fields)
        ]
        for text in output.split("# Iteration:")[1:]
    ]
    rounds = [hits for hits in rounds if hits]
    if not rounds:
        return [], ""
    early = len(rounds) < ROUNDS
    return rounds[-1], f"search converged in round {len(rounds)}" if early else ""


def mmseqs(
    sequences: Sequence[str], database: Path, scratch: Path, threads: int
) -> Iterator[Found]:
    write_numbered_fasta(scratch / "query.fasta", sequences)
    # MMseqs2 passes paths through shell scripts, so it only sees plain relative names.
    (scratch / "index").symlink_to(database.parent)
    target = f"index/{database.name}"
    shared = ("--threads", threads, "-v", 1)
    programs.run("mmseqs", "createdb", "query.fasta", "query", "--dbtype", 1, "-v", 1, cwd=scratch)
    programs.run(
        "mmseqs", "search", "query", target, "found", "tmp", "-a", "--num-iterations", ROUNDS,
        "-e", E_VALUE, "--e-profile", E_VALUE, "--max-seqs", MAX_HITS,
        # Candidates come best first: after 20 failures in a row, few true hits remain.
        "--max-rejected", 20, "--max-seq-len", MAX_LENGTH + 1, *shared,
        cwd=scratch,
    )  # fmt: skip
    programs.run(
        "mmseqs", "convertalis", "query", target, "found", "found.tsv",
        "--format-output", "query,target,qstart,qaln,taln", *shared,
        cwd=scratch,
    )  # fmt: skip
    with (scratch / "found.tsv").open() as table:
        rows = (line.rstrip("\n").split("\t") for line in table)
        for query, own in groupby(rows, key=lambda row: row[0]):
            yield Found(int(query[1:]), [Hit(row[1], int(row[2]), row[3], row[4]) for row in own])
