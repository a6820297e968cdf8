"""Keywords by their rank in a graph of neighbouring words."""

from collections.abc import Collection
from typing import ClassVar

import numpy as np

from . import _params as p
from . import _ranking
from ._analyzer import TextAnalyzer
from ._base import BaseExtractor, PartialFitMixin
from ._docs import with_shared_docs
from ._idf import smooth_idf
from ._ranking import WordWeights
from ._rules import RANKING_RULES
from ._saved import public
from .kernels import graph
from .kernels.jit import Array
from .text.batch import Batch, Ragged
from .text.keys import empty_slots
from .text.wordlists import WordList

MAX_WINDOW_SIZE = 1000
MAX_EDGES = 50_000_000


@public
@with_shared_docs
class TextRankExtractor(PartialFitMixin, BaseExtractor):
    """Keywords whose words are central in their document's word graph.

    TextRank (Mihalcea and Tarau, 2004) reads each document alone, so keywords do
    not depend on the corpus. A cell of `transform` is a word's rank times its IDF;
    with ``ranking="textbook"``, its rank. Read more in :ref:`textrank`.

    Parameters
    ----------
    damping : float, default=0.85
        The share of a word's score that comes from its neighbours (d).
    window_size : int, default=5
        Two words are joined if one window of this many words holds both, so 2
        joins neighbours.
    weighted : bool, default=True
        Weigh an edge by how often its words meet.
    directed : bool, default=False
        Let edges point from the earlier word to the later one only.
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
        self.damping = damping
        self.window_size = window_size
        self.weighted = weighted
        self.directed = directed
        self.max_iter = max_iter
        self.tol = tol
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

    def _graph_settings(self) -> tuple[int, bool, bool]:
        fitted = self._fitted
        return (
            int(fitted["window_size"]),
            bool(fitted["weighted"]),
            bool(fitted["directed"]),
        )

    def _graph_room(self, batch: Batch) -> tuple[Array, Array, Array]:
        """Allocate what `link_words` needs for any document of the batch."""
        n_tokens = int(batch.tokens.sizes().max())
        n_terms = int(batch.terms.sizes().max())
        n_edges = min(n_tokens * (self._graph_settings()[0] - 1), n_terms**2, MAX_EDGES)
        return (
            empty_slots(n_edges),
            np.empty(n_tokens, np.int32),
            np.empty(n_edges, graph.EDGE),
        )

    def _word_graph(self, batch: Batch) -> Array:
        """Return the edges of a batch of one document."""
        *room, edges = self._graph_room(batch)
        n_edges = graph.link_words(
            batch.tokens.rows, batch.terms.rows, *self._graph_settings(), *room, edges
        )
        return edges[:n_edges]

    def _weigh(self, batch: Batch) -> WordWeights:
        terms, fitted = batch.terms.rows, self._fitted
        ranks = np.ones(len(terms))
        fits = graph.rank_words(
            *batch.tokens,
            *batch.terms,
            *self._graph_settings(),
            self._steering.teleport(batch),
            float(fitted["damping"]),
            int(fitted["max_iter"]),
            float(fitted["tol"]),
            *self._graph_room(batch),
            np.empty((graph.SCRATCH_ROWS, batch.terms.sizes().max())),
            ranks,
        )
        if not fits:
            raise ValueError(
                f"A document's word graph has more than the limit of {MAX_EDGES:,} "
                "edges. Lower window_size, or split the document."
            )
        # Rounding makes words in symmetric places tie, whatever the order of the sums.
        ranks = ranks.round(10) * terms["kept"]
        salience = ranks / terms["count"]
        if fitted["ranking"] == "textbook":
            return WordWeights(ranks, salience)
        # Common words rank high in every document, which costs a classifier accuracy.
        idf = smooth_idf(
            self._word_counts("documents", terms["key"]), self.n_documents_
        )
        return WordWeights(ranks * idf, salience)

    def _textbook_candidates(self, batch: Batch, weight: Array) -> Ragged:
        """Keep the best third of the nodes, and merge those that are adjacent."""
        owners, kept = batch.terms.owners(), batch.terms.rows["kept"]
        order = np.lexsort((-weight, owners))
        places = np.empty_like(order)
        places[order] = np.arange(len(order)) - batch.terms.ptr[owners]
        third = np.ceil(np.bincount(owners, kept) / 3)
        return _ranking.runs_of(batch, places < third[owners], batch.max_phrase_length)
