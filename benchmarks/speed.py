"""Our time beside each peer's: one core, warm, best of several runs, fit included."""

import csv
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import peers
import rjieba
from common import (
    FOUR,
    Loader,
    Run,
    duration,
    each,
    header,
    main,
    measure,
    on_new_text,
    row,
)
from sklearn.decomposition import LatentDirichletAllocation
from sklearn.model_selection import GridSearchCV
from summa.summarizer import summarize
from threadpoolctl import threadpool_limits

import sklearn_keywords as kw
from sklearn_keywords._text.cutting.segmenting import load_segmenter
from sklearn_keywords._text.reader import get_reader
from sklearn_keywords._text.words.forms import remembered

COLUMNS = "ours", "peer", "ratio", "MB, ours", "MB, peer"


def warm(work: Callable[[], Any]) -> Run:
    """Repeat for about two seconds; work longer than three needs no warming."""
    first = measure(work)
    return (
        first
        if first.seconds > 3
        else measure(work, int(np.clip(2 / first.seconds, 2, 500)))
    )


def compared(ours: Run, theirs: Run) -> list[str]:
    times = (
        duration(ours.seconds),
        duration(theirs.seconds),
        f"{theirs.seconds / ours.seconds:.1f}x",
    )
    return [*times, f"{ours.megabytes:.0f}", f"{theirs.megabytes:.0f}"]


def keywords(load: Loader) -> None:
    words = {"analyzer": kw.TextAnalyzer(max_phrase_length=1)}
    ours = {
        "TextRank": kw.TextRankExtractor(),
        "TF-IDF": kw.TfidfKeywordExtractor(),
        "TextRank, words": kw.TextRankExtractor(**words),
        "TF-IDF, words": kw.TfidfKeywordExtractor(**words),
    }
    chinese = [
        ("jieba textrank", partial(each, peers.jieba_textrank), ["TextRank"]),
        (
            "jieba-rs TextRank",
            partial(each, peers.jieba_rs_textrank),
            ["TextRank", "TextRank, words"],
        ),
        ("jieba extract_tags", partial(each, peers.jieba_tfidf), ["TF-IDF"]),
        ("TfidfVectorizer over rjieba", peers.vectorizer_keywords, ["TF-IDF, words"]),
        (
            "the limit: rjieba alone",
            partial(each, lambda text: len(rjieba.cut(text))),
            ["TextRank"],
        ),
    ]
    english = [
        ("rapid-textrank", partial(each, peers.rapid_keywords), ["TextRank", "TF-IDF"]),
        ("YAKE", partial(each, peers.yake_keywords), ["TextRank", "TF-IDF"]),
    ]
    header("corpus", "work", "against", *COLUMNS)
    for name in ("sogou", "csl", "inspec-train", "duc2001", "semeval2010"):
        texts = load(name).texts
        for peer, function, labels in chinese if name in ("sogou", "csl") else english:
            function(texts[:5])
            theirs = warm(partial(function, texts))
            for label in labels:
                ours[label].fit(texts[:5])
                row(
                    name,
                    label,
                    peer,
                    *compared(warm(partial(on_new_text, ours[label], texts)), theirs),
                )
    texts = load("duc2001").texts
    summarizer = kw.TextRankSummarizer()
    runs = (
        warm(partial(summarizer.fit_transform, texts)),
        warm(partial(each, summarize, texts)),
    )
    row("duc2001", "summaries", "summa", *compared(*runs))


def features(load: Loader) -> None:
    def cold(texts: list[str]) -> Any:
        remembered.cache_clear()
        return ours.fit_transform(texts)

    header("corpus", "TF-IDF", *COLUMNS)
    for name in ("20news-test", "banking77", "sogou", "waimai"):
        texts = load(name).texts
        ours = kw.TfidfKeywordExtractor()
        theirs = peers.vectorizer(name)
        ours.fit_transform(texts[:500])  # so that nothing is left to compile or load
        fitting = warm(partial(theirs.fit_transform, texts))
        row(
            name,
            "fit_transform, new words",
            *compared(warm(partial(cold, texts)), fitting),
        )
        row(
            name,
            "fit_transform",
            *compared(warm(partial(ours.fit_transform, texts)), fitting),
        )
        runs = (warm(partial(each.transform, texts)) for each in (ours, theirs))
        row(name, "transform", *compared(*runs))
    texts = load("waimai").texts[:500]
    runs = (
        warm(partial(each, function, texts))
        for function in (
            lambda text: kw.TfidfKeywordExtractor().fit_predict([text]),
            peers.jieba_tfidf,
        )
    )
    row(
        "waimai", "fit_predict([text]) in a loop, beside extract_tags", *compared(*runs)
    )


def additions(load: Loader) -> None:
    sogou = load("sogou")
    sohu = load("sohu")
    predict = kw.TextRankExtractor().fit(sogou.texts).predict
    extractor = predict.__self__

    def learn(texts: list[str]) -> Any:
        get_reader.cache_clear()
        load_segmenter.cache_clear()
        return kw.TextAnalyzer(learn_words=True).fit_transform(texts)

    def grouped(texts: list[str]) -> Any:
        return kw.top_keywords(extractor, texts, sogou.labels[: len(texts)])

    portuguese = load("pt-news").texts
    english = ["\n".join(load("kpcrowd").texts)[: len(text)] for text in portuguese]
    analyse = kw.TextAnalyzer().transform
    table = partial(kw.keyword_table, extractor)
    header("work", "beside", "10 documents", "ratio", "all", "ratio")
    for label, work, texts, beside, plain, plain_texts in (
        ("HTML, sohu", predict, sohu.html, "its text", predict, sohu.texts),
        ("pt-news", predict, portuguese, "as much English", predict, english),
        ("keyword_table, sogou", table, sogou.texts, "predict", predict, sogou.texts),
        ("top_keywords, sogou", grouped, sogou.texts, "predict", predict, sogou.texts),
        (
            "learn_words, sogou",
            learn,
            sogou.texts,
            "a plain analysis",
            analyse,
            sogou.texts,
        ),
    ):
        cells = []
        for size in (10, None):
            times = [
                measure(partial(f, X[:size]), 3).seconds
                for f, X in ((work, texts), (plain, plain_texts))
            ]
            cells += [duration(times[0]), f"{times[0] / times[1]:.1f}x"]
        row(label, beside, *cells)

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "news.csv"
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("id", "text"), *enumerate(sogou.texts * 9)])
        command = [
            sys.executable,
            "-m",
            "sklearn_keywords",
            path,
            "--column",
            "text",
            "-f",
            "csv",
        ]
        run = measure(partial(subprocess.run, command, check=True, capture_output=True))
        print(
            f"\nThe command on {path.stat().st_size / 1e6:.0f} MB: "
            f"{duration(run.seconds)}"
        )


def topics(load: Loader) -> None:
    vars(np)["float"] = float  # enstop still uses it
    from enstop.plsa import plsa_fit

    def log_likelihood(mixtures: Any, topics: Any) -> float:
        cells = train.tocoo()
        probabilities = np.einsum("ck,ck->c", mixtures[cells.row], topics.T[cells.col])
        return float(np.average(np.log(probabilities + 1e-30), weights=cells.data))

    def fit_of(model: Any) -> float:
        return log_likelihood(model.transform(train), model.components_)

    header("corpus", "work", "against", *COLUMNS, "fit, ours", "fit, peer")
    for name, n_topics in (("sogou", 20), ("20news-test", 50)):
        train, test = peers.count_words(load(name).texts, chinese=name == "sogou")
        runs = {
            f"tomotopy, eta {eta}": measure(
                partial(peers.tomotopy_topics, train, n_topics, eta)
            )
            for eta in (0.01, 0.05)
        }
        run = measure(
            partial(LatentDirichletAllocation(n_topics, random_state=0).fit, train)
        )
        runs["scikit-learn"] = run._replace(result=run.result.components_)
        for solver, against in (
            ("collapsed", list(runs)),
            ("variational", ["scikit-learn"]),
        ):
            ours = warm(
                partial(kw.LDAKeywordExtractor(n_topics, solver=solver).fit, train)
            )
            for peer in against:
                fits = (
                    f"{peers.perplexity(each, test):.0f}"
                    for each in (ours.result.components_, runs[peer].result)
                )
                row(
                    name,
                    f"LDA {solver}, {n_topics}",
                    peer,
                    *compared(ours, runs[peer]),
                    *fits,
                )

    train, _ = peers.count_words(load("sogou").texts, chinese=True)
    enstop = partial(
        plsa_fit,
        sample_weight=np.ones(train.shape[0], np.float32),
        n_iter=50,
        random_state=0,
    )
    enstop(train[:50], 2)
    for n_topics in (20, 100):
        theirs = measure(partial(enstop, train, n_topics))
        goal = log_likelihood(*theirs.result)
        shortened = (kw.PLSATransformer(n_topics, max_iter=n) for n in range(1, 100))
        matched = next(m for m in shortened if fit_of(m.fit(train)) >= goal)
        for label, model in (
            ("defaults", kw.PLSATransformer(n_topics)),
            (f"max_iter={matched.max_iter}", matched),
        ):
            ours = warm(partial(model.fit, train))
            row(
                "sogou",
                f"PLSA, {n_topics}, {label}",
                "enstop, 50 iterations",
                *compared(ours, theirs),
                *(f"{fit:.3f}" for fit in (fit_of(model), goal)),
            )


def interfaces(load: Loader) -> None:
    header(
        "corpus",
        "estimator",
        "one text",
        "extract_tags on it",
        "predict",
        "extract",
        "transform",
        "score",
    )
    for name in ("csl", "inspec-train"):
        texts, gold = load(name)[:2]
        text = next(text[:200] for text in texts if len(text) >= 200)
        theirs = warm(partial(peers.jieba_tfidf, text)).seconds
        for make in (*FOUR, kw.KeywordRanker):
            model = make().fit(texts, gold)
            calls = [
                partial(method, texts)
                for method in (model.predict, model.extract, model.transform)
            ]
            one, *times = (
                warm(call).seconds
                for call in (
                    partial(model.predict, [text]),
                    *calls,
                    partial(model.score, texts, gold),
                )
            )
            row(name, make.__name__, *map(duration, (one, theirs, *times)))


def search(load: Loader) -> None:
    def over_analysed(texts: list[str], gold: Any) -> None:
        searcher.fit(kw.TextAnalyzer().transform(texts), gold)

    grid = {"damping": [0.5, 0.7, 0.85, 0.95], "window_size": [2, 5, 10]}
    searcher = GridSearchCV(kw.TextRankExtractor(), grid, cv=5)
    header("12 settings × 5 folds", "analysed once", "strings", "ratio")
    for name in ("csl", "shence", "inspec-dev", "duc2001"):
        runs = (
            warm(partial(work, *load(name)[:2]))
            for work in (over_analysed, searcher.fit)
        )
        row(name, *compared(*runs)[:3])


def new_process(load: Loader) -> None:
    def run(code: str, repeats: int, **environment: str) -> float:
        command = [sys.executable, "-c", code]
        return measure(
            partial(
                subprocess.run,
                command,
                env=os.environ | environment,
                check=True,
                capture_output=True,
            ),
            repeats,
        ).seconds

    text = load("csl").texts[0]
    imports = "import sklearn.feature_extraction.text, jieba.analyse"
    theirs = run(f"{imports}; jieba.analyse.extract_tags({text!r})", 3)
    header(
        "import and first result",
        "compiled code cached",
        "scikit-learn and jieba",
        "not cached",
    )
    for make in FOUR:
        call = f"kw.{make.__name__}().fit_predict([{text!r}])"
        code = f"import sklearn_keywords as kw; {call}"
        with tempfile.TemporaryDirectory() as cache:
            cold, cached = (
                run(code, repeats, NUMBA_CACHE_DIR=cache) for repeats in (1, 3)
            )
        row(make.__name__, *map(duration, (cached, theirs, cold)))


if __name__ == "__main__":
    import numba

    numba.set_num_threads(1)
    with threadpool_limits(1):
        main(
            __doc__,
            keywords,
            features,
            additions,
            topics,
            interfaces,
            search,
            new_process,
        )
