import json
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from enzyclass.dataset.aligners import matches
from enzyclass.dataset.clustering import greedy_clusters
from enzyclass.dataset.folds import grouped_folds, stratified_folds
from enzyclass.reference.clusters import cluster
from tests.support import DATA, PROTEINS, labelled, table


def mutated(sequence, every):
    return "".join(
        sequence[-at] if at % every == 0 else letter for at, letter in enumerate(sequence)
    )


LDH, TIM, CDK = PROTEINS["LDHA_HUMAN"], PROTEINS["TPIS_CHICK"], PROTEINS["CDK2_HUMAN"]


@pytest.mark.parametrize("aligner", ["blast", "diamond", "mmseqs"])
def test_each_step_reports_what_it_dropped(cli, tmp_path, aligner):
    rows = [
        ("ldh", "1.1.1.27", LDH),
        ("ldh-like", "1.1.1.27", mutated(LDH, 4)),
        ("ldh-again", "1.1.1.27", LDH),
        ("tim", "5.3.1.1", TIM),
        ("tim-like", "4.2.3.3", mutated(TIM, 4)),
        ("two-classes", "2.7.11.22;3.1.1.1", CDK),
        ("short", "2.7.11.22", CDK[:49]),
        ("insulin", "", PROTEINS["INS_HUMAN"]),
    ]
    cli("filter", labelled(tmp_path / "in.tsv", rows), "--out", tmp_path, "--aligner", aligner)
    assert sorted(row["id"][:3] for row in table(tmp_path / "filtered.tsv")) == [
        "ins",
        "ldh",
        "tim",
    ]
    dropped = json.loads((tmp_path / "filter.json").read_text())["dropped"]
    assert {reason: count for reason, count in dropped.items() if count} == {
        "under 50 or over 100000 residues": 1,
        "in several main classes": 1,
        "repeats of an earlier sequence": 1,
        "over 30% identical to another of their class": 1,
        "over 30% identical to another of any class": 1,
    }
    assert len(table(tmp_path / "dropped.tsv")) == 5


def test_no_similar_pair_is_left(cli, tmp_path, toy):
    cli("filter", toy.table, "--out", tmp_path, "--max-identity", 35)
    kept = [row["sequence"] for row in table(tmp_path / "filtered.tsv")]
    assert 6 <= len(kept) < len(toy.rows)
    hits = matches("blast", kept, kept, 1, e_value=1e-4)
    assert all(hit.percent_identity <= 37 for hit in hits if hit.query != hit.target)


def test_selection_by_taxon(cli, tmp_path):
    cli(
        "filter",
        DATA / "multi_ex.txt.gz",
        "--out",
        tmp_path,
        "--taxon",
        "metazoa",
        "--method",
        "nto1",
    )
    assert [row["id"] for row in table(tmp_path / "filtered.tsv")] == ["P00750", "Q8NE62"]
    said = cli("filter", DATA / "O23729.txt", "--out", tmp_path, "--taxon", "Fungi", status=1)
    assert "Fungi" in said


def test_clustering_without_outside_programs():
    sequences = [mutated(LDH, 5)[:-9], TIM, LDH, mutated(TIM, 2)[:-9]]
    assert cluster(sequences, 0.7, 1) == [2, 1, 2, 3]
    assert cluster(sequences, 0.3, 1) == [2, 1, 2, 1]


@given(st.lists(st.integers(0, 40), max_size=40), st.integers(1, 5))
def test_batched_clustering_keeps_what_all_against_all_keeps(points, batch):
    def similar(queries, targets):
        return [
            (i, j) for i, a in enumerate(queries) for j, b in enumerate(targets) if abs(a - b) < 4
        ]

    kept = []
    for row, point in enumerate(points):
        if all(abs(point - points[other]) >= 4 for other in kept):
            kept.append(row)
    assert sorted(set(greedy_clusters(points, similar, batch))) == kept


@given(st.lists(st.sampled_from("123"), min_size=1), st.integers(3, 10))
def test_folds_are_even_in_each_class(classes, folds):
    counts = Counter(zip(classes, stratified_folds(classes, folds, 0), strict=True))
    for label in set(classes):
        assert np.ptp([counts[label, fold] for fold in range(folds)]) <= 1


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 12)), min_size=1))
def test_grouped_folds_keep_groups_whole(pairs):
    labels, groups = np.array(pairs).T
    folds = grouped_folds(labels, groups, 4, 0)
    assert len(set(zip(groups, folds, strict=True))) == len(set(groups))
    assert len(set(folds)) == min(4, len(set(groups)))
