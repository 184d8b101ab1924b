"""How many of M-CSA's catalytic residues are in each method's top tenth of residues."""

import numpy as np

from benchmarks.common import ENZYCLASS, arguments, as_fasta, once, read, run, show
from enzyclass.alphabet import encode
from enzyclass.esm.model import EsmModel
from enzyclass.esm.searcher import Query
from enzyclass.io.explanations import SCORES, read_explanations
from enzyclass.io.models import SHIPPED, open_model
from enzyclass.io.profiles import read_profiles
from enzyclass.io.sequences import write_numbered_fasta
from enzyclass.nto1.model import importance
from enzyclass.reference.store import stored_sequences

_SAME_FAMILY = 0.5


def enrichment(scores, sites):
    rng, found = np.random.default_rng(0), 0
    for own, catalytic in zip(scores, sites, strict=True):
        ranks = np.lexsort((rng.random(len(own)), -np.asarray(own))).argsort()
        found += (ranks[catalytic] < len(own) / 10).sum()
    return 10 * found / sum(map(len, sites))


def main() -> None:
    options = arguments(__doc__)
    table = read(options.data / "benchmarks" / "mcsa_catalytic_residues.tsv")
    sequences = table["sequence"].tolist()
    sites = [[int(site[1:]) - 1 for site in cell.split(";")] for cell in table["residues"]]
    stored = open_model(SHIPPED / "esm")
    model = EsmModel.load(stored, None, options.threads)
    clusters = model.searcher.reference.clusters[:, 0]

    def own_cluster(_, __, hits):
        return clusters[hits.families[0]] if (hits.identity[:1] >= _SAME_FAMILY).any() else -1

    own = list(model.searcher.homologues([Query(text) for text in sequences], own_cluster))
    queries = [Query(text, (cluster, -1)) for text, cluster in zip(sequences, own, strict=True)]
    by_esm = [answer.residue_scores for answer in model.answer(queries, 0.7, explain=True)]

    database, out = options.work / "without_mcsa.faa", options.work / "explained"
    others = zip(stored_sequences(stored), np.isin(clusters, own), strict=True)
    write_numbered_fasta(database, (text for text, left_out in others if text and not left_out))
    query, profiles = as_fasta(options.work / "mcsa.faa", table), options.work / "mcsa.profiles"
    search = ("--engine", "mmseqs", "--database", database, "--threads", options.threads)
    once(profiles, ENZYCLASS, "profile", query, *search, "--out", profiles)
    explain = ("--method", "nto1", "--profiles", profiles, "--explain")
    run(ENZYCLASS, "predict", query, *explain, "--out", out)
    by_nto1 = [explanation.scores for explanation in read_explanations(out / SCORES)]

    # The baseline is given the benchmark's own rates, which is the best that types alone can do.
    codes = [encode(text) for text in sequences]
    catalytic = np.concatenate([own[at] for own, at in zip(codes, sites, strict=True)])
    rates = np.bincount(catalytic, None, 21) / (np.bincount(np.concatenate(codes), None, 21) + 1)
    rankings = {
        "esm": by_esm,
        "nto1": by_nto1,
        "nto1 without its network": list(map(importance, read_profiles([profiles]).items)),
        "amino-acid type": [rates[own] for own in codes],
    }
    show(["", "enrichment"], [[name, enrichment(own, sites)] for name, own in rankings.items()])


if __name__ == "__main__":
    main()
