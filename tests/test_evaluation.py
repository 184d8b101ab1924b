import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chi2_contingency
from sklearn import metrics as reference
from sklearn.preprocessing import MultiLabelBinarizer

from enzyclass.evaluation import bootstrap
from enzyclass.evaluation.f1 import f1_scores
from enzyclass.evaluation.main_class import confusion, overall, per_class
from enzyclass.evaluation.reliability import is_right, reliability
from enzyclass.io.predictions import HEADER

NUMBERS = st.sampled_from(["1.1.1.1", "1.1.1.2", "2.7.1.1", "3.1.1.1", "3.2.1.4"])
TRUTH = "id\tec\na\t1.1.1.1\nb\t2.7.1.1;2.7.1.2\nc\t3.1.1.1\nd\t3.4.-.-\ne\t\n"


@given(st.lists(st.tuples(st.sets(NUMBERS, min_size=1), st.sets(NUMBERS)), min_size=1))
def test_f1_agrees_with_scikit_learn(monkeypatch, pairs):
    monkeypatch.setattr(bootstrap, "RESAMPLES", 2)
    truth, predicted = zip(*pairs, strict=True)
    encode = MultiLabelBinarizer().fit([*truth, *predicted, {"x", "y"}]).transform
    ours = f1_scores(truth, predicted, 4)
    for name, average in [("per_protein", "samples"), ("micro", "micro"), ("weighted", "weighted")]:
        expected = reference.f1_score(
            encode(truth), encode(predicted), average=average, zero_division=0
        )
        assert ours[f"{name}_f1"] == pytest.approx(expected)


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 2))))
def test_class_scores_agree_with_scipy_and_scikit_learn(pairs):
    truth, predicted = np.array([(0, 0), (1, 1), (2, 2), *pairs]).T
    matrix = confusion(truth, predicted, 3)
    scores, classes = overall(matrix), per_class(matrix)
    chi_square = chi2_contingency(matrix[:, :3], correction=False).statistic
    assert scores["q"] == pytest.approx(reference.accuracy_score(truth, predicted))
    assert scores["gc"] == pytest.approx(np.sqrt(chi_square / (2 * len(truth))))
    assert scores["one_against_rest_accuracy"] == pytest.approx(1 - 2 * (1 - scores["q"]) / 3)
    assert classes["precision"] == pytest.approx(
        reference.precision_score(truth, predicted, average=None)
    )
    assert classes["mcc"][1] == pytest.approx(
        reference.matthews_corrcoef(truth == 1, predicted == 1)
    )
    assert classes["fpr"][1] == pytest.approx(np.mean(predicted[truth != 1] == 1))


def test_calibration_error():
    assert reliability([0.95] * 4 + [0.5] * 2, [1, 1, 1, 0, 1, 0])[
        "calibration_error"
    ] == pytest.approx(0.8 / 6)


@pytest.mark.parametrize(
    ("call", "truth", "right"),
    [
        ("2.7.-.-", ["2.7.1.1"], True),
        ("2.7.1.2", ["2.7.1.1"], False),
        ("2.7.1.1", ["2.7.-.-"], None),
        ("2.6.1.1", ["2.7.-.-"], False),
        ("2.-.-.-", [], False),
    ],
)
def test_a_call_is_judged_as_written(call, truth, right):
    assert is_right(call, truth) is right


def scored(cli, tmp_path, predictions):
    (tmp_path / "truth").write_text(TRUTH)
    (tmp_path / "calls").write_text(predictions)
    cli("evaluate", tmp_path / "calls", "--truth", tmp_path / "truth", "--out", tmp_path)
    return json.loads((tmp_path / "metrics.json").read_text())


@pytest.mark.parametrize(
    "predictions",
    [
        "name\tpredicted\na\t1.1.1.1\nb\t2.7.1.1\nd\t3.1.1.1\nz\t1.1.1.1\n",
        "a,EC:1.1.1.1/3.52\nb,EC:2.7.1.1/7.1\nd,EC:3.1.1.1/9\nz,None\n",
        "My calls\n\nid;ec\nsp|a|X_HUMAN;1.1.1.1\nb;2.7.1.1\nd;3.1.1.1\nz;-\n",
    ],
)
def test_another_tools_table(cli, tmp_path, predictions):
    metrics = scored(cli, tmp_path, predictions)
    assert metrics["q"] == 0.75
    assert metrics["per_protein_f1"] == pytest.approx((1 + 2 / 3 + 0) / 3)
    assert metrics["micro_f1"] == pytest.approx(4 / 6)
    assert (metrics["without_prediction"], metrics["not_in_truth"]) == (2, 1)
    low, high = metrics["levels"]["4"]["intervals"]["per_protein_f1"]
    assert low < metrics["per_protein_f1"] < high


def test_a_table_with_its_columns_swapped_is_refused(cli, tmp_path):
    (tmp_path / "truth").write_text(TRUTH)
    (tmp_path / "calls").write_text("1.1.1.1\ta\n")
    said = cli(
        "evaluate", tmp_path / "calls", "--truth", tmp_path / "truth", "--out", tmp_path, status=1
    )
    assert "second column" in said


def test_our_table_scores_best_ec_and_reports_on_ec(cli, tmp_path):
    metrics = scored(
        cli,
        tmp_path,
        HEADER
        + "a\t50\tenzyme\t0.9\t1.1.1.-\t0.9\tx\t1.1.1.1\t\t\n"
        + "b\t50\tenzyme\t0.9\t2.7.1.3\t0.8\tx\t2.7.1.3\t\t\n"
        + "c\t50\tnon-enzyme\t0.1\t\t\t\t3.1.1.1\t\t\n"
        + "e\t50\tnon-enzyme\t0.1\t\t\t\t3.1.1.1\t\t\n",
    )
    assert metrics["per_protein_f1"] == pytest.approx(2 / 3)
    assert (metrics["calls"]["precision"], metrics["calls"]["coverage"]) == (0.5, 0.5)
    assert metrics["detection"] == {"enzymes_found": 0.5, "non_enzymes_called_enzyme": 0}
