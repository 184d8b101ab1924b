import json
import re
import shutil
import subprocess

import pytest

import enzyclass
from enzyclass.cli.parser import build_parser
from tests.nextflow import NEXTFLOW, nextflow, tasks
from tests.support import EXAMPLE, HOSTILE, PROTEINS, ROOT, check_example_answers, fasta, table

pytestmark = pytest.mark.pipeline


def test_hostile_names_chunks_and_resume(cli, tmp_path):
    named = [*zip(HOSTILE, PROTEINS.values(), strict=False), (HOSTILE[0], "MK")]
    query = fasta(tmp_path / "it's $(touch x) $HOME `id` <b> \u00e9 [1].faa", named)
    options = (
        "--input",
        query,
        "--chunk_size",
        5,
        "--min_probability",
        "0.9",
        "--explain",
        "false",
    )
    nextflow(tmp_path, *options)
    cli("predict", query, "--min-probability", "0.9", "--out", tmp_path / "direct")
    assert table(tmp_path / "results") == table(tmp_path / "direct")
    assert not list(tmp_path.glob("**/x")) and not (tmp_path / "results" / "motifs.tsv").exists()
    assert "onnxruntime: " in (tmp_path / "results" / "pipeline_info" / "versions.yml").read_text()
    nextflow(tmp_path, *options, "-resume")
    assert sorted(tasks(tmp_path)) == [
        (name, "CACHED") for name in ("MERGE", "PREDICT", "PREDICT", "SPLIT")
    ]
    nextflow(tmp_path, *options[:4], "--explain", "-resume")
    assert tasks(tmp_path).count(("PREDICT", "COMPLETED")) == 2
    assert (tmp_path / "results" / "motifs.tsv").exists()


@pytest.mark.parametrize("given", ["genomes/*.faa", "genomes/sheet.csv"])
def test_many_genomes_give_a_table_each_and_a_matrix(tmp_path, given):
    (tmp_path / "genomes").mkdir()
    shutil.copy(EXAMPLE, tmp_path / "genomes" / "first.faa")
    fasta(tmp_path / "genomes" / "second.faa", dict.fromkeys("ab", PROTEINS["LDHA_HUMAN"]))
    (tmp_path / "genomes" / "sheet.csv").write_text(
        "Sample;Input\r\nsecond;second.faa\r\nfirst;first.faa\r\n"
    )
    nextflow(tmp_path, "--input", given)
    check_example_answers(table(tmp_path / "results" / "first"))
    row = table(tmp_path / "results" / "ec_matrix.tsv")[0]
    assert (row["ec"], row["first"], row["second"]) == ("1.1.1.27", "1", "2")


def test_a_blast_database_is_named_by_its_prefix(tmp_path, toy):
    make = ["makeblastdb", "-in", toy.fasta, "-dbtype", "prot", "-out", "own.v2"]
    subprocess.run(make, cwd=tmp_path, check=True)
    nextflow(tmp_path, "--input", toy.queries, "--model", toy.nto1, "--database", "own.v2")
    assert "INDEX" not in dict(tasks(tmp_path))
    classes = [row["ec"][0] for row in table(tmp_path / "results")]
    assert classes == [cell[0] for _, cell, _ in toy.unseen]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--input", "absent.faa"], "no such file"),
        (["--input", EXAMPLE, "--min_probability", "2"], "must be from 0 to 1"),
        (["--input", EXAMPLE, "--mehtod", "nto1"], "--mehtod is not a parameter"),
    ],
)
def test_parameters_are_checked_before_any_task(tmp_path, options, message):
    assert message in nextflow(tmp_path, *options, succeeds=False)
    assert not list(tmp_path.glob("work/*/*"))


def test_help_and_stubs(tmp_path):
    assert "--min_probability" in nextflow(tmp_path, "--help")
    nextflow(tmp_path, "-stub", "--task", "train", "--method", "nto1", "--input", EXAMPLE)
    assert tasks(tmp_path).count(("TRAIN_RUN", "COMPLETED")) == 30


@pytest.mark.parametrize(
    ("profile", "setting"),
    [
        ("awsbatch", "process.executor = 'awsbatch'"),
        ("googlebatch", "process.executor = 'google-batch'"),
        ("azurebatch", "process.executor = 'azurebatch'"),
        ("kubernetes", "process.executor = 'k8s'"),
        ("apptainer", "apptainer.enabled = true"),
        ("singularity", "singularity.enabled = true"),
        ("podman", "podman.enabled = true"),
        ("conda", "conda.enabled = true"),
        ("gpu", "accelerator = 1"),
    ],
)
def test_profiles_resolve(tmp_path, profile, setting):
    command = [NEXTFLOW, "config", ROOT, "-flat", "-profile", profile]
    assert setting in subprocess.check_output(command, cwd=tmp_path, text=True)


def test_parameters_are_the_command_lines_options():
    stages = build_parser()._subparsers._group_actions[0].choices
    options = {a.dest: a for name in ("filter", "train", "predict") for a in stages[name]._actions}
    schema = json.loads((ROOT / "nextflow_schema.json").read_text())
    rules = {
        name: rule for part in schema["$defs"].values() for name, rule in part["properties"].items()
    }
    own = {"task", "outdir", "chunk_size", "registry", "image_tag", "queue"}
    plumbing = {
        "out",
        "labelled",
        "partial",
        "run",
        "checkpoints",
        "quiet",
        "debug",
        "version",
        "keep_out",
    }
    assert rules.keys() - own == options.keys() - plumbing
    wiring = "".join(
        path.read_text() for path in [*ROOT.glob("*/*.nf"), *ROOT.glob("conf/*"), ROOT / "main.nf"]
    )
    for name, rule in rules.items():
        assert re.search(rf"'{name}'|(params|settings)\.{name}\b", wiring), name
        assert name in own or rule.get("enum", []) == list(options[name].choices or [])
    assert re.search(
        rf"version += '{enzyclass.__version__}'", (ROOT / "nextflow.config").read_text()
    )
