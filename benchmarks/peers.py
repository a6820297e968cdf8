"""Other tools, each called as its documentation shows, for ten keywords."""

import logging
import re
from functools import cache
from typing import Any

import jieba
import jieba.analyse
import numpy as np
import rapid_textrank
import rjieba
import tomotopy
import yake
from opencc_jieba_pyo3 import OpenCC
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer

jieba.setLogLevel(logging.ERROR)
_JIEBA_RS = OpenCC("s2t")


def jieba_tfidf(text: str) -> list[str]:
    return jieba.analyse.extract_tags(text, 10)


def jieba_textrank(text: str) -> list[str]:
    return jieba.analyse.textrank(text, 10)


def jieba_rs_textrank(text: str) -> list[str]:
    return _JIEBA_RS.jieba_keyword_extract_textrank(text, 10)


@cache
def _yake(n: int, language: str) -> Any:
    return yake.KeywordExtractor(lan=language, n=n, top=10)


def yake_keywords(text: str, n: int = 3, language: str = "en") -> list[str]:
    return [keyword for keyword, _ in _yake(n, language).extract_keywords(text)]


def keybert_keywords(encoder: Any, texts: list[str], n: int) -> list[list[str]]:
    from keybert import KeyBERT

    found = KeyBERT(encoder).extract_keywords(
        texts, keyphrase_ngram_range=(1, n), top_n=10
    )
    return [[keyword for keyword, _ in keywords] for keywords in found]


def vectorizer(name: str, **params: Any) -> TfidfVectorizer:
    """Return scikit-learn's vectorizer for a corpus, over rjieba if that is Chinese."""
    if name in ("sogou", "waimai", "tnews") and "analyzer" not in params:
        params |= {"tokenizer": rjieba.cut, "token_pattern": None}
    return TfidfVectorizer(**params)


def rapid_keywords(text: str) -> list[str]:
    return [phrase.text for phrase in rapid_textrank.extract_keywords(text, top_n=10)]


def vectorizer_keywords(texts: list[str], **params: Any) -> list[list[str]]:
    """Return the ten highest cells of each row; without `params`, over rjieba."""
    vectorizer = TfidfVectorizer(**params or {"analyzer": rjieba.cut})
    matrix = vectorizer.fit_transform(texts)
    words = vectorizer.get_feature_names_out()
    rows = map(slice, matrix.indptr, matrix.indptr[1:])
    return [
        words[matrix.indices[row][np.argsort(-matrix.data[row])[:10]]].tolist()
        for row in rows
    ]


def count_words(texts: list[str], chinese: bool) -> tuple[Any, Any]:
    """Return counts for topic models: five sixths to fit, and a sixth held out."""
    is_word = re.compile("[\u4e00-\u9fff]{2,}").fullmatch
    words: dict[str, Any] = {"token_pattern": "[a-zA-Z]{3,}", "stop_words": "english"}
    if chinese:
        words = {"analyzer": lambda text: filter(is_word, rjieba.cut(text))}
    counts = CountVectorizer(min_df=5, max_df=0.3, **words).fit_transform(texts)
    counts = counts[np.random.default_rng(0).permutation(counts.shape[0])]
    counts = counts[counts.getnnz(axis=1) > 0]
    return counts[counts.shape[0] // 6 :], counts[: counts.shape[0] // 6]


def tomotopy_topics(counts: Any, n_topics: int, eta: float, seed: int = 0) -> Any:
    model = tomotopy.LDAModel(k=n_topics, eta=eta, seed=seed)
    for document in counts:
        model.add_doc(list(map(str, document.indices.repeat(document.data))))
    model.train(500, workers=1)
    topics = np.full((n_topics, counts.shape[1]), 1e-9)
    topics[:, list(map(int, model.used_vocabs))] = [
        model.get_topic_word_dist(k) for k in range(n_topics)
    ]
    return topics


def perplexity(topics: Any, counts: Any) -> float:
    """Score any model's topics by one and the same document completion."""
    topics = topics / topics.sum(axis=1, keepdims=True)
    cells = counts.tocoo()
    seen = np.random.default_rng(0).binomial(cells.data, 0.5)
    mixtures = np.full((counts.shape[0], len(topics)), 1 / len(topics))
    of_words = topics.T[cells.col]
    for _ in range(50):
        ratios = seen / (of_words * mixtures[cells.row]).sum(axis=1)
        mixtures *= (
            sparse.csr_matrix((ratios, (cells.row, cells.col)), counts.shape) @ topics.T
        )
        mixtures = (mixtures + 0.1) / (mixtures + 0.1).sum(axis=1, keepdims=True)
    log_probabilities = np.log((of_words * mixtures[cells.row]).sum(axis=1))
    return float(np.exp(-np.average(log_probabilities, weights=cells.data - seen)))
