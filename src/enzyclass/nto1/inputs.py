"""What the network sees of a protein."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from enzyclass.alphabet import UNKNOWN
from enzyclass.io.profiles import COLUMNS
from enzyclass.nto1.settings import Settings

SECONDARY_STATES = 3
# Neighbouring states are alike, so at full size they swamp a window and training stalls.
_STATE_SCALE = 0.15


def input_width(settings: Settings) -> int:
    return COLUMNS + SECONDARY_STATES * (settings.encoding == "msa+ss")


def network_input(
    frequencies: NDArray[Any], secondary: NDArray[Any] | None, settings: Settings
) -> NDArray[np.float32]:
    table = frequencies.astype(np.float32)
    if settings.conservation_gain:
        residues = table[:, :UNKNOWN]
        residues **= 2
        residues -= residues.mean(axis=1, keepdims=True)
        residues *= settings.conservation_gain
    if settings.encoding == "msa+ss":
        assert secondary is not None
        table = np.hstack(
            [table, (secondary - 1 / SECONDARY_STATES) * _STATE_SCALE], dtype=np.float32
        )
    return table
