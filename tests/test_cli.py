import os
import resource
import shutil
import signal
import subprocess
import sys
import time

import pytest

from enzyclass.cli.parser import STAGES
from enzyclass.io.predictions import HEADER
from enzyclass.io.profiles import read_profiles
from tests.support import DATA, EXAMPLE, HOSTILE, PROTEINS, ROOT, STRUCTURES, fasta, table

COMMAND = [sys.executable, "-m", "enzyclass"]
STORED = DATA / "format-1"


@pytest.mark.parametrize(
    "options",
    [
        ["--min-probability", "7"],
        ["--threads", "0"],
        ["--method", "blast"],
        ["--database", EXAMPLE],
    ],
)
def test_bad_usage_exits_with_2(cli, tmp_path, options):
    cli("predict", EXAMPLE, "--out", tmp_path, *options, status=2)


def test_debug_adds_the_traceback(cli, tmp_path):
    assert len(cli("predict", "absent", "--out", tmp_path, status=1).splitlines()) == 1
    done = subprocess.run(
        [*COMMAND, "predict", "absent", "--out", tmp_path, "--debug"], capture_output=True
    )
    assert done.returncode == 1 and b"Traceback" in done.stderr


def test_an_empty_file_gives_a_header_and_a_warning(cli, tmp_path):
    assert "warning" in cli("predict", fasta(tmp_path / "empty", {}), "--out", tmp_path)
    assert (tmp_path / "predictions.tsv").read_text() == HEADER


def test_every_record_has_its_row_also_through_chunks(cli, tmp_path):
    named = [(name, PROTEINS["LYSC_CHICK"]) for name in HOSTILE]
    named += [("twice", PROTEINS["TPIS_CHICK"]), ("short", "MKV"), ("twice", PROTEINS["INS_HUMAN"])]
    query = fasta(tmp_path / "$(a) 'b'.faa", named)
    cli("predict", query, "--out", tmp_path / "whole")
    rows = table(tmp_path / "whole")
    assert [row["id"] for row in rows] == [name for name, _ in named]
    assert [(row["status"], row["note"]) for row in rows[-3:]] == [
        ("enzyme", "duplicate id"),
        ("skipped", "under 20 residues"),
        ("non-enzyme", "duplicate id"),
    ]
    cli("split", query, "--chunk-size", 9, "--out", tmp_path / "chunks")
    parts = [tmp_path / chunk.stem for chunk in sorted(tmp_path.glob("chunks/*.chunk"))]
    for part in parts:
        cli("predict", tmp_path / "chunks" / f"{part.name}.chunk", "--partial", "--out", part)
    cli("merge", *parts, "--out", tmp_path / "merged")
    assert len(parts) == 2 and table(tmp_path / "merged") == rows


def test_a_new_run_leaves_no_explanation_of_the_last(cli, tmp_path, example_results):
    out = shutil.copytree(example_results, tmp_path / "out")
    (out / "notes.txt").write_text("the user's own")
    cli("predict", fasta(tmp_path / "empty", {}), "--out", out)
    kept = {"predictions.tsv", "report.html", "annotations.tsv", "enzyclass_mqc.json", "notes.txt"}
    assert set(os.listdir(out)) == kept


@pytest.fixture
def earlier(tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "predictions.tsv").write_text("earlier")
    yield tmp_path / "out"
    assert (tmp_path / "out" / "predictions.tsv").read_text() == "earlier"
    assert [path.name for path in (tmp_path / "out").glob("[!.]*")] == ["predictions.tsv"]


def test_bad_input_late_in_a_run_leaves_earlier_results(cli, tmp_path, earlier):
    cli("predict", EXAMPLE, fasta(tmp_path / "dna", {"g": "ACGT" * 99}), "--out", earlier, status=1)


def test_a_write_that_fails_leaves_earlier_results(earlier, example_results):
    def small_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    command = [*COMMAND, "merge", example_results, "--out", earlier]
    done = subprocess.run(command, preexec_fn=small_files, capture_output=True, text=True)
    assert done.returncode == 1 and f"error: {earlier}: File too large" in done.stderr


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGTERM])
def test_a_killed_run_leaves_earlier_results(earlier, stop):
    with subprocess.Popen(
        [*COMMAND, "predict", "-", "--out", earlier], stdin=subprocess.PIPE
    ) as process:
        while process.poll() is None and not list(earlier.glob(".partial*/*/predictions.tsv")):
            time.sleep(0.05)
        process.send_signal(stop)
        assert process.wait() in (-stop, 128 + stop)
    assert stop == signal.SIGKILL or len(os.listdir(earlier)) == 1


def test_killed_training_resumes_to_the_same_model(cli, tmp_path, toy):
    options = ["train", toy.table, "--method", "nto1", "--profiles", toy.profiles, *toy.NETWORK]
    options += ["--threads", "1", "--out", tmp_path]
    with subprocess.Popen([*COMMAND, *options]) as process:
        while process.poll() is None and not list(tmp_path.glob(".checkpoints/run-*")):
            time.sleep(0.01)
        process.kill()
    assert not (tmp_path / "model.json").exists()
    cli(*options)
    assert (tmp_path / "weights.safetensors").read_bytes() == (
        toy.nto1 / "weights.safetensors"
    ).read_bytes()


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [
        ("weights.safetensors", "cut", "truncated"),
        ("model.json", '{"architectures": []}', "not an enzyclass model"),
        ("model.json", '{"format_vers', "not an enzyclass model"),
        ("model.json", '{"format_version": 99}', "newer enzyclass"),
    ],
)
def test_a_bad_model_is_named(cli, tmp_path, file, content, cause):
    model = shutil.copytree(STORED / "nto1", tmp_path / "model")
    (model / file).write_text(content)
    assert cause in cli("predict", EXAMPLE, "--model", model, "--out", tmp_path, status=1)


def test_a_model_of_another_method_is_refused(cli, tmp_path):
    said = cli(
        "predict",
        EXAMPLE,
        "--method",
        "esm",
        "--model",
        STORED / "nto1",
        "--out",
        tmp_path,
        status=1,
    )
    assert "nto1 method" in said


@pytest.mark.parametrize("method", ["esm", "nto1", "bayes"])
def test_what_version_1_stored_still_opens(cli, tmp_path, method):
    model = shutil.make_archive(tmp_path / "dataset", "zip", STORED, method)
    query = STRUCTURES / "4ZHL.cif.gz" if method == "bayes" else STORED / "query.faa"
    profiles = ["--profiles", STORED / "query.profiles"] * (method == "nto1")
    cli("predict", query, "--model", model, "--out", tmp_path, *profiles)
    row, expected = table(tmp_path)[0], table(STORED / f"{method}.tsv")[0]
    assert row["ec"] == expected["ec"]
    assert float(row["probability"]) == pytest.approx(float(expected["probability"]), abs=0.01)
    assert read_profiles([STORED / "query.profiles"]).items[0].hits == 8


def test_each_stage_has_an_executable():
    assert sorted(os.listdir(ROOT / "bin")) == sorted(f"enzyclass-{stage}" for stage in STAGES)
    for stage in STAGES:
        command = [sys.executable, ROOT / "bin" / f"enzyclass-{stage}", "--help"]
        assert subprocess.check_output(command, text=True).startswith(f"usage: enzyclass {stage} ")
