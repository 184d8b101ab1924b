"""The entry point, and the one place where errors become messages and exit statuses."""

import errno
import logging
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from enzyclass import progress
from enzyclass.cli.parser import build_parser
from enzyclass.errors import EnzyclassError, UsageError

_TORCH_HINT = "this step needs torch; install enzyclass with its `torch` extra"


def main(argv: Sequence[str] | None = None) -> int:
    try:
        arguments = build_parser().parse_args(argv)
    except SystemExit as stop:
        return int(stop.code or 0)
    log = logging.getLogger("enzyclass")
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(logging.Formatter("enzyclass: %(message)s"))
    log.addHandler(handler)
    log.setLevel(logging.WARNING if arguments.quiet else logging.INFO)
    progress.SHOWN.set(sys.stderr.isatty() and not arguments.quiet)
    try:
        module, function = arguments.handler.split(":")
        getattr(import_module(f"enzyclass.cli.{module}"), function)(arguments)
    except KeyboardInterrupt:
        log.error("interrupted")
        return 130
    except Exception as error:
        log.error(
            "error: %s", " ".join(_message(error, arguments.out).split()), exc_info=arguments.debug
        )
        return 2 if isinstance(error, UsageError) else 1
    finally:
        log.removeHandler(handler)
    return 0


def _message(error: Exception, out: Path) -> str:
    if isinstance(error, EnzyclassError):
        return str(error)
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return f"{out}: {error.strerror}; make room there, and in TMPDIR, and run it again"
    if isinstance(error, OSError):
        return ": ".join(map(str, filter(None, (error.filename, error.strerror or error))))
    if isinstance(error, MemoryError):
        return "out of memory; give the job more, or use fewer --threads"
    if isinstance(error, ModuleNotFoundError) and error.name == "torch":
        return _TORCH_HINT
    return f"unexpected {type(error).__name__}: {error}; please report it, with --debug"


def console(*stage: str) -> NoReturn:
    # Schedulers stop jobs with SIGTERM; exiting normally removes the partial files.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    sys.exit(main([*stage, *sys.argv[1:]]))
