"""Keyword F1, the accuracy of features, and the quality of topics, beside peers."""

from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
import peers
from common import (
    FOUR,
    Loader,
    each,
    header,
    main,
    measure,
    row,
    sentence_encoder,
)
from gensim.corpora import Dictionary
from gensim.models import CoherenceModel
from gold import ENGLISH, FAMILIES, corpus_f1, family_table, out_of_fold, places
from measures import (
    f1,
    fragment_share,
    nested_share,
    not_noun_phrase_share,
    subject_share,
)
from sklearn.base import clone
from sklearn.model_selection import (
    GridSearchCV,
    StratifiedKFold,
    cross_validate,
)
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC

import sklearn_keywords as kw
from sklearn_keywords.metrics import npmi_coherence

LANGUAGE_OF = {"taln-fr": "fr", "pt-news": "pt", "pl-abstracts": "pl"}
SEEDS = range(3)
TOPIC_MODELS = {
    "PLSA": kw.PLSATransformer(),
    "LDA": kw.LDAKeywordExtractor(output="topics"),
    "LDA, variational": kw.LDAKeywordExtractor(output="topics", solver="variational"),
}


def unsupervised(load: Loader, extractor: Any) -> Callable[[str], float]:
    return lambda name: corpus_f1(load, name, extractor.fit_predict(load(name).texts))


def keywords(load: Loader) -> None:
    tfidf = kw.TfidfKeywordExtractor
    extractors = dict(zip(("TextRank", "TF-IDF", "PLSA", "LDA"), FOUR, strict=True))
    for ranking in ("phrases", "tags", "textbook"):
        extractors[f"TF-IDF, {ranking}"] = partial(tfidf, ranking=ranking)
    family_table(
        {label: unsupervised(load, make()) for label, make in extractors.items()}
    )


def heads(load: Loader) -> None:
    header("the first five", "nested, English", "nested, Chinese", "subject")
    for make in FOUR:
        nested = [
            np.mean(
                [nested_share(make().fit_predict(load(name).texts)) for name in names]
            )
            for names in (ENGLISH, FAMILIES["Chinese"])
        ]
        news = load("kpcrowd").texts
        subject = subject_share(news, make().fit_predict(news))
        row(make.__name__, *(f"{x:.0%}" for x in (*nested, subject)))


def others(load: Loader) -> None:
    header("F1", "best peer", "which", "the others")
    for name in chain.from_iterable(FAMILIES.values()):
        texts = load(name).texts
        if name in FAMILIES["Chinese"]:
            tools = {
                "jieba extract_tags": partial(each, peers.jieba_tfidf),
                "jieba textrank": partial(each, peers.jieba_textrank),
            }
        else:
            yake = partial(peers.yake_keywords, language=LANGUAGE_OF.get(name, "en"))
            top_terms = partial(peers.vectorizer_keywords, stop_words="english")
            tools = {
                f"YAKE, n={n}": partial(each, partial(yake, n=n)) for n in (1, 2, 3)
            }
            tools["rapid-textrank"] = partial(each, peers.rapid_keywords)
            tools["TfidfVectorizer"] = top_terms
            tools["TfidfVectorizer, pairs"] = partial(top_terms, ngram_range=(1, 2))
        scores = {
            label: corpus_f1(load, name, tool(texts)) for label, tool in tools.items()
        }
        best, *rest = sorted(scores, key=scores.get, reverse=True)
        row(
            name,
            f"{scores[best]:.1f}",
            best,
            ", ".join(f"{scores[x]:.1f}" for x in rest),
        )


def tuning(load: Loader) -> None:
    def searched(name: str) -> float:
        extractor = clone(textrank).set_params(top_k=places(name))
        return out_of_fold(load, GridSearchCV(extractor, grid, cv=2), name)

    grid = {
        "ranking": ["keywords", "phrases", "tags"],
        "damping": [0.3, 0.85],
        "window_size": [2, 10],
    }
    textrank = kw.TextRankExtractor(vocabulary=["none"])  # it then learns no columns
    columns = {"default": unsupervised(load, textrank), "after a search": searched}
    family_table(columns, ["keywords", "tags", "phrases"])


def embeddings(load: Loader) -> None:
    extractor = kw.EmbeddingKeywordExtractor(sentence_encoder())
    family_table(
        {"embeddings": unsupervised(load, extractor)}, ["keywords", "tags", "phrases"]
    )


def keybert(load: Loader) -> None:
    """KeyBERT takes half a minute for a paper, so both get a sample of each corpus."""
    encoder = sentence_encoder()
    figures = []
    extractor = kw.EmbeddingKeywordExtractor(
        encoder, analyzer=kw.TextAnalyzer(max_phrase_length=3)
    )
    sizes = {"inspec-test": 40, "duc2001": 8, "semeval2010": 2, "kdd": 20, "kpcrowd": 8}
    extractor.fit(load("kdd").texts[-2:])
    header(
        "corpus",
        "documents",
        "F1, ours",
        "F1, KeyBERT",
        "seconds, ours",
        "seconds, KeyBERT",
    )
    for name, size in sizes.items():
        texts, gold = (column[:size] for column in load(name)[:2])
        runs = (
            measure(partial(extractor.fit_predict, texts)),
            measure(partial(peers.keybert_keywords, encoder, texts, 3)),
        )
        figures.append(
            [*(f1(gold, run.result) for run in runs), *(run.seconds for run in runs)]
        )
        row(name, size, *(f"{x:.1f}" for x in figures[-1]))
    row("mean", "", *(f"**{x:.1f}**" for x in np.mean(figures, axis=0)))


def reading(load: Loader) -> None:
    header(
        "estimator", "fragments, pku", "not a noun phrase, ewt", "HTML as text, sohu"
    )
    pku = load("pku")
    ewt = load("ewt")
    sohu = load("sohu")
    learning = partial(kw.TextRankExtractor, analyzer=kw.TextAnalyzer(learn_words=True))
    for label, make in {
        **{make.__name__: make for make in FOUR},
        "TextRank, learn_words": learning,
    }.items():
        shares = (
            fragment_share(pku.words, make().fit(pku.texts).extract(pku.texts)),
            not_noun_phrase_share(
                ewt.words, make(top_k=5).fit(ewt.texts).extract(ewt.texts)
            ),
            np.mean(make().fit_predict(sohu.texts) == make().fit_predict(sohu.html)),
        )
        row(label, *(f"{share:.2%}" for share in shares))


def features(load: Loader) -> None:
    names = "tnews", "waimai", "banking77", "sogou", "20news-test"
    documents = {name: kw.TextAnalyzer().transform(load(name).texts) for name in names}
    topics = {n: kw.LDAKeywordExtractor(n, output="topics") for n in (10, 100)}
    header("features", *(f"{name} (columns)" for name in names))
    for label, step in {
        "TfidfVectorizer, words": {},
        "TfidfVectorizer, words and pairs": {"ngram_range": (1, 2)},
        "TfidfVectorizer, 1 or 2 characters": {
            "analyzer": "char",
            "ngram_range": (1, 2),
        },
        "TfidfKeywordExtractor": kw.TfidfKeywordExtractor(),
        "TextRankExtractor": kw.TextRankExtractor(),
        "LDAKeywordExtractor": kw.LDAKeywordExtractor(),
        **{f"LDA, {n} topics": model for n, model in topics.items()},
        **{
            f"TF-IDF and {n} topics": make_union(kw.TfidfKeywordExtractor(), model)
            for n, model in topics.items()
        },
    }.items():
        cells = []
        for name in names:
            X = documents[name]
            own = step
            if isinstance(step, dict):
                X = load(name).texts
                own = peers.vectorizer(name, sublinear_tf=True, **step)
            folds = StratifiedKFold(3, shuffle=True, random_state=0)
            runs = cross_validate(
                make_pipeline(own, LinearSVC()),
                X,
                load(name).labels,
                cv=folds,
                return_estimator=True,
            )
            cells.append(
                f"{100 * runs['test_score'].mean():.1f} "
                f"({runs['estimator'][0][-1].n_features_in_:,})"
            )
        row(label, *cells)


def words_of(document: Any) -> list[str]:
    return [word.lower() for word in document[0].words]


def coherence(load: Loader) -> None:
    def scores(n_topics: int, seed: int) -> list[float]:
        models = [
            make(n_topics, output="topics", random_state=seed).fit(X)
            for make in (kw.PLSATransformer, kw.LDAKeywordExtractor)
        ]
        topics = [m.top_words() for m in models]
        words = models[0].topic_vocabulary_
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
        whole = clone(model).fit(X[train]).perplexity(X[test])
        result = []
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


if __name__ == "__main__":
    main(
        __doc__,
        keywords,
        heads,
        others,
        tuning,
        embeddings,
        keybert,
        reading,
        features,
        coherence,
        streams,
    )
