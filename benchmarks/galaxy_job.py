"""The time of the predict tool on a Galaxy server, which starts on first use."""

import atexit
import sys
import tempfile
import time
from contextlib import ExitStack
from functools import cache
from pathlib import Path

from benchmarks.common import ROOT

_PORT = 8088


@cache
def _history():
    sys.path.insert(0, str(ROOT / "galaxy"))
    from history import History
    from server import running

    stack = ExitStack()
    atexit.register(stack.close)
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    return History(stack.enter_context(running(folder, _PORT, docker=False)), folder)


def seconds(proteins: Path, options: dict[str, str]) -> float:
    history, fields = _history(), {"method": "model|method", "engine": "search|engine"}
    history.finished(uploaded := history.upload(proteins, "fasta"))
    inputs = {"input|proteins": uploaded} | {fields[name]: own for name, own in options.items()}
    start = time.perf_counter()
    history.fetch(history.predict(inputs))
    return time.perf_counter() - start
