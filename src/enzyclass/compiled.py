"""Loops compiled by Numba."""

import tempfile
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])
_fallback_caches: list[tempfile.TemporaryDirectory[str]] = []


def kernel(function: Function) -> Function:
    """Compile on first use, keep the machine code for later runs, and let other threads run."""
    compile_cached = numba.njit(cache=True, nogil=True, error_model="numpy")
    try:
        return cast(Function, compile_cached(function))
    except RuntimeError:
        # Neither the package nor HOME is writable. A shared folder would run others' code.
        _fallback_caches.append(tempfile.TemporaryDirectory())
        numba.config.CACHE_DIR = _fallback_caches[-1].name
        return cast(Function, compile_cached(function))
