"""Real files with lines lost, repeated, cut short or mistyped: each is read, or refused by name."""

import gzip
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from enzyclass.bayes.descriptors import describe
from enzyclass.errors import EnzyclassError
from enzyclass.io.inputs import read_records
from enzyclass.io.labels import read_labelled
from enzyclass.io.predictions import HEADER, Row
from enzyclass.io.samples import read_samples
from enzyclass.io.secondary import read_known_states, read_secondary
from enzyclass.io.sequences import Record
from enzyclass.io.uniprot import read_enzyme_dat
from enzyclass.results import merge
from tests.support import DATA

PEPTIDE = "MKVLAAGIVGLLLAAQPAMA"
ROW = Row("a", "20", "enzyme", "0.9", "1.1.1.1", "0.8", "x", "1.1.1.1", "", "")
EDITS = st.lists(
    st.tuples(
        st.sampled_from(["drop", "repeat", "cut", "mistype", "end"]),
        st.integers(0, 10**6),
        st.integers(0, 90),
        st.sampled_from([*'\t ,;"-.9Xé', "nan"]),
    ),
    min_size=1,
    max_size=4,
)


def damaged(text, edits):
    lines = text.splitlines()
    for kind, row, column, typed in edits:
        row %= len(lines)
        line = lines[row]
        column %= len(line) + 1
        lines[row : len(lines) if kind == "end" else row + 1] = {
            "drop": [""],
            "repeat": [line, line],
            "mistype": [line[:column] + typed + line[column + 1 :]],
        }.get(kind, [line[:column]])
    return "\n".join(lines) + "\n"


def structure(path):
    for record in read_records([path], atoms=True):
        if not record.skipped:
            assert all(np.isfinite(own).all() for own in describe(record).summary.values())


def states(path):
    (found,) = read_secondary([path], [Record("a", PEPTIDE)])
    assert found.shape == (len(PEPTIDE), 3) and np.isfinite(found).all()


def known_states(path):
    for record, labels in zip(*read_known_states(path), strict=True):
        assert len(record.sequence) == len(labels) and record.sequence.isascii()


def flat_file(path):
    assert read_labelled(path)["id"].str.len().all()


def enzyme_dat(path):
    assert all(read_enzyme_dat(path)[0].values())


def sheet(path):
    assert all(name and all(inputs) for name, inputs in read_samples(path).items())


def part(path):
    assert merge([path.parent], path.parent / "out").statuses.total() <= 16


def unzipped(name):
    return gzip.decompress((DATA / name).read_bytes()).decode()


FILES = {
    "pdb": (structure, unzipped("1A8O.pdb.gz")),
    "mmcif": (structure, unzipped("1A8O.cif.gz")),
    "porter": (
        states,
        "#\tAA\tSS\tHelix\tSheet\tCoil\n"
        + "".join(f"{n}\t{letter}\tC\t0.1\t0.2\t0.7\n" for n, letter in enumerate(PEPTIDE, 1)),
    ),
    "states": (known_states, f"id\tsequence\tss3\tmask\na\t{PEPTIDE}\t{'H' * 20}\t{'1' * 20}\n"),
    "uniprot": (flat_file, (DATA / "O23729.txt").read_text()),
    "enzyme": (enzyme_dat, (DATA / "enzyme_lipoprotein.dat").read_text()),
    "sheet": (sheet, "sample,input\nfirst,a.faa\nsecond,b.faa\n"),
    "predictions": (part, HEADER + ROW.line() * 3),
}


@pytest.mark.parametrize("kind", FILES)
@settings(max_examples=100)
@given(edits=EDITS)
def test_a_damaged_file_is_read_or_refused(tmp_path, kind, edits):
    check, text = FILES[kind]
    (tmp_path / "predictions.tsv").write_text(damaged(text, edits), "utf-8")
    with suppress(EnzyclassError):
        check(tmp_path / "predictions.tsv")
