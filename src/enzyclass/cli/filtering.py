"""`filter`."""

import logging
from argparse import Namespace

from enzyclass import programs
from enzyclass.dataset.aligners import PROGRAMS
from enzyclass.dataset.folds import stratified_folds
from enzyclass.dataset.redundancy import choose_aligner, reduce_redundancy
from enzyclass.dataset.selection import select
from enzyclass.io.atomic import staged_folder, write_json
from enzyclass.io.labels import read_labelled, write_labelled
from enzyclass.io.sequences import write_fasta

log = logging.getLogger(__name__)


def run_filter(arguments: Namespace) -> None:
    for_esm = arguments.method == "esm"
    if arguments.aligner != "auto" and not for_esm:
        programs.require(PROGRAMS[arguments.aligner])
    labelled = read_labelled(arguments.labelled, arguments.enzyme_dat)
    chosen = select(
        labelled,
        taxon=arguments.taxon,
        min_length=arguments.min_length,
        max_length=arguments.max_length,
        non_enzymes=arguments.method != "nto1",
        one_class=not for_esm,
        classes=arguments.classes,
        repeats=for_esm,
    )
    summary: dict[str, object] = {}
    if for_esm:
        from enzyclass.esm.dataset import build_dataset

        dataset = build_dataset(chosen.proteins, arguments.seed, arguments.threads)
        proteins, needed = dataset.proteins, dataset.to_embed()
        sequences = [(f"s{number}", sequence) for number, sequence in enumerate(needed)]
    else:
        aligner = choose_aligner(arguments.aligner, len(chosen.proteins))
        if arguments.max_identity < 100:
            reduce_redundancy(
                chosen,
                max_identity=arguments.max_identity,
                over=arguments.identity_over,
                aligner=aligner,
                threads=arguments.threads,
                seed=arguments.seed,
            )
            summary["aligner"] = {aligner: programs.version(PROGRAMS[aligner])}
        classes = chosen.proteins["ec"].str[:1].tolist()
        folds = stratified_folds(classes, arguments.folds, arguments.seed)
        proteins = chosen.proteins.assign(fold=folds + 1)
        sequences = list(zip(proteins["id"], proteins["sequence"], strict=True))
    by_class = proteins["ec"].str[:1].replace("", "non-enzyme").value_counts().sort_index()
    summary |= {
        "read": len(labelled),
        "dropped": {reason: len(ids) for reason, ids in chosen.dropped.items()},
        "kept": len(proteins),
        "kept_by_class": by_class.to_dict(),
    }
    with staged_folder(arguments.out) as scratch:
        write_labelled(scratch / "filtered.tsv", proteins)
        write_fasta(scratch / "filtered.fasta", sequences)
        write_json(scratch / "filter.json", summary)
        lines = (f"{name}\t{reason}\n" for reason, ids in chosen.dropped.items() for name in ids)
        (scratch / "dropped.tsv").write_text("id\treason\n" + "".join(lines), "utf-8")
    chosen.report()
    log.info("kept %d of %d proteins in %s", len(proteins), len(labelled), arguments.out)
