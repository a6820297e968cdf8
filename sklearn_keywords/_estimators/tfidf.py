"""Keywords by term frequency and inverse document frequency."""

from collections.abc import Collection
from functools import partial
from typing import ClassVar

import numpy as np

from sklearn_keywords._corpus.sources import Source, TextSource
from sklearn_keywords._features.columns import KeywordColumns
from sklearn_keywords._features.idf import (
    FORMULAS,
    Weighting,
    background,
    term_frequency,
)
from sklearn_keywords._interface.analyzer import TextAnalyzer
from sklearn_keywords._interface.docstrings import with_shared_docs
from sklearn_keywords._interface.rules import RANKING_RULES
from sklearn_keywords._ranking.models import ModelSpec
from sklearn_keywords._ranking.phrase_counts import CORPUS_EVIDENCE
from sklearn_keywords._ranking.views import Candidates, Words
from sklearn_keywords._text.lists.wordlists import WordList
from sklearn_keywords._text.tokenizer import RawText
from sklearn_keywords._utils import params as p
from sklearn_keywords._utils.records import public
from sklearn_keywords._utils.typing import Array
from sklearn_keywords.base import BaseExtractor


@public
@with_shared_docs
class TfidfKeywordExtractor(BaseExtractor):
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
        background IDF. In the cells it also lowers words outside the analyzer's
        `pos` by a quarter.
    sublinear_tf : bool or "auto", default="auto"
        Replace a count n by 1 + ln n. "auto" does so in the cells of `transform`,
        unless ``use_idf=False`` or ``ranking="textbook"``.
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

    _spec: ClassVar = ModelSpec("tfidf", CORPUS_EVIDENCE, "words", counts_phrases=True)
    _rules: ClassVar = RANKING_RULES | {
        "use_idf": p.BOOLEAN,
        "idf": p.one_of(*FORMULAS),
        "sublinear_tf": p.BOOLEAN | p.one_of("auto"),
    }

    def __init__(
        self,
        *,
        use_idf: bool = True,
        idf: str = "blended",
        sublinear_tf: bool | str = "auto",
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
        self.use_idf = use_idf
        self.idf = idf
        self.sublinear_tf = sublinear_tf
        self.analyzer = analyzer
        self.top_k = top_k
        self.min_score = min_score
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
        assert isinstance(self.columns_, KeywordColumns)
        assert isinstance(self.source_, TextSource)
        columns = self.columns_.vocabulary.glossary
        is_word = columns.lengths == 1
        batch = self.source_.reader.read(
            [
                RawText(name, (len(name),) if word else None)
                for name, word in zip(names, is_word, strict=True)
            ]
        )
        idf = partial(self.weighting_.cell_idf, self.word_counts_)
        owners = batch.terms.owners()
        terms = batch.terms.rows
        keys = np.where(is_word[owners], columns.keys[owners], terms["key"])
        total = np.bincount(owners, idf(keys, background(terms)), len(names))
        unseen = idf(np.asarray(columns.keys), np.zeros(len(names)))
        sizes = batch.terms.sizes()
        return np.where(sizes > 0, total / np.maximum(sizes, 1), unseen)

    def _start(self, source: Source) -> None:
        super()._start(source)
        self.weighting_ = Weighting.of(
            self.use_idf, self.idf, self.sublinear_tf, self.ranking == "textbook"
        )
        if not self.use_idf:  # then the corpus has no say at all
            self.phrase_counts_ = None

    def weigh_words(self, words: Words) -> Array:
        """Return count × IDF over the number of words in the document."""
        rarity = background(words.batch.terms.rows)
        idf = self.weighting_.inverse_frequency(
            words.document_frequency, self.n_documents_, rarity
        )
        counts = term_frequency(words.count, self.weighting_.sublinear_scores)
        return np.asarray(idf * counts / words.batch.tokens.sizes()[words.document])

    def weigh_salience(self, words: Words) -> Array:
        """Return the IDF, less what `sublinear_tf` takes from each occurrence."""
        lengths = words.batch.tokens.sizes()[words.document]
        return np.asarray(words.weight * lengths / words.count)

    def score_candidates(self, candidates: Candidates) -> dict[str, Array]:
        """Return what the corpus's other documents say of each candidate."""
        return self._corpus_evidence(candidates)

    def weigh_cells(self, words: Words) -> Array:
        """Return the count, or 1 + its logarithm, times the IDF."""
        if self._overrides("weigh_words"):
            return words.weight
        terms = words.batch.terms.rows
        idf = self.weighting_.cell_idf(
            self.word_counts_, terms["key"], background(terms)
        )
        return term_frequency(words.count, self.weighting_.sublinear_cells) * idf
