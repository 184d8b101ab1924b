"""From labelled proteins to families, and to the queries that the combiner learns from."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from enzyclass.errors import EnzyclassError
from enzyclass.io.sequences import MIN_LENGTH
from enzyclass.reference.clusters import cluster
from enzyclass.reference.families import representatives

# Queries of each kind, among enzymes and among non-enzymes.
_QUERIES = {"close": (5000, 2500), "typical": (8000, 2500), "remote": (8000, 2500)}
_HALVED_SHARE = 0.12
_LONGEST_QUERY = 2500
# Every non-enzyme family is aligned to, but a sample shows the encoder enough of them.
_EMBEDDED_NON_ENZYMES = 8000
_LONGEST_EMBEDDED_NON_ENZYME = 1500
_FEWEST_ENZYME_FAMILIES = 10


@dataclass(frozen=True)
class Dataset:
    proteins: pd.DataFrame
    families: pd.DataFrame
    """Those that are `held_out` come last, so leaving them off changes no other's row."""
    queries: pd.DataFrame

    def to_embed(self) -> list[str]:
        """Close queries are left out: few of them will need the encoder."""
        families = self.families["sequence"][self.families["embedded"]]
        queries = self.queries["sequence"][self.queries["kind"] != "close"]
        return list(dict.fromkeys([*families, *queries]))


def random_half(sequence: str, rng: np.random.Generator) -> str:
    """Half of a protein, from a random start, as the end of a contig cuts one."""
    length = min(max(len(sequence) // 2, MIN_LENGTH), len(sequence))
    start = rng.integers(len(sequence) - length + 1)
    return sequence[start : start + length]


def build_dataset(
    proteins: pd.DataFrame, seed: int, threads: int, validation: pd.DataFrame | None = None
) -> Dataset:
    """The 50% cluster of a protein that is marked, or is also in `validation`, is held out."""
    proteins = _with_clusters(proteins.reset_index(drop=True), threads)
    for flag, default in (("shareable", "1"), ("held_out", "0")):
        cells = proteins.get(flag, pd.Series(default, proteins.index)).astype(str).str.lower()
        proteins[flag] = cells.replace("", default).isin(["1", "true", "yes"])
    if validation is not None:
        proteins["held_out"] |= proteins["sequence"].isin(validation["sequence"])
    proteins["held_out"] = proteins.groupby("cluster50")["held_out"].transform("any")
    families = representatives(proteins).sort_values("held_out", kind="stable", ignore_index=True)
    fitting = families[~families["held_out"]]
    if (fitting["ec"] != "").sum() < _FEWEST_ENZYME_FAMILIES:
        raise EnzyclassError(f"training needs {_FEWEST_ENZYME_FAMILIES} enzyme families or more")
    others = fitting[fitting["ec"] == ""].sample(frac=1, random_state=seed)
    others = others.drop_duplicates("cluster30")
    others = others[others["sequence"].str.len() <= _LONGEST_EMBEDDED_NON_ENZYME]
    sampled = families.index.isin(others.index[:_EMBEDDED_NON_ENZYMES])
    families["embedded"] = (families["ec"] != "") | sampled
    pool = families[families["embedded"] & ~families["held_out"]]
    return Dataset(proteins, families, _draw_queries(pool, proteins, seed))


def _with_clusters(proteins: pd.DataFrame, threads: int) -> pd.DataFrame:
    """Given cluster columns are kept. Cluster names become numbers."""
    if "cluster50" not in proteins or (proteins["cluster50"] == "").any():
        proteins["cluster50"] = cluster(proteins["sequence"].tolist(), 0.5, threads)
    if "cluster30" not in proteins or (proteins["cluster30"] == "").any():
        leaders = proteins.drop_duplicates("cluster50")
        wider = pd.Series(cluster(leaders["sequence"].tolist(), 0.3, threads), leaders["cluster50"])
        proteins["cluster30"] = proteins["cluster50"].map(wider)
    numbered = {name: pd.factorize(proteins[name])[0] for name in ("cluster50", "cluster30")}
    return proteins.assign(**numbered)


def _draw_queries(pool: pd.DataFrame, proteins: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Families, each to be searched as if part of its kin were unknown.

    A `typical` query leaves out its 50% cluster and a `remote` one its 30% cluster. A `close` query
    is another member of the family or, if there is none, its only member with the family left out.
    """
    rng = np.random.default_rng(seed)
    pool = pool[pool["sequence"].str.len() <= _LONGEST_QUERY].assign(family=lambda rows: rows.index)
    others = proteins[~proteins["sequence"].isin(pool["sequence"])].sample(frac=1, random_state=rng)
    relatives = others.groupby(["cluster50", "ec"])["sequence"].first().to_dict()
    drawn: list[dict[str, Any]] = []
    for kind, counts in _QUERIES.items():
        for is_enzyme, count in zip((True, False), counts, strict=True):
            side = pool[(pool["ec"] != "") == is_enzyme]
            for row in side.sample(min(count, len(side)), random_state=rng).to_dict("records"):
                relative = relatives.get((row["cluster50"], row["ec"])) if kind == "close" else None
                sequence = relative or row["sequence"]
                halved = rng.random() < _HALVED_SHARE
                drawn.append(
                    {
                        "sequence": random_half(sequence, rng) if halved else sequence,
                        "ec": row["ec"],
                        "kind": kind,
                        "cluster30": row["cluster30"],
                        "out50": -1 if kind == "close" else row["cluster50"],
                        "out30": row["cluster30"] if kind == "remote" else -1,
                        "own_family": -1 if relative else row["family"],
                    }
                )
    return pd.DataFrame(drawn)


def split_queries(
    queries: pd.DataFrame, validation: pd.DataFrame | None, seed: int
) -> pd.DataFrame:
    """All queries, each with a `part`: to `fit` on, to calibrate on (`tune`), or to `test` on.

    Validation proteins, whole and halved, are the last two. Without them, a fifth of the clusters.
    """
    rng = np.random.default_rng(seed)
    if validation is None:
        clusters = rng.permutation(np.unique(queries["cluster30"]))
        parts = np.resize(["test", "fit", "fit", "fit", "fit", "tune", *["fit"] * 4], len(clusters))
        return queries.assign(part=queries["cluster30"].map(pd.Series(parts, clusters)))
    usable = ~validation["unannotated"] & (validation["sequence"].str.len() >= MIN_LENGTH)
    whole = validation[usable]
    parts = np.resize(["tune", "test"], len(whole))
    if "part" in whole:
        parts = np.where(whole["part"] == "test", "test", "tune")
    whole = whole.assign(part=parts, kind=whole.get("kind", "validation"))
    halves = whole.assign(
        sequence=[random_half(sequence, rng) for sequence in whole["sequence"]],
        kind=whole["kind"] + ", halved",
    )
    outside = pd.concat([whole, halves])[["sequence", "ec", "kind", "part"]]
    outside = outside.assign(cluster30=-1, out50=-1, out30=-1, own_family=-1)
    return pd.concat([queries.assign(part="fit"), outside], ignore_index=True)
