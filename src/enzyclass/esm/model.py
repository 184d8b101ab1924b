"""The trained method: its parts, their files, and prediction."""

import json
import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np
import zstandard
from numpy.typing import NDArray
from safetensors.numpy import load

from enzyclass.errors import EnzyclassError
from enzyclass.esm.combiner import Combiner
from enzyclass.esm.decision import decide, has_close_homologue, is_settled
from enzyclass.esm.embedding import Classifier, Space, output_nodes
from enzyclass.esm.evidence import Evidence
from enzyclass.esm.explain import residue_scores
from enzyclass.esm.hierarchy import Hierarchy
from enzyclass.esm.mlp import Mlp
from enzyclass.esm.searcher import Query, Searcher
from enzyclass.io.arrays import Arrays, nested, to_bytes, within
from enzyclass.io.models import WEIGHTS, StoredModel
from enzyclass.io.predictions import Answer
from enzyclass.progress import track
from enzyclass.reference.search import Reference
from enzyclass.reference.store import SEQUENCES, pack_sequences, stored_sequences

_FAMILIES = "families.json.zst"
_EMBEDDINGS = "embeddings.safetensors.zst"


@dataclass(frozen=True)
class EsmModel:
    searcher: Searcher
    family_ids: Sequence[str]
    classifier: Classifier
    quick: Combiner
    thorough: Combiner
    vector: Callable[[str], NDArray[Any]]
    """The encoder."""

    def predict(
        self, sequences: Sequence[str], min_probability: float, explain: bool = False
    ) -> Iterable[Answer]:
        return self.answer([Query(sequence) for sequence in sequences], min_probability, explain)

    def answer(
        self,
        queries: Sequence[Query],
        min_probability: float,
        explain: bool = False,
        embed: Callable[[int], tuple[NDArray[Any], Classifier]] | None = None,
    ) -> Iterable[Answer]:
        """`embed` replaces the encoder and the classifier, for a row of `queries`."""
        tree = self.searcher.tree

        def settle(_: int, evidence: Evidence) -> Answer | None:
            if has_close_homologue(evidence) and is_settled(
                evidence, shares := self.quick(evidence)
            ):
                return decide(evidence, shares, tree, self.family_ids, min_probability)
            return None

        def conclude(_: int, evidence: Evidence) -> Answer:
            return decide(evidence, self.thorough(evidence), tree, self.family_ids, min_probability)

        settled = list(track(self.searcher.quick(queries, settle), "quick search", len(queries)))
        rows = [row for row, answer in enumerate(settled) if not answer]
        given = embed or (lambda row: (self.vector(queries[row].sequence), self.classifier))
        concluded = self.searcher.thorough(
            [queries[row] for row in rows], lambda position: given(rows[position]), conclude
        )
        late = dict(zip(rows, track(concluded, "thorough search", len(rows)), strict=True))
        answers = [answer or late[row] for row, answer in enumerate(settled)]
        if not explain:
            return answers
        return self.searcher.homologues(
            queries,
            lambda row, codes, hits: replace(
                answers[row], residue_scores=residue_scores(codes, hits, answers[row].best, tree)
            ),
        )

    def files(self, sequences: Sequence[str]) -> dict[str, bytes]:
        """`sequences` are the families', empty where they may not be shared."""
        searcher, space = self.searcher, self.searcher.space
        families = {
            "ids": list(self.family_ids),
            "labels": list(searcher.tree.labels),
            "classifier_outputs": list(self.classifier.outputs),
        }
        small = {name: a.astype(np.float16) for name, a in self.classifier.network.arrays.items()}
        weights: Arrays = {
            "family_labels": searcher.tree.family_labels.astype(np.int32),
            "members": searcher.members.astype(np.int32),
            "clusters": searcher.reference.clusters.astype(np.int32),
            "substitution": searcher.reference.substitution,
            "centre": space.centre,
            "projection": space.projection.astype(np.float16),
            **nested("classifier", small),
            **nested("quick", self.quick.arrays()),
            **nested("thorough", self.thorough.arrays()),
        }
        embeddings: Arrays = {
            "families": space.embedded.astype(np.int32),
            "vectors": space.embeddings,
        }
        return {
            WEIGHTS: to_bytes(weights),
            SEQUENCES: pack_sequences(sequences),
            _FAMILIES: zstandard.compress(json.dumps(families).encode(), 19),
            _EMBEDDINGS: zstandard.compress(to_bytes(embeddings), 1),
        }

    @classmethod
    def load(cls, stored: StoredModel, encoder: str | None, threads: int) -> "EsmModel":
        weights = stored.arrays()
        families = json.loads(zstandard.decompress(stored.read(_FAMILIES)))
        embeddings = load(zstandard.decompress(stored.read(_EMBEDDINGS)))
        labels = weights["family_labels"]
        tree = Hierarchy(families["labels"], labels)
        reference = Reference(
            stored_sequences(stored), labels, weights["clusters"], weights["substitution"]
        )
        projection = weights["projection"].astype(np.float32)
        space = Space(weights["centre"], projection, embeddings["families"], embeddings["vectors"])
        network = Mlp({n: a.astype(np.float32) for n, a in within(weights, "classifier").items()})
        outputs = families["classifier_outputs"]
        return cls(
            Searcher(reference, tree, weights["members"], space, threads),
            families["ids"],
            Classifier(network, outputs, output_nodes(outputs, tree)),
            Combiner.from_arrays(within(weights, "quick")),
            Combiner.from_arrays(within(weights, "thorough")),
            _encoder_on_demand(stored.description["settings"]["encoder"], encoder),
        )


def _encoder_on_demand(trained_with: dict[str, Any], name: str | None) -> Callable[[str], Any]:
    """Loaded by the first protein that needs it; one that the user names is checked at once."""
    lock = threading.Lock()

    @cache
    def loaded() -> Callable[[str], Any]:
        from enzyclass.esm.encoder import Encoder

        encoder = Encoder.load(name or trained_with["name"])
        if encoder.checksum != trained_with["checksum"]:
            raise EnzyclassError(
                f"{encoder.name}: the model was trained with another encoder, "
                f"then at {trained_with['name']}; give that as --encoder"
            )
        return encoder

    def vector(sequence: str) -> Any:
        with lock:
            encoder = loaded()
        return encoder(sequence)

    if name:
        loaded()
    return vector
