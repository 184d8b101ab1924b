import gzip
import json
import shutil
import subprocess

import gemmi
import numpy as np
import pytest
from Bio.PDB import PDBParser, PPBuilder, ShrakeRupley
from scipy.spatial.transform import Rotation

from enzyclass.bayes import estimators, paper
from enzyclass.bayes.descriptors import describe
from enzyclass.io.inputs import read_records
from enzyclass.learning import softmax
from enzyclass.options import CLASSIFIERS
from tests.support import DATA, STRUCTURES, table


def protein_chain(path, name):
    structure = gemmi.read_structure(str(path))
    structure.setup_entities()
    structure.remove_ligands_and_waters()
    structure.remove_alternative_conformations()
    return gemmi.Selection(f"/1/{name}").copy_structure_selection(structure)


def columns(path):
    (record,) = read_records([path], atoms=True)
    chain = describe(record)
    return dict(zip(chain.parameters, chain.table.T, strict=True))


@pytest.fixture(scope="module")
def urokinase(tmp_path_factory):
    path = tmp_path_factory.mktemp("chain") / "urokinase.pdb"
    protein_chain(STRUCTURES / "4ZHL.cif.gz", "U").write_minimal_pdb(str(path))
    return path


@pytest.mark.parametrize(
    ("entry", "start", "length"), [("1A8O", "MDIRQ", 70), ("1LCD", "MKPVT", 51)]
)
def test_pdb_and_mmcif_give_the_same_chain(cli, tmp_path, entry, start, length):
    """1A8O has selenomethionine and waters; 1LCD has DNA, hydrogens and three models."""
    files = [DATA / f"{entry}.{form}.gz" for form in ("pdb", "cif")]
    for record in read_records(files):
        assert (record.id, record.sequence[:5], len(record.sequence)) == (entry, start, length)
    cli("predict", *files, "--method", "bayes", "--out", tmp_path)
    first, second = table(tmp_path)
    assert first == second


def test_alternatives_insertion_codes_and_missing_atoms(cli, tmp_path, urokinase):
    (whole,) = read_records([urokinase], atoms=True)
    assert "37A" in whole.atoms.residue_labels
    atoms = [line for line in urokinase.read_text().splitlines(True) if line.startswith("ATOM")]
    alternatives = (
        f"{line[:16]}A{line[17:]}{line[:16]}B{line[17:30]} 999.000{line[38:]}" for line in atoms
    )
    (tmp_path / "two.pdb").write_text("".join(alternatives))
    (tmp_path / "trace.pdb").write_text("".join(line for line in atoms if line[12:16] == " CA "))
    files = (urokinase, tmp_path / "two.pdb", tmp_path / "trace.pdb")
    cli("predict", *files, "--method", "bayes", "--out", tmp_path)
    first, two, trace = table(tmp_path)
    assert two == first | {"id": "two"}
    assert (trace["length"], trace["status"]) == (first["length"], "assumed-enzyme")


def test_a_folder_with_bad_files(cli, tmp_path):
    folder = shutil.copytree(STRUCTURES, tmp_path / "it's $(here)")
    (folder / "cut.cif").write_bytes(gzip.decompress((DATA / "1A8O.cif.gz").read_bytes())[:60_030])
    (folder / "empty.pdb").touch()
    (folder / "notes.txt").write_text("not a structure\n")
    for method in ("bayes", "esm"):
        cli("predict", folder, "--method", method, "--out", tmp_path)
        rows = {row["id"]: row for row in table(tmp_path)}
        skipped = {name for name, row in rows.items() if row["status"] == "skipped" and row["note"]}
        assert skipped == {"4ZHL_P", "cut", "empty", "notes"}
        assert rows["4ZHL_U"]["ec"][0] == rows["7DDO_A"]["ec"][0] == "3"
    assert rows["4ZHL_U"]["best_ec"] == "3.4.21.73"
    assert "mmCIF" in cli("predict", folder / "cut.cif", "--out", tmp_path, status=1)


def test_sequences_are_refused_by_the_structure_method(cli, tmp_path, toy):
    assert "needs structures" in cli(
        "predict", toy.fasta, "--method", "bayes", "--out", tmp_path, status=1
    )


@pytest.mark.parametrize("classifier", ["ensemble", "naive-bayes"])
def test_moving_a_structure_or_labelling_its_header_changes_nothing(
    cli, tmp_path, urokinase, classifier
):
    structure = gemmi.read_structure(str(urokinase))
    turn = gemmi.Mat33(Rotation.from_rotvec([1, -2, 0.5]).as_matrix().tolist())
    structure[0].transform_pos_and_adp(gemmi.Transform(turn, gemmi.Vec3(80, -15, 7)))
    (tmp_path / "moved.pdb").write_text(
        "HEADER    LIGASE\nCOMPND   2 EC: 6.1.1.1;\n" + structure.make_pdb_string()
    )
    cli(
        "predict",
        urokinase,
        tmp_path / "moved.pdb",
        "--method",
        "bayes",
        "--classifier",
        classifier,
        "--out",
        tmp_path,
    )
    first, second = table(tmp_path)
    assert first["ec"] == second["ec"]
    assert float(first["probability"]) == pytest.approx(float(second["probability"]), abs=0.01)


def test_accessibility_and_dihedrals_agree_with_biopython(urokinase):
    ours, model = columns(urokinase), PDBParser(QUIET=True).get_structure("", urokinase)[0]
    ShrakeRupley(n_points=400).compute(model, level="R")
    areas = np.array([residue.sasa for residue in model.get_residues()])
    assert np.abs(ours["accessibility"] - areas).mean() < 2
    assert ours["accessibility"].sum() == pytest.approx(areas.sum(), rel=0.01)
    angles = [
        pair for peptide in PPBuilder().build_peptides(model) for pair in peptide.get_phi_psi_list()
    ]
    np.testing.assert_allclose(
        np.column_stack([ours["phi"], ours["psi"]]), np.degrees(np.array(angles, float)), atol=0.05
    )


@pytest.mark.parametrize(("file", "name"), [("4ZHL.cif.gz", "U"), ("7DDO.pdb.gz", "A")])
def test_secondary_structure_agrees_with_dssp(tmp_path, file, name):
    structure, path = protein_chain(STRUCTURES / file, name), tmp_path / "chain.pdb"
    for number, residue in enumerate(structure[0][0], 1):
        residue.seqid = gemmi.SeqId(number, " ")
    path.write_text(
        "HEADER    TEST\n" + structure.make_pdb_string(gemmi.PdbWriteOptions(minimal=True))
    )
    output = subprocess.run(
        ["mkdssp", "--output-format", "dssp", path], capture_output=True, text=True, check=True
    ).stdout
    states = [
        line[16] for line in output.split("  #  RESIDUE")[1].splitlines()[1:] if line[13] != "!"
    ]
    ours = columns(path)
    agreeing = (ours["helix"] == np.isin(states, list("HGI"))) & (
        ours["strand"] == np.isin(states, list("EB"))
    )
    assert agreeing.mean() > 0.94


def test_contacts_and_the_residue_table(cli, tmp_path, urokinase):
    cli("descriptors", urokinase, "--out", tmp_path / "d", "--tsv", tmp_path / "d.tsv")
    rows = table(tmp_path / "d.tsv")
    bridged = {row["number"] for row in rows if row["contacts_disulphide"] == "1"}
    assert {"42", "58", "168", "182", "191", "220"} <= bridged
    assert {row["residue"] for row in rows if row["number"] in bridged} == {"C"}
    assert "37A" in {row["number"] for row in rows}
    assert (len(rows), rows[0]["phi"]) == (247, "")


def test_plddt_is_read_as_the_opposite_of_a_b_factor(tmp_path, urokinase):
    structure = gemmi.read_structure(str(urokinase))
    for site in structure[0].all():
        site.atom.b_iso = 100 - site.atom.b_iso / 2
    structure.write_pdb(str(tmp_path / "predicted.pdb"))
    np.testing.assert_allclose(
        columns(tmp_path / "predicted.pdb")["b_factor"], columns(urokinase)["b_factor"], atol=0.01
    )


def test_the_papers_steps():
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=(2, 30))
    often = paper.correlated_pairs(np.column_stack([x, -x, y, np.ones(30), np.ones(30)]))
    rarely = paper.correlated_pairs(np.column_stack([x, y, x, np.ones(30), np.ones(30)]))
    kept = paper.prune(np.array([often] * 3 + [rarely] * 2), rng)
    assert kept[:2].sum() == 1 and kept[2:].all()
    terms = paper.coefficients(x[:, None], 40)[0]
    assert (terms**2).sum() == pytest.approx((x**2).sum()) and not terms[30:].any()
    labels = np.repeat([0, 1, 2], [50, 7, 3])
    assert np.bincount(labels[paper.resample(labels, rng)]).tolist() == [20, 20, 20]


@pytest.mark.filterwarnings("ignore:.*converged")
@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("kind", ["naive-bayes", "svm", "tree", "forest", "mlp", "linear"])
def test_exported_classifiers_answer_as_scikit_learn_does(kind, classes):
    rng, labels = np.random.default_rng(0), np.arange(200) % classes
    x = rng.normal(size=(200, 6)) + 2 * np.eye(6)[labels]
    x = (x - x.mean(axis=0)) / x.std(axis=0)
    theirs = estimators.estimator(kind, 0).fit(x, labels)
    ours = estimators.logits(kind, estimators.fit(kind, x, labels, 0), x, classes)
    assert np.mean(ours.argmax(axis=1) == theirs.predict(x)) >= 0.98
    if kind != "svm":
        np.testing.assert_allclose(softmax(ours), theirs.predict_proba(x), atol=0.04)


def write_stretches(folder):
    """Pieces of a helical and of a beta protein, labelled as two classes."""
    folder.mkdir()
    lines = ["id\tec_class\thomology_group"]
    for label, file, name in ((1, "7DDO.pdb.gz", "A"), (3, "4ZHL.cif.gz", "U")):
        for start in range(0, 180, 15):
            structure = protein_chain(STRUCTURES / file, name)
            del structure[0][0][start + 60 :], structure[0][0][:start]
            structure.write_minimal_pdb(str(folder / f"c{label}at{start}.pdb"))
            lines.append(f"c{label}at{start}\t{label}\t{label}-{start // 30}")
    (folder.parent / "labels.tsv").write_text("\n".join(lines) + "\nabsent\t1\tx\n")
    return folder.parent / "labels.tsv"


@pytest.mark.parametrize("classifier", CLASSIFIERS)
def test_training_on_a_folder(cli, tmp_path, classifier):
    labels, model = write_stretches(tmp_path / "chains"), tmp_path / "model"
    said = cli(
        "train",
        labels,
        "--method",
        "bayes",
        "--classifier",
        classifier,
        "--folds",
        3,
        "--coefficients",
        1,
        "--structures",
        tmp_path / "chains",
        "--out",
        model,
    )
    assert "dropped 1: no structure" in said
    assert json.loads((model / "metrics.json").read_text())["q"] >= 0.7
    cli("predict", tmp_path / "chains" / "c?at90.pdb", "--model", model, "--out", tmp_path)
    assert [row["ec"] for row in table(tmp_path)] == ["1.-.-.-", "3.-.-.-"]
