"""Opening users' text files."""

import sys
from collections.abc import Iterator
from pathlib import Path

from xopen import xopen

from enzyclass.errors import EnzyclassError


def read_lines(path: Path) -> Iterator[str]:
    """The lines of a UTF-8 file, compressed or not; `-` is standard input."""
    with (
        open(sys.stdin.fileno(), "rb", closefd=False) if str(path) == "-" else path.open("rb")
    ) as named:
        try:
            # Without a name, xopen goes by the content, which is all that a Galaxy dataset has.
            with (
                open(named.fileno(), "rb", closefd=False) as nameless,
                xopen(nameless, "rt", encoding="utf-8-sig", threads=0) as text,
            ):
                yield from text
        except UnicodeDecodeError as error:
            raise EnzyclassError(
                f"{path}: a binary file, or text that is not UTF-8; save it as plain UTF-8 text"
            ) from error
        # Each decompressor raises a class of its own.
        except Exception as error:
            raise EnzyclassError(
                f"{path}: truncated or damaged ({error}); copy or download it again"
            ) from error
