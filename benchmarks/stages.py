"""What each stage costs on its own, which sets conf/resources.config."""

import shutil
import time
from argparse import Namespace
from itertools import cycle, islice
from tempfile import TemporaryDirectory

import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks import samples, shipped
from benchmarks.common import ENZYCLASS, once, run, show

CHUNK = "stage.chunks/000001.chunk"


def _cost(options: Namespace, *command: object) -> str:
    spent = run(ENZYCLASS, *command, "--threads", options.threads, cwd=options.work)
    return f"{spent.core_seconds:.1f} s, {spent.megabytes:.0f} MB"


def features(options: Namespace) -> None:
    """In core-seconds."""
    columns = []
    for size in (1, 1000):
        given, chains = samples.proteins(options, size), samples.structures(options, size)
        indexed = ("--engine", "mmseqs", "--database", "stage.index")
        commands = {
            "split": ("split", given, "--out", "stage.chunks"),
            "index, MMseqs2": ("index", "--engine", "mmseqs", "--out", "stage.index"),
            "profile, MMseqs2": ("profile", CHUNK, *indexed, "--out", "stage.profiles"),
            "secondary": ("secondary", "stage.profiles", "--out", "stage.ss"),
            "predict, nto1": (
                "predict", CHUNK, "--method", "nto1", "--profiles", "stage.profiles",
                "--partial", "--out", "stage.part",
            ),
            "motifs": ("motifs", "stage.profiles", "--out", "stage.motifs"),
            "embed": ("embed", CHUNK, "--out", "stage.embeddings"),
            "split, structures": ("split", chains, "--method", "bayes", "--out", "stage.chunks"),
            "descriptors": ("descriptors", CHUNK, "--out", "stage.descriptors"),
            "predict, bayes": (
                "predict", CHUNK, "--method", "bayes", "--descriptors", "stage.descriptors",
                "--partial", "--out", "stage.part",
            ),
        }  # fmt: skip
        columns.append([_cost(options, *command) for command in commands.values()])
    show(["stage", "1", "1000"], zip(commands, *columns, strict=True))


def training(options: Namespace) -> None:
    """On the shipped models' data, in core-seconds. Features that are already there are reused."""
    table, profiles = shipped.metazoa(options)
    paper = ("--method", "nto1", "--profiles", profiles, "--epochs", 80, "--run", 1)
    commands = {
        "filter, esm": ("filter", shipped.esm_table(options), "--method", "esm"),
        "filter, nto1": ("filter", *shipped.metazoa_filter(options)),
        "train, esm": ("train", *shipped.esm_training(options)),
        "train, one nto1 run of 80 epochs": ("train", table, *paper),
        "train, bayes": ("train", *shipped.bayes_training(options)),
    }
    with TemporaryDirectory(dir=options.work) as out:
        rows = ([name, _cost(options, *own, "--out", out)] for name, own in commands.items())
        show(["stage", "cost"], rows)


def results(options: Namespace) -> None:
    """Merging and scoring, and opening the report, on 1,000 explained rows repeated."""
    source, part = options.work / "explained1000", options.work / "stage.part"
    once(
        source, ENZYCLASS, "predict", samples.proteins(options, 1000), "--explain", "--out", source
    )
    _, *known = samples.labelled(options, 1000).read_text().splitlines()
    rows = []
    for size in (1, 1000, 20_000, 1_000_000):
        shutil.rmtree(part, ignore_errors=True)
        part.mkdir()
        in_full = size <= 20_000
        for name in ["predictions.tsv"] + ["residue_scores.tsv"] * in_full:
            header, *lines = (source / name).read_text().splitlines()
            (part / name).write_text(_repeated(header, lines, size))
        merged = _cost(options, "merge", part, "--out", "stage.merged")
        scored = ""
        if in_full:
            (part / "truth.tsv").write_text(_repeated("id\tec\tsequence", known, size))
            truth = ("--truth", part / "truth.tsv", "--out", "stage.scores")
            scored = _cost(options, "evaluate", part / "predictions.tsv", *truth)
        counted = _cost(options, "matrix", part, "--out", "stage.matrix")
        opening = np.median([_opening(options) for _ in range(3)], axis=0)
        rows.append([size, merged, scored, counted, *opening])
    show(["rows", "merge", "evaluate", "matrix", "report, MB", "opens, s", "sorts, s"], rows)


def _repeated(header: str, lines: list[str], size: int) -> str:
    numbered = enumerate(islice(cycle(lines), size))
    return header + "\n" + "".join(f"{number}_{line}\n" for number, line in numbered)


def _opening(options: Namespace) -> tuple[float, float, float]:
    report = options.work / "stage.merged" / "report.html"
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        start = time.perf_counter()
        page.goto(report.as_uri())
        page.wait_for_selector("body.live")
        opened = time.perf_counter()
        page.locator("#proteins").get_by_role("columnheader", name="Name").click()
        return report.stat().st_size / 1e6, opened - start, time.perf_counter() - opened
