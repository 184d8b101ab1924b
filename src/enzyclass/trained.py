"""What a main-class method returns from training."""

from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray


@dataclass(frozen=True)
class Trained:
    description: dict[str, Any]
    files: dict[str, bytes]
    tested: NDArray[Any]
    """Each protein's class probabilities, from the fold that did not train on it."""
