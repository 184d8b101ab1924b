import bz2
import gzip
import lzma
import subprocess
import sys
from contextlib import suppress

import pytest
import zstandard
from hypothesis import given
from hypothesis import strategies as st

from enzyclass.errors import EnzyclassError
from enzyclass.io.inputs import read_records, write_chunk
from enzyclass.io.sequences import Record
from tests.support import EXAMPLE, HOSTILE, PROTEINS, fasta, table

A, B = PROTEINS["INS_HUMAN"], PROTEINS["LYSC_CHICK"]
CLEAN = f">a first\n{A}\n>b\n{B}\n"
EXPECTED = [Record("a", A), Record("b", B)]


def read(tmp_path, content, name="input.dat"):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return list(read_records([tmp_path / name]))


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.lower(),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "\ufeff" + CLEAN,
        CLEAN.replace(">b", "\ufeff>b"),
        "\n\n" + CLEAN.replace("\n", "\n \n"),
        CLEAN.rstrip(),
        CLEAN.replace(">a", "> a"),
        CLEAN.replace(A, f"  1 {A[:10]} {A[10:60]}\n 61 {A[60:]}"),
        CLEAN.replace(A, f"--{A[:30]}-{A[30:50]}...{A[50:]}--"),
        CLEAN.replace(A, A + "*"),
        "# made by a gene caller\n; another comment\nMy proteins, 2 of them\n" + CLEAN,
        "TITLE of my file\n" + CLEAN,
    ],
)
def test_resaved_fasta_reads_as_the_clean_file(tmp_path, content):
    assert read(tmp_path, content) == EXPECTED


@pytest.mark.parametrize("name", ["dataset_1.dat", "misnamed.gz"])
@pytest.mark.parametrize(
    "pack", [bytes, gzip.compress, bz2.compress, lzma.compress, zstandard.compress]
)
def test_compression_is_told_from_the_content(tmp_path, pack, name):
    assert read(tmp_path, pack(CLEAN.encode()), name) == EXPECTED


def test_standard_input_and_several_files(tmp_path):
    other = fasta(tmp_path / "other.faa", {"c": PROTEINS["TPIS_CHICK"]})
    command = [sys.executable, "-m", "enzyclass", "predict", "-", other, "--out", tmp_path]
    subprocess.run(command, input=gzip.compress(CLEAN.encode()), check=True)
    assert [row["id"] for row in table(tmp_path)] == ["a", "b", "c"]


def test_stops_are_masked_and_rare_letters_kept(tmp_path):
    (record,) = read(tmp_path, f">a\n{A}*BJOUXZ.{A}*\n")
    assert record == Record("a", f"{A}XBJOUXZX{A}", "2 internal stops masked")


def test_lengths_outside_the_limits_are_skipped(tmp_path):
    records = read(tmp_path, f">e\n>s\n{A[:19]}\n>ok\n{A[:20]}\n>l\n{'MKL' * 33_334}\n")
    assert [(record.skipped, record.note) for record in records] == [
        (True, "empty sequence"),
        (True, "under 20 residues"),
        (False, ""),
        (True, "over 100,000 residues"),
    ]


def test_ids_are_unchanged(tmp_path):
    records = read(tmp_path, "".join(f">{name} more\n{A}\n" for name in HOSTILE))
    assert [record.id for record in records] == HOSTILE


def test_a_short_peptide_may_spell_dna(tmp_path):
    assert not read(tmp_path, ">p\nGATTACAGATTACAGATTACAGAT\n")[0].skipped


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (">g\n" + "ACGT" * 50, "DNA or RNA"),
        ("".join(f">r{n}\nacguacguacgn\n" for n in range(30)), "DNA or RNA"),
        ("@read\nACGT\n+\nIIII\n", "FASTQ"),
        (b"\x89PNG\r\n\x1a\n\0\0", "binary"),
        (b"\0\1\2\3", "binary"),
        (CLEAN.encode("utf-16"), "UTF-8"),
        (gzip.compress(EXAMPLE.read_bytes())[:900], "truncated"),
        (zstandard.compress(EXAMPLE.read_bytes())[:900], "truncated"),
        (f"{A}\n{CLEAN}", "not FASTA"),
        ("id,sequence\na,MKV\n", "not FASTA"),
        (f">a\n{A}>b\n{B}\n", r"record 1 \(a\): '>' is not a residue"),
    ],
    ids=range(11),
)
def test_other_content_is_refused_with_its_cause(tmp_path, content, cause):
    with pytest.raises(EnzyclassError, match=f"input.dat.*{cause}"):
        read(tmp_path, content)


def test_chunks_keep_notes_and_skipped_records(tmp_path):
    records = read(tmp_path, f">\u00e9\n{A}*{A}\n>short\nMK\n")
    write_chunk(tmp_path / "chunk", records)
    assert list(read_records([tmp_path / "chunk"])) == records


@given(st.lists(st.text("DEFHIKLMPQRSVWY", min_size=20), max_size=4), st.integers(1, 90))
def test_line_width_does_not_matter(tmp_path, sequences, width):
    wrapped = ("\n".join(s[i : i + width] for i in range(0, len(s), width)) for s in sequences)
    records = read(tmp_path, "".join(f">x\n{text}\n" for text in wrapped))
    assert [record.sequence for record in records] == sequences


PIECES = [b">", b"\n", b"MKV", b"*", b"ATOM  ", b"data_x", b'{"enzyclass_chunk": 1}\n', b"\x1f\x8b"]


@given(st.lists(st.sampled_from(PIECES) | st.binary(max_size=4)))
def test_any_bytes_give_records_or_our_error(tmp_path, pieces):
    with suppress(EnzyclassError):
        for record in read(tmp_path, b"".join(pieces)):
            assert record.skipped or (record.sequence.isalpha() and record.sequence.isupper())
