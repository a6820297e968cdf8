"""The rows that a ranker's classifier is trained on."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from sklearn.base import clone

from sklearn_keywords._supervised.gold_memory import (
    GoldMemory,
    Parts,
    recall_out_of_fold,
)
from sklearn_keywords._supervised.labelled import Labelled
from sklearn_keywords._text.arrays.glossary import Glossary
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.typing import Array


class Examples(NamedTuple):
    """The shortlisted candidates of labelled documents."""

    features: dict[str, Array]
    is_gold: Array
    documents: Array  # the number of each candidate's document
    parts: Parts
    spellings: Glossary  # of the parts

    @classmethod
    def of(
        cls, labelled: Labelled, records: Ragged, features: dict[str, Array]
    ) -> "Examples":
        parts = Parts.of(labelled.batch, records)
        return cls(
            features,
            labelled.is_gold(records),
            labelled.numbers[records.owners()],
            parts,
            parts.glossary(labelled.batch, records),
        )

    @classmethod
    def merge(cls, many: Sequence["Examples"]) -> "Examples":
        features, is_gold, documents, parts, spellings = zip(*many, strict=True)
        return cls(
            {
                name: np.concatenate([each[name] for each in features])
                for name in features[0]
            },
            np.concatenate(is_gold),
            np.concatenate(documents),
            Parts(*map(np.concatenate, zip(*parts, strict=True))),
            Glossary.concatenate(spellings),
        )

    def all_features(self) -> dict[str, Array]:
        """Return the features, with what other documents' gold says of each row."""
        keys = self.parts.keys()
        return self.features | recall_out_of_fold(keys, self.is_gold, self.documents)

    def memory(self) -> GoldMemory:
        return GoldMemory.of(self.parts, self.spellings, self.is_gold)


def default_classifier() -> Any:
    from sklearn.ensemble import HistGradientBoostingClassifier

    return HistGradientBoostingClassifier(
        max_iter=100,
        learning_rate=0.1,
        max_leaf_nodes=10,
        min_samples_leaf=40,
        l2_regularization=30,
        max_features=0.2,
        early_stopping=False,
        random_state=0,
    )


def trained(classifier: Any, matrix: Array, is_gold: Array) -> Any:
    """Return a fitted copy, or None if the rows are all of one kind."""
    if is_gold.all() or not is_gold.any():
        return None
    fresh = default_classifier() if classifier is None else clone(classifier)
    return fresh.fit(matrix, is_gold)


def log_odds(classifier: Any, matrix: Array) -> Array:
    if classifier is None or not len(matrix):
        return np.zeros(len(matrix))
    p_gold = classifier.predict_proba(matrix)[:, 1]
    return np.asarray(np.log((p_gold + 1e-9) / (1 - p_gold + 1e-9)))
