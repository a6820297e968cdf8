"""How well a number of topics suits a corpus, without labels.

Models of different parts of the corpus should group its documents alike, and each
topic's top words should occur together. Either alone fails on some real corpora.
"""

from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.metrics import adjusted_mutual_info_score

from sklearn_keywords._corpus.partitions import LocalPartitions
from sklearn_keywords._topics.blocks import make_block
from sklearn_keywords._topics.model import TopicSettings
from sklearn_keywords._topics.npmi import mean_npmi
from sklearn_keywords._topics.sample import Sample, take_documents
from sklearn_keywords._topics.training import TermCounts, TrainingWords
from sklearn_keywords._utils.typing import Array

_N_MODELS = 3  # each leaves out a third of the documents
_MOST_PASSES = 15
_TOP_WORDS = 10
# In a corpus of some size, rarer words cost time and hardly move a document.
_LEAST_DOCUMENTS_OF_A_WORD = 3
_SMALL_CORPUS = 100
_COHERENCE_WEIGHT = 3
_LEAN_TO_MORE = 0.02  # for each factor of e: a few topics are stable too easily
_LADDER = 3, 5, 7, 10, 15, 20, 30, 50
_LEAST_DOCUMENTS_OF_A_TOPIC = 4


class Trials(NamedTuple):
    """A sample on which settings are tried."""

    terms: TermCounts
    keys: Array  # of the words that are modelled
    counts: sparse.csr_array  # (n_documents, n_words)
    has_text: bool

    @classmethod
    def of(cls, sample: Sample, settings: TopicSettings, has_text: bool) -> "Trials":
        terms = sample.terms
        n_documents = len(terms.ptr) - 1
        keys, columns = np.unique(terms.keys, return_inverse=True)
        documents = np.bincount(columns)
        least = _LEAST_DOCUMENTS_OF_A_WORD if n_documents > _SMALL_CORPUS else 1
        is_word = 2 * np.bincount(columns, terms.kept) >= documents
        rows = (is_word & (documents >= least)).nonzero()[0]
        occurrences = np.bincount(columns, terms.counts)[rows]
        rows = rows[
            settings.pruning.keep(keys[rows], documents[rows], occurrences, n_documents)
        ]
        cells = terms.counts, columns, terms.ptr
        counts = sparse.csr_array(cells, (n_documents, len(keys)))[:, rows]
        counts.sort_indices()
        has_words = (np.diff(counts.indptr) > 0).nonzero()[0]
        terms = take_documents(terms, has_words)
        return cls(terms, keys[rows], counts[has_words], has_text)

    def __len__(self) -> int:
        return int(self.counts.shape[0])

    def can_tell(self) -> bool:
        return len(self) >= _N_MODELS and len(self.keys) > 1

    def _try(
        self, settings: TopicSettings, rows: Array, seed: int
    ) -> tuple[Array, float]:
        """Fit on some `rows`; return every document's topic, and the coherence."""
        own = self.counts[rows]
        words = TrainingWords.of(self.keys, own.sum(axis=0).astype(float), len(rows))
        if self.has_text:
            words = words.without_bursts(own.sign().sum(axis=0))
        parts = LocalPartitions([take_documents(self.terms, rows)])
        model = settings.solve(words, parts, None, seed, verbose=False)[1]
        n_topics = settings.n_topics
        counts = self.counts
        block = make_block(counts.indptr, counts.indices, counts.data, n_topics)
        topics = block.fold_in(model.for_new_documents()).argmax(axis=1)
        best = np.argsort(-model.word_topics[:, :n_topics], axis=0)[:_TOP_WORDS]
        used, places = np.unique(best.T, return_inverse=True)
        holds = counts[:, used].sign()
        coherence = mean_npmi(holds.T @ holds, len(self), places.reshape(n_topics, -1))
        return topics, coherence

    def measures(self, settings: TopicSettings, seed: int) -> tuple[float, float]:
        """Return the stability and the coherence."""
        settings = settings._replace(max_iter=min(settings.max_iter, _MOST_PASSES))
        parts = np.random.default_rng(seed).permutation(len(self)) % _N_MODELS
        groupings, coherences = zip(
            *(
                self._try(settings, (parts != part).nonzero()[0], seed + part)
                for part in range(_N_MODELS)
            ),
            strict=True,
        )
        # Two models that put all documents in one topic agree about nothing.
        agreements = [
            adjusted_mutual_info_score(one, other) if np.ptp(one) else 0
            for one, other in combinations(groupings, 2)
        ]
        return float(np.mean(agreements)), float(np.mean(coherences))

    def merit(self, settings: TopicSettings, seed: int) -> float:
        stability, coherence = self.measures(settings, seed)
        lean = _LEAN_TO_MORE * float(np.log(settings.n_topics))
        return stability + _COHERENCE_WEIGHT * coherence + lean

    def best_count(self, settings: TopicSettings, seed: int) -> int:
        """Try a ladder of counts, and then close in around the best."""

        @cache
        def merit(n_topics: int) -> float:
            return self.merit(settings._replace(n_topics=n_topics), seed)

        most = min(
            len(self) // _LEAST_DOCUMENTS_OF_A_TOPIC, len(self.keys), _LADDER[-1]
        )
        if most <= 2 or not self.can_tell():
            return 2
        tried = [count for count in _LADDER if count <= most]
        while True:
            best = max(tried, key=merit)
            below = max((count for count in tried if count < best), default=1)
            above = min((count for count in tried if count > best), default=most + 1)
            between = {(below + best + 1) // 2, (best + above) // 2} - {best}
            if not between:
                return best
            tried += sorted(between)
