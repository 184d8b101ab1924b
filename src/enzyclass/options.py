"""What a prediction can be asked, by any interface."""

import os
from dataclasses import dataclass, field
from pathlib import Path

METHODS = ("esm", "nto1", "bayes")
ENGINES = ("psiblast", "mmseqs")
CLASSIFIERS = ("naive-bayes", "svm", "simple-svm", "tree", "forest", "mlp", "ensemble")
DEFAULT_MIN_PROBABILITY = {"esm": 0.7, "nto1": 0.0, "bayes": 0.0}


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True)
class Sources:
    """Where a method's features come from: earlier stages' files, or the means to make them."""

    database: Path | None = None
    engine: str = ENGINES[0]
    profiles: tuple[Path, ...] = ()
    secondary: tuple[Path, ...] = ()
    secondary_model: Path | None = None
    descriptors: tuple[Path, ...] = ()
    encoder: str | None = None
    threads: int = field(default_factory=available_cores)
