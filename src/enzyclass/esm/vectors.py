"""The encoder's vectors for training: computed in chunks, kept in files, found by sequence."""

import hashlib
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from enzyclass.errors import EnzyclassError
from enzyclass.esm.encoder import Encoder
from enzyclass.io.arrays import read_arrays, write_arrays
from enzyclass.progress import track

KIND = "embedding"
_PROTEINS_A_FILE = 500


def embed_to_file(path: Path, sequences: Sequence[str], encoder: Encoder, threads: int) -> None:
    with ThreadPoolExecutor(threads) as pool:
        vectors = np.array(list(pool.map(encoder, sequences)), np.float32)
    description = {"encoder": encoder.checksum, "sequences": list(sequences)}
    write_arrays(path, KIND, description, {"vectors": vectors})


class Vectors:
    """Those in the `given` files, or `kept` by an earlier run. Others are computed and kept."""

    def __init__(self, encoder: Encoder, given: Sequence[Path], kept: Path, threads: int):
        self.encoder, self._threads = encoder, threads
        self._folder = kept / f"embeddings-{encoder.checksum}"
        self._known: dict[str, NDArray[Any]] = {}
        for path in [*given, *sorted(self._folder.glob("*.embeddings"))]:
            self._read(path)

    def _read(self, path: Path) -> None:
        description, arrays = read_arrays(path, KIND)
        if description["encoder"] != self.encoder.checksum:
            raise EnzyclassError(f"{path}: made by another encoder; give that one as --encoder")
        self._known.update(zip(description["sequences"], arrays["vectors"], strict=True))

    def of(self, sequences: Iterable[str]) -> NDArray[Any]:
        wanted = list(sequences)
        missing = [sequence for sequence in dict.fromkeys(wanted) if sequence not in self._known]
        for start in track(range(0, len(missing), _PROTEINS_A_FILE), "embedding chunks"):
            chunk = missing[start : start + _PROTEINS_A_FILE]
            name = hashlib.sha256(" ".join(chunk).encode()).hexdigest()[:16]
            embed_to_file(self._folder / f"{name}.embeddings", chunk, self.encoder, self._threads)
            self._read(self._folder / f"{name}.embeddings")
        return np.array([self._known[sequence] for sequence in wanted])
