"""Latent Dirichlet allocation."""

from collections.abc import Collection
from typing import ClassVar

import numpy as np

from sklearn_keywords._estimators.topic_model import TopicModel
from sklearn_keywords._interface.analyzer import TextAnalyzer
from sklearn_keywords._interface.docstrings import with_shared_docs
from sklearn_keywords._interface.rules import TOPIC_RULES
from sklearn_keywords._text.lists.wordlists import WordList
from sklearn_keywords._topics.dirichlet import GREATEST_PRIOR, LEAST_PRIOR
from sklearn_keywords._utils import params as p
from sklearn_keywords._utils.records import public
from sklearn_keywords._utils.typing import Array

_PRIOR = p.one_of("auto") | p.real(LEAST_PRIOR, GREATEST_PRIOR)


@public
@with_shared_docs
class LDAKeywordExtractor(TopicModel):
    """Keywords and topics by latent Dirichlet allocation (Blei et al., 2003).

    Takes text or a non-negative matrix. Read more in :ref:`lda`.

    Parameters
    ----------
    n_components : int or "auto", default=10
        The number of topics (K). "auto" chooses from 2 to 50, by how
        :ref:`stable and coherent <stability>` the topics are.
    output : {"keywords", "topics"}, default="keywords"
        What `transform` gives: a column for each keyword, or
        P(topic | document).
    solver : {"collapsed", "variational"}, default="collapsed"
        "collapsed" is faster and fits better. "variational" is the paper's EM,
        with a lower bound that never falls.
    doc_topic_prior : float or "auto", default="auto"
        The prior on a document's topics (α). "auto" learns one for each topic.
    topic_word_prior : float or "auto", default="auto"
        The prior on a topic's words (β). "auto" learns it.
    %(topic_parameters)s
    %(ranking_parameters)s
    %(shared_parameters)s

    Attributes
    ----------
    %(topic_attributes)s
    doc_topic_prior_ : ndarray of shape (n_components,)
        α, as learnt or fixed.
    topic_word_prior_ : float
        β, as learnt or fixed.
    bound_history_ : ndarray of shape (n_passes,)
        With the variational solver, the evidence lower bound at each pass of
        `fit`, or of the first `partial_fit`. It never falls.
    %(shared_attributes)s

    See Also
    --------
    PLSATransformer : The same model without priors.

    Examples
    --------
    >>> from sklearn_keywords import LDAKeywordExtractor
    >>> texts = ["冰川在融化，冰川的面积在缩小。", "芯片很贵，芯片的产量在下降。"]
    >>> LDAKeywordExtractor(n_components=2, top_k=1).fit_predict(texts).tolist()
    [['冰川'], ['芯片']]
    """

    _rules: ClassVar = TOPIC_RULES | {
        "solver": p.one_of("collapsed", "variational"),
        "doc_topic_prior": _PRIOR,
        "topic_word_prior": _PRIOR,
    }

    def __init__(
        self,
        n_components: int | str = 10,
        *,
        output: str = "keywords",
        solver: str = "collapsed",
        doc_topic_prior: float | str = "auto",
        topic_word_prior: float | str = "auto",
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
        self.solver = solver
        self.doc_topic_prior = doc_topic_prior
        self.topic_word_prior = topic_word_prior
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
        return self.solver, self.doc_topic_prior, self.topic_word_prior

    @property
    def doc_topic_prior_(self) -> Array:
        return self.topics_.alpha

    @property
    def topic_word_prior_(self) -> float:
        return self.topics_.beta

    @property
    def bound_history_(self) -> Array:
        if self.topics_.solver != "variational":
            raise AttributeError('bound_history_ needs solver="variational".')
        return self.topics_.history
