"""Family sequences as a model stores them."""

from collections.abc import Iterable

import zstandard

from enzyclass.io.models import SHIPPED, StoredModel, open_model

SEQUENCES = "sequences.txt.zst"


def pack_sequences(sequences: Iterable[str]) -> bytes:
    """One line a family, empty where its sequence may not be shared."""
    return zstandard.compress("\n".join(sequences).encode("ascii"), level=19)


def stored_sequences(model: StoredModel) -> list[str]:
    return zstandard.decompress(model.read(SEQUENCES)).decode("ascii").split("\n")


def shipped_sequences() -> list[str]:
    return [sequence for sequence in stored_sequences(open_model(SHIPPED / "esm")) if sequence]
