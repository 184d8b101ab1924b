"""Training of the secondary-structure predictor."""

import logging
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from enzyclass.io.arrays import Arrays, to_bytes
from enzyclass.io.models import WEIGHTS, write_model
from enzyclass.io.profiles import Profile
from enzyclass.io.secondary import STATES, UNSCORED
from enzyclass.secondary.model import INPUTS, SecondaryModel, residue_inputs

Example = tuple[Profile, NDArray[Any]]
_BATCH = 16
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Settings:
    hidden: int = 64
    layers: int = 2
    epochs: int = 5
    members: int = 2
    seed: int = 0


class Stage(nn.Module):
    def __init__(self, inputs: int, hidden: int, layers: int):
        super().__init__()
        self.entry = nn.Linear(inputs, hidden)
        self.lstm = nn.LSTM(hidden, hidden, layers, bidirectional=True)
        self.exit = nn.Linear(2 * hidden, len(STATES))

    def forward(self, x: torch.Tensor) -> Any:
        return self.exit(self.lstm(self.entry(x).relu())[0])


class Cascade(nn.Module):
    """The second network smooths the first one's output, as in Porter."""

    def __init__(self, settings: Settings):
        super().__init__()
        self.first = Stage(INPUTS, settings.hidden, settings.layers)
        self.second = Stage(len(STATES), 16, 1)

    def forward(self, x: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        rough = self.first(x)
        return rough, self.second(rough.softmax(-1))


def q3(model: SecondaryModel, examples: Sequence[Example]) -> float:
    """The share of scored residues whose state is right."""
    predicted = np.concatenate(model.predict([profile for profile, _ in examples])).argmax(axis=1)
    truth = np.concatenate([states for _, states in examples])
    return float(np.mean((predicted == truth)[truth != UNSCORED]))


def train(
    training: Sequence[Example],
    validation: Sequence[Example],
    settings: Settings,
    search: dict[str, str],
    folder: Path,
    threads: int,
) -> None:
    torch.set_num_threads(threads)
    ordered = sorted(training, key=lambda example: len(example[1]))
    batches = [
        (
            pad_sequence([torch.from_numpy(residue_inputs(profile)) for profile, _ in group]),
            pad_sequence([torch.from_numpy(states) for _, states in group], padding_value=UNSCORED),
        )
        for group in (ordered[start : start + _BATCH] for start in range(0, len(ordered), _BATCH))
    ]
    members = [_member(batches, settings, number) for number in range(settings.members)]
    stacked = {name: np.stack([member[name] for member in members]) for name in members[0]}
    description = {
        "method": "secondary",
        "labels": list(STATES),
        "training_data": {"proteins": len(training), "validation_proteins": len(validation)},
        "settings": asdict(settings) | {"search": search},
        "scores": {"validation_q3": q3(SecondaryModel(members), validation)},
    }
    write_model(folder, description, {WEIGHTS: to_bytes(stacked)})


def _member(
    batches: list[tuple[torch.Tensor, torch.Tensor]], settings: Settings, number: int
) -> Arrays:
    rng = np.random.default_rng([settings.seed, number])
    torch.manual_seed(int(rng.integers(2**31)))
    network = Cascade(settings)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 8e-3, total_steps=settings.epochs * len(batches) + 1, pct_start=0.1
    )
    # Batches hold proteins of one length, so each is weighted by its residues.
    typical = np.mean([states.numel() for _, states in batches])
    for epoch in range(settings.epochs):
        total = 0.0
        for index in rng.permutation(len(batches)):
            x, states = batches[index]
            losses = [
                cross_entropy(
                    logits.flatten(0, 1), states.flatten(), ignore_index=UNSCORED, reduction="sum"
                )
                for logits in network(x)
            ]
            loss = (losses[0] + losses[1]) / (2 * typical)
            optimiser.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            schedule.step()
            total += loss.item() / len(batches)
        log.info("network %d, epoch %d: loss %.3f", number + 1, epoch + 1, total)
    return {name: value.numpy() for name, value in network.state_dict().items()}
