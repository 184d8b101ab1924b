"""Every stage's arguments. Nothing heavy is imported here, so that help is instant."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from enzyclass import __version__
from enzyclass.nto1.settings import PRESETS, Settings
from enzyclass.options import CLASSIFIERS, ENGINES, METHODS, available_cores

Add = Callable[..., Any]


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"enzyclass: error: {message}; see `{self.prog} --help`\n")


def _number(kind: Any, low: float, high: float = float("inf")) -> Callable[[str], Any]:
    def number(text: str) -> Any:
        if not low <= kind(text) <= high:
            limit = f"{low} or more" if high == float("inf") else f"from {low} to {high}"
            raise argparse.ArgumentTypeError(f"{text} is not {limit}")
        return kind(text)

    return number


_COUNT, _WHOLE, _SHARE = _number(int, 1), _number(int, 0), _number(float, 0, 1)
_FILES: dict[str, Any] = {"type": Path, "nargs": "+", "default": [], "metavar": "FILE"}
NETWORK_OPTIONS: dict[str, tuple[Callable[[str], Any], str]] = {
    "window": (_COUNT, "residues in a window, odd"),
    "hidden": (_COUNT, "hidden units of the window network"),
    "features": (_COUNT, "features summed over the protein"),
    "output_hidden": (_COUNT, "hidden units of the output network"),
    "learning_rate": (_number(float, 1e-9), "learning rate"),
    "epochs": (_COUNT, "most passes over the training set"),
    "patience": (_WHOLE, "stop after this many epochs with no gain on validation; 0 never stops"),
    "repeats": (_COUNT, "runs for each test fold"),
}


def _out(add: Add, metavar: str = "DIR") -> None:
    add("--out", type=Path, required=True, metavar=metavar, help="where to write")


def _inputs(add: Add) -> None:
    add("input", type=Path, nargs="+", metavar="INPUT",
        help="FASTA, PDB or mmCIF, compressed or not; a folder or glob; - for stdin")  # fmt: skip


def _labelled(add: Add) -> None:
    add("labelled", type=Path, metavar="LABELLED", help="a labelled table or UniProt download")
    add("--enzyme-dat", type=Path, metavar="FILE",
        help="ENZYME's enzyme.dat: labels for FASTA, and the latest transfers")  # fmt: skip
    add("--folds", type=_number(int, 3), default=10, help="cross-validation folds (default: 10)")
    add("--seed", type=_WHOLE, default=0, help="random seed (default: 0)")


def _database(add: Add) -> None:
    add("--database", type=Path, metavar="FASTA",
        help="FASTA, BLAST database or index to search (default: shipped families)")  # fmt: skip
    add("--engine", choices=ENGINES, default=ENGINES[0], help="profile search (default: psiblast)")


def _model(add: Add) -> None:
    add("--method", choices=METHODS, help="(default: the model's, or else esm)")
    add("--model", type=Path, metavar="DIR", help="a trained model, as a folder or zipped")
    add("--classifier", choices=CLASSIFIERS, help="bayes: naive-bayes picks the paper's model")


def _encoder(add: Add) -> None:
    add("--encoder", help="esm: an ESM-2 folder or Hugging Face name (default: the model's, or 8M)")


def _nto1_sources(add: Add) -> None:
    _database(add)
    add("--profiles", **_FILES, help="profiles from `enzyclass profile`, in place of a search")
    add("--secondary", **_FILES, help="msa+ss: `enzyclass secondary` tables or Porter's .ss3 files")
    add("--secondary-model", type=Path, metavar="DIR", help="msa+ss: a retrained predictor")


def _sources(add: Add) -> None:
    _nto1_sources(add)
    _encoder(add)
    add("--descriptors", **_FILES, help="bayes: descriptors from `enzyclass descriptors`")


def _predict(add: Add) -> None:
    _inputs(add)
    _out(add)
    _model(add)
    add("--min-probability", type=_SHARE, metavar="P",
        help="cut calls to the deepest level this likely (default: 0.7 for esm, or 0)")  # fmt: skip
    add("--explain", action="store_true", help="also score each residue and list the top motifs")
    add("--partial", action="store_true", help="write only what `enzyclass merge` needs")
    _sources(add)


def _filter(add: Add) -> None:
    _labelled(add)
    _out(add)
    add("--method", choices=METHODS[:2],
        help="nto1 also drops non-enzymes; esm keeps redundancy and clusters it")  # fmt: skip
    add("--taxon", help="keep one taxon, by name or NCBI id, such as Metazoa")
    add("--classes", type=_number(int, 1, 7), nargs="+", default=[], metavar="N",
        help="main classes to keep (default: all)")  # fmt: skip
    add("--min-length", type=_number(int, 20), default=50, help="in residues (default: 50)")
    add("--max-length", type=_number(int, 20, 100_000), default=100_000, help="(default: 100000)")
    add("--max-identity", type=_number(float, 1, 100), default=30, help="in percent (default: 30)")
    add("--identity-over", choices=("alignment", "shorter"), default="alignment",
        help="count identity over the alignment (default) or the shorter protein")  # fmt: skip
    add("--aligner", choices=("auto", "blast", "diamond", "mmseqs"), default="auto",
        help="auto (default) is BLAST+ up to 2,000 proteins, then DIAMOND")  # fmt: skip


def _index(add: Add) -> None:
    _out(add)
    _database(add)


def _profile(add: Add) -> None:
    _inputs(add)
    _out(add, "FILE")
    _database(add)


def _secondary(add: Add) -> None:
    add("profiles", type=Path, nargs="+", metavar="PROFILES", help="from `enzyclass profile`")
    _out(add, "TSV")
    add("--model", type=Path, metavar="DIR", help="from `enzyclass train-secondary`")
    add("--ss3-dir", type=Path, metavar="DIR", help="also write Porter's .ss3, a file a protein")


def _train_secondary(add: Add) -> None:
    add("table", type=Path, metavar="TSV", help="columns id, sequence, ss3 and, optionally, mask")
    add("--validation", type=Path, required=True, metavar="TSV", help="the same, to score on")
    _out(add)
    _database(add)
    add("--profiles", **_FILES, help="profiles of both tables, in place of a search")
    add("--epochs", type=_COUNT, default=5, help="(default: 5)")
    add("--members", type=_COUNT, default=2, help="networks in the ensemble (default: 2)")
    add("--seed", type=_WHOLE, default=0, help="random seed (default: 0)")


def _descriptors(add: Add) -> None:
    _inputs(add)
    _out(add, "FILE")
    add("--tsv", type=Path, metavar="TSV", help="also write the table of residues")
    add("--profiles", **_FILES, help="adds conservation to the descriptors")


def _embed(add: Add) -> None:
    _inputs(add)
    _out(add, "FILE")
    _encoder(add)


def _train(add: Add) -> None:
    _labelled(add)
    _out(add)
    add("--method", choices=METHODS, default=METHODS[0], help="(default: esm)")
    add("--checkpoints", type=Path, metavar="DIR",
        help="where unfinished work is kept, to resume from (default: in --out)")  # fmt: skip
    _sources(add)
    add("--embeddings", **_FILES, help="esm: embeddings from `enzyclass embed`")
    add("--validation", type=Path, metavar="TSV", help="esm: proteins to calibrate and score on")
    add("--keep-out", action="store_true", help="esm: never add held-out rows to the reference")
    add("--preset", choices=list(PRESETS), default="paper", help="nto1: (default: paper)")
    add("--encoding", choices=("msa", "msa+ss"), default="msa", help="nto1: (default: msa)")
    for name, (kind, meaning) in NETWORK_OPTIONS.items():
        paper = getattr(Settings(), name)
        add(f"--{name.replace('_', '-')}", type=kind, help=f"nto1: {meaning} (paper: {paper})")
    add("--device", choices=("cpu", "cuda"), default="cpu", help="nto1: (default: cpu)")
    add("--run", type=_COUNT, help="nto1: train only this run, into --checkpoints")
    add("--structures", type=Path, metavar="DIR", help="bayes: the structures, named by id")
    add("--classifier", choices=CLASSIFIERS, default="ensemble", help="bayes: (default: ensemble)")
    add("--protocol", choices=("sound", "paper"), default="sound",
        help="bayes: paper resamples before it splits, which inflates scores")  # fmt: skip
    add(
        "--coefficients",
        type=_number(int, 1, 40),
        default=40,
        help="bayes: DCT terms (default: 40)",
    )


def _evaluate(add: Add) -> None:
    add("predictions", type=Path, metavar="PREDICTIONS", help="our table, or id and EC columns")
    add("--truth", type=Path, required=True, metavar="TSV", help="a labelled table")
    _out(add)


def _motifs(add: Add) -> None:
    add("profiles", type=Path, nargs="+", metavar="PROFILES", help="the proteins to mine")
    _out(add)
    add("--model", type=Path, metavar="DIR", help="an nto1 model (default: the shipped one)")
    add("--secondary", **_FILES, help="msa+ss: `enzyclass secondary` tables or Porter's .ss3 files")
    add("--per-class", type=_COUNT, default=3, help="motifs for each class (default: 3)")


def _split(add: Add) -> None:
    _inputs(add)
    _out(add)
    _model(add)
    add("--chunk-size", type=_COUNT, help="records in a chunk (default: suited to the method)")
    add("--engine", choices=ENGINES, default=ENGINES[0], help="nto1: the search that will follow")


def _merge(add: Add) -> None:
    add("parts", type=Path, nargs="+", metavar="DIR", help="from `predict --partial`, in order")
    _out(add)


def _annotate(add: Add) -> None:
    add("predictions", type=Path, metavar="PREDICTIONS", help="a predictions.tsv")
    add("--feature-table", type=Path, required=True, metavar="TBL",
        help="the genome's NCBI feature table, as Prokka, Bakta or funannotate write")  # fmt: skip
    _out(add, "TBL")


def _samples(add: Add) -> None:
    add("sheet", type=Path, metavar="SHEET", help="a table with the columns sample and input")
    _out(add, "JSON")


def _matrix(add: Add) -> None:
    add("results", type=Path, nargs="+", metavar="DIR", help="result folders, named by sample")
    _out(add, "TSV")


STAGES: dict[str, tuple[Callable[[Add], None], str, str]] = {
    "predict": (_predict, "predicting", "say which proteins are enzymes, and their EC numbers"),
    "evaluate": (_evaluate, "scoring", "score predictions against known EC numbers"),
    "annotate": (_annotate, "predicting", "add the calls to a genome's table for NCBI"),
    "train": (_train, "training", "train a method on labelled proteins"),
    "filter": (_filter, "filtering", "select a training set and remove its redundancy"),
    "index": (_index, "features", "index a search database once, for many searches"),
    "profile": (_profile, "features", "compute sequence profiles"),
    "secondary": (_secondary, "features", "predict secondary structure from profiles"),
    "train-secondary": (_train_secondary, "training", "retrain the secondary-structure predictor"),
    "descriptors": (_descriptors, "features", "compute per-residue descriptors of structures"),
    "embed": (_embed, "features", "compute ESM-2 embeddings, for training"),
    "motifs": (_motifs, "features", "mine an N-to-1 ensemble for each class's motifs"),
    "split": (_split, "predicting", "check input and cut it into chunks"),
    "merge": (_merge, "predicting", "join the predictions of chunks and write the report"),
    "samples": (_samples, "predicting", "check a sample sheet"),
    "matrix": (_matrix, "predicting", "count EC numbers by sample"),
}


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="enzyclass", description="Enzyme annotation with calibrated confidence.")
    parser.add_argument("--version", action="version", version=f"enzyclass {__version__}")
    parser.add_argument("--debug", action="store_true", help="show the traceback of an error")
    stages = parser.add_subparsers(required=True, metavar="STAGE")
    for name, (declare, module, summary) in STAGES.items():
        stage = stages.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        stage.set_defaults(handler=f"{module}:run_{name.replace('-', '_')}")
        add = stage.add_argument
        declare(add)
        add("--threads", type=_COUNT, default=available_cores(), metavar="N", help="(default: all)")
        add("--quiet", action="store_true", help="print only warnings and errors")
        add("--debug", action="store_true", default=argparse.SUPPRESS, help="show tracebacks")
        add("--version", action=_Versions, nargs=0, help="print the versions of all programs")
    return parser


class _Versions(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any) -> None:
        from enzyclass.programs import versions

        print("\n".join(f"{name}: {version}" for name, version in versions().items()))
        parser.exit()
