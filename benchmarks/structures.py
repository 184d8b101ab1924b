"""Classification from structure: accuracy under both protocols, and the descriptors' cost."""

import time
import tracemalloc
from argparse import Namespace
from dataclasses import replace

import numpy as np
from Bio.PDB import PDBParser, ShrakeRupley
from xopen import xopen

from benchmarks import shipped
from benchmarks.common import arguments, description, show
from enzyclass import ec
from enzyclass.bayes.descriptors import describe
from enzyclass.io.inputs import read_records
from enzyclass.io.sequences import Atoms
from enzyclass.options import CLASSIFIERS


def accuracy(options: Namespace) -> None:
    def metrics(*setting):
        return description(shipped.bayes(options, *setting), "metrics.json")

    def summary(*setting):
        own = metrics(*setting)
        main = own["main_class"]
        interval = "{:.2f}-{:.2f}".format(*main["intervals"]["q"])
        return [main["q"], interval, main["balanced_accuracy"], own["calls"]["calibration_error"]]

    header = ["accuracy", "interval", "balanced accuracy", "calibration error"]
    settings = [("naive-bayes", "paper"), *((name, "sound") for name in CLASSIFIERS)]
    show(["classifier", "protocol", *header], [[*own, *summary(*own)] for own in settings])
    compared = [("naive-bayes", "paper"), ("naive-bayes", "sound"), ("ensemble", "sound")]
    tables = [metrics(*own)["main_class"]["classes"] for own in compared]
    columns = ["sensitivity", "fpr", "precision", "f_measure"]
    show(
        [" ".join(columns), *map(", ".join, compared)],
        [
            [ec.name(label), *(" ".join(f"{t[label][c]:.2f}" for c in columns) for t in tables)]
            for label in tables[0]
        ],
    )
    terms = (1, 5, 10, 20, 40)
    show(
        ["balanced accuracy by DCT terms", *map(str, terms)],
        [
            [protocol, *(summary("naive-bayes", protocol, n)[2] for n in terms)]
            for protocol in ("paper", "sound")
        ],
    )
    model = description(shipped.bayes(options, "naive-bayes"))
    print(f"dropped, of {len(model['parameters'])}:", ", ".join(model["dropped_parameters"]), "\n")


def tiled(record, copies):
    """One chain made of copies side by side, to see how cost grows with size."""
    atoms, length = record.atoms, len(record.sequence)
    tiles, width = np.tile(atoms.table, (copies, 1)), np.ptp(atoms.table["xyz"], axis=0)
    tiles["xyz"] += width * np.array(list(np.ndindex(4, 4, 4)))[:copies, None]
    tiles["residue"] += length * np.arange(copies)[:, None]
    large = Atoms(atoms.residue_labels * copies, tiles.ravel())
    return replace(record, sequence=record.sequence * copies, atoms=large)


def timed(function, *inputs):
    start = time.perf_counter()
    function(*inputs)
    return time.perf_counter() - start


def speed(options: Namespace) -> None:
    files = sorted((options.data / "structures" / "chains").iterdir())[::40]
    records = list(read_records(files, atoms=True))
    describe(records[0])
    ours = sum(timed(describe, record) for record in records)
    theirs = 0.0
    for file in files:
        with xopen(file) as text:
            model = PDBParser(QUIET=True).get_structure("", text)[0]
        theirs += timed(ShrakeRupley().compute, model)
    show(
        ["chains", "all descriptors, s", "Shrake-Rupley, s", "share"],
        [[len(files), ours, theirs, ours / theirs]],
    )
    rows = []
    for copies in (1, 4, 40):
        large = tiled(records[0], copies)
        seconds = timed(describe, large)
        tracemalloc.start()
        describe(large)
        rows.append([len(large.atoms.table), seconds, tracemalloc.get_traced_memory()[1] // 2**20])
        tracemalloc.stop()
    show(["atoms", "seconds", "MB"], rows)


if __name__ == "__main__":
    chosen = arguments(__doc__, parts=["accuracy", "speed"])
    for part in chosen.parts:
        globals()[part](chosen)
