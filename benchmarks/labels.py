"""What KeywordRanker and KeywordTagger gain from gold keywords, and at what cost."""

import time
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
from annif_peer import annif_tags
from common import Loader, header, main, measure, row
from gold import ENGLISH, FAMILIES, family_table, out_of_fold, places
from measures import f1
from sklearn.model_selection import KFold, train_test_split

import sklearn_keywords as kw

NO_COLUMNS = {"vocabulary": ["none"]}
MOST_DOCUMENTS = 400
N_DRAWS = 3
TAGGED = ["stackexchange", "citeulike180", "theses100", "kdd"]


def labelled(load: Loader, name: str) -> tuple[list[str], list[list[str]]]:
    pairs = [pair for pair in zip(*load(name)[:2], strict=True) if pair[1]]
    return [text for text, _ in pairs], [keywords for _, keywords in pairs]


def gains(load: Loader, name: str, sizes: list[int]) -> list[float]:
    """Label a few documents, and compare the ranker with TF-IDF on the others."""
    texts, gold = (column[:MOST_DOCUMENTS] for column in labelled(load, name))
    documents = kw.TextAnalyzer().fit_transform(texts)
    default = kw.TfidfKeywordExtractor(**NO_COLUMNS).fit_predict(documents)

    def gain(size: int, seed: int) -> float:
        is_known = np.random.default_rng(seed).permutation(len(gold)) < size
        y = [own if known else None for own, known in zip(gold, is_known, strict=True)]
        rest = (~is_known).nonzero()[0]
        lists = (
            kw.KeywordRanker(**NO_COLUMNS).fit(documents, y).predict(documents[rest])
        )
        score = partial(f1, [gold[each] for each in rest], k=places(name))
        return score(lists) - score(default[rest])

    return [np.mean([gain(size, seed) for seed in range(N_DRAWS)]) for size in sizes]


def few(load: Loader) -> None:
    sizes = [5, 10, 20, 50]
    header("gain in F1", *(f"{size} labelled" for size in sizes))
    names = chain(ENGLISH, FAMILIES["Chinese"])
    figures = {name: gains(load, name, sizes) for name in names}
    for family, names in (FAMILIES | {"all English": ENGLISH}).items():
        if family != "other":
            means = np.mean([figures[name] for name in names], axis=0)
            row(family, *(f"{mean:+.1f}" for mean in means))


def folds(load: Loader) -> None:
    columns = {
        make.__name__: partial(out_of_fold, load, make(**NO_COLUMNS))
        for make in (kw.KeywordRanker, kw.KeywordTagger)
    }
    family_table(columns, ["keywords", "tags", "phrases", "Chinese"])


def annif(load: Loader) -> None:
    header("corpus", "F1, ours", "F1, Annif", "seconds, ours", "seconds, Annif")
    kw.KeywordTagger().fit_predict(*(column[:30] for column in labelled(load, "kdd")))
    for name in TAGGED:
        train, test, y_train, y_test = train_test_split(
            *labelled(load, name), test_size=1 / 3, random_state=0
        )
        k = places(name)
        start = time.perf_counter()
        ours = kw.KeywordTagger(top_k=k).fit(train, y_train).predict(test)
        seconds = time.perf_counter() - start
        theirs, their_seconds = annif_tags(train, y_train, test, k)
        figures = f1(y_test, ours, k), f1(y_test, theirs, k), seconds, their_seconds
        row(name, *(f"{x:.1f}" for x in figures))


def chances(load: Loader) -> None:
    """Compare the tagger's scores with how often such tags are right."""
    edges = [0, 0.1, 0.2, 0.4, 0.6, 1]
    header("mean score, share right", *map("{} to {}".format, edges, edges[1:]))
    for name in ("stackexchange", "weibo"):
        texts, gold = (np.array(column, object) for column in labelled(load, name))
        pairs: list[Any] = []
        for train, test in KFold(3, shuffle=True, random_state=0).split(texts):
            tagger = kw.KeywordTagger(**NO_COLUMNS).fit(texts[train], gold[train])
            pairs += [
                (tag.score, f1([own], [[tag.text]], 1) > 0)
                for own, tags in zip(
                    gold[test], tagger.extract(texts[test]), strict=True
                )
                for tag in tags
            ]
        table = np.array(pairs)
        bins = np.digitize(table[:, 0], edges[1:-1])
        means = [table[bins == each].mean(axis=0) for each in range(len(edges) - 1)]
        row(name, *(f"{score:.2f}, {right:.2f}" for score, right in means))


def scale(load: Loader) -> None:
    """Fit on short posts that are put together from real ones, with 5,000 tags."""
    words = " ".join(load("20news-train").texts).split()
    random = np.random.default_rng(0)
    names = random.choice(sorted({word for word in words if word.isalpha()}), 5000)
    posts = [" ".join(words[start : start + 35]) for start in range(0, 35 * 50_000, 35)]
    tags = [random.choice(names, 3).tolist() for _ in posts]
    texts = [f"{own[0]}\n{post}" for own, post in zip(tags, posts, strict=True)]
    kw.KeywordTagger().fit(texts[:50], tags[:50])
    header("documents", "seconds to fit", "MB")
    for size in (12_500, 25_000, 50_000):
        run = measure(partial(kw.KeywordTagger().fit, texts[:size], tags[:size]))
        row(f"{size:,}", f"{run.seconds:.1f}", f"{run.megabytes:.0f}")


if __name__ == "__main__":
    main(__doc__, few, folds, annif, chances, scale)
