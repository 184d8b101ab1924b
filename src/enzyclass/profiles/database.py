"""Search databases: a ready BLAST database, or a FASTA file that is indexed once."""

import json
import tempfile
from dataclasses import dataclass
from glob import escape
from pathlib import Path

from enzyclass import programs
from enzyclass.errors import EnzyclassError
from enzyclass.io.atomic import staged_folder, write_json
from enzyclass.io.inputs import read_records
from enzyclass.io.sequences import MAX_LENGTH, write_numbered_fasta
from enzyclass.reference.store import shipped_sequences

SHIPPED_NAME = "enzyclass families"
_MANIFEST = "index.json"
_PREFIX = "db"
# BLAST's list of volumes and MMseqs2's k-mer table, which each prefers to the other files.
_OPTIONAL_FILES = (f"{_PREFIX}.pal", f"{_PREFIX}.idx", f"{_PREFIX}.idx.*")
# Without a stored table, MMseqs2 builds it again in every round. It takes 0.9 GB of disk and
# 8 bytes a residue: not worth it for a small database, and too much to write for a large one.
RESIDUES_WITH_TABLE = range(2_000_000, 200_000_000)


@dataclass(frozen=True)
class Database:
    prefix: Path
    engine: str
    name: str


def open_database(source: Path | None, engine: str, scratch: Path, threads: int) -> Database:
    """A database that `engine` can search; `source` is indexed under `scratch` if it must be."""
    programs.require(engine)
    if source is not None and engine == "psiblast" and (prefix := _blast_prefix(source)):
        return Database(prefix, engine, prefix.name)
    if source is None or not (source / _MANIFEST).is_file():
        build_index(source, engine, scratch / "database", threads)
        source = scratch / "database"
    manifest = json.loads((source / _MANIFEST).read_bytes())
    if manifest["engine"] != engine:
        raise EnzyclassError(
            f"{source}: an index for another engine; use --engine {manifest['engine']}"
        )
    return Database(source.resolve() / _PREFIX, engine, manifest["name"])


def build_index(source: Path | None, engine: str, folder: Path, threads: int) -> None:
    """Index a FASTA file, a BLAST database or, by default, the shipped family sequences."""
    programs.require(engine)
    with (
        staged_folder(folder, _OPTIONAL_FILES) as index,
        tempfile.TemporaryDirectory(dir=index) as scratch,
    ):
        fasta = Path(scratch) / "sequences.fasta"
        if source is None:
            sequences = iter(shipped_sequences())
        else:
            readable = source if source.is_file() else _export(source, Path(scratch).resolve())
            sequences = (item.sequence for item in read_records([readable]) if not item.skipped)
        write_numbered_fasta(fasta, sequences)
        if not fasta.stat().st_size:
            raise EnzyclassError(f"{source}: the database holds no protein; give a protein FASTA")
        relative = fasta.relative_to(index)
        if engine == "psiblast":
            options = ("-in", relative, "-dbtype", "prot", "-out", _PREFIX)
            programs.run("makeblastdb", *options, cwd=index)
        else:
            programs.run("mmseqs", "createdb", relative, _PREFIX, "--dbtype", 1, "-v", 1, cwd=index)
            if fasta.stat().st_size in RESIDUES_WITH_TABLE:
                # Profile rounds need every k-mer, whatever its score.
                programs.run(
                    "mmseqs", "createindex", _PREFIX, relative.parent / "tmp", "--k-score", 0,
                    "--search-type", 1, "--max-seq-len", MAX_LENGTH + 1, "--threads", threads,
                    "-v", 1, cwd=index,
                )  # fmt: skip
        name = source.name if source else SHIPPED_NAME
        write_json(index / _MANIFEST, {"engine": engine, "name": name})


def _export(source: Path, scratch: Path) -> Path:
    prefix = _blast_prefix(source)
    if prefix is None:
        raise EnzyclassError(f"{source}: no such database; give a FASTA file or a BLAST database")
    fasta = scratch / "exported.fasta"
    options = ("-db", f'"{prefix.name}"', "-dbtype", "prot", "-entry", "all", "-out", fasta)
    programs.run("blastdbcmd", *options, cwd=prefix.parent)
    return fasta


def _blast_prefix(source: Path) -> Path | None:
    """The BLAST database that `source` names, or the only one in that folder."""
    if (source / _MANIFEST).is_file():
        return None
    folder, stem = (source, "*") if source.is_dir() else (source.parent, escape(source.name))
    found = list(folder.glob(f"{stem}.pal")) or list(folder.glob(f"{stem}.pin"))
    if len(found) > 1:
        raise EnzyclassError(f"{source}: holds several BLAST databases; name one of them")
    return folder.resolve() / found[0].stem if found else None
