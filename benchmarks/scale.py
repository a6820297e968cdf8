"""How time and memory grow with the corpus, with threads and with Dask's workers."""

import json
import tempfile
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import dask.bag
from common import FOUR, Loader, duration, header, main, measure, on_new_text, row
from distributed import Client, LocalCluster

import sklearn_keywords as kw
import sklearn_keywords.dask as kw_dask


def repeated(texts: list[str], n_characters: float) -> list[str]:
    return list(
        islice(cycle(texts), int(len(texts) * n_characters / sum(map(len, texts))))
    )


def growth(load: Loader) -> None:
    header(
        "time grows by",
        "corpus",
        "10x the documents",
        "10x one document, to 3.9 M characters",
    )
    for name in ("sogou", "20news-train"):
        texts = load(name).texts
        text = "\n\n".join(texts)[:3_900_000]
        for make in FOUR:
            cells = []
            for pair in ((texts[::10], texts), ([text[:390_000]], [text])):
                small, large = (
                    measure(partial(on_new_text, make(), X), 3).seconds for X in pair
                )
                cells.append(f"{large / small:.1f}x")
            row(make.__name__, name, *cells)


def threads(load: Loader) -> None:
    texts = load("sogou").texts * 10
    header("ten times sogou", "n_jobs=1", "n_jobs=2", "ratio", "same output", "peak MB")
    for make in FOUR:
        one, two = (
            measure(partial(make(n_jobs=n).fit_predict, texts), 2) for n in (1, 2)
        )
        same = one.result.tolist() == two.result.tolist()
        row(
            make.__name__,
            duration(one.seconds),
            duration(two.seconds),
            f"{one.seconds / two.seconds:.2f}x",
            same,
            f"{one.megabytes:.0f}",
        )


def memory(load: Loader) -> None:
    texts = repeated(load("sogou").texts, 100e6)
    news = repeated(load("sogou").texts, 20e6)
    header("fit", "peak bytes a character of 20 M", "peak MB", "for ten copies of them")
    for make in FOUR:
        make().fit(news[:99])
        # A topic model keeps the counts of each document, so ten copies take ten times.
        copies = (1,) if hasattr(make, "perplexity") else (1, 10)
        peaks = [measure(partial(make().fit, iter(news * n))).megabytes for n in copies]
        row(make.__name__, *(f"{x:.0f}" for x in (peaks[0] * 2**20 / 20e6, *peaks)))
    header("100 M characters, peak MB with the output", "predict", "transform")
    for make in FOUR:
        model = make().fit(load("sogou").texts)
        row(
            make.__name__,
            *(
                f"{measure(partial(call, texts)).megabytes:.0f}"
                for call in (model.predict, model.transform)
            ),
        )


def _warm_up() -> None:
    kw.LDAKeywordExtractor().fit(["储能电站 and a grid"])


def cluster(load: Loader) -> None:
    def fit(make: Any, files: list[str]) -> None:
        kw_dask.fit(make(), dask.bag.read_text(files).map(json.loads))

    header("estimator", "M characters", "workers", "time", "client's peak MB")
    with tempfile.TemporaryDirectory() as folder:
        lines = "".join(
            json.dumps(text, ensure_ascii=False) + "\n"
            for text in repeated(load("sogou").texts, 12.6e6)
        )
        files = [f"{folder}/{number}.jsonl" for number in range(16)]
        for file in files:
            Path(file).write_text(lines, encoding="utf-8")
        for n_workers, sizes in ((1, [8]), (2, [4, 8, 16])):
            options = {
                "threads_per_worker": 1,
                "host": "127.0.0.1",
                "dashboard_address": "127.0.0.1:0",
            }
            with (
                LocalCluster(n_workers=n_workers, **options) as local,
                Client(local) as client,
            ):
                client.run(_warm_up)
                _warm_up()
                for make in (kw.TfidfKeywordExtractor, kw.LDAKeywordExtractor):
                    for size in sizes:
                        run = measure(partial(fit, make, files[:size]))
                        row(
                            make.__name__,
                            f"{12.6 * size:.0f}",
                            n_workers,
                            duration(run.seconds),
                            f"{run.megabytes:.0f}",
                        )


if __name__ == "__main__":
    main(__doc__, growth, threads, memory, cluster)
