"""Wall time and peak memory of each method and stage, through each interface, at several sizes.

Run it under `setup/with-docker`. Memory is that of the largest process outside a container, so for
`docker` it is the head process's. `galaxy` runs sequences, without containers, from the click to
the finished table, and needs `make galaxy` to have run once.
"""

import sys
from argparse import Namespace
from collections import Counter

from benchmarks import galaxy_job, samples, stages
from benchmarks.common import BIN, ENZYCLASS, ROOT, arguments, read, run, show

INTERFACES = ["api", "cli", "nextflow", "docker", "galaxy"]
LADDER = ["1", "1000", "20000"]
# The options and the sizes of each. PSI-BLAST takes seconds a protein.
PREDICTIONS = {
    "esm": ({}, [*LADDER, "100000"]),
    "psiblast": ({"method": "nto1"}, ["1", "10"]),
    "mmseqs": ({"method": "nto1", "engine": "mmseqs"}, LADDER),
    "bayes": ({"method": "bayes"}, LADDER),
}
STAGES = {"features": stages.features, "results": stages.results, "training": stages.training}
TRACE = "trace { raw = true }"


def timed(options: Namespace, part: str, size: int, interface: str) -> list[object]:
    chosen = PREDICTIONS[part][0]
    given = (samples.structures if part == "bayes" else samples.proteins)(options, size)
    if interface == "galaxy":
        return [part, size, interface, f"{galaxy_job.seconds(given, chosen):.1f}", "", ""]
    flags = [word for name, value in chosen.items() for word in (f"--{name}", value)]
    pipeline = (BIN / "nextflow", "run", ROOT / "main.nf", "--input", given, *flags)
    call = f"import enzyclass; enzyclass.predict({str(given)!r}, **{chosen})"
    commands = {
        "api": (sys.executable, "-c", call),
        "cli": (ENZYCLASS, "predict", given, *flags, "--out", "timed"),
        "nextflow": pipeline,
        "docker": (*pipeline, "-profile", "docker"),
    }
    spent = run(*commands[interface], cwd=options.work)
    by_stage = Counter()
    if interface in ("nextflow", "docker"):
        trace = read(options.work / "results" / "pipeline_info" / "trace.tsv")
        for name, milliseconds in zip(trace["name"], trace["realtime"], strict=True):
            by_stage[name.split()[0].split(":")[-1].lower()] += int(milliseconds) / 1000
    inside = ", ".join(f"{name} {seconds:.1f}" for name, seconds in by_stage.items())
    return [part, size, interface, f"{spent.seconds:.1f}", round(spent.megabytes), inside]


def main() -> None:
    sizes = sorted({size for _, ladder in PREDICTIONS.values() for size in ladder}, key=int)
    options = arguments(__doc__, parts=[*PREDICTIONS, *STAGES], sizes=sizes, interfaces=INTERFACES)
    (options.work / "nextflow.config").write_text(TRACE)
    # Building images and compiling kernels happen once, so they are not timed.
    if "docker" in options.interfaces:
        run(ROOT / "containers" / "build")
    for given in (("proteins.faa",), ("structures", "--method", "bayes")):
        run(ENZYCLASS, "predict", *given, "--out", options.work / "timed", cwd=ROOT / "examples")
    for part in options.parts:
        if part in STAGES:
            STAGES[part](options)
            continue
        rows = (
            timed(options, part, int(size), interface)
            for size in PREDICTIONS[part][1]
            if size in options.sizes
            for interface in options.interfaces
            if (part, interface) != ("bayes", "galaxy")
        )
        show(["method", "records", "interface", "seconds", "MB", "seconds in each stage"], rows)


if __name__ == "__main__":
    main()
