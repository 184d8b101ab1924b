"""The network's shape and its training protocol. The defaults are the paper's."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    encoding: str = "msa"
    window: int = 31
    hidden: int = 14
    features: int = 12
    output_hidden: int = 13
    pooling_scale: float = 0.01
    conservation_gain: float = 0
    """If set, frequencies are squared, centred and scaled by this, to stress conservation."""
    optimiser: str = "momentum"
    learning_rate: float = 0.2
    momentum: float = 0.9
    weight_decay: float = 0
    batch: int = 10
    balance: bool = True
    epochs: int = 1000
    patience: int = 0
    keep: int = 10
    folds: int = 10
    repeats: int = 3
    seed: int = 0

    @property
    def runs(self) -> int:
        return self.folds * self.repeats


PRESETS = {
    "paper": Settings(),
    "tuned": Settings(
        window=7,
        hidden=64,
        features=32,
        output_hidden=32,
        conservation_gain=4,
        optimiser="adam",
        learning_rate=0.003,
        balance=False,
        epochs=20,
    ),
}
