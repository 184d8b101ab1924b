"""Trains the shipped models, by the commands that users have, into the work folder."""

from argparse import Namespace
from pathlib import Path

from benchmarks.common import ENZYCLASS, arguments, once, read, swissprot

# The paper trains for 1,000 epochs; on this set, validation accuracy has levelled off by 80.
NTO1_SETTINGS = {
    "paper_msa": ["--epochs", 80, "--patience", 25],
    "paper_msa_ss": ["--epochs", 80, "--patience", 25, "--encoding", "msa+ss"],
    "tuned_msa": ["--preset", "tuned"],
}


def train(run: Namespace, name: str, *options: object) -> Path:
    out = run.work / name
    once(out / "model.json", ENZYCLASS, "train", *options, "--out", out, "--threads", run.threads)
    return out


def esm_table(run: Namespace) -> Path:
    table = run.work / "swissprot.tsv"
    if not table.exists():
        proteins = swissprot(run.data, "enzymes", "partial_ec", "non_enzymes")
        proteins = proteins.query("evidence != 'no_mf'").rename(columns={"in_debian": "shareable"})
        columns = ["accession", "ec", "cluster50", "cluster30", "shareable", "held_out", "sequence"]
        proteins[columns].to_csv(table, sep="\t", index=False)
    return table


def esm_training(run: Namespace) -> tuple[object, ...]:
    validation = run.data / "benchmarks" / "validation.tsv"
    return esm_table(run), "--validation", validation, "--checkpoints", run.work / "embeddings"


def esm(run: Namespace, keep_out: bool = False) -> Path:
    if keep_out:
        return train(run, "esm_validation", *esm_training(run), "--keep-out")
    return train(run, "esm", *esm_training(run))


def metazoa_filter(run: Namespace) -> tuple[object, ...]:
    enzymes = run.data / "swissprot" / "enzymes.tsv.xz"
    return enzymes, "--method", "nto1", "--taxon", "Metazoa", "--classes", *range(1, 7)


def metazoa(run: Namespace) -> tuple[Path, Path]:
    """The rebuilt set of the N-to-1 paper, and its profiles."""
    folder, profiles = run.work / "metazoa", run.work / "metazoa.profiles"
    once(folder / "filtered.tsv", ENZYCLASS, "filter", *metazoa_filter(run), "--out", folder)
    search = ("profile", folder / "filtered.fasta", "--engine", "mmseqs", "--out", profiles)
    return folder / "filtered.tsv", once(profiles, ENZYCLASS, *search)


def nto1(run: Namespace, name: str = "tuned_msa") -> Path:
    table, profiles = metazoa(run)
    return train(run, name, table, "--method", "nto1", "--profiles", profiles, *NTO1_SETTINGS[name])


def secondary(run: Namespace) -> Path:
    folder, out = run.data / "secondary_structure", run.work / "secondary"
    tables = (folder / "netsurfp2_train.tsv.gz", "--validation", folder / "netsurfp2_valid.tsv.gz")
    command = ("train-secondary", *tables, "--engine", "mmseqs", "--out", out)
    return once(out / "model.json", ENZYCLASS, *command).parent


def bayes_training(run: Namespace) -> tuple[object, ...]:
    folder = run.data / "structures"
    table, described = run.work / "nr30.tsv", run.work / "chains.descriptors"
    read(folder / "labels.tsv").query("nr30 == '1'").to_csv(table, sep="\t", index=False)
    once(described, ENZYCLASS, "descriptors", folder / "chains", "--out", described)
    return table, "--method", "bayes", "--descriptors", described


def bayes(
    run: Namespace, classifier: str = "ensemble", protocol: str = "sound", terms: int = 40
) -> Path:
    design = ("--classifier", classifier, "--protocol", protocol, "--coefficients", terms)
    return train(run, f"{classifier}_{protocol}_{terms}", *bayes_training(run), *design)


MODELS = {
    "esm": esm,
    "secondary": secondary,
    "nto1": nto1,
    "bayes": bayes,
    "naive-bayes": lambda run: bayes(run, "naive-bayes"),
}

if __name__ == "__main__":
    chosen = arguments(__doc__, models=list(MODELS))
    for model in chosen.models:
        print(f"models/{model} takes model.json and its files from {MODELS[model](chosen)}")
