import json
import subprocess

import pytest
from Bio import SeqIO
from Bio.Data.CodonTable import standard_dna_table
from hypothesis import given
from hypothesis import strategies as st

from enzyclass.errors import EnzyclassError
from enzyclass.io.feature_table import annotate
from enzyclass.io.predictions import Row
from tests.support import PROTEINS, fasta, table

CODONS = {letter: codon for codon, letter in standard_dna_table.forward_table.items()}


def called(name, numbers, names=""):
    return Row(name, "99", "enzyme", "0.9", numbers, "0.9", names, numbers, "", "")


def coding(**qualifiers):
    return "1\t30\tCDS\n40\t99\n" + "".join(f"\t\t\t{k}\t{v}\n" for k, v in qualifiers.items())


def annotated(folder, text, rows):
    (folder / "in.tbl").write_text(text)
    annotate(folder / "in.tbl", rows, folder / "out.tbl")
    return (folder / "out.tbl").read_text()


def test_exports_hold_only_enzymes(cli, tmp_path, example_results):
    lines = (example_results / "annotations.tsv").read_text().splitlines()
    assert lines[:2] == [
        "sp|P00338|LDHA_HUMAN\tproduct\tL-lactate dehydrogenase",
        "sp|P00338|LDHA_HUMAN\tEC_number\t1.1.1.27",
    ]
    assert "sp|P04040|CATA_HUMAN\tproduct\tcatalase" in lines
    assert "INS_HUMAN" not in "".join(lines)
    (counts,) = json.loads((example_results / "enzyclass_mqc.json").read_text())["data"].values()
    assert (counts["enzyme"], counts["non-enzyme"]) == (16, 4)
    cli("matrix", example_results, "--out", tmp_path / "matrix.tsv")
    first = table(tmp_path / "matrix.tsv")[0]
    assert list(first.values()) == ["1.1.1.27", "L-lactate dehydrogenase", "1"]


def test_ncbis_validator_takes_the_annotated_table(cli, tmp_path):
    names = ("LDHA_HUMAN", "INS_HUMAN", "CATA_HUMAN")
    proteins = {f"G_{number}": PROTEINS[name] for number, name in enumerate(names, 1)}
    genome, features = "", ">Feature contig\n"
    for tag, sequence in proteins.items():
        start = len(genome) + 1
        genome += "".join(map(CODONS.get, sequence)) + "TAA"
        features += (
            f"{start}\t{len(genome)}\tgene\n\t\t\tlocus_tag\t{tag}\n{start}\t{len(genome)}\tCDS\n"
            f"\t\t\tproduct\thypothetical protein\n\t\t\tprotein_id\tgnl|lab|{tag}\n"
        )
    fasta(tmp_path / "genome.fsa", {"contig [organism=Homo sapiens]": genome})
    (tmp_path / "genome.tbl").write_text(features)
    cli("predict", fasta(tmp_path / "proteins", proteins), "--out", tmp_path)
    in_place = ("--feature-table", tmp_path / "genome.tbl", "--out", tmp_path / "genome.tbl")
    assert "2 coding" in cli("annotate", tmp_path / "predictions.tsv", *in_place)
    subprocess.run(["tbl2asn", "-p", tmp_path, "-V", "vb"], check=True)
    assert "SEQ_FEAT" not in (tmp_path / "genome.val").read_text()
    read = SeqIO.read(tmp_path / "genome.gbf", "genbank").features
    assert [
        (own.qualifiers["product"], own.qualifiers.get("EC_number"))
        for own in read
        if own.type == "CDS"
    ] == [
        (["L-lactate dehydrogenase"], ["1.1.1.27"]),
        (["hypothetical protein"], None),
        (["catalase"], ["1.11.1.6"]),
    ]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"product": "DnaK"}, {"product": "DnaK", "EC_number": "3.6.-.-"}),
        ({"product": "Hypothetical protein"}, {"product": "hydrolase", "EC_number": "3.6.-.-"}),
        ({"EC_number": "1.1.1.1"}, {"EC_number": "1.1.1.1"}),
    ],
)
def test_a_tables_own_names_and_numbers_stay(tmp_path, before, after):
    text = annotated(
        tmp_path, ">Feature c\r\n" + coding(locus_tag="a", **before), [called("a", "3.6.-.-")]
    )
    assert text == ">Feature c\n" + coding(locus_tag="a", **after)


@pytest.mark.parametrize(
    ("text", "ids", "cause"),
    [
        ("##gff-version 3\n", "a", "not an NCBI feature table"),
        (">Feature c\n" + coding(locus_tag="b"), "a", "such as a"),
        (">Feature c\n" + coding(locus_tag="a"), "aa", "two predicted proteins"),
    ],
)
def test_a_table_that_does_not_fit_is_refused(tmp_path, text, ids, cause):
    with pytest.raises(EnzyclassError, match=cause):
        annotated(tmp_path, text, [called(name, "3.-.-.-") for name in ids])
    assert not (tmp_path / "out.tbl").exists()


@given(st.lists(st.lists(st.sampled_from(["", "1", "<9", "CDS", ">x", "product"]), max_size=6)))
def test_other_lines_pass_through(tmp_path, rows):
    lines = [line for cells in rows if (line := "\t".join(cells).rstrip())]
    start = "\n".join([">Feature c", *lines, ""])
    text = annotated(tmp_path, start + coding(locus_tag="a"), [called("a", "3.-.-.-")])
    assert text == start + coding(locus_tag="a", product="hydrolase", EC_number="3.-.-.-")
