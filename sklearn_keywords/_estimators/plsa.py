"""Probabilistic latent semantic analysis."""

from collections.abc import Collection

import numpy as np

from sklearn_keywords._estimators.topic_model import TopicModel
from sklearn_keywords._interface.analyzer import TextAnalyzer
from sklearn_keywords._interface.docstrings import with_shared_docs
from sklearn_keywords._text.lists.wordlists import WordList
from sklearn_keywords._topics.starting import DEFAULT_ALPHA, DEFAULT_BETA
from sklearn_keywords._utils.records import public
from sklearn_keywords._utils.typing import Array


@public
@with_shared_docs
class PLSATransformer(TopicModel):
    """Topics by probabilistic latent semantic analysis (Hofmann, 2001).

    Takes text or a non-negative matrix. Read more in :ref:`plsa`.

    Parameters
    ----------
    n_components : int or "auto", default=10
        The number of topics (K). "auto" chooses from 2 to 50, by how
        :ref:`stable and coherent <stability>` the topics are.
    output : {"topics", "keywords"}, default="topics"
        What `transform` gives: P(topic | document), or a column for each keyword.
    %(topic_parameters)s
    %(ranking_parameters)s
    %(shared_parameters)s

    Attributes
    ----------
    %(topic_attributes)s
    log_likelihood_history_ : ndarray of shape (n_passes,)
        The training log-likelihood at each pass. It never falls.
    %(shared_attributes)s

    See Also
    --------
    LDAKeywordExtractor : The same model with Dirichlet priors.

    Examples
    --------
    >>> from sklearn_keywords import PLSATransformer
    >>> texts = ["rice, tea, rice", "tea, rice", "coal, steel, coal", "steel, coal"]
    >>> sorted(PLSATransformer(n_components=2).fit(texts).top_words(2))
    [['coal', 'steel'], ['rice', 'tea']]
    """

    def __init__(
        self,
        n_components: int | str = 10,
        *,
        output: str = "topics",
        max_iter: int = 100,
        tol: float = 3e-4,
        random_state: int | np.random.RandomState | None = 0,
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
        self.n_components = n_components
        self.output = output
        self.max_iter = max_iter
        self.tol = tol
        self.random_state = random_state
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

    def _solver_and_priors(self) -> tuple[str, float | str, float | str]:
        # PLSA has no priors. These serve its start, and smooth its held-out score.
        return "plsa", DEFAULT_ALPHA, DEFAULT_BETA

    @property
    def log_likelihood_history_(self) -> Array:
        return self.topics_.history
