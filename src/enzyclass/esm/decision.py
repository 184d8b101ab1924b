"""From the nodes' probabilities to a status, calls and a best guess."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from enzyclass import ec
from enzyclass.esm.evidence import Evidence
from enzyclass.esm.hierarchy import Hierarchy
from enzyclass.esm.measures import SIGNIFICANT_BITS
from enzyclass.io.predictions import Answer

# The quick search settles a protein that has a close homologue and a clear answer.
_CLOSE_IDENTITY, _CLOSE_COVERAGE, _CLOSE_BITS = 0.3, 0.6, 80
_FAMILY_IDENTITY, _FAMILY_COVERAGE = 0.5, 0.8
_SURE_NON_ENZYME = 0.03
_SURE_NUMBER = 0.8
# Where every full number is a long shot, the best guess should at least be in the likely class.
_CLASS_WEIGHT = 0.1
_MOST_GUESSES = 8
_WORTH_HEDGING = 0.15


def has_close_homologue(evidence: Evidence) -> bool:
    hits = evidence.hits
    close = (hits.identity >= _CLOSE_IDENTITY) & (hits.coverage >= _CLOSE_COVERAGE)
    return bool((close & (hits.bits >= _CLOSE_BITS))[:1].any())


def is_settled(evidence: Evidence, probabilities: NDArray[Any]) -> bool:
    """Whether, given a close homologue, the encoder would add nothing."""
    hits, deepest = evidence.hits, probabilities[evidence.levels == ec.LEVELS].max(initial=0)
    same_family = (hits.identity >= _FAMILY_IDENTITY) & (hits.coverage >= _FAMILY_COVERAGE)
    sure = probabilities[0] <= _SURE_NON_ENZYME or probabilities[0] * deepest >= _SURE_NUMBER
    return bool(sure or same_family[:1].any())


def decide(
    evidence: Evidence,
    probabilities: NDArray[Any],
    tree: Hierarchy,
    family_ids: Sequence[str],
    min_probability: float,
) -> Answer:
    p_enzyme, sure = float(probabilities[0]), max(min_probability, 0.5)
    status = (
        "enzyme" if p_enzyme >= sure else "non-enzyme" if 1 - p_enzyme >= sure else "undetermined"
    )
    if not tree.has_non_enzymes:
        status, p_enzyme, probabilities = "assumed-enzyme", 1.0, np.append(1, probabilities[1:])
    is_enzyme = status in ("enzyme", "assumed-enzyme")
    best = _best_guess(evidence, probabilities)
    called = _calls(evidence, probabilities, best, min_probability) if is_enzyme else []
    names = [tree.names[node] for node in evidence.nodes]
    # An enzyme's call rests on the best family that bears it out; otherwise name the nearest.
    support = evidence.support[(called or best or [0])[0]] if is_enzyme else 0
    return Answer(
        status,
        p_enzyme if tree.has_non_enzymes else None,
        [(names[row], p_enzyme * float(probabilities[row])) for row in called],
        [names[row] for row in best] or [tree.commonest],
        _describe(evidence, support, tree, family_ids),
    )


def _best_guess(evidence: Evidence, probabilities: NDArray[Any]) -> list[int]:
    """The set of full numbers with the highest expected F1, likeliest first."""
    rows = np.flatnonzero(evidence.levels == max(evidence.levels.max(), 1))
    if not len(rows):
        return []
    main_class = rows
    for _ in range(evidence.levels.max() - 1):
        main_class = evidence.parents[main_class]
    merit = probabilities[rows] + _CLASS_WEIGHT * probabilities[main_class]
    ranked = rows[np.argsort(-merit, kind="stable")][:_MOST_GUESSES]
    expected_size = max(1, probabilities[rows].sum())
    gain = np.cumsum(probabilities[ranked]) / (np.arange(1, len(ranked) + 1) + expected_size)
    count = gain.argmax() + 1 if probabilities[ranked[0]] >= _WORTH_HEDGING else 1
    return list(ranked[:count].tolist())


def _calls(
    evidence: Evidence, probabilities: NDArray[Any], best: list[int], floor: float
) -> list[int]:
    """The deepest nodes that reach the floor: above a best guess, or more likely than not."""
    joint = probabilities * probabilities[0]
    eligible = joint >= 0.5
    path = np.array(best, int)
    for _ in range(ec.LEVELS):
        eligible[path] = True
        path = evidence.parents[path]
    passing = eligible & (joint >= floor)
    passing[0] = False
    deepest = np.setdiff1d(np.flatnonzero(passing), evidence.parents[passing])
    return list(deepest[np.argsort(-joint[deepest], kind="stable")].tolist())


def _describe(evidence: Evidence, column: int, tree: Hierarchy, family_ids: Sequence[str]) -> str:
    hits = evidence.hits
    aligned = column < len(hits.families) and hits.bits[column] >= SIGNIFICANT_BITS
    if column == 0 and not aligned and evidence.cosines.any():
        column = int(evidence.cosines.argmax())
    if column >= len(evidence.families) or not (aligned or evidence.cosines[column]):
        return "no similar family"
    family = evidence.families[column]
    label = tree.labels[tree.family_labels[family]].replace(";", ", ") or "non-enzyme"
    if aligned:
        how = f"{hits.identity[column]:.0%} identity, {hits.coverage[column]:.0%} coverage"
    else:
        how = f"embedding similarity {evidence.cosines[column]:.2f}, no alignment"
    return f"{family_ids[family]} ({label}): {how}"
