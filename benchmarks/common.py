"""Corpora, timing and tables for the benchmarks."""

import argparse
import ctypes
import gc
import gzip
import json
import re
import time
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import sklearn_keywords as kw
from sklearn_keywords._text.words.forms import remembered

FOUR = (
    kw.TextRankExtractor,
    kw.TfidfKeywordExtractor,
    kw.PLSATransformer,
    kw.LDAKeywordExtractor,
)


class Corpus(NamedTuple):
    texts: list[str]
    keywords: list[list[str]]
    labels: list[str]
    words: list[Any]
    html: list[str]


Loader = Callable[[str], Corpus]


def main(description: str | None, *sections: Callable[[Loader], None]) -> None:
    """Run the sections that the command line names, or all of them."""
    named = {section.__name__: section for section in sections}
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("corpora", type=Path, help="a folder of NAME.jsonl.gz files")
    parser.add_argument("--only", nargs="+", choices=named, default=list(named))
    options = parser.parse_args()

    @cache
    def load(name: str) -> Corpus:
        with gzip.open(options.corpora / f"{name}.jsonl.gz") as lines:
            rows = list(map(json.loads, lines))
        return Corpus(
            *(
                [row.get(key) for row in rows]
                for key in ("text", "keywords", "label", "words", "html")
            )
        )

    for name in options.only:
        print(f"\n## {name}\n", flush=True)
        named[name](load)


def row(*cells: Any) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*cells: str) -> None:
    row(*cells)
    print("|" + "---|" * len(cells))


class Run(NamedTuple):
    seconds: float
    megabytes: float  # peak resident memory above that at the start
    result: Any


def _resident(field: str) -> float:
    status = Path("/proc/self/status").read_text()
    return int(re.findall(rf"{field}:\s+(\d+)", status)[0]) / 1024


def measure(work: Callable[[], Any], repeats: int = 1) -> Run:
    """Return the best time of `work`, and its peak memory. Needs Linux and glibc."""
    gc.collect()
    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")
    before = _resident("VmRSS")
    times = []
    result = None
    for _ in range(repeats):
        del result
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return Run(min(times), _resident("VmHWM") - before, result)


def on_new_text(extractor: Any, texts: list[str]) -> Any:
    """Fit and predict, without the English spellings that earlier runs looked up."""
    remembered.cache_clear()
    return extractor.fit_predict(texts)


@cache
def sentence_encoder() -> Any:
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")


def each(function: Callable[[str], Any], texts: Iterable[str]) -> list[Any]:
    return [function(text) for text in texts]


def duration(seconds: float) -> str:
    unit, scale = (
        ("s", 1) if seconds >= 1 else ("ms", 1e3) if seconds >= 1e-3 else ("µs", 1e6)
    )
    return f"{seconds * scale:.3g} {unit}"
