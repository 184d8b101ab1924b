"""Real proteins for the tests, taken from the examples and from the shipped reference."""

import csv
import json
from functools import cache, cached_property
from pathlib import Path

import zstandard

from enzyclass.cli.main import main
from enzyclass.io.inputs import read_records
from enzyclass.io.models import SHIPPED, open_model
from enzyclass.io.sequences import write_fasta
from enzyclass.reference.store import stored_sequences

ROOT = Path(__file__).parents[1]
DATA = ROOT / "tests" / "data"
EXAMPLE = ROOT / "examples" / "proteins.faa"
STRUCTURES = ROOT / "examples" / "structures"
PROTEINS = {record.id.split("|")[2]: record.sequence for record in read_records([EXAMPLE])}
KNOWN = {
    line.split()[0][1:]: set(line.partition("EC=")[2].strip().split(";")) - {""}
    for line in EXAMPLE.read_text().splitlines()
    if line.startswith(">")
}
HOSTILE = ["a/b|c", "it's", '"quoted"', "$(touch${IFS}x)", "<b>bold</b>", "prot\u00e9ine", "../up"]
# Three classes, each of two unrelated superfamilies.
TOY_NUMBERS = ["1.1.1.27", "1.15.1.1", "2.7.4.3", "2.7.4.9", "5.1.1.3", "5.3.1.1"]


def run(*arguments):
    assert main([*map(str, arguments), "--quiet"]) == 0


def table(path):
    path = path / "predictions.tsv" if path.is_dir() else path
    with path.open(encoding="utf-8") as lines:
        return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


def fasta(path, named):
    write_fasta(path, named.items() if isinstance(named, dict) else named)
    return path


def labelled(path, rows):
    path.write_text("id\tec\tsequence\n" + "".join("\t".join(row) + "\n" for row in rows))
    return path


@cache
def families():
    """The id, ECs and sequence of each shipped family."""
    model = open_model(SHIPPED / "esm")
    listed = json.loads(zstandard.decompress(model.read("families.json.zst")))
    cells = [listed["labels"][row] for row in model.arrays()["family_labels"]]
    return list(zip(listed["ids"], cells, stored_sequences(model), strict=True))


def members(number, count, skip=0):
    found = [row for row in families() if row[1] == number and 100 < len(row[2]) < 350]
    return found[skip : skip + count]


def check_example_answers(rows):
    assert [row["id"] for row in rows] == list(KNOWN)
    for row in rows:
        truth = KNOWN[row["id"]]
        assert row["status"] == ("enzyme" if truth else "non-enzyme"), row
        assert not truth or truth & set(row["best_ec"].split(";")), row


class Toy:
    """A small training set, and what is made from it on first use."""

    NETWORK = ("--preset", "tuned", "--epochs", "30", "--folds", "3", "--repeats", "1")

    def __init__(self, folder):
        self.folder = folder
        self.rows = [row for number in TOY_NUMBERS for row in members(number, 8)]
        self.unseen = [row for number in TOY_NUMBERS for row in members(number, 1, skip=8)]
        self.table = labelled(folder / "toy.tsv", self.rows)
        self.fasta = fasta(folder / "toy.faa", [(name, text) for name, _, text in self.rows])
        self.queries = fasta(folder / "new.faa", [(name, text) for name, _, text in self.unseen])

    def study(self):
        """The pipeline's parameters for training N-to-1 networks on it."""
        data = ("--input", self.table, "--database", self.fasta, "--max_identity", 70)
        return ("--task", "train", "--method", "nto1", *data, *self.NETWORK)

    @cached_property
    def mixed_table(self):
        return labelled(self.folder / "mixed.tsv", self.rows + members("", 24))

    @cached_property
    def profiles(self):
        run("profile", self.fasta, "--database", self.fasta, "--out", self.folder / "toy.profiles")
        return self.folder / "toy.profiles"

    @cached_property
    def nto1(self):
        out = self.folder / "nto1"
        options = ("--method", "nto1", "--profiles", self.profiles, "--threads", 1, *self.NETWORK)
        run("train", self.table, "--out", out, *options)
        return out
