"""The graph of a document's sentences, and the summary that it gives."""

import numpy as np

from sklearn_keywords._graph.pagerank import EDGE, SCRATCH_ROWS, rank_nodes
from sklearn_keywords._text.cutting.sentences import join_sentences, sentence_ends
from sklearn_keywords._utils.typing import Array

# A word links a sentence to this many later ones that hold it, which keeps the
# graph linear in the text's length.
_LINKS = 20


def _similarities(sentences: Array, words: Array, n_sentences: int) -> Array:
    """Return an edge for each shared word, weighing 1 / (ln |a| + ln |b|)."""
    log_sizes = np.log1p(np.bincount(sentences, minlength=n_sentences))
    words, sentences = np.divmod(
        np.unique(words * n_sentences + sentences), n_sentences
    )
    parts = [np.empty(0, EDGE)]
    for lag in range(1, _LINKS + 1):
        shared = (words[lag:] == words[:-lag]).nonzero()[0]
        if not len(shared):
            break
        edges = np.empty(len(shared), EDGE)
        edges["source"] = sentences[shared]
        edges["target"] = sentences[shared + lag]
        edges["weight"] = 1 / (log_sizes[edges["source"]] + log_sizes[edges["target"]])
        parts.append(edges)
    return np.concatenate(parts, dtype=EDGE)


def summarise(
    n_sentences: int, damping: float, text: str, tokens: Array, terms: Array
) -> str:
    """Return the best sentences of one text, in their own order."""
    ends = sentence_ends(text)
    places = np.searchsorted(ends, tokens["start"], "right")
    kept = np.append(terms["kept"], False)[np.maximum(tokens["term"], -1)]
    edges = _similarities(
        places[kept], tokens["term"][kept].astype(np.int64), len(ends)
    )
    scores, ones = np.ones((2, len(ends)))
    scratch = np.empty((SCRATCH_ROWS, len(ends)))
    rank_nodes(edges, True, ones, damping, 100, 1e-6, scratch, scores)

    has_words = np.bincount(places, minlength=len(ends)) > 0
    order = np.argsort(-scores.round(10), kind="stable")
    chosen: dict[str, int] = {}  # a repeated sentence is taken once
    for row in order[has_words[order]].tolist():
        if len(chosen) == n_sentences:
            break
        chosen.setdefault(text[ends[row - 1] if row else 0 : ends[row]].strip(), row)
    return join_sentences(sorted(chosen, key=chosen.__getitem__))
