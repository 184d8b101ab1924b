"""PDB and mmCIF files, as one record a protein chain. Headers are never read for labels."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from enzyclass.errors import EnzyclassError
from enzyclass.io.sequences import ATOM, Atoms, Record, clean

MAX_ATOMS = 2_000_000
_SUFFIXES = re.compile(r"(\.(pdb\d*|ent|cif|mmcif|dat|txt|gz|bz2|xz|zst))+$", re.IGNORECASE)
_OPENING = re.compile(
    r"data_|(HEADER|TITLE|COMPND|REMARK|EXPDTA|CRYST1|SEQRES|MODEL|ATOM|HETATM|PARENT|PFRMAT)"
    r"( |\d|$)"
)


def is_structure_line(line: str) -> bool:
    """Whether PDB and mmCIF files, and no others, open with such a line."""
    return bool(_OPENING.match(line))


def structure_id(path: Path) -> str:
    return _SUFFIXES.sub("", path.name) or path.name


def read_chains(text: str, path: Path, atoms: bool) -> list[Record]:
    """The first model's protein chains, with the first alternative of each atom."""
    import gemmi

    try:
        structure = gemmi.read_structure_string(text, format=gemmi.CoorFormat.Detect)
    except (RuntimeError, ValueError, IndexError) as error:
        cause = str(error).splitlines()[0]
        raise EnzyclassError(f"{path}: not a whole PDB or mmCIF file ({cause})") from error
    if len(structure) and structure[0].count_atom_sites() > MAX_ATOMS:
        raise EnzyclassError(f"{path}: over {MAX_ATOMS:,} atoms; split it by chain")
    notes = ["first model only"] * (len(structure) > 1)
    del structure[1:]
    structure.remove_hydrogens()
    structure.remove_alternative_conformations()
    chains = {}
    for chain in structure[0] if len(structure) else []:
        if residues := _amino_acids(chain):
            chains[chain.name] = residues
    if not chains:
        raise EnzyclassError(f"{path}: holds no protein chain")
    records = []
    for name, residues in chains.items():
        identifier = structure_id(path) + f"_{name}" * (len(chains) > 1)
        record = clean(identifier, "".join(letter for letter, _ in residues))
        if not record.skipped:
            own = _atoms(residues, path) if atoms else None
            record = replace(record, note="".join(notes), atoms=own)
        records.append(record)
    return records


def _amino_acids(chain: Any) -> list[tuple[str, Any]]:
    """Each residue of the polypeptide with its letter. Free amino acids are ligands."""
    import gemmi

    found: list[tuple[str, Any]] = []
    candidates = [r for r in chain if (ca := r.find_atom("CA", "*")) and ca.element.name != "Ca"]
    for position, residue in enumerate(candidates):
        known = gemmi.find_tabulated_residue(residue.name)
        if residue.het_flag == "H" or not known.is_amino_acid():
            beside = [*candidates[max(position - 1, 0) : position], *candidates[position + 1 :][:1]]
            here = residue["CA"][0].pos
            if not any(here.dist(other["CA"][0].pos) < 4.3 for other in beside):
                continue
        letter = _SIMULATION_NAMES.get(residue.name, known.one_letter_code.upper())
        found.append((letter if letter.isalpha() else "X", residue))
    return found


# Simulation packages name residues by their protonation.
_SIMULATION_NAMES = dict.fromkeys(("HID", "HIE", "HIP", "HSD", "HSE", "HSP"), "H") | {
    "CYX": "C", "CYM": "C", "ASH": "D", "GLH": "E", "LYN": "K",
}  # fmt: skip


def _atoms(residues: list[tuple[str, Any]], path: Path) -> Atoms:
    import gemmi

    # gemmi gives whole columns only for a structure, and only of short names.
    chain, model, alone = gemmi.Chain("A"), gemmi.Model(1), gemmi.Structure()
    for _, residue in residues:
        residue.subchain = residue.entity_id = ""
        chain.add_residue(residue)
    model.add_chain(chain)
    alone.add_model(model)
    table = np.zeros(model.count_atom_sites(), ATOM)
    try:
        flat = gemmi.FlatStructure(alone)
        flat.strings_as_numbers = False
        table["name"], table["element"] = flat.atom_names, flat.element_names
        labels = [str(residue.seqid) for residue in chain]
    except (RuntimeError, ValueError) as error:
        raise EnzyclassError(f"{path}: an atom or residue has a bad name ({error})") from error
    table["residue"] = np.repeat(np.arange(len(chain)), [len(residue) for residue in chain])
    table["xyz"], table["b_factor"] = flat.pos, flat.b_iso
    finite = np.isfinite(table["xyz"]).all(axis=1) & np.isfinite(table["b_factor"])
    if not finite.all():
        raise EnzyclassError(
            f"{path}: residue {labels[table['residue'][finite.argmin()]]} has a coordinate or "
            "B-factor that is not a number; correct or remove it"
        )
    return Atoms(labels, table)
