"""Versioned files of arrays: safetensors, with a JSON description stored as one more array."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from enzyclass.errors import EnzyclassError
from enzyclass.io.atomic import staged_file

FORMAT_VERSION = 1
Arrays = dict[str, NDArray[Any]]


def to_bytes(arrays: Mapping[str, NDArray[Any]]) -> bytes:
    return save({name: np.ascontiguousarray(array) for name, array in arrays.items()})


def check_version(description: Mapping[str, Any], path: Path) -> None:
    if description["format_version"] > FORMAT_VERSION:
        raise EnzyclassError(
            f"{path}: format version {description['format_version']} is from a newer enzyclass; "
            "upgrade to open it"
        )


def write_arrays(path: Path, kind: str, description: Mapping[str, Any], arrays: Arrays) -> None:
    header = json.dumps({"kind": kind, "format_version": FORMAT_VERSION, **description}).encode()
    with staged_file(path) as partial:
        partial.write_bytes(to_bytes({"description": np.frombuffer(header, np.uint8), **arrays}))


def read_arrays(path: Path, kind: str) -> tuple[dict[str, Any], Arrays]:
    try:
        arrays = load_file(path)
        description = json.loads(arrays.pop("description").tobytes())
        if description["kind"] != kind:
            raise KeyError(kind)
    except (SafetensorError, KeyError, ValueError) as error:
        raise EnzyclassError(
            f"{path}: not a whole {kind} file of enzyclass; write it again"
        ) from error
    check_version(description, path)
    return description, arrays


def nested(part: str, arrays: Arrays) -> Arrays:
    return {f"{part}/{name}": array for name, array in arrays.items()}


def within(arrays: Arrays, part: str) -> Arrays:
    """The inverse of `nested`."""
    prefix = f"{part}/"
    return {name.removeprefix(prefix): a for name, a in arrays.items() if name.startswith(prefix)}
