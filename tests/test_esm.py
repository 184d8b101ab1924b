import json
import random

import numpy as np
import pytest

import enzyclass
from enzyclass import ec
from enzyclass.esm.hierarchy import Hierarchy
from enzyclass.io.models import SHIPPED
from tests.support import EXAMPLE, PROTEINS, check_example_answers, fasta, members, table


def diverged(sequence, share):
    rng = random.Random(0)
    return "".join(rng.choice(sequence) if rng.random() < share else a for a in sequence)


def test_the_examples_get_their_known_numbers(example_results):
    rows = table(example_results)
    check_example_answers(rows)
    assert (rows[0]["ec"], rows[0]["name"]) == ("1.1.1.27", "L-lactate dehydrogenase")
    assert "% identity" in rows[0]["evidence"]
    for row in rows:
        assert not 0.02 < float(row["p_enzyme"]) < 0.98
        assert row["best_ec"] and bool(row["ec"]) == (row["status"] == "enzyme")
        assert all(0.7 <= float(p) <= float(row["p_enzyme"]) for p in ec.split(row["probability"]))


def test_a_stricter_threshold_cuts_calls_shorter():
    proteins = {"far": diverged(PROTEINS["CDK2_HUMAN"], 0.55)}
    loose, strict = (enzyclass.predict(proteins, min_probability=p).iloc[0] for p in (0, 0.9))
    assert ec.depth(ec.split(loose["ec"])[0]) == 4
    assert strict["ec"].startswith("2.7.") and ec.depth(strict["ec"]) < 4
    assert loose["best_ec"] == strict["best_ec"]


def test_shuffled_proteins_are_not_annotated():
    rng = random.Random(0)
    shuffled = {name: "".join(rng.sample(text, len(text))) for name, text in PROTEINS.items()}
    calls = enzyclass.predict(shuffled)["ec"]
    assert not any(ec.depth(number) > 1 for cell in calls for number in ec.split(cell))


def test_all_of_a_giant_protein_is_read():
    filler = "".join(text for _, _, text in members("", 200))[:34_700]
    (row,) = enzyclass.predict({"giant": filler + PROTEINS["LDHA_HUMAN"]}).to_dict("records")
    assert row["length"] > 35_000 and "1.1.1.27" in row["best_ec"]


def test_a_result_depends_on_nothing_but_the_protein(cli, tmp_path):
    named = [(name, diverged(text, 0.5)) for name, text in list(PROTEINS.items())[:8]]
    cli("predict", fasta(tmp_path / "all", named), "--threads", 2, "--out", tmp_path)
    together = table(tmp_path)
    cli("predict", fasta(tmp_path / "some", named[:2:-1]), "--threads", 1, "--out", tmp_path)
    assert table(tmp_path) == together[:2:-1]


def test_the_api_gives_the_commands_table(example_results):
    frame, rows = enzyclass.predict(EXAMPLE), table(example_results)
    assert list(frame.columns) == list(rows[0])
    assert frame["ec"].tolist() == [row["ec"] for row in rows]
    assert frame["p_enzyme"].tolist() == [float(row["p_enzyme"]) for row in rows]
    assert enzyclass.predict({}).empty
    with pytest.raises(enzyclass.EnzyclassError, match="no such file"):
        enzyclass.predict("nowhere.faa")


def test_explanations_point_at_catalytic_residues(example_results):
    name = "sp|P00760|TRY1_BOVIN"
    row = next(row for row in table(example_results / "residue_scores.tsv") if row["id"] == name)
    scores = np.array(row["scores"].split(";"), float)
    triad = [
        row["sequence"].index(site) + at for site, at in (("AAHC", 2), ("NDIM", 1), ("GDSGG", 2))
    ]
    assert (scores[triad] >= np.quantile(scores, 0.8)).all()
    motifs = [own for own in table(example_results / "motifs.tsv") if own["id"] == name]
    features = [
        line.split("\t") for line in (example_results / "motifs.gff3").read_text().splitlines()
    ]
    assert [own[3:5] for own in features if own[0] == name] == [
        [m["start"], m["end"]] for m in motifs
    ]
    assert (
        motifs[0]["motif"] == row["sequence"][int(motifs[0]["start"]) - 1 : int(motifs[0]["end"])]
    )


def test_a_partial_ec_is_silent_below_its_depth():
    tree = Hierarchy(["1.1.1.1", "1.1.-.-", "2.-.-.-", ""], np.arange(4))
    nodes, in_favour, against = tree.stances(np.arange(4))
    stances = dict(
        zip((tree.names[n] for n in nodes), (1 * in_favour - against).tolist(), strict=True)
    )
    assert stances["-.-.-.-"] == [1, 1, 1, -1]
    assert stances["1.1.-.-"] == [1, 1, -1, 0]
    assert stances["1.1.1.1"] == [1, 0, -1, 0]


@pytest.mark.parametrize("with_non_enzymes", [True, False])
def test_retraining_on_a_labs_own_table(cli, tmp_path, toy, with_non_enzymes):
    model = tmp_path / "model"
    cli("train", toy.mixed_table if with_non_enzymes else toy.table, "--out", model)
    description = json.loads((model / "model.json").read_text())
    assert len(description["labels"]) == 6 and description["scores"]["all"]["proteins"] > 0
    cli("predict", toy.queries, "--model", model, "--out", tmp_path)
    rows = table(tmp_path)
    assert [row["best_ec"] for row in rows] == [cell for _, cell, _ in toy.unseen]
    assert {row["status"] for row in rows} == {"enzyme" if with_non_enzymes else "assumed-enzyme"}


def test_the_shipped_model_stays_small():
    sizes = [file.stat().st_size for file in (SHIPPED / "esm").iterdir()]
    assert sum(sizes) <= 60e6 and max(sizes) < 50e6
