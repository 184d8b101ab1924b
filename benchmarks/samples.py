"""Inputs of a given size for the timings. Nothing was tuned on them."""

from argparse import Namespace
from itertools import cycle, islice
from pathlib import Path

from benchmarks.common import as_fasta, read, swissprot


def labelled(options: Namespace, size: int) -> Path:
    """Random Swiss-Prot proteins, enzymes or not."""
    path = options.work / f"sample{size}.tsv"
    if not path.exists():
        known = swissprot(options.data, "enzymes", "non_enzymes").query("evidence != 'no_mf'")
        chosen = known.sample(size, random_state=0)[["accession", "ec", "sequence"]]
        chosen.to_csv(path, sep="\t", index=False)
    return path


def proteins(options: Namespace, size: int) -> Path:
    return as_fasta(options.work / f"sample{size}.faa", read(labelled(options, size)))


def structures(options: Namespace, size: int) -> Path:
    """The labelled chains, over and over."""
    folder = options.work / f"structures{size}"
    if not folder.exists():
        folder.mkdir()
        files = cycle(sorted((options.data / "structures" / "chains").iterdir()))
        for number, file in enumerate(islice(files, size)):
            (folder / f"{number}.pdb.gz").write_bytes(file.read_bytes())
    return folder
