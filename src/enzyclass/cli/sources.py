"""From parsed arguments to where features come from."""

from argparse import Namespace
from dataclasses import fields
from typing import Any

from enzyclass.options import Sources


def sources_of(arguments: Namespace) -> Sources:
    given: dict[str, Any] = {
        field.name: tuple(value) if isinstance(value, list) else value
        for field in fields(Sources)
        if (value := getattr(arguments, field.name, None)) is not None
    }
    return Sources(**given)
