from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from enzyclass import ec
from enzyclass.errors import EnzyclassError
from enzyclass.io.calls import read_calls
from enzyclass.io.labels import read_labelled
from tests.support import DATA, PROTEINS

S = PROTEINS["INS_HUMAN"]
CLEAN = f"id\tec\tsequence\na\t1.1.1.1\t{S}\nb\t\t{S}\nc\t1.1.-.-\t{S}\n"


def read(tmp_path, text, **options):
    (tmp_path / "labels").write_text(text, "utf-8", newline="")
    return read_labelled(tmp_path / "labels", **options)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("\t", ","),
        CLEAN.replace("\t", "; "),
        CLEAN.replace("\t", " , ").replace("1.1.1.1", '"1.1.1.1"').replace(S, f'"{S}" '),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("id\tec\tsequence", "Accession\tEC Number\tSEQUENCE"),
        "My enzymes, version 2\n\n" + CLEAN.replace("\nb", "\n\t\t\n\nb"),
        CLEAN.replace("1.1.1.1", "EC 1.1.1.1").replace("1.1.-.-", "ec:1.1"),
        CLEAN.replace("1.1.1.1", '"1.1.1.1"').replace("\n", "\t\n"),
        CLEAN.replace("1.1.1.1", '"1.1.1.1\n"').replace("1.1.-.-", '"\t1.1.-.-"'),
        CLEAN.replace(S, f'"{S[:60]}\n{S[60:]}"'),
    ],
)
def test_resaved_tables_read_as_the_clean_one(tmp_path, text):
    proteins = read(tmp_path, text)
    assert proteins[["id", "ec", "sequence", "unannotated"]].to_numpy().tolist() == [
        ["a", "1.1.1.1", S, False],
        ["b", "", S, False],
        ["c", "1.1.-.-", S, False],
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"id;ec;sequence\na;1.1.1.1;2.2.2.2;{S}\n", "line 2 has more cells"),
        (CLEAN.replace("1.1.1.1", "01.01.2001"), "protein a: '01.01.2001' is not an EC"),
        (CLEAN.replace("\t", ",").replace("b,", '"b,'), "line 3 opens a quote"),
        (CLEAN.replace("ec", "label"), "no header found"),
        (CLEAN.replace("sequence", "sequence\tEC"), "two 'ec' columns"),
        (f">a\n{S}\n", "--enzyme-dat"),
        ("id\tec\tsequence\n", "no proteins"),
    ],
)
def test_ambiguous_tables_name_the_cause(tmp_path, text, cause):
    with pytest.raises(EnzyclassError, match=cause):
        read(tmp_path, text)


def test_a_lone_quote_in_a_whole_row_is_text(tmp_path):
    assert read(tmp_path, CLEAN.replace("\na", '\n"a'))["id"].tolist() == ['"a', "b", "c"]


def test_an_empty_ec_from_uniprot_needs_a_known_function(tmp_path):
    functions = {
        "": True,
        "structural constituent of ribosome [GO:0003735]": False,
        "serine-type endopeptidase inhibitor activity [GO:0004867]": False,
        "DNA binding [GO:0003677]; hydrolase activity [GO:0016787]": True,
        "ATP binding [GO:0005524]": True,
    }
    header = "Entry\tEC number\tSequence\tGene Ontology (molecular function)\n"
    proteins = read(tmp_path, header + "".join(f"P1\t\t{S}\t{terms}\n" for terms in functions))
    assert proteins["unannotated"].tolist() == list(functions.values())


def test_uniprot_flat_files(tmp_path):
    (protein,) = read_labelled(DATA / "O23729.txt").to_dict("records")
    assert (protein["id"], protein["ec"], len(protein["sequence"])) == ("O23729", "2.3.1.74", 394)
    assert "Viridiplantae" in protein["lineage"].split(";")
    assert read_labelled(DATA / "multi_ex.txt.gz")["ec"][0] == "3.4.21.68"
    with pytest.raises(EnzyclassError, match="truncated"):
        read(tmp_path, (DATA / "O23729.txt").read_text()[:-200])


def test_fasta_is_labelled_by_enzyme_dat(tmp_path):
    text = f">sp|P06858|LIPL_HUMAN Lipase OS=Homo sapiens OX=9606 PE=1\n{S}\n>other\n{S}\n"
    proteins = read(tmp_path, text, enzyme_dat=DATA / "enzyme_lipoprotein.dat")
    assert proteins[["id", "ec", "lineage", "unannotated"]].to_numpy().tolist() == [
        ["P06858", "3.1.1.34", "Homo sapiens;9606", False],
        ["other", "", "", True],
    ]


def test_transferred_numbers_become_current(tmp_path):
    text = f"id\tec\tsequence\na\t3.6.3.14\t{S}\nb\t1.1.1.5\t{S}\nc\t1.1.1.n2\t{S}\n"
    assert read(tmp_path, text)["ec"].tolist()[:2] == ["7.1.2.2", "1.1.1.-"]
    assert read(tmp_path, text, renumber=False)["ec"].tolist() == [
        "3.6.3.14",
        "1.1.1.5",
        "1.1.1.n2",
    ]
    assert ec.current(["1.1.1.1"], {"1.1.1.1": []}) == ("1.1.1.-",)


def test_a_class_column_overrules_the_numbers_even_once_transferred(tmp_path):
    text = "id\tec_class\tec\na\t3\t3.6.3.14\nb\t2\t2.7.1.1;4.2.1.1\nc\t5\t\n"
    cells = read(tmp_path, text, sequences=False)["ec"]
    assert cells.tolist() == ["3.-.-.-", "2.7.1.1", "5.-.-.-"]


NUMBERS = st.builds(
    lambda first, rest: ec.cut(".".join(map(str, [first, *rest])), 4),
    st.integers(1, 7),
    st.lists(st.integers(1, 400), max_size=3),
)


@given(st.lists(NUMBERS, unique=True), st.sampled_from([";", "; ", ",", " ", "; EC "]))
def test_lists_of_numbers_round_trip(numbers, separator):
    assert ec.parse(separator.join(numbers)) == tuple(numbers)


@given(st.lists(st.sampled_from(["id", "ec", "best_ec", "1.1.1.1", *'\t,;"\n.-n0 '])))
def test_any_table_is_read_or_refused(tmp_path, pieces):
    with suppress(EnzyclassError):
        assert read(tmp_path, "".join(pieces), sequences=False)["id"].str.len().all()
    with suppress(EnzyclassError):
        for called in read_calls(tmp_path / "labels").values():
            assert ec.parse(";".join(called.best)) == called.best
