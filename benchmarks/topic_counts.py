"""How well the number of topics is chosen without labels, judged by the classes."""

import time
from functools import partial
from typing import Any

import numpy as np
from common import Loader, header, main, row
from sklearn.metrics import normalized_mutual_info_score
from sklearn.model_selection import GridSearchCV

import sklearn_keywords as kw
from sklearn_keywords.metrics import stability_scorer

COUNTS = [3, 5, 7, 10, 15, 20, 30, 50]
SEEDS = range(3)


def choices(documents: Any, labels: Any, seed: int) -> list[float]:
    """Return the count and the share of the best NMI, for "auto" and for a search."""
    make = partial(kw.LDAKeywordExtractor, output="topics", random_state=seed)

    def nmi(n_topics: int) -> float:
        topics = make(n_topics).fit_transform(documents).argmax(axis=1)
        return normalized_mutual_info_score(labels, topics)

    auto = make("auto").fit(documents).n_components_
    search = GridSearchCV(
        make(), {"n_components": COUNTS}, scoring=stability_scorer, cv=2, refit=False
    )
    searched = search.fit(documents[labels.argsort()]).best_params_["n_components"]
    scores = {n_topics: nmi(n_topics) for n_topics in {*COUNTS, auto}}
    best = max(scores.values())
    return [auto, scores[auto] / best, searched, scores[searched] / best]


def real(load: Loader) -> None:
    header("corpus", '"auto"', "of the best NMI", "a search", "of the best NMI")
    for name in ("csl", "banking77", "20news-test", "sogou"):
        documents = kw.TextAnalyzer().fit_transform(load(name).texts)
        labels = np.array(load(name).labels)
        runs = np.array([choices(documents, labels, seed) for seed in SEEDS]).T
        formats = "{:.0f}", "{:.0%}", "{:.0f}", "{:.0%}"
        cells = zip(formats, runs, strict=True)
        row(name, *(", ".join(map(form.format, values)) for form, values in cells))


def planted(load: Loader) -> None:
    counts = [3, 4, 5, 8, 10, 12, 17, 20]
    header("planted topics", *map(str, counts))
    for make in (kw.PLSATransformer, kw.LDAKeywordExtractor):
        corpora = [
            kw.datasets.make_topic_corpus(n_topics=n, random_state=n) for n in counts
        ]
        found = [make("auto").fit(each.texts).n_components_ for each in corpora]
        row(make.__name__, *found)


def cost(load: Loader) -> None:
    def seconds(model: Any) -> float:
        start = time.perf_counter()
        model.fit(load("sogou").texts)
        return time.perf_counter() - start

    header("sogou", '"auto"', "a fit at its count")
    for make in (kw.PLSATransformer, kw.LDAKeywordExtractor):
        make("auto").fit(load("sogou").texts[:50])
        auto = make("auto")
        times = seconds(auto), seconds(make(auto.n_components_))
        row(make.__name__, *(f"{each:.1f} s" for each in times))


if __name__ == "__main__":
    main(__doc__, real, planted, cost)
