"""Prediction from a chain's descriptors."""

from dataclasses import replace

import numpy as np

from enzyclass.bayes import classifiers
from enzyclass.bayes.likeness import likeness
from enzyclass.bayes.settings import Settings
from enzyclass.errors import EnzyclassError
from enzyclass.io.arrays import within
from enzyclass.io.descriptors import Described
from enzyclass.io.models import StoredModel
from enzyclass.io.predictions import Answer, main_class_answer
from enzyclass.learning import softmax


class BayesModel:
    def __init__(self, stored: StoredModel):
        self._description, arrays = stored.description, stored.arrays()
        self._settings = Settings(**self._description["settings"])
        self._arrays, self._known = within(arrays, "classifier"), within(arrays, "known")

    def predict(self, chain: Described, min_probability: float) -> Answer:
        labels, parameters = self._description["labels"], self._description["parameters"]
        if missing := set(parameters) - set(chain.parameters):
            raise EnzyclassError(f"the model was trained with {missing.pop()}; give --profiles")
        table = chain.table[:, [chain.parameters.index(name) for name in parameters]]
        alike = likeness(self._known, chain) if self._known else np.zeros(0)
        example = classifiers.Examples([replace(chain, table=table)], self._settings, alike[None])
        logits = classifiers.logits(self._arrays, example, np.array([0]), len(labels))[0]
        evidence = self._settings.classifier
        if self._known:
            nearest = (alike - self._arrays["baseline"]).argmax()
            name, label = self._description["chains"][nearest], self._arrays["labels"][nearest]
            evidence = f"nearest fold {name} ({labels[label]})"
        probabilities = softmax(logits / self._description["temperature"]).tolist()
        note = chain.note if parameters else ""
        return main_class_answer(labels, probabilities, min_probability, evidence, note)
