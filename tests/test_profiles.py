import os
import subprocess

import numpy as np
import pytest

from enzyclass.alphabet import AMINO_ACIDS
from enzyclass.io.profiles import read_profiles
from enzyclass.profiles.frequencies import Hit, frequencies
from tests.support import HOSTILE, PROTEINS, fasta


def test_frequencies_follow_the_papers_definition():
    hits = [
        Hit("itself", 1, "ACDE", "ACDE"),
        Hit("gapped", 1, "AC-D", "G-WD"),
        Hit("short", 2, "CD", "CX"),
        Hit("short", 3, "DE", "KK"),
    ]
    columns = [
        {
            letter: round(float(share), 2)
            for letter, share in zip(AMINO_ACIDS + "-", row, strict=True)
            if share
        }
        for row in frequencies("ACDE", hits)
    ]
    assert columns == [{"A": 0.5, "G": 0.5}, {"C": 1, "-": 0.33}, {"D": 1}, {"E": 0.5, "K": 0.5}]


def test_the_engines_give_the_same_21_numbers(cli, tmp_path, toy):
    named = {HOSTILE[3]: PROTEINS["TPIS_CHICK"], "lone": PROTEINS["INS_HUMAN"], "skipped": "MK"}
    named["masked"] = "X" * 60
    query, found = fasta(tmp_path / "q", named), {}
    for engine in ("psiblast", "mmseqs"):
        index = tmp_path / f"an {engine} index's $(name)"
        cli("index", "--database", toy.fasta, "--engine", engine, "--out", index)
        cli("profile", query, "--database", index, "--engine", engine, "--out", tmp_path / "p")
        found[engine], lone, masked = read_profiles([tmp_path / "p"]).items
        assert found[engine].id == HOSTILE[3] and 6 <= found[engine].hits <= 8
        assert found[engine].frequencies[:, :20].sum(axis=1) == pytest.approx(1, abs=0.01)
        assert lone.note == masked.note == "no search hits: single-sequence profile"
        assert np.array_equal(lone.frequencies, frequencies(lone.sequence, []))
    assert "converged" in found["psiblast"].note
    assert np.corrcoef([own.frequencies.ravel() for own in found.values()])[0, 1] > 0.9
    assert "--engine mmseqs" in cli(
        "profile", query, "--database", index, "--out", tmp_path / "p", status=1
    )


def test_a_stored_kmer_table_serves_only_its_own_database(cli, tmp_path, toy, monkeypatch):
    query, index = fasta(tmp_path / "q", {"tim": PROTEINS["TPIS_CHICK"]}), tmp_path / "index"

    def hits(database):
        cli("index", "--database", database, "--engine", "mmseqs", "--out", index)
        cli("profile", query, "--database", index, "--engine", "mmseqs", "--out", tmp_path / "p")
        return read_profiles([tmp_path / "p"]).items[0].hits, (index / "db.idx").exists()

    found, stored = hits(toy.fasta)
    assert found >= 6 and not stored
    monkeypatch.setattr("enzyclass.profiles.database.RESIDUES_WITH_TABLE", range(5000, 10**6))
    assert hits(toy.fasta) == (found, True)
    assert hits(toy.queries) == (1, False)


def test_a_ready_blast_database(cli, tmp_path, toy):
    subprocess.run(
        ["makeblastdb", "-in", toy.fasta, "-dbtype", "prot", "-out", tmp_path / "ready"], check=True
    )
    query = fasta(tmp_path / "q", {"tim": PROTEINS["TPIS_CHICK"]})
    cli("profile", query, "--database", tmp_path / "ready", "--out", tmp_path / "p")
    profiles = read_profiles([tmp_path / "p"])
    assert (profiles.items[0].hits, profiles.search["database"]) == (8, "ready")


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (None, "psiblast is not on PATH"),
        ("kill -9 $$", "killed by signal 9"),
        ("echo out of luck >&2; exit 3", "status 3: out of luck"),
    ],
)
def test_a_missing_or_failing_program_is_named(cli, tmp_path, toy, monkeypatch, script, cause):
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}" if script else str(tmp_path))
    if script:
        (tmp_path / "psiblast").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "psiblast").chmod(0o755)
    assert cause in cli(
        "profile", toy.queries, "--database", toy.fasta, "--out", tmp_path / "p", status=1
    )
    assert not (tmp_path / "p").exists()


def test_a_missing_database_is_named(cli, tmp_path, toy):
    said = cli("profile", toy.queries, "--database", "nowhere", "--out", tmp_path / "p", status=1)
    assert "nowhere: no such database" in said
