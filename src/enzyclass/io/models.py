"""Model folders: `model.json` and the data files that it lists, as a folder or zipped."""

import json
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from safetensors.numpy import load

from enzyclass import __version__
from enzyclass.errors import EnzyclassError
from enzyclass.io.arrays import FORMAT_VERSION, Arrays, check_version
from enzyclass.io.atomic import staged_folder, write_json

SHIPPED = Path(__file__).parents[1] / "models"
WEIGHTS = "weights.safetensors"


@dataclass(frozen=True)
class StoredModel:
    path: Path
    root: Path | zipfile.Path
    description: dict[str, Any]

    @property
    def method(self) -> str:
        return str(self.description["method"])

    def read(self, name: str) -> bytes:
        try:
            content = (self.root / name).read_bytes()
        except (FileNotFoundError, zipfile.BadZipFile, zlib.error):
            content = None
        if content is None or zlib.crc32(content) != self.description["crc32"].get(name):
            raise EnzyclassError(
                f"{self.path}: {name} is missing, truncated or from another model; "
                "copy the whole model again"
            )
        return content

    def arrays(self, name: str = WEIGHTS) -> Arrays:
        return load(self.read(name))


def open_model(path: Path, method: str | None = None) -> StoredModel:
    if not path.exists():
        raise EnzyclassError(f"{path}: no such model; give a folder that `enzyclass train` wrote")
    root: Path | zipfile.Path = path
    try:
        if path.is_file():
            archive = zipfile.ZipFile(path)
            found = min((n for n in archive.namelist() if n.endswith("model.json")), key=len)
            root = zipfile.Path(archive, found.removesuffix("model.json"))
        description = json.loads((root / "model.json").read_bytes())
        check_version(description, path)
        model = StoredModel(path, root, description)
        if model.method != (method or model.method):
            raise EnzyclassError(f"{path}: a model of the {model.method} method, not of {method}")
    except (FileNotFoundError, zipfile.BadZipFile, KeyError, TypeError, ValueError) as error:
        raise EnzyclassError(
            f"{path}: not an enzyclass model, or a truncated one; "
            "give the folder that holds model.json, or a zip of it"
        ) from error
    return model


def write_model(folder: Path, description: Mapping[str, Any], files: Mapping[str, bytes]) -> None:
    with staged_folder(folder) as scratch:
        for name, content in files.items():
            (scratch / name).write_bytes(content)
        write_json(
            scratch / "model.json",
            {
                "format_version": FORMAT_VERSION,
                "enzyclass_version": __version__,
                "crc32": {name: zlib.crc32(content) for name, content in files.items()},
                **description,
            },
        )
