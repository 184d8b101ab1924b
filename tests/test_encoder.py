import numpy as np
import pytest
import torch
from transformers import AutoTokenizer, EsmModel

from enzyclass.esm import encoder, graph
from tests.support import PROTEINS, fasta


@pytest.mark.parametrize(("int8", "correlation"), [(False, 0.99999), (True, 0.97)])
def test_vectors_match_transformers(monkeypatch, int8, correlation):
    monkeypatch.setattr(encoder, "build", lambda *given, quantise: graph.build(*given, int8))
    folder, _ = encoder.locate(encoder.DEFAULT)
    sequence = PROTEINS["TPIS_CHICK"]
    tokenizer = AutoTokenizer.from_pretrained(encoder.DEFAULT.partition("@")[0])
    model = EsmModel.from_pretrained(folder, add_pooling_layer=False).eval()
    with torch.no_grad():
        output = model(**tokenizer(sequence, return_tensors="pt"), output_hidden_states=True)
    layers = [layer[0, 1:-1] for layer in (*output.hidden_states[3:6], output.last_hidden_state)]
    expected = [*(layer.mean(0) for layer in layers), layers[-1].amax(0)]
    for ours, theirs in zip(
        np.split(encoder.Encoder.load(None)(sequence), 5), expected, strict=True
    ):
        assert np.corrcoef(ours, theirs)[0, 1] > correlation


def test_an_encoder_folder_is_checked(cli, tmp_path):
    query = fasta(tmp_path / "q", {"a": PROTEINS["INS_HUMAN"][::-1]})
    cli("predict", query, "--encoder", encoder.locate(encoder.DEFAULT)[0], "--out", tmp_path)
    said = cli("predict", query, "--encoder", tmp_path, "--out", tmp_path, status=1)
    assert "not a whole ESM-2 encoder" in said
