"""Prediction with an ensemble of N-to-1 networks."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from enzyclass.alphabet import REACTIVITY, encode
from enzyclass.io.explanations import scaled
from enzyclass.io.models import StoredModel
from enzyclass.io.predictions import Answer, main_class_answer
from enzyclass.io.profiles import Profile
from enzyclass.learning import log_probabilities, softmax
from enzyclass.nto1.inputs import input_width, network_input
from enzyclass.nto1.network import Network
from enzyclass.nto1.settings import Settings

_STRETCH = 7


class Nto1Model:
    def __init__(self, stored: StoredModel):
        self.labels: list[str] = stored.description["labels"]
        self.settings = Settings(**stored.description["settings"]["network"])
        self._network = Network(self.settings, input_width(self.settings), len(self.labels))
        self._members = stored.arrays()["networks"].astype(np.float32)
        self._temperature = stored.description["temperature"]

    def probabilities(self, profile: Profile, secondary: NDArray[Any] | None) -> NDArray[Any]:
        protein = self._network.prepare(
            network_input(profile.frequencies, secondary, self.settings)
        )
        outputs = [self._network.probabilities(weights, [protein])[0] for weights in self._members]
        return np.asarray(softmax(log_probabilities(np.mean(outputs, axis=0)) / self._temperature))

    def attribution(
        self, profile: Profile, secondary: NDArray[Any] | None, label: int
    ) -> NDArray[Any]:
        """What each residue adds to the log odds of a class: gradient times input."""
        inputs = network_input(profile.frequencies, secondary, self.settings)
        protein = self._network.prepare(inputs)
        slopes = [
            self._network.input_gradient(weights, protein, label) for weights in self._members
        ]
        return np.asarray((np.mean(slopes, axis=0)[: len(inputs)] * inputs).sum(axis=1))

    def predict(
        self,
        profile: Profile,
        secondary: NDArray[Any] | None,
        min_probability: float,
        explain: bool,
    ) -> Answer:
        probabilities = self.probabilities(profile, secondary)
        evidence = f"profile of {profile.hits} hit{'s' * (profile.hits != 1)}"
        answer = main_class_answer(
            self.labels, probabilities.tolist(), min_probability, evidence, profile.note
        )
        if not explain:
            return answer
        added = np.maximum(self.attribution(profile, secondary, int(probabilities.argmax())), 0)
        # The network weighs stretches, and the profile tells which of their residues matter.
        support = np.sqrt(np.convolve(added, np.ones(_STRETCH), "same"))
        return replace(answer, residue_scores=scaled(support * importance(profile)))


def importance(profile: Profile) -> NDArray[Any]:
    """The share of homologues that keep each residue, times its reactivity."""
    codes = encode(profile.sequence)
    return np.asarray(profile.frequencies[np.arange(len(codes)), codes] * REACTIVITY[codes])
