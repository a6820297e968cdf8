"""Keywords by their rank in a graph of neighbouring words."""

from collections.abc import Collection
from typing import ClassVar

from sklearn_keywords._corpus.sources import Source
from sklearn_keywords._features.cells import cell_formula
from sklearn_keywords._graph.candidates import walk_gains
from sklearn_keywords._graph.words import Walk, word_ranks
from sklearn_keywords._interface.analyzer import TextAnalyzer
from sklearn_keywords._interface.docstrings import with_shared_docs
from sklearn_keywords._interface.rules import RANKING_RULES
from sklearn_keywords._ranking.models import ModelSpec
from sklearn_keywords._ranking.views import Candidates, Words
from sklearn_keywords._text.lists.wordlists import WordList
from sklearn_keywords._utils import params as p
from sklearn_keywords._utils.records import public
from sklearn_keywords._utils.typing import Array
from sklearn_keywords.base import BaseExtractor

MAX_WINDOW_SIZE = 1000


@public
@with_shared_docs
class TextRankExtractor(BaseExtractor):
    """Keywords that are central in their document's graph of words and phrases.

    TextRank (Mihalcea and Tarau, 2004) reads each document alone, so keywords do
    not depend on the corpus. A cell of `transform` is TF-IDF raised by the rank;
    with ``ranking="textbook"``, its rank. Read more in :ref:`textrank`.

    Parameters
    ----------
    damping : float, default=0.85
        The chance that the walk goes on to a neighbour (d). Low values favour a
        text's own long phrases, and high ones its central short terms.
    window_size : int, default=5
        Two nodes are joined if one window of this many words touches both, so 2
        joins neighbours.
    weighted : bool, default=True
        Weigh an edge by how often its nodes meet.
    directed : bool, default=False
        Let edges point from the earlier node to the later one only.
    max_iter : int, default=100
        The most steps for one document.
    tol : float, default=1e-4
        Stop when no score moves by more than this.
    %(ranking_parameters)s
    %(shared_parameters)s

    Attributes
    ----------
    %(shared_attributes)s

    See Also
    --------
    pagerank : The ranking of any graph.
    TextRankSummarizer : The same with sentences as nodes.

    Examples
    --------
    >>> from sklearn_keywords import TextRankExtractor
    >>> text = "Solar panels feed the grid. Dust on solar panels cuts their output."
    >>> TextRankExtractor(top_k=1).fit([text]).extract([text])[0][0].spans
    [(0, 12), (36, 48)]
    """

    _spec: ClassVar = ModelSpec("textrank", ("walk",), "runs")
    _rules: ClassVar = RANKING_RULES | {
        "damping": p.DAMPING,
        "window_size": p.integer(2, MAX_WINDOW_SIZE),
        "weighted": p.BOOLEAN,
        "directed": p.BOOLEAN,
        "max_iter": p.integer(1),
        "tol": p.real(0),
    }

    def __init__(
        self,
        *,
        damping: float = 0.85,
        window_size: int = 5,
        weighted: bool = True,
        directed: bool = False,
        max_iter: int = 100,
        tol: float = 1e-4,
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
        self.damping = damping
        self.window_size = window_size
        self.weighted = weighted
        self.directed = directed
        self.max_iter = max_iter
        self.tol = tol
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

    def _start(self, source: Source) -> None:
        super()._start(source)
        self.cell_formula_ = cell_formula(self.ranking == "textbook")
        self.walk_ = Walk(
            int(self.window_size),
            bool(self.weighted),
            bool(self.directed),
            float(self.damping),
            int(self.max_iter),
            float(self.tol),
        )

    def weigh_words(self, words: Words) -> Array:
        """Return each word's rank in the graph of its document's words."""
        return word_ranks(
            words.batch, self.walk_, self.scoring_.seeds.restarts(words.batch)
        )

    def score_candidates(self, candidates: Candidates) -> dict[str, Array]:
        """Return what each candidate gains in a walk on the graph of candidates."""
        return {"walk": walk_gains(candidates, self.walk_)}

    def weigh_cells(self, words: Words) -> Array:
        """Return TF-IDF raised by the rank, or with ``ranking="textbook"`` the rank."""
        return self.cell_formula_.cells(words, words.weight)
