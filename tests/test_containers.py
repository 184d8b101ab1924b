import json
import shutil
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

import pytest

from tests.nextflow import nextflow, tasks
from tests.support import ROOT, STRUCTURES, Toy, check_example_answers, table
from tests.test_structures import write_stretches

pytestmark = pytest.mark.docker
DOCKER = ("-profile", "docker")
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


def in_image(stage, folder, script, *options):
    """Runs a script as a stranger with no network or HOME, in `folder`; returns what it said."""
    tag = subprocess.check_output([ROOT / "containers" / "build"], text=True).strip()
    folder.chmod(0o777)
    bare = "docker run --rm --network none --user 4321:4321 --env HOME=/absent --read-only"
    mounts = ["--tmpfs", "/tmp", "--volume", f"{folder}:/data", "--workdir", "/data", *options]
    command = [*bare.split(), *mounts, f"enzyclass-{stage}:{tag}", "sh", "-c", script]
    return subprocess.check_output(command, text=True, stderr=subprocess.STDOUT)


def test_an_image_runs_as_anyone_with_no_network_or_home(tmp_path):
    in_image("predict", tmp_path, "enzyclass-predict /opt/enzyclass/examples/*.faa --out .")
    check_example_answers(table(tmp_path))


@pytest.mark.parametrize("stage", ["predict", "train"])
def test_a_full_disk_is_named_and_earlier_results_survive(tmp_path, toy, stage):
    for file in (toy.fasta, toy.table, toy.profiles):
        shutil.copy(file, tmp_path)
    given = {"predict": "toy.faa", "train": f"toy.tsv {' '.join(Toy.NETWORK)}"}[stage]
    said = in_image(
        stage,
        tmp_path,
        "echo earlier | tee /full/predictions.tsv /full/model.json >/dev/null;"
        f"enzyclass-{stage} {given} --method nto1 --profiles toy.profiles --out /full "
        f"{'--checkpoints /tmp' * (stage == 'train')}; echo $?; ls -A /full; cat /full/*",
        "--tmpfs=/full:size=1500k,mode=777",
    )
    message, *after = said.splitlines()[-6:]
    assert message.startswith("enzyclass: error: /full: No space left on device")
    assert after == ["1", "model.json", "predictions.tsv", "earlier", "earlier"]


def test_nto1_is_trained_and_then_used(tmp_path, toy):
    nextflow(tmp_path, *DOCKER, *toy.study(), "--encoding", "msa+ss", "--chunk_size", 30)
    ran = Counter(name for name, _ in tasks(tmp_path))
    assert ran >= Counter(INDEX=1, PROFILE=2, SECONDARY=2, TRAIN_RUN=3, MOTIFS=1)
    assert json.loads((tmp_path / "results" / "evaluation" / "metrics.json").read_text())["q"] > 0.8
    trained = ("--model", "results/model", "--database", toy.fasta, "--engine", "mmseqs")
    nextflow(tmp_path, *DOCKER, *trained, "--input", toy.queries, "--outdir", "used")
    classes = [row["ec"][0] for row in table(tmp_path / "used")]
    assert classes == [cell[0] for _, cell, _ in toy.unseen]


def test_esm_is_trained(cli, tmp_path, toy):
    nextflow(tmp_path, *DOCKER, "--task", "train", "--input", toy.mixed_table, "--chunk_size", 60)
    assert ("EMBED", "COMPLETED") in tasks(tmp_path)
    cli("predict", toy.queries, "--model", tmp_path / "results" / "model", "--out", tmp_path)
    assert [row["best_ec"] for row in table(tmp_path)] == [cell for _, cell, _ in toy.unseen]


def test_structures_are_classified_and_trained_on(tmp_path):
    folder = shutil.copytree(STRUCTURES, tmp_path / "it's here")
    (folder / "4ZHL.cif.gz").rename(folder / "$HOME $(id).cif.gz")
    nextflow(tmp_path, *DOCKER, "--method", "bayes", "--input", folder / "*.gz")
    rows = {row["id"]: row["ec"] for row in table(tmp_path / "results")}
    assert (rows["$HOME $(id)_U"], rows["7DDO_A"]) == ("3.-.-.-", "3.-.-.-")
    data = ("--input", write_stretches(tmp_path / "chains"), "--structures", "chains")
    nextflow(tmp_path, *DOCKER, "--task", "train", "--method", "bayes", "--folds", 3, *data)
    assert json.loads((tmp_path / "results" / "model" / "metrics.json").read_text())["q"] >= 0.75
