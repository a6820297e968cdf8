"""The main job on real text: grid searches, and pipelines before a classifier."""

from functools import partial

from common import FOUR, Loader, duration, header, main, measure, row
from sklearn.model_selection import GridSearchCV, KFold, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import sklearn_keywords as kw

FOLDS = KFold(5, shuffle=True, random_state=0)


def searches(load: Loader) -> None:
    graph = {"damping": [0.5, 0.7, 0.85, 0.95], "window_size": [2, 5, 10]}
    topics = {"n_components": [5, 10, 20, 50, 100]}
    header("corpus", "estimator", "chosen", "score", "time")
    for name, estimator, grid in (
        ("csl", kw.TextRankExtractor(), graph),
        ("inspec-dev", kw.TextRankExtractor(), graph),
        ("sogou", kw.PLSATransformer(), topics),
        ("sogou", kw.LDAKeywordExtractor(), topics),
    ):
        texts, gold = load(name)[:2]
        search = GridSearchCV(estimator, grid, cv=FOLDS, error_score="raise")
        run = measure(partial(search.fit, texts, gold if grid is graph else None))
        row(
            name,
            estimator,
            search.best_params_,
            f"{search.best_score_:.3f}",
            duration(run.seconds),
        )


def pipelines(load: Loader) -> None:
    sogou = load("sogou")
    train = load("20news-train")
    test = load("20news-test")
    splits = {
        "sogou": train_test_split(sogou.texts, sogou.labels, random_state=0),
        "20news": (train.texts, test.texts, train.labels, test.labels),
    }
    header("corpus", "estimator", "accuracy", "time to fit")
    for name, (texts, new_texts, labels, new_labels) in splits.items():
        for make in FOUR:
            pipeline = make_pipeline(make(), LinearSVC())
            run = measure(partial(pipeline.fit, texts, labels))
            row(
                name,
                make.__name__,
                f"{pipeline.score(new_texts, new_labels):.1%}",
                duration(run.seconds),
            )


if __name__ == "__main__":
    main(__doc__, searches, pipelines)
