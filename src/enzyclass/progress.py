"""Progress of long steps. It is silent unless the command line switches it on."""

from collections.abc import Iterable
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")
SHOWN = ContextVar("progress_shown", default=False)


def track(items: Iterable[Item], label: str, total: int | None = None) -> Iterable[Item]:
    if not SHOWN.get():
        return items
    from tqdm import tqdm

    shown: Iterable[Item] = tqdm(items, desc=label, total=total, unit="", leave=False, delay=1)
    return shown
