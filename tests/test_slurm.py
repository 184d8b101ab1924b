"""The pipeline on a real one-node SLURM, which these tests start as root and stop again."""

import json
import os
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

from tests import nextflow as pipeline
from tests.nextflow import nextflow, tasks
from tests.support import EXAMPLE, table

pytestmark = pytest.mark.slurm
CONFIGURATION = """
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmUser=root
AuthInfo=socket={folder}/munge
StateSaveLocation={folder}
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/controller.pid
SlurmdPidFile={folder}/node.pid
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
NodeName={host} NodeAddr=127.0.0.1 CPUs=2 RealMemory=32000
PartitionName=main Nodes=ALL Default=YES State=UP
"""
OPTIONS = ("-profile", "slurm", "--threads", 1)


def until(condition):
    for _ in range(1200):
        if found := condition():
            return found
        time.sleep(0.1)
    raise TimeoutError


def ask(*command):
    return subprocess.run(command, env=pipeline.ENVIRONMENT, capture_output=True, text=True).stdout


@pytest.fixture(scope="module", autouse=True)
def cluster():
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "slurm.conf")
        file.write_text(
            CONFIGURATION.format(host=socket.gethostname().split(".")[0], folder=folder)
        )
        pipeline.ENVIRONMENT["SLURM_CONF"] = str(file)
        subprocess.run(["mungekey", "--create", "--keyfile", f"{folder}/key"], check=True)
        munge = [
            f"--{name}={folder}/{own}"
            for name, own in {
                "key-file": "key",
                "socket": "munge",
                "pid-file": "pid",
                "seed-file": "seed",
            }.items()
        ]
        daemons = [subprocess.Popen(["munged", "--foreground", "--force", *munge])]
        try:
            until(Path(folder, "munge").exists)
            daemons += [
                subprocess.Popen([name, "-D", "-f", file]) for name in ("slurmctld", "slurmd")
            ]
            until(lambda: "idle" in ask("sinfo", "--noheader"))
            yield
        finally:
            for daemon in reversed(daemons):
                daemon.terminate()
                daemon.wait()


def working(stage):
    """The process of a running task's program."""
    for job in ask("squeue", "--noheader", "--states=R", "--format=%Z").split():
        for pid in ask("pgrep", "-f", f"enzyclass-{stage} .*--out").split():
            if os.path.realpath(f"/proc/{pid}/cwd") == job:
                return int(pid)
    return None


def test_a_killed_task_and_a_killed_head_still_give_the_table(tmp_path, example_results):
    options = (*OPTIONS, "--input", EXAMPLE, "--chunk_size", 4)
    with subprocess.Popen(
        pipeline.command(*options), cwd=tmp_path, env=pipeline.ENVIRONMENT
    ) as head:
        os.kill(until(lambda: working("predict")), signal.SIGKILL)
        until(lambda: {("PREDICT", "FAILED"), ("PREDICT", "COMPLETED")} <= set(tasks(tmp_path)))
        head.kill()
    assert "Execution is retried" in (tmp_path / ".nextflow.log").read_text()
    assert not (tmp_path / "results" / "predictions.tsv").exists()
    nextflow(tmp_path, *options, "-resume")
    assert ("PREDICT", "CACHED") in tasks(tmp_path)
    assert table(tmp_path / "results") == table(example_results)


def test_training(tmp_path, toy):
    nextflow(tmp_path, *OPTIONS, *toy.study())
    assert json.loads((tmp_path / "results" / "evaluation" / "metrics.json").read_text())["q"] > 0.8
