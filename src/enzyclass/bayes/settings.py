"""What training on structures can be asked."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    classifier: str = "ensemble"
    protocol: str = "sound"
    coefficients: int = 40
    folds: int = 10
    seed: int = 0
