"""How a corpus uses whole candidates, as evidence about them."""

from dataclasses import dataclass

import numpy as np

from sklearn_keywords._corpus.counts import Counts, KeyCounts
from sklearn_keywords._ranking.boilerplate import boilerplate, context_keys
from sklearn_keywords._ranking.shortlist import SHORTLIST
from sklearn_keywords._ranking.views import Candidates
from sklearn_keywords._text.arrays.batch import Batch, as_spans
from sklearn_keywords._text.arrays.glossary import Glossary
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.records import record
from sklearn_keywords._utils.typing import Array

#: A candidate counts as a keyword of a document if it is among so many by the prior.
_BEST = 10
_COMMON_SHARE = 0.3
_UNSEEN_DOCUMENTS = 5  # keep the shares of a small corpus low

#: The names of what `PhraseCounts.evidence` returns.
CORPUS_EVIDENCE = (
    *("phrase_elsewhere", "phrase_documents", "word_elsewhere", "keyword_rate"),
    *("new_words", "count", "phrase", "corpus_share", "common_share", "boilerplate"),
)


@record
@dataclass(frozen=True, eq=False)
class PhraseCounts(Counts):
    """The best candidates of each document of a corpus, by the prior alone."""

    documents: Array  # that have it on their shortlist
    chosen: Array  # of those, where it is among the very best
    contexts: KeyCounts  # the documents that have each candidate in each context

    @classmethod
    def empty(cls) -> "PhraseCounts":
        none = np.zeros(0, np.float32)
        return cls(Glossary.empty(), none, none, KeyCounts.of(np.zeros(0, np.uint64)))

    @classmethod
    def of(cls, batch: Batch, shortlist: Ragged) -> "PhraseCounts":
        """Count a batch's `shortlist`, which is in the order of the prior."""
        listed = shortlist.where(shortlist.places() < SHORTLIST)
        glossary, rows = Glossary.of_spans(batch, as_spans(listed))
        documents, chosen = (
            np.bincount(rows, each).astype(np.float32)
            for each in (None, listed.places() < _BEST)
        )
        return cls(
            glossary, documents, chosen, KeyCounts.of(context_keys(batch, listed))
        )

    def evidence(self, candidates: Candidates) -> dict[str, Array]:
        """Describe candidates by the corpus's other documents.

        Each document is taken to be one of the corpus, and is left out of the counts.
        So none vouches for itself, and a new one is treated like an old one.
        """
        words = candidates.words.counts
        keys = candidates.records.rows["key"]
        place = candidates.place
        listed, chosen = self.look_up_all(keys, self.documents, self.chosen)
        contexts = self.contexts.look_up(
            context_keys(candidates.batch, candidates.records)
        )
        fixed_context = boilerplate(contexts, listed, candidates.records.ptr)
        holding = np.maximum(listed, words.look_up(words.documents, keys))
        listed = np.maximum(listed - (place < SHORTLIST), 0)
        holding = np.maximum(holding - 1, 0)
        chosen = np.maximum(chosen - (place < _BEST), 0)
        is_phrase = candidates.length > 1
        share = holding / (words.n_documents + _UNSEEN_DOCUMENTS)
        return {
            "phrase_elsewhere": is_phrase & (listed > 0),
            "phrase_documents": is_phrase * np.log1p(listed),
            "word_elsewhere": ~is_phrase & (listed > 0),
            "keyword_rate": np.log((chosen + 0.3) / (holding + 2) * (2 / 0.3)),
            "new_words": candidates.mean(candidates.words.document_frequency < 2),
            "count": np.log(candidates.count),
            "phrase": is_phrase,
            "corpus_share": np.sqrt(share),
            "common_share": np.maximum(share - _COMMON_SHARE, 0),
            "boilerplate": fixed_context,
        }
