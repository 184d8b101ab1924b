"""The frozen ESM-2 encoder: one vector a protein."""

import json
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file

from enzyclass.alphabet import AMINO_ACIDS, encode
from enzyclass.errors import EnzyclassError
from enzyclass.esm.graph import build

DEFAULT = "facebook/esm2_t6_8M_UR50D@c731040fcd8d73dceaa04b0a8e6329b345b0f5df"
# Attention costs the square of this, and dominates the encoder's time beyond it.
WINDOW = 512
_FILES = ("config.json", "vocab.txt", "model.safetensors")


def locate(name: str) -> tuple[Path, str]:
    """The folder of an encoder, given that or `owner/model[@revision]`, and its pinned name."""
    if Path(name).is_dir():
        return Path(name), str(Path(name).resolve())
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    repository, _, revision = name.partition("@")
    try:
        for file in _FILES:
            cached = revision and try_to_load_from_cache(repository, file, revision=revision)
            path = cached or hf_hub_download(repository, file, revision=revision or None)
    except Exception as error:
        raise EnzyclassError(
            f"cannot get the encoder {name} ({type(error).__name__}); with no network or no "
            f"writable HOME, put its {', '.join(_FILES)} in a folder and give that as --encoder"
        ) from error
    folder = Path(str(path)).parent
    return folder, f"{repository}@{folder.name}"


@dataclass(frozen=True)
class Encoder:
    """Runs each window alone on one thread, so a result never depends on other proteins."""

    name: str
    checksum: int
    _session: Any
    _vocabulary: list[str]

    @classmethod
    def load(cls, name: str | None) -> "Encoder":
        folder, pinned = locate(name or DEFAULT)
        on_gpu = "CUDAExecutionProvider" in onnxruntime.get_available_providers()
        try:
            weights = load_file(folder / "model.safetensors")
            config = json.loads((folder / "config.json").read_bytes())
            graph, constants = build(weights, config, quantise=not on_gpu)
            vocabulary = (folder / "vocab.txt").read_text().split()
        except (SafetensorError, KeyError, ValueError, FileNotFoundError) as error:
            raise EnzyclassError(f"{folder}: not a whole ESM-2 encoder ({error})") from error
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        values = [onnxruntime.OrtValue.ortvalue_from_numpy(value) for value in constants.values()]
        options.add_external_initializers(list(constants), values)
        providers = ["CUDAExecutionProvider"] * on_gpu + ["CPUExecutionProvider"]
        session = onnxruntime.InferenceSession(graph, options, providers=providers)
        checksum = zlib.crc32(weights["esm.encoder.emb_layer_norm_after.weight"].tobytes())
        return cls(pinned, checksum, session, vocabulary)

    def __call__(self, sequence: str) -> NDArray[np.float32]:
        """The last layers' means and the last layer's maximum, over all residues."""
        start, end, *letters = map(self._vocabulary.index, ["<cls>", "<eos>", *AMINO_ACIDS, "X"])
        tokens = np.array(letters)[encode(sequence)]
        windows = np.array_split(tokens, -(-len(tokens) // WINDOW))
        outputs = [
            self._session.run(None, {"tokens": np.concatenate([[start], window, [end]])[None]})
            for window in windows
        ]
        means, peaks = zip(*outputs, strict=True)
        mean = np.average(means, axis=0, weights=[len(window) for window in windows])
        return np.hstack([mean, np.max(peaks, axis=0)], dtype=np.float32)[0]  # type: ignore[no-any-return]
