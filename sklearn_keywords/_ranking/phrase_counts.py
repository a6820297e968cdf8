"""How a corpus uses whole candidates, as evidence about them."""

from dataclasses import dataclass

import numpy as np

from sklearn_keywords._corpus.counts import Counts, KeyCounts
from sklearn_keywords._ranking.boilerplate import boilerplate, context_keys
from sklearn_keywords._ranking.heap import places_by
from sklearn_keywords._ranking.shortlist import SHORTLIST
from sklearn_keywords._ranking.strings import StringCounts
from sklearn_keywords._ranking.views import Candidates, Words
from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.batch import Batch, as_spans
from sklearn_keywords._text.arrays.glossary import Glossary
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.records import record
from sklearn_keywords._utils.typing import Array

#: A candidate counts as a keyword of a document if it is among so many by the prior.
_BEST = 10
_COMMON_SHARE = 0.3
# Counts from a larger corpus are scaled down to this size, which the weights know.
_LARGE_CORPUS = 2000
_UNSEEN_DOCUMENTS = 5  # keep the shares of a small corpus low

#: The names of what `PhraseCounts.evidence` returns.
CORPUS_EVIDENCE = (
    *("phrase_elsewhere", "phrase_documents", "word_elsewhere", "keyword_rate"),
    *("new_words", "count", "phrase", "corpus_share", "common_share", "boilerplate"),
    *("word_reach", "phrase_reach", "chosen_reach", "burst", "word_burst"),
    *("string_reach", "string_free", "string_bound", "string_cohesion"),
)


def _log_uses_elsewhere(words: Words) -> Array:
    """Return how often other documents use each word, if they use it at all."""
    counts = words.counts
    uses = counts.look_up(counts.occurrences, words.batch.terms.rows["key"])
    documents = np.maximum(words.document_frequency, 1)
    return np.log(np.maximum((uses - words.count + 1) / documents, 1))


@record
@dataclass(frozen=True, eq=False)
class PhraseCounts(Counts):
    """The best candidates of each document of a corpus, by the prior alone."""

    documents: Array  # that have it on their shortlist
    chosen: Array  # of those, where it is among the very best
    contexts: KeyCounts  # the documents that have each candidate in each context
    strings: StringCounts

    @classmethod
    def empty(cls) -> "PhraseCounts":
        none = np.zeros(0, np.float32)
        return cls(
            Glossary.empty(),
            none,
            none,
            KeyCounts.of(np.zeros(0, np.uint64)),
            StringCounts.of(),
        )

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
            glossary,
            documents,
            chosen,
            KeyCounts.of(context_keys(batch, listed)),
            StringCounts.of(batch),
        )

    def evidence(self, candidates: Candidates) -> dict[str, Array]:
        """Describe candidates by the corpus's other documents.

        Each document is taken to be one of the corpus, and is left out of the counts.
        So none vouches for itself, and a new one is treated like an old one.
        """
        words = candidates.words.counts
        keys = candidates.records.rows["key"]
        # The corpus's own strings were on no shortlist when it was counted.
        is_string = candidates.records.rows["standing"] == r.STRING
        prior = np.where(is_string, -np.inf, candidates.log_prior)
        place = places_by(prior, candidates.records.ptr) + SHORTLIST * is_string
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
        strings = self.strings.wholeness(candidates.batch, candidates.records)
        free_uses = np.maximum(strings.uses - strings.with_neighbour, 0)
        burst = candidates.mean(_log_uses_elsewhere(candidates.words))
        scale = min(_LARGE_CORPUS / max(words.n_documents, 1), 1)
        return {
            "burst": burst,
            "word_burst": ~is_phrase * burst,
            "word_reach": ~is_phrase * np.log1p(scale * listed),
            "phrase_reach": is_phrase * np.log1p(scale * listed),
            "chosen_reach": np.log1p(scale * chosen),
            "string_reach": np.log1p(scale * strings.uses),
            "string_free": is_phrase * np.log1p(scale * free_uses),
            "string_bound": strings.bound() ** 3,
            "string_cohesion": is_phrase * strings.cohesion(),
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
