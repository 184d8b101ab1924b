"""The one reader of what users want classified: FASTA, structures, folders and globs."""

import glob
import json
import os
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

import numpy as np

from enzyclass.errors import EnzyclassError
from enzyclass.io.sequences import ATOM, Atoms, Record, parse_fasta
from enzyclass.io.structures import is_structure_line, read_chains, structure_id
from enzyclass.io.text import read_lines

_CHUNK_HEADER = '{"enzyclass_chunk": 1}\n'
_OPENING_LINES = 50
_STRUCTURE_SUFFIXES = {".pdb", ".ent", ".cif", ".mmcif"}


def input_files(paths: Iterable[Path]) -> list[tuple[Path, bool]]:
    """Each file, and whether it was found in a folder rather than named."""
    files = []
    for path in paths:
        if path.is_dir():
            inside = glob.glob("**", root_dir=path, recursive=True)
            found = [path / name for name in sorted(inside) if not (path / name).is_dir()]
            if not found:
                raise EnzyclassError(f"{path}: the folder holds no file")
            files += [(file, True) for file in found]
        elif path.exists() or str(path) == "-":
            files.append((path, False))
        elif matches := sorted(glob.glob(os.fspath(path), recursive=True)):
            files += input_files(map(Path, matches))
        else:
            raise EnzyclassError(f"{path}: no such file")
    return files


def read_records(paths: Iterable[Path], atoms: bool = False) -> Iterator[Record]:
    """Every record, in order. With `atoms`, input must be structures, and records hold them.

    Among several files, a structure that cannot be read is a skipped record, not an error.
    """
    files = input_files(paths)
    any_structure = any(_STRUCTURE_SUFFIXES & set(file.suffixes) for file, _ in files)
    for path, in_folder in files:
        is_structure = bool(_STRUCTURE_SUFFIXES & set(path.suffixes))
        expendable = atoms or is_structure or (in_folder and any_structure)
        try:
            lines = read_lines(path)
            opening = list(islice((line for line in lines if line.strip()), _OPENING_LINES))
            first, content = next(iter(opening), ""), chain(opening, lines)
            is_fasta = any(line.startswith(">") for line in opening)
            if first == _CHUNK_HEADER:
                expendable = False
                yield from (_from_json(line, path) for line in islice(content, 1, None))
            elif first and not is_fasta and (is_structure or any(map(is_structure_line, opening))):
                expendable = True
                yield from read_chains("".join(content), path, atoms)
            elif not first and expendable and len(files) > 1:
                raise EnzyclassError(f"{path}: an empty file")
            elif first and atoms:
                raise EnzyclassError(f"{path}: not PDB or mmCIF; this method needs structures")
            else:
                yield from (record for record, _ in parse_fasta(content, path))
        except (EnzyclassError, OSError) as error:
            if not expendable or len(files) == 1:
                raise
            yield Record(structure_id(path), "", str(error).removeprefix(f"{path}: "), skipped=True)


def write_chunk(path: Path, records: Iterable[Record]) -> None:
    """Checked records, with their notes, for a later stage to read."""
    with path.open("w", encoding="ascii") as chunk:
        chunk.write(_CHUNK_HEADER)
        for record in records:
            own = record.atoms
            atoms = own and (own.residue_labels, b64encode(own.table.tobytes()).decode())
            chunk.write(json.dumps(vars(record) | {"atoms": atoms}) + "\n")


def _from_json(line: str, path: Path) -> Record:
    try:
        fields = json.loads(line)
        if fields["atoms"]:
            labels, table = fields["atoms"]
            fields["atoms"] = Atoms(labels, np.frombuffer(b64decode(table), ATOM))
        return Record(**fields)
    except (ValueError, TypeError, KeyError) as error:
        raise EnzyclassError(f"{path}: a damaged chunk; split the input again") from error
