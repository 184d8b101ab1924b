"""The tools on a real Galaxy, under its Docker job runner."""

import json
import re
import shutil
import socket
import subprocess
import urllib.request

import pytest
from history import History
from server import VENV, running

from tests.support import DATA, EXAMPLE, HOSTILE, PROTEINS, ROOT, STRUCTURES, fasta, table

pytestmark = pytest.mark.galaxy
TOOLS = ROOT / "galaxy" / "tools"
PLANEMO = VENV / "planemo" / "bin" / "planemo"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with running(tmp_path_factory.mktemp("galaxy"), port, docker=True, testing=True) as started:
        yield started


@pytest.fixture
def history(server, tmp_path):
    return History(server, tmp_path)


def test_lint():
    subprocess.run([PLANEMO, "lint", "--fail_level", "warn", TOOLS], check=True)


def test_the_tools_own_tests(server, tmp_path):
    subprocess.run(
        [
            PLANEMO,
            "test",
            "--engine",
            "external_galaxy",
            "--no_shed_install",
            "--galaxy_url",
            server.url,
            "--galaxy_user_key",
            server.key,
            "--galaxy_admin_key",
            server.key,
            TOOLS,
        ],
        cwd=tmp_path,
        check=True,
    )
    results = json.loads((tmp_path / "tool_test_output.json").read_text())["tests"]
    written = sum(file.read_text().count("<test ") for file in TOOLS.glob("*.xml"))
    assert [own["data"]["status"] for own in results] == ["success"] * written


def test_predict_in_the_proteome_workflow(history, example_results):
    outputs = history.invoke("annotate a proteome", {"proteins": history.upload(EXAMPLE, "fasta")})
    assert table(history.fetch(outputs["predictions"])) == table(example_results)
    assert history.finished(outputs["predictions"])["metadata_column_names"][:3] == [
        "id",
        "length",
        "status",
    ]


def test_ids_stay_text_and_the_report_is_readable_off_the_allowlist(server, history, tmp_path):
    names = ['"open', *HOSTILE]
    query = fasta(tmp_path / "q", dict.fromkeys(names, PROTEINS["LYSC_CHICK"]))
    predictions = history.predict({"input|proteins": history.upload(query, "fasta")})
    assert [row["id"] for row in table(history.fetch(predictions))] == names
    (report,) = history.galaxy.histories.show_matching_datasets(history.id, ".*: report")

    def ask(method, path):
        request = urllib.request.Request(
            f"{server.url}/api/{path}", headers={"x-api-key": server.key}, method=method
        )
        with urllib.request.urlopen(request) as reply:
            return reply.headers.get_content_type(), reply.read().decode()

    shown = f"datasets/{report['id']}/display?preview=true"
    assert ask("GET", shown)[0] == "text/html"
    ask("DELETE", "sanitize_allow?tool_id=enzyclass_predict")
    kind, page = ask("GET", shown)
    ask("PUT", "sanitize_allow?tool_id=enzyclass_predict")
    assert kind == "text/plain"
    assert re.search(r"^a/b\|c +enzyme .* 3.2.1.17 .* Lysozyme ", page[:2000], re.MULTILINE)


def test_a_mistake_shows_as_our_message(history, tmp_path):
    genes = history.upload(fasta(tmp_path / "dna", {"gene": "ACGT" * 99}), "fasta", "it's $(dna)")
    shown = history.finished(history.predict({"input|proteins": genes}))
    assert shown["state"] == "error" and "holds DNA or RNA" in shown["misc_info"]


def test_the_structures_workflow_keeps_names(cli, history, tmp_path):
    files = {'it\'s "a" $(name).pdb': DATA / "1A8O.pdb.gz", "7DDO": STRUCTURES / "7DDO.pdb.gz"}
    elements = [{"name": name, **history.upload(path, "pdb")} for name, path in files.items()]
    collection = history.galaxy.histories.create_dataset_collection(
        history.id,
        {"collection_type": "list", "name": "structures", "element_identifiers": elements},
    )
    outputs = history.invoke(
        "classify structures", {"structures": {"src": "hdca", "id": collection["id"]}}
    )
    cli(
        "predict",
        *(shutil.copy(path, tmp_path / name) for name, path in files.items()),
        "--method",
        "bayes",
        "--out",
        tmp_path,
    )
    assert table(history.fetch(outputs["predictions"])) == table(tmp_path)
    assert table(history.fetch(outputs["residues"]))[0]["id"] == 'it\'s "a" $(name)'


def test_the_study_workflow_trains_a_model_that_predict_accepts(cli, history, tmp_path, toy):
    database = history.upload(toy.fasta, "fasta")
    inputs = {
        "labelled": history.upload(toy.table, "tabular"),
        "database": database,
        "highest identity": 70,
        "folds": 3,
    }
    outputs = history.invoke("N-to-1 study", inputs)
    cli(
        "filter",
        toy.table,
        "--method",
        "nto1",
        "--max-identity",
        70,
        "--folds",
        3,
        "--out",
        tmp_path,
    )
    cli(
        "train",
        tmp_path / "filtered.tsv",
        "--method",
        "nto1",
        "--preset",
        "tuned",
        "--encoding",
        "msa+ss",
        "--profiles",
        toy.profiles,
        "--out",
        tmp_path,
    )
    theirs, ours = (
        json.loads(path.read_text())
        for path in (history.fetch(outputs["metrics"]), tmp_path / "metrics.json")
    )
    assert theirs["proteins"] == ours["proteins"] and theirs["q"] == pytest.approx(
        ours["q"], abs=0.03
    )
    predictions = history.predict(
        {
            "input|proteins": history.upload(toy.queries, "fasta"),
            "model|source": "history",
            "model|dataset": outputs["model"],
            "search|database|source": "history",
            "search|database|dataset": database,
        }
    )
    assert [row["ec"][0] for row in table(history.fetch(predictions))] == [
        cell[0] for _, cell, _ in toy.unseen
    ]
