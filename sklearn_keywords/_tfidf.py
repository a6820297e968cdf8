"""Keywords by term frequency and inverse document frequency."""

from collections.abc import Collection
from typing import ClassVar

import numpy as np

from . import _params as p
from ._analyzer import TextAnalyzer
from ._base import BaseExtractor, PartialFitMixin
from ._docs import with_shared_docs
from ._idf import FORMULAS, background
from ._ranking import Scored, WordWeights
from ._rules import RANKING_RULES
from ._saved import public
from .kernels.jit import Array
from .text.batch import Batch
from .text.tokenizer import Source
from .text.wordlists import WordList


@public
@with_shared_docs
class TfidfKeywordExtractor(PartialFitMixin, BaseExtractor):
    """Keywords that are frequent in their document and rare elsewhere.

    Read more in :ref:`tfidf`.

    Parameters
    ----------
    use_idf : bool, default=True
        False gives the word-frequency baseline.
    idf : {"blended", "smooth", "textbook"}, default="blended"
        With D documents of which D_w hold the word, "textbook" is
        ln(D / (D_w + 1)) and "smooth" is ln((D + 1) / (D_w + 1)) + 1. "blended"
        scales that to at most 1 and, for a Chinese word, averages it with jieba's
        background IDF.
    sublinear_tf : bool, default=False
        Replace a count n by 1 + ln n.
    %(ranking_parameters)s
    %(shared_parameters)s

    Attributes
    ----------
    %(shared_attributes)s

    See Also
    --------
    TextRankExtractor : Needs no corpus.

    Examples
    --------
    >>> from sklearn_keywords import TfidfKeywordExtractor
    >>> texts = ["The price of crude oil rose.", "The price of rye bread fell."]
    >>> TfidfKeywordExtractor(top_k=1).fit_predict(texts).tolist()
    [['crude oil'], ['rye bread']]
    """

    _rules: ClassVar = RANKING_RULES | {
        "use_idf": p.BOOLEAN,
        "idf": p.one_of(*FORMULAS),
        "sublinear_tf": p.BOOLEAN,
    }

    def __init__(
        self,
        *,
        use_idf: bool = True,
        idf: str = "blended",
        sublinear_tf: bool = False,
        analyzer: TextAnalyzer | None = None,
        top_k: int | None = 10,
        ranking: str = "phrases",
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
        self.use_idf = use_idf
        self.idf = idf
        self.sublinear_tf = sublinear_tf
        self.analyzer = analyzer
        self.top_k = top_k
        self.ranking = ranking
        self.model_weight = model_weight
        self.position_weight = position_weight
        self.phrase_weight = phrase_weight
        self.overlap_penalty = overlap_penalty
        self.seed_words = seed_words
        self.seed_weight = seed_weight
        self.allowed_keywords = allowed_keywords
        self.min_df = min_df
        self.max_df = max_df
        self.max_features = max_features
        self.vocabulary = vocabulary
        self.norm = norm
        self.sparse_output = sparse_output
        self.n_jobs = n_jobs
        self.verbose = verbose

    @property
    def idf_(self) -> Array:
        """The IDF of each column; for a phrase, the mean over its words."""
        names = self.get_feature_names_out()
        if not len(names):
            return np.zeros(0)
        is_word = np.asarray(self._columns["lengths"]) == 1
        batch = self._reader.read(
            [
                Source(name, (len(name),) if word else None)
                for name, word in zip(names, is_word, strict=True)
            ]
        )
        owners, terms = batch.terms.owners(), batch.terms.rows
        keys = np.where(is_word[owners], self._columns["keys"][owners], terms["key"])
        total = np.bincount(owners, self._idf(keys, background(terms)), len(names))
        unseen = self._idf(np.asarray(self._columns["keys"]), np.zeros(len(names)))
        sizes = batch.terms.sizes()
        return np.where(sizes > 0, total / np.maximum(sizes, 1), unseen)

    def _idf(self, keys: Array, rarity: Array) -> Array:
        if not self._fitted["use_idf"]:
            return np.ones(len(keys))
        documents = self._word_counts("documents", keys)
        return FORMULAS[self._fitted["idf"]](documents, self.n_documents_, rarity)

    def _weigh(self, batch: Batch) -> WordWeights:
        terms = batch.terms.rows
        count = terms["count"].astype(float)
        idf = self._idf(terms["key"], background(terms))
        if not self._fitted["sublinear_tf"]:
            return WordWeights(count * idf, idf)
        weight = (1 + np.log(count)) * idf
        return WordWeights(weight, weight / count)

    def _textbook_scores(self, batch: Batch, weight: Array) -> Scored:
        lengths = batch.tokens.sizes().repeat(batch.terms.sizes())
        return super()._textbook_scores(batch, weight / lengths)
