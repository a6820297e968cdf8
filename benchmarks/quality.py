"""Keyword F1, the accuracy of features, and the quality of topics, beside peers."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import peers
from common import FOUR, Corpus, Loader, each, header, main, row
from gensim.corpora import Dictionary
from gensim.models import CoherenceModel
from sklearn.base import clone
from sklearn.decomposition import LatentDirichletAllocation
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.model_selection import (
    GridSearchCV,
    KFold,
    StratifiedKFold,
    cross_val_score,
)
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC

import sklearn_keywords as kw
from sklearn_keywords.metrics import f1_at_k, npmi_coherence

CHINESE = ["csl", "shence", "csl untitled", "shence untitled"]
ENGLISH = ["inspec-test", "duc2001", "semeval2010"]
SEEDS = range(3)
TOPIC_MODELS = {
    "PLSA": kw.PLSATransformer(),
    "LDA": kw.LDAKeywordExtractor(output="topics"),
    "LDA, variational": kw.LDAKeywordExtractor(output="topics", solver="variational"),
}


def with_gold(load: Loader, name: str) -> Corpus:
    base, _, untitled = name.partition(" ")
    corpus, separator = load(base), "\n" if base == "csl" else " "
    bodies = [text.split(separator, 1)[-1] for text in corpus.texts]
    return corpus._replace(texts=bodies) if untitled else corpus


def keywords(load: Loader) -> None:
    def report(
        label: str, predict: Callable[[list[str]], Any], names: list[str]
    ) -> None:
        corpora = {name: with_gold(load, name) for name in names}
        scores = {
            name: f"{100 * f1_at_k(gold, predict(texts)):.1f}"
            for name, (texts, gold, _) in corpora.items()
        }
        row(label, *(scores.get(name, "") for name in CHINESE + ENGLISH))

    def learnt(name: str) -> float:
        texts, gold, _ = with_gold(load, name)
        if name == "inspec-test":
            return kw.KeywordRanker().fit(*load("inspec-train")[:2]).score(texts, gold)
        return cross_val_score(
            kw.KeywordRanker(), texts, gold, cv=KFold(3, shuffle=True, random_state=0)
        ).mean()

    header("F1@10", *CHINESE, *ENGLISH)
    for make in FOUR:
        report(make.__name__, make().fit_predict, CHINESE + ENGLISH)
    row("KeywordRanker", *(f"{100 * learnt(name):.1f}" for name in CHINESE + ENGLISH))
    report(
        "no model",
        kw.TfidfKeywordExtractor(model_weight=0).fit_predict,
        CHINESE + ENGLISH,
    )
    for label, make in zip(("TextRank", "TF-IDF", "PLSA", "LDA"), FOUR, strict=True):
        report(
            f"textbook {label}", make(ranking="textbook").fit_predict, CHINESE + ENGLISH
        )
    report("jieba extract_tags", partial(each, peers.jieba_tfidf), CHINESE)
    report("jieba textrank", partial(each, peers.jieba_textrank), CHINESE)
    report("YAKE", partial(each, peers.yake_keywords), ENGLISH)
    report("rapid-textrank", partial(each, peers.rapid_keywords), ENGLISH)


def words_of(document: Any) -> list[str]:
    return [word.lower() for word in document[0].words]


def features(load: Loader) -> None:
    sogou, train, test = load("sogou"), load("20news-train"), load("20news-test")
    news = np.split(np.arange(len(train.texts) + len(test.texts)), [len(train.texts)])
    folds = list(
        StratifiedKFold(3, shuffle=True, random_state=0).split(
            sogou.texts, sogou.labels
        )
    )
    tasks = [
        (kw.TextAnalyzer().transform(sogou.texts), np.array(sogou.labels), folds),
        (
            kw.TextAnalyzer().transform(train.texts + test.texts),
            np.array(train.labels + test.labels),
            [news],
        ),
    ]
    topics = kw.LDAKeywordExtractor(100, output="topics")
    header("features before LinearSVC", "sogou", "columns", "20news", "columns")
    for label, step in {
        "TfidfVectorizer": TfidfVectorizer(analyzer=words_of),
        "TfidfKeywordExtractor": kw.TfidfKeywordExtractor(),
        "TextRankExtractor": kw.TextRankExtractor(),
        "scikit-learn's LDA, 100 topics": make_pipeline(
            CountVectorizer(analyzer=words_of),
            LatentDirichletAllocation(100, random_state=0),
        ),
        "PLSA, 100 topics": kw.PLSATransformer(100),
        "LDA, 100 topics": topics,
        "union of TF-IDF keywords and LDA's 100 topics": make_union(
            kw.TfidfKeywordExtractor(), topics
        ),
    }.items():
        cells = []
        for X, y, splits in tasks:
            models = [
                make_pipeline(clone(step), LinearSVC()).fit(X[a], y[a])
                for a, _ in splits
            ]
            accuracy = np.mean(
                [
                    model.score(X[b], y[b])
                    for model, (_, b) in zip(models, splits, strict=True)
                ]
            )
            cells += [f"{100 * accuracy:.1f}", f"{models[0][-1].n_features_in_:,}"]
        row(label, *cells)


def coherence(load: Loader) -> None:
    def scores(n_topics: int, seed: int) -> list[float]:
        models = [
            make(n_topics, output="topics", random_state=seed).fit(X)
            for make in (kw.PLSATransformer, kw.LDAKeywordExtractor)
        ]
        topics, words = [m.top_words() for m in models], models[0].topic_vocabulary_
        # tomotopy gets our words, so that only the models differ.
        counter = kw.TfidfKeywordExtractor(use_idf=False, norm=None, vocabulary=words)
        counts = counter.fit_transform(X).astype(int)
        counts = counts[counts.getnnz(axis=1) > 0]
        for eta in (0.01, 0.05):
            theirs = peers.tomotopy_topics(counts, n_topics, eta, seed)
            topics.append(words[np.argsort(-theirs)[:, :10]].tolist())
        return [npmi_coherence(each, X) for each in topics]

    header("NPMI", "topics", "PLSA", "LDA", "tomotopy, eta 0.01", "tomotopy, eta 0.05")
    for name in ("sogou", "20news-train"):
        X = kw.TextAnalyzer().transform(load(name).texts)
        for n_topics in (10, 20):
            means = np.mean([scores(n_topics, seed) for seed in SEEDS], axis=0)
            row(name, n_topics, *(f"{mean:.3f}" for mean in means))

    # A window longer than any document makes gensim count documents too.
    tokens = [
        words_of(document) for document in X[:2000] if 0 < len(words_of(document)) < 999
    ]
    lists = [
        list(dict.fromkeys(words))[:10]
        for words in tokens[::100]
        if len(set(words)) > 9
    ]
    theirs = CoherenceModel(
        topics=lists,
        texts=tokens,
        dictionary=Dictionary(tokens),
        coherence="c_npmi",
        window_size=1000,
        processes=1,
    )
    print(
        f"\nOn the same topics: ours {npmi_coherence(lists, tokens):.8f}, gensim "
        f"{theirs.get_coherence():.8f}"
    )


def streams(load: Loader) -> None:
    def excesses(model: Any, seed: int) -> list[float]:
        model = clone(model).set_params(n_components=20, random_state=seed)
        shuffled = np.random.default_rng(seed).permutation(len(X))
        test, train = np.split(shuffled, [len(X) // 6])
        whole, result = clone(model).fit(X[train]).perplexity(X[test]), []
        for order in (train, train[labels[train].argsort(kind="stable")]):
            stream = clone(model)
            for batch in np.array_split(order, 10):
                stream.partial_fit(X[batch])
            result.append(stream.perplexity(X[test]) / whole - 1)
        return result

    header("perplexity above one fit's", "corpus", "shuffled", "sorted by class")
    for name in ("sogou", "20news-train"):
        X = kw.TextAnalyzer().transform(load(name).texts)
        labels = np.array(load(name).labels)
        for label, model in TOPIC_MODELS.items():
            runs = np.array([excesses(model, seed) for seed in SEEDS]).T
            row(label, name, *(f"{r.mean():+.1%} (worst {r.max():+.1%})" for r in runs))


def model_choice(load: Loader) -> None:
    header("model", "topics chosen on ten corpora drawn from 5")
    corpora = [
        kw.datasets.make_topic_corpus(random_state=seed).texts for seed in range(10)
    ]
    for label, model in TOPIC_MODELS.items():
        search = GridSearchCV(model, {"n_components": [2, 5, 10, 20]}, refit=False)
        row(
            label, [search.fit(texts).best_params_["n_components"] for texts in corpora]
        )


if __name__ == "__main__":
    main(__doc__, keywords, features, coherence, streams, model_choice)
