"""The rows that a ranker's classifier is trained on."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from sklearn_keywords._evaluation.keywords import comparable
from sklearn_keywords._ranking.keywords import keyword_texts
from sklearn_keywords._ranking.views import Words
from sklearn_keywords._supervised.features import describe_candidates
from sklearn_keywords._supervised.gold_memory import (
    GoldMemory,
    Parts,
    recall_out_of_fold,
)
from sklearn_keywords._text.arrays.glossary import Glossary
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.typing import Array


class Examples(NamedTuple):
    """The shortlisted candidates of a corpus, before they are labelled."""

    texts: list[list[str]]  # of each document's candidates
    features: dict[str, Array]
    parts: Parts
    spellings: Glossary  # of the parts

    @classmethod
    def of(cls, views: dict[str, Words], records: Ragged) -> "Examples":
        """Describe candidates, given each extractor's view of their batch."""
        batch = next(iter(views.values())).batch
        parts = Parts.of(batch, records)
        return cls(
            records.split(keyword_texts(batch, records)),
            describe_candidates(views, records),
            parts,
            parts.glossary(batch, records),
        )

    @classmethod
    def merge(cls, many: Sequence["Examples"]) -> "Examples":
        texts, features, parts, spellings = zip(*many, strict=True)
        # A batch with no candidate lacks the features that only a model can name.
        features = tuple(each for each in features if len(each["count"])) or features
        return cls(
            list(chain.from_iterable(texts)),
            {
                name: np.concatenate([each[name] for each in features])
                for name in features[0]
            },
            Parts(*map(np.concatenate, zip(*parts, strict=True))),
            Glossary.concatenate(spellings),
        )

    def labelled(
        self, y: list[list[str]]
    ) -> tuple[dict[str, Array], Array, GoldMemory]:
        """Return all features, which rows are gold keywords, and the memory of that."""
        gold_sets = (set(map(comparable, keywords)) for keywords in y)
        is_gold = np.array(
            [
                comparable(text) in gold
                for own, gold in zip(self.texts, gold_sets, strict=True)
                for text in own
            ]
        )
        if is_gold.all() or not is_gold.any():
            raise ValueError(
                "KeywordRanker needs candidates that are gold keywords and "
                "candidates that are not, and found only one kind. Check that y "
                "holds keywords that occur in X."
            )
        docs = np.arange(len(self.texts)).repeat([len(own) for own in self.texts])
        recalled = recall_out_of_fold(self.parts.keys(), is_gold, docs)
        return (
            self.features | recalled,
            is_gold,
            GoldMemory.of(self.parts, self.spellings, is_gold),
        )
