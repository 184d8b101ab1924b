import json
from dataclasses import replace

import numpy as np
import pytest
import torch

from benchmarks import conv1d
from enzyclass.learning import Optimiser, views
from enzyclass.nto1 import run as training_run
from enzyclass.nto1.network import Network
from enzyclass.nto1.settings import PRESETS, Settings
from tests.support import PROTEINS, fasta, table


@pytest.mark.parametrize("xp", [np, torch], ids=["numpy", "torch"])
@pytest.mark.parametrize("settings", [*PRESETS.values(), Settings(window=1)])
def test_outputs_and_gradients_match_plain_conv1d(xp, settings):
    rng = np.random.default_rng(0)
    tables = [rng.random((length, 24), np.float32) - 0.4 for length in (20, 47, 48, 333)]
    labels, network = [0, 5, 2, 2], Network(settings, 24, 6, xp)
    start = rng.normal(0, 0.1, network.size).astype(np.float32)
    weights = network.array(start)
    state = network.forward(weights, [network.prepare(own) for own in tables])
    gradient = network.gradient(weights, state, network.array(np.eye(6)[labels]))

    flat = torch.tensor(start, requires_grad=True)
    logits = conv1d.logits(views(flat, network.shapes), list(map(torch.tensor, tables)), 0.01)
    torch.nn.functional.cross_entropy(logits, torch.tensor(labels)).backward()
    np.testing.assert_allclose(state.probabilities, logits.softmax(1).detach(), atol=1e-6)
    np.testing.assert_allclose(gradient, flat.grad, atol=1e-6, rtol=1e-3)


def test_input_gradient_matches_autograd():
    rng = np.random.default_rng(1)
    network, inputs = Network(Settings(), 21, 3), rng.random((90, 21), np.float32)
    weights, leaf = network.initial_weights(rng), torch.tensor(inputs, requires_grad=True)
    logits = conv1d.logits(views(torch.tensor(weights), network.shapes), [leaf], 0.01)[0]
    (logits[1] - logits[[0, 2]].logsumexp(0)).backward()
    ours = network.input_gradient(weights, network.prepare(inputs), 1)
    np.testing.assert_allclose(ours[:90], leaf.grad, atol=1e-6)


def test_adaptive_steps_match_torch():
    ours, theirs = np.ones(3, np.float32), torch.ones(3, requires_grad=True)
    optimiser = Optimiser(ours, 0.9, adaptive=True, decay=0.1)
    reference = torch.optim.AdamW([theirs], 0.01, weight_decay=0.1)
    for gradient in np.random.default_rng(0).normal(size=(5, 3)).astype(np.float32):
        optimiser.step(gradient, 0.01)
        theirs.grad = torch.tensor(gradient)
        reference.step()
    np.testing.assert_allclose(ours, theirs.detach(), rtol=1e-5)


def test_the_protocol_is_the_papers():
    folds, labels = np.arange(100) % 10, np.repeat([0, 1], [80, 20])
    splits = [training_run.split(folds, run, Settings()) for run in range(Settings().runs)]
    assert all(sorted(np.concatenate(parts)) == list(range(100)) for parts in splits)
    assert {tuple(map(len, parts)) for parts in splits} == {(80, 10, 10)}
    assert len({(folds[test[0]], folds[validation[0]]) for _, validation, test in splits}) == 30
    replicated = training_run.replicate(splits[0][0], labels, np.random.default_rng(0))
    assert np.bincount(labels[replicated]).tolist() == [64, 64]
    assert set(replicated) == set(splits[0][0])


def test_an_interrupted_run_resumes_to_the_same_networks(tmp_path, monkeypatch):
    rng, network = np.random.default_rng(0), Network(replace(PRESETS["tuned"], epochs=14), 21, 2)
    data = (
        [network.prepare(rng.random((30, 21))) for _ in range(30)],
        np.arange(30) % 2,
        np.arange(30) % 10,
    )
    training_run.train_run(network, *data, 0, tmp_path / "whole", "key")
    epochs, real_epoch = [], training_run._epoch

    def interrupted_once(*arguments):
        epochs.append(None)
        if len(epochs) == 12:
            raise KeyboardInterrupt
        return real_epoch(*arguments)

    monkeypatch.setattr(training_run, "_SECONDS_BETWEEN_CHECKPOINTS", -1)
    monkeypatch.setattr(training_run, "_epoch", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        training_run.train_run(network, *data, 0, tmp_path / "resumed", "key")
    training_run.train_run(network, *data, 0, tmp_path / "resumed", "key")
    assert len(epochs) == 15
    assert (tmp_path / "resumed").read_bytes() == (tmp_path / "whole").read_bytes()
    assert training_run.saved_state(tmp_path / "whole", "other data") is None


def test_a_trained_model_classifies_new_proteins(cli, tmp_path, toy):
    description = json.loads((toy.nto1 / "model.json").read_text())
    assert description["labels"] == ["1.-.-.-", "2.-.-.-", "5.-.-.-"]
    assert description["scores"]["q"] > 0.8
    cli("predict", toy.queries, "--model", toy.nto1, "--database", toy.fasta, "--out", tmp_path)
    assert [row["ec"][0] for row in table(tmp_path)] == [cell[0] for _, cell, _ in toy.unseen]


def test_training_is_the_same_on_two_cores(cli, tmp_path, toy):
    options = ("--method", "nto1", "--profiles", toy.profiles, "--threads", 2, *toy.NETWORK)
    cli("train", toy.table, "--out", tmp_path, *options)
    for name in ("weights.safetensors", "cross_validation.tsv"):
        assert (tmp_path / name).read_bytes() == (toy.nto1 / name).read_bytes()
    assert not (tmp_path / ".checkpoints").exists()


def test_porter_files_stand_in_for_our_secondary_structure(cli, tmp_path, toy):
    given = ("--profiles", toy.profiles)
    cli("train", toy.table, "--method", "nto1", "--encoding", "msa+ss", "--epochs", 3, "--folds", 3,
        "--repeats", 1, "--threads", 1, "--out", tmp_path / "model", *given)  # fmt: skip
    cli("secondary", toy.profiles, "--out", tmp_path / "ss.tsv", "--ss3-dir", tmp_path / "porter")
    found = []
    for source in ([], ["--secondary", tmp_path / "ss.tsv"], ["--secondary", tmp_path / "porter"]):
        cli("predict", toy.fasta, "--model", tmp_path / "model", "--out", tmp_path, *given, *source)
        found.append([float(row["probability"]) for row in table(tmp_path)])
    np.testing.assert_allclose(found[1:], [found[0]] * 2, atol=0.002)
    next((tmp_path / "porter").iterdir()).unlink()
    said = cli(
        "predict",
        toy.fasta,
        "--model",
        tmp_path / "model",
        "--out",
        tmp_path,
        *given,
        *source,
        status=1,
    )
    assert "no prediction for the sequence" in said


def test_the_shipped_model_with_the_default_search(cli, tmp_path):
    query = fasta(tmp_path / "q", {name: PROTEINS[name] for name in ("CDK2_HUMAN", "TRY1_BOVIN")})
    cli("predict", query, "--method", "nto1", "--explain", "--out", tmp_path)
    rows = table(tmp_path)
    assert [(row["status"], row["p_enzyme"], row["ec"]) for row in rows] == [
        ("assumed-enzyme", "", "2.-.-.-"),
        ("assumed-enzyme", "", "3.-.-.-"),
    ]
    scores = table(tmp_path / "residue_scores.tsv")[0]["scores"].split(";")
    assert (len(scores), max(map(float, scores))) == (int(rows[0]["length"]), 1)


def test_motifs_are_mined_for_each_class(cli, tmp_path, toy):
    cli("motifs", toy.profiles, "--model", toy.nto1, "--per-class", 2, "--out", tmp_path)
    motifs = table(tmp_path / "motifs.tsv")
    assert [row["ec"][0] for row in motifs] == list("112255")
    assert all(float(row["log_odds"]) > 0 and int(row["proteins"]) >= 3 for row in motifs)
    assert all(row["consensus"].strip("x") for row in motifs)
    assert (tmp_path / "motifs.meme").read_text().count("MOTIF ") == 6
    assert "<text" in (tmp_path / "class1_1.svg").read_text()
