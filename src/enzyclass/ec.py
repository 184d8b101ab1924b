"""EC numbers: parsing, levels and names."""

import gzip
import json
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

LEVELS = 4
NAMES_FILE = Path(__file__).parent / "models" / "ec_names.json.gz"
_NUMBER = re.compile(r"[1-7](\.\d+){0,3}(\.-){0,3}|[1-7](\.\d+){2}\.n\d+", re.ASCII)


def parse(text: str) -> tuple[str, ...]:
    """The distinct numbers in a cell such as `EC 1.1.1.1; 2.7.-.-`, padded to four fields."""
    numbers = []
    for word in re.split(r"[\s;,|]+", re.sub(r"(?i)\bEC[:= _]?", " ", text)):
        if word in ("", "-"):
            continue
        if not _NUMBER.fullmatch(word) or word.count(".") >= LEVELS:
            raise ValueError(f"{word!r} is not an EC number such as 1.1.1.1 or 2.7.-.-")
        numbers.append(cut(word, LEVELS))
    return tuple(dict.fromkeys(numbers))


def split(cell: str) -> list[str]:
    """The numbers in a cell that `parse` has already cleaned."""
    return cell.split(";") if cell else []


def depth(number: str) -> int:
    return LEVELS - number.count("-")


def cut(number: str, level: int) -> str:
    fields = number.split(".")[:level]
    return ".".join(fields + ["-"] * (LEVELS - len(fields)))


def at_level(numbers: Iterable[str], level: int) -> frozenset[str]:
    """The numbers that are known to this level, cut there."""
    return frozenset(cut(number, level) for number in numbers if depth(number) >= level)


def main_class(cell: str) -> str | None:
    """The one main class of a cell's numbers, as `2.-.-.-`; None for several, or none."""
    classes = at_level(split(cell), 1)
    return next(iter(classes)) if len(classes) == 1 else None


@cache
def _nomenclature() -> Any:
    return json.loads(gzip.decompress(NAMES_FILE.read_bytes()))


def name(number: str) -> str:
    """The ENZYME name. A number newer than the shipped table takes its parent's."""
    names: dict[str, str] = _nomenclature()["names"]
    lineage = (cut(number, level) for level in range(depth(number), 0, -1))
    return next((names[ancestor] for ancestor in lineage if ancestor in names), "")


def transfers() -> dict[str, list[str]]:
    """Retired numbers and their successors; a deleted number has none."""
    return dict(_nomenclature()["transfers"])


def current(numbers: Iterable[str], successors: dict[str, list[str]]) -> tuple[str, ...]:
    """Today's numbers. One that was deleted, or split in several, keeps only what is certain."""
    return tuple(dict.fromkeys(_successor(number, successors, ()) for number in numbers))


def _successor(number: str, successors: dict[str, list[str]], seen: tuple[str, ...]) -> str:
    if number not in successors or number in seen:
        return number
    heirs = [_successor(heir, successors, (*seen, number)) for heir in successors[number]]
    for level in range(LEVELS, 0, -1):
        if len(shared := {cut(heir, level) for heir in heirs}) == 1:
            return shared.pop()
    return cut(number, LEVELS - 1)


def is_listed(number: str) -> bool:
    return number in _nomenclature()["names"]


def sort_key(number: str) -> list[str]:
    return [field.rjust(5) for field in number.split(".")]
