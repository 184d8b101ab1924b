"""Outputs that appear whole or not at all."""

import json
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def staged_folder(folder: Path, outdated: Iterable[str] = ()) -> Iterator[Path]:
    """A scratch folder whose files move into `folder` once all are written.

    Files of an earlier run that match `outdated` would contradict the new ones, and go then.
    """
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=folder) as name:
        scratch = Path(name)
        yield scratch
        for file in [path for pattern in outdated for path in folder.glob(pattern)]:
            file.unlink()
        for file in sorted(path for path in scratch.rglob("*") if path.is_file()):
            target = folder / file.relative_to(scratch)
            target.parent.mkdir(exist_ok=True)
            file.replace(target)


@contextmanager
def staged_file(path: Path) -> Iterator[Path]:
    with staged_folder(path.parent) as scratch:
        yield scratch / path.name


def write_json(path: Path, content: object) -> None:
    with staged_file(path) as partial:
        partial.write_text(json.dumps(content, indent=1, ensure_ascii=False) + "\n", "utf-8")
