"""Keywords whose embedding is near their document's."""

from collections.abc import Collection
from copy import copy, deepcopy
from typing import Any, ClassVar, Self

import numpy as np
from scipy import sparse
from sklearn.exceptions import NotFittedError
from sklearn.preprocessing import normalize

from sklearn_keywords._corpus.sources import Source
from sklearn_keywords._interface.analyzer import TextAnalyzer
from sklearn_keywords._interface.docstrings import with_shared_docs
from sklearn_keywords._interface.rules import RANKING_RULES
from sklearn_keywords._ranking.models import ModelSpec
from sklearn_keywords._ranking.phrase_counts import CORPUS_EVIDENCE
from sklearn_keywords._ranking.views import Candidates
from sklearn_keywords._text.lists.wordlists import WordList
from sklearn_keywords._utils import params as p
from sklearn_keywords._utils.records import public
from sklearn_keywords._utils.typing import Array
from sklearn_keywords.base import BaseExtractor

#: Only so many candidates of a document are embedded.
_EMBEDDED = 30
# Encoders read only a text's opening, but would tokenize all of it.
_OPENING = 2000
_ENCODER = p.Rule(
    "an object with encode(strings), or a fitted transformer",
    lambda value: (
        not isinstance(value, str)
        and (hasattr(value, "encode") or hasattr(value, "transform"))
    ),
)


@public
@with_shared_docs
class EmbeddingKeywordExtractor(BaseExtractor):
    """Keywords whose meaning is near their document's, by an encoder that you bring.

    It embeds each document's best 30 candidates, each distinct string of a batch once.
    `transform` gives counts. Read more in :doc:`/choosing`.

    Parameters
    ----------
    encoder : object
        Anything with ``encode(list_of_strings)``, such as a sentence-transformers or
        model2vec model, or a fitted scikit-learn transformer of strings. Clones share
        it, and it is never fitted or changed. In a search's grid, wrap each fitted
        transformer in ``FrozenEstimator``.
    %(ranking_parameters)s
    %(shared_parameters)s

    Attributes
    ----------
    %(shared_attributes)s

    See Also
    --------
    KeywordRanker : Takes this as one of its extractors.

    Examples
    --------
    >>> from sklearn.feature_extraction.text import TfidfVectorizer
    >>> from sklearn_keywords import EmbeddingKeywordExtractor
    >>> texts = ["Dust on solar panels cuts their output. Rain washes solar panels."]
    >>> encoder = TfidfVectorizer().fit(texts)
    >>> EmbeddingKeywordExtractor(encoder, top_k=1).fit_predict(texts).tolist()
    [['solar panels']]
    """

    _spec: ClassVar = ModelSpec(
        "embedding", ("likeness", *CORPUS_EVIDENCE), "candidates", counts_phrases=True
    )
    _rules: ClassVar = RANKING_RULES | {"encoder": _ENCODER}

    def __init__(
        self,
        encoder: Any,
        *,
        analyzer: TextAnalyzer | None = None,
        top_k: int | None = 10,
        min_score: float | None = None,
        ranking: str = "keywords",
        model_weight: float = 1.0,
        position_weight: float = 1.0,
        phrase_weight: float = 1.0,
        overlap_penalty: float = 1.0,
        seed_words: WordList = None,
        seed_weight: float = 5.0,
        allowed_keywords: WordList = None,
        min_df: float = 1,
        max_df: float = 1.0,
        max_features: int | None = None,
        vocabulary: Collection[str] | None = None,
        norm: str | None = "l2",
        sparse_output: bool = True,
        n_jobs: int | None = None,
        verbose: bool = False,
    ) -> None:
        self.encoder = encoder
        super().__init__(
            analyzer=analyzer,
            top_k=top_k,
            min_score=min_score,
            ranking=ranking,
            model_weight=model_weight,
            position_weight=position_weight,
            phrase_weight=phrase_weight,
            overlap_penalty=overlap_penalty,
            seed_words=seed_words,
            seed_weight=seed_weight,
            allowed_keywords=allowed_keywords,
            min_df=min_df,
            max_df=max_df,
            max_features=max_features,
            vocabulary=vocabulary,
            norm=norm,
            sparse_output=sparse_output,
            n_jobs=n_jobs,
            verbose=verbose,
        )

    def __sklearn_clone__(self) -> Any:
        # `clone` would unfit a transformer, and copy a large model.
        without_encoder = copy(self).set_params(encoder=None)
        twin = super(EmbeddingKeywordExtractor, without_encoder).__sklearn_clone__()
        return twin.set_params(encoder=self.encoder)

    def set_params(self, **params: Any) -> Self:
        """Set parameters; `encoder__*` changes a copy, as clones share the encoder."""
        if any(name.startswith("encoder__") for name in params):
            params["encoder"] = deepcopy(params.get("encoder", self.encoder))
        return super().set_params(**params)

    def _start(self, source: Source) -> None:
        super()._start(source)
        self.encoder_ = self.encoder
        if not hasattr(self.encoder, "encode"):
            # An unfitted encoder should fail now, not at the first predict.
            self._unit_vectors(["keyword"])

    def score_candidates(self, candidates: Candidates) -> dict[str, Array]:
        """Return each candidate's likeness to its document, and the corpus's view."""
        rows = (candidates.place < _EMBEDDED).nonzero()[0]
        docs = candidates.document[rows]
        openings = [text[:_OPENING] for text in candidates.words.documents]
        strings = [candidates.text[row] for row in rows] + [
            openings[doc] for doc in docs
        ]
        numbers = {string: place for place, string in enumerate(dict.fromkeys(strings))}
        vectors = self._unit_vectors(list(numbers))
        ours, theirs = (
            vectors[each]
            for each in np.split(np.array([numbers[s] for s in strings]), 2)
        )
        cosines = np.ravel(
            (ours.multiply(theirs) if sparse.issparse(ours) else ours * theirs).sum(
                axis=1
            )
        )
        # In standard deviations, since each encoder's cosines have their own range.
        sizes = np.bincount(docs)[docs]
        cosines = cosines - np.bincount(docs, cosines)[docs] / sizes
        spreads = np.sqrt(np.bincount(docs, cosines**2)[docs] / sizes)
        likeness = np.full(len(candidates), -1.0)
        likeness[rows] = cosines / (spreads + 0.01)
        return {"likeness": likeness} | self._corpus_evidence(candidates)

    def _unit_vectors(self, strings: list[str]) -> Any:
        encode = getattr(self.encoder_, "encode", None) or self.encoder_.transform
        try:
            vectors = normalize(encode(strings))
        except NotFittedError as error:
            raise NotFittedError(
                "encoder is not fitted, and the extractor never fits it. Fit it first. "
                "A search unfits the encoders in its grid, so wrap each of those in "
                "sklearn.frozen.FrozenEstimator."
            ) from error
        if vectors.shape[0] != len(strings):
            raise ValueError(
                f"encoder gave {vectors.shape[0]} vectors for {len(strings)} strings."
            )
        return vectors
