import json

import numpy as np
import torch

from enzyclass.io.profiles import read_profiles
from enzyclass.secondary.model import SecondaryModel, residue_inputs
from enzyclass.secondary.train import Cascade, Settings
from tests.support import HOSTILE, PROTEINS, fasta, table

# Chicken triose-phosphate isomerase: the middles of helices 1 and 4, and of strands 2 and 6.
HELICES, STRANDS = [*range(19, 28), *range(107, 116)], [*range(37, 41), *range(160, 163)]


def test_prediction_matches_the_torch_network_whatever_the_batch(toy):
    torch.manual_seed(0)
    network, profiles = Cascade(Settings(hidden=8)), read_profiles([toy.profiles]).items[::9]
    model = SecondaryModel([{name: value.numpy() for name, value in network.state_dict().items()}])
    for profile, ours in zip(profiles, model.predict(profiles), strict=True):
        expected = network(torch.from_numpy(residue_inputs(profile))[:, None])[1][:, 0].softmax(1)
        np.testing.assert_allclose(ours, expected.detach(), atol=1e-5)


def test_the_shipped_predictor_finds_a_barrels_helices_and_strands(cli, tmp_path, toy):
    query = fasta(tmp_path / "q", [(name, PROTEINS["TPIS_CHICK"]) for name in [*HOSTILE, "it's"]])
    cli("profile", query, "--database", toy.fasta, "--out", tmp_path / "p")
    cli("secondary", tmp_path / "p", "--out", tmp_path / "ss.tsv", "--ss3-dir", tmp_path / "porter")
    rows = table(tmp_path / "ss.tsv")
    assert [row["id"] for row in rows] == [*HOSTILE, "it's"]
    assert {rows[0]["ss3"][at] for at in HELICES} == {"H"}
    assert {rows[0]["ss3"][at] for at in STRANDS} == {"E"}
    files = list((tmp_path / "porter").glob("[!.]*.ss3"))
    assert len(files) == len(rows)
    porter = table(files[0])
    assert list(porter[0]) == ["#", "AA", "SS", "Helix", "Sheet", "Coil"]
    assert "".join(row["SS"] for row in porter) == rows[0]["ss3"]


def test_retraining_learns_the_states_it_is_shown(cli, tmp_path, toy):
    states = {
        letter: state for state, own in {"H": "AELKR", "E": "VIFYT"}.items() for letter in own
    }
    lines = [
        f"{name}\t{text}\t{''.join(states.get(a, 'C') for a in text)}\n"
        for name, _, text in toy.rows
    ]
    for name, own in (("train", lines[::2] * 8), ("valid", lines[1::2])):
        (tmp_path / name).write_text("id\tsequence\tss3\n" + "".join(own))
    cli(
        "train-secondary",
        tmp_path / "train",
        "--validation",
        tmp_path / "valid",
        "--profiles",
        toy.profiles,
        "--members",
        1,
        "--epochs",
        6,
        "--out",
        tmp_path / "model",
    )
    assert (
        json.loads((tmp_path / "model" / "model.json").read_text())["scores"]["validation_q3"] > 0.9
    )
    cli("secondary", toy.profiles, "--model", tmp_path / "model", "--out", tmp_path / "ss.tsv")
    assert len(table(tmp_path / "ss.tsv")) == len(toy.rows)
