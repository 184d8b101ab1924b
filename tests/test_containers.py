import json
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.nextflow import nextflow, tasks
from tests.support import ROOT, STRUCTURES, check_example_answers, table
from tests.test_structures import write_stretches

pytestmark = pytest.mark.docker
# As on a cloud batch service: inputs are copied into scratch folders, and HOME is not there.
ISOLATED = """
process.stageInMode = 'copy'
process.scratch = true
docker.runOptions = '--network none --user 0:0 --env HOME=/absent'
"""


def test_the_test_profile_gives_the_command_lines_table(tmp_path, example_results):
    (tmp_path / "nextflow.config").write_text(ISOLATED)
    # Nextflow mounts the common parent of the work folder and bin/, so they must have none.
    with tempfile.TemporaryDirectory(dir="/tmp" if ROOT.parts[1] == "var" else "/var/tmp") as work:
        nextflow(tmp_path, "-profile", "test,docker", "-work-dir", work)
        scripts = {path.parent: path.read_text() for path in Path(work).glob("*/*/.command.run")}
    assert table(tmp_path / "results") == table(example_results)
    assert len(scripts) == 4
    for folder, script in scripts.items():
        (line,) = (own for own in script.splitlines() if "docker run" in own)
        mounts = {part.split()[0].split(":")[0] for part in line.split(" -v ")[1:]}
        assert mounts <= {str(folder), str(ROOT / "bin"), '"$NXF_TASK_WORKDIR"'}


def test_an_image_runs_as_anyone_with_no_network_or_home(tmp_path):
    tag = subprocess.check_output([ROOT / "containers" / "build"], text=True).strip()
    tmp_path.chmod(0o777)
    subprocess.run(
        [
            "docker",
            "run",
            "--rm",
            "--network",
            "none",
            "--user",
            "4321:4321",
            "--env",
            "HOME=/absent",
            "--read-only",
            "--tmpfs",
            "/tmp",
            "--volume",
            f"{tmp_path}:/out",
            f"enzyclass-predict:{tag}",
            "enzyclass-predict",
            "/opt/enzyclass/examples/proteins.faa",
            "--out",
            "/out",
        ],
        check=True,
    )
    check_example_answers(table(tmp_path))


def test_nto1_is_trained_and_then_used(tmp_path, toy):
    shared = ("-profile", "docker", "--database", toy.fasta, "--chunk_size", 30)
    nextflow(
        tmp_path,
        *shared,
        "--task",
        "train",
        "--method",
        "nto1",
        "--input",
        toy.table,
        "--max_identity",
        70,
        "--encoding",
        "msa+ss",
        *toy.NETWORK,
    )
    ran = [name for name, _ in tasks(tmp_path)]
    assert [ran.count(name) for name in ("INDEX", "PROFILE", "SECONDARY", "TRAIN_RUN")] == [
        1,
        2,
        2,
        3,
    ]
    assert json.loads((tmp_path / "results" / "evaluation" / "metrics.json").read_text())["q"] > 0.8
    nextflow(
        tmp_path, *shared, "--input", toy.queries, "--model", "results/model", "--outdir", "used"
    )
    assert [row["ec"][0] for row in table(tmp_path / "used")] == [
        cell[0] for _, cell, _ in toy.unseen
    ]


def test_esm_is_trained(cli, tmp_path, toy):
    nextflow(
        tmp_path,
        "-profile",
        "docker",
        "--task",
        "train",
        "--input",
        toy.mixed_table,
        "--chunk_size",
        60,
    )
    assert ("EMBED", "COMPLETED") in tasks(tmp_path)
    cli("predict", toy.queries, "--model", tmp_path / "results" / "model", "--out", tmp_path)
    assert [row["best_ec"] for row in table(tmp_path)] == [cell for _, cell, _ in toy.unseen]


def test_structures_are_classified_and_trained_on(tmp_path):
    folder = shutil.copytree(STRUCTURES, tmp_path / "it's here")
    (folder / "4ZHL.cif.gz").rename(folder / "$HOME $(id).cif.gz")
    nextflow(tmp_path, "-profile", "docker", "--method", "bayes", "--input", folder / "*.gz")
    rows = {row["id"]: row["ec"] for row in table(tmp_path / "results")}
    assert (rows["$HOME $(id)_U"], rows["7DDO_A"]) == ("3.-.-.-", "3.-.-.-")
    nextflow(
        tmp_path,
        "-profile",
        "docker",
        "--task",
        "train",
        "--method",
        "bayes",
        "--folds",
        3,
        "--input",
        write_stretches(tmp_path / "chains"),
        "--structures",
        "chains",
    )
    assert json.loads((tmp_path / "results" / "model" / "metrics.json").read_text())["q"] >= 0.75
