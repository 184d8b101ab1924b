import numpy as np
from Bio.Align import PairwiseAligner, substitution_matrices
from hypothesis import given
from hypothesis import strategies as st

from enzyclass.alignment import local
from enzyclass.alignment.blosum import blosum62
from enzyclass.alphabet import AMINO_ACIDS, GAP, encode
from enzyclass.reference.search import PIECE, pieces

BLOSUM = blosum62()
BIOPYTHON = PairwiseAligner(
    mode="local",
    substitution_matrix=substitution_matrices.load("BLOSUM62"),
    open_gap_score=-12,
    extend_gap_score=-1,
)
STRETCH = st.text(AMINO_ACIDS, min_size=1, max_size=70)


def aligned(query, target):
    profile, bounds = (
        local.striped(BLOSUM[encode(query)] * local.SCALE),
        np.array([[0], [len(target)]]),
    )
    summaries, rows = local.alignments(profile, encode(query), encode(target), *bounds)
    assert local.best_scores(profile, encode(target), *bounds)[0] == summaries[0, local.SCORE]
    return summaries[0], rows[0]


@given(STRETCH, STRETCH, STRETCH, STRETCH, STRETCH)
def test_scores_are_those_of_biopython(a, b, c, inserted, deleted):
    query, target = a + inserted + b + c, a + b + deleted + c
    assert aligned(query, target)[0][local.SCORE] == local.SCALE * BIOPYTHON.score(query, target)


def test_the_path_has_its_gaps_in_place():
    left, middle, right = "MKWVTFISLLCHEYW", "CFHYRDWTHKSEIAHRW", "WKDLGEEHFKCLVYW"
    summary, row = aligned(f"PP{left}GGG{middle}{right}", f"{left}{middle}PP{right}DD")
    assert summary[1:].tolist() == [47, 52, 2, 52, 0, 49]
    assert row.tolist() == [local.UNALIGNED] * 2 + [
        *encode(left),
        GAP,
        GAP,
        GAP,
        *encode(middle + right),
    ]


@given(st.integers(20, 100_000))
def test_pieces_cover_a_long_protein_with_overlap(length):
    parts = pieces(length)
    assert parts[0].start == 0 and parts[-1].stop >= length
    assert (np.diff([part.start for part in parts]) <= 0.76 * PIECE).all()
