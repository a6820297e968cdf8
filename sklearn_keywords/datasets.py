"""Corpora with known topics, to check a topic model against."""

from typing import Any

import numpy as np
from scipy import sparse
from sklearn.utils import Bunch, check_random_state

from sklearn_keywords._utils import params as p

__all__ = ["make_topic_corpus"]

_PRIOR = p.real(1e-3, 1e4)


def make_topic_corpus(
    n_documents: int = 500,
    n_topics: int = 5,
    n_words: int = 500,
    *,
    mean_length: float = 100,
    doc_topic_prior: Any = 0.2,
    topic_word_prior: float = 0.05,
    random_state: Any = 0,
) -> Bunch:
    """Draw a corpus by LDA's generative process.

    Parameters
    ----------
    n_documents : int, default=500
        The number of documents.
    n_topics : int, default=5
        The number of topics.
    n_words : int, default=500
        The size of the vocabulary: "w0", "w1", and so on.
    mean_length : float, default=100
        The mean of the Poisson distribution of the documents' lengths.
    doc_topic_prior : float or array-like of shape (n_topics,), default=0.2
        The Dirichlet that each document's topic shares are drawn from (α).
    topic_word_prior : float, default=0.05
        The Dirichlet that each topic's words are drawn from (β).
    random_state : int, RandomState or None, default=0
        Decides the draws.

    Returns
    -------
    Bunch
        `texts` (list of str), `counts` (the same as a CSR matrix), `vocabulary`
        (the word of each column), `topics` (the true P(word | topic), a row for
        each topic) and `doc_topics` (the true P(topic | document)).

    Examples
    --------
    >>> from sklearn_keywords.datasets import make_topic_corpus
    >>> corpus = make_topic_corpus(n_documents=20, n_topics=3, n_words=50)
    >>> len(corpus.texts), corpus.counts.shape, corpus.topics.shape
    (20, (20, 50), (3, 50))
    """
    rules = dict.fromkeys(["n_documents", "n_topics", "n_words"], p.integer(1)) | {
        "mean_length": p.real(0),
        "topic_word_prior": _PRIOR,
        "doc_topic_prior": _PRIOR
        | p.Rule(
            "one such number for each topic",
            lambda v: np.shape(v) == (n_topics,) and all(map(_PRIOR.accepts, v)),
        ),
    }
    p.check_values("make_topic_corpus", rules, locals())
    random = np.random.default_rng(check_random_state(random_state).randint(2**31))
    topics = random.dirichlet(np.full(n_words, topic_word_prior), n_topics)
    doc_topics = random.dirichlet(
        np.broadcast_to(doc_topic_prior, n_topics), n_documents
    )
    lengths = random.poisson(mean_length, n_documents)

    # One draw from the mixture of the topics stands for a topic, then a word from it.
    documents = [
        random.choice(n_words, length, p=mixture @ topics)
        for length, mixture in zip(lengths, doc_topics, strict=True)
    ]
    vocabulary = np.array([f"w{word}" for word in range(n_words)], object)
    cells = np.arange(n_documents).repeat(lengths), np.concatenate(documents)
    return Bunch(
        texts=[" ".join(vocabulary[words]) for words in documents],
        counts=sparse.csr_matrix(
            (np.ones(lengths.sum(), int), cells), (n_documents, n_words)
        ),
        vocabulary=vocabulary,
        topics=topics,
        doc_topics=doc_topics,
    )
