"""Wall time and peak memory of each method and stage, through each interface, at several sizes.

Run it under `setup/with-docker`. Memory is that of the largest process: for the pipeline, the head
process or a task outside a container.
"""

import sys
from argparse import Namespace
from itertools import cycle, islice
from pathlib import Path

from benchmarks.common import BIN, ENZYCLASS, ROOT, arguments, as_fasta, run, show, swissprot

API = "import enzyclass, sys; enzyclass.predict(sys.argv[1], method=sys.argv[2])"
# PSI-BLAST takes seconds a protein, and a structure is a hundred times a sequence's size.
LADDERS = {"esm": [1, 1000, 20_000], "nto1": [1, 10], "bayes": [1, 1000]}
INTERFACES = ["api", "cli", "nextflow", "docker"]


def sample(options: Namespace, method: str, size: int) -> Path:
    if method != "bayes":
        path = options.work / f"sample{size}.faa"
        if not path.exists():
            proteins = swissprot(options.data, "enzymes", "non_enzymes").query(
                "evidence != 'no_mf'"
            )
            as_fasta(path, proteins.sample(size, random_state=0))
        return path
    folder = options.work / f"structures{size}"
    if not folder.exists():
        folder.mkdir()
        files = cycle(sorted((options.data / "structures" / "chains").iterdir()))
        for number, file in enumerate(islice(files, size)):
            (folder / f"{number}.pdb.gz").write_bytes(file.read_bytes())
    return folder


def cost(*command: object, cwd: Path) -> str:
    spent = run(*command, cwd=cwd)
    return f"{spent.seconds:.1f} s, {spent.megabytes:.0f} MB"


def methods(options: Namespace, ladders: dict[str, list[int]], interfaces: list[str]) -> None:
    rows = []
    for method, sizes in ladders.items():
        for size in sizes:
            given = sample(options, method, size)
            pipeline = (
                BIN / "nextflow",
                "run",
                ROOT / "main.nf",
                "--input",
                given,
                "--method",
                method,
            )
            commands = {
                "api": (sys.executable, "-c", API, given, method),
                "cli": (ENZYCLASS, "predict", given, "--method", method, "--out", "timed"),
                "nextflow": pipeline,
                "docker": (*pipeline, "-profile", "docker"),
            }
            rows.append(
                [method, size, *(cost(*commands[name], cwd=options.work) for name in interfaces)]
            )
    show(["method", "records", *interfaces], rows)


def stages(options: Namespace) -> None:
    rows, chunk = [], "stage.chunks/000001.chunk"
    for size in (1, 1000):
        given, structures = sample(options, "esm", size), sample(options, "bayes", size)
        commands = [
            ("split", given, "--out", "stage.chunks"),
            ("profile", chunk, "--engine", "mmseqs", "--out", "stage.profiles"),
            ("secondary", "stage.profiles", "--out", "stage.ss"),
            (
                "predict",
                chunk,
                "--method",
                "nto1",
                "--profiles",
                "stage.profiles",
                "--partial",
                "--out",
                "stage.part",
            ),
            ("merge", "stage.part", "--out", "timed"),
            ("embed", chunk, "--out", "stage.embeddings"),
            ("descriptors", structures, "--out", "stage.descriptors"),
        ]
        rows.append([cost(ENZYCLASS, *command, cwd=options.work) for command in commands])
    show(["stage", "1", "1000"], zip((command[0] for command in commands), *rows, strict=True))


if __name__ == "__main__":
    chosen = arguments(__doc__, parts=[*LADDERS, "stages", "large"])
    run(ROOT / "containers" / "build")
    for part in chosen.parts:
        if part == "stages":
            stages(chosen)
        elif part == "large":
            methods(chosen, {"esm": [100_000]}, ["cli", "nextflow"])
        else:
            methods(chosen, {part: LADDERS[part]}, INTERFACES)
