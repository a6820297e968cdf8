"""Behaviour that only shows in a new process."""

import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import sklearn_keywords

PACKAGE = Path(sklearn_keywords.__file__).parent


def test_the_hash_seed_changes_nothing(run_python):
    code = """
import sklearn_keywords as kw
texts = ["plum. pear. lime. kiwi.", "冰川，山谷，河流", "pear, kiwi, fig"]
analyzer = kw.TextAnalyzer(stop_words={"fig", "河流"}, pos={"noun", "verb"})
for make in kw.TextRankExtractor, kw.TfidfKeywordExtractor, kw.LDAKeywordExtractor:
    model = make(analyzer=analyzer).fit(texts)
    print(model.extract(texts), model.get_feature_names_out(), model.transform(texts))
"""
    assert run_python(code, PYTHONHASHSEED="1") == run_python(code, PYTHONHASHSEED="2")


@pytest.mark.parametrize(
    ("text", "unused"),
    [
        ("solar panels", ["rjieba", "opencc", "zh.lexicon"]),
        ("储能电站2座", ["en.lexicon"]),
    ],
)
def test_a_language_loads_only_when_met(run_python, text, unused):
    modules = run_python(
        "import sys, sklearn_keywords as kw\n"
        f"kw.TfidfKeywordExtractor().fit_predict([{text!r}]); print(*sys.modules)"
    ).split()
    heavy = (*unused, "textblob", "nltk", "matplotlib", "distributed")
    assert not [module for module in modules if module.endswith(heavy)]


def test_no_global_state_changes(run_python, tmp_path):
    code = """
import logging, numpy, sklearn_keywords as kw
numpy.random.seed(0)
analyzer = kw.TextAnalyzer(segmenter="jieba", user_dict=["青柚云盘"])
kw.LDAKeywordExtractor(analyzer=analyzer).fit(["青柚云盘支持离线同步"])
import jieba
print(jieba.dt.initialized, logging.root.handlers, numpy.random.randint(1000))
"""
    assert run_python(code, TMPDIR=str(tmp_path)) == "False [] 684\n"
    assert not list(tmp_path.iterdir())


RANK = (
    "import sklearn_keywords as kw; print(kw.pagerank([[0, 1], [1, 0]]), kw.__file__)"
)


def test_a_read_only_install_without_a_home(run_python, tmp_path):
    copy = tmp_path / "sklearn_keywords"
    shutil.copytree(PACKAGE, copy, ignore=shutil.ignore_patterns("__pycache__"))
    # Permissions do not stop root, but a file where a folder must go stops anyone.
    blocked = copy / "__pycache__"
    for folder in [path.parent for path in copy.rglob("__init__.py")]:
        (folder / "__pycache__").touch()
    nowhere = dict.fromkeys(
        ["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(blocked / "x")
    )
    assert run_python(RANK, **nowhere) == f"[1. 1.] {copy / '__init__.py'}\n"
    assert not list(tmp_path.rglob("*.nbi"))


def test_processes_that_compile_together(run_python, tmp_path):
    code = """
import sklearn_keywords as kw
print(*kw.TextRankExtractor().fit_predict(["tin"]))
"""

    def run(_):
        return run_python(code, NUMBA_CACHE_DIR=str(tmp_path))

    with ThreadPoolExecutor(3) as pool:
        assert [*pool.map(run, range(3)), run("from their cache")] == ["['tin']\n"] * 4
    assert list(tmp_path.rglob("*.nbi"))


def test_each_kernel_has_one_signature(run_python):
    """numba's cache can mix up signatures that two processes add at once."""
    code = """
import sys, joblib, numpy, sklearn_keywords as kw
texts = ["crude oil and tin", "储能电站的电池", ["crude", "oil"], "crude oil"]
analyzer = kw.TextAnalyzer(user_dict=["储能"], max_phrase_length=numpy.int32(3))
for model in (
    kw.TextRankExtractor(analyzer=analyzer, ranking="textbook", damping=0, top_k=None),
    kw.TfidfKeywordExtractor(seed_words=["tin"], allowed_keywords=["oil"], min_df=2),
    kw.LDAKeywordExtractor(solver="variational", doc_topic_prior=1, topic_word_prior=1),
    kw.PLSATransformer(),
    kw.KeywordRanker(),
):
    joblib.dump(model.fit(texts, [["crude oil"]] * 4), "model")
    model = joblib.load("model", mmap_mode="r")
    model.extract(model.analyzer_.transform(texts)), model.transform([""])
kw.LDAKeywordExtractor().fit([[1, 2], [3, 0]]).partial_fit([[1, 1]]).score([[5, 5]])
kw.TextRankSummarizer().fit_transform(texts), kw.pagerank([[1]])
print(*(
    name
    for module in list(sys.modules) if module.startswith("sklearn_keywords._")
    for name, kernel in vars(sys.modules[module]).items()
    if len(getattr(kernel, "signatures", ())) > 1 and kernel.targetoptions.get("nogil")
))
"""
    assert run_python(code) == "\n"


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGINT to send")
@pytest.mark.parametrize("n_jobs", [1, 2])
def test_ctrl_c_stops_a_fit_and_leaves_the_earlier_one(n_jobs):
    code = f"""
import signal, numpy, sklearn_keywords as kw
signal.signal(signal.SIGINT, signal.default_int_handler)
model = kw.LDAKeywordExtractor(2, n_jobs={n_jobs}).fit(["tin, zinc"])
counts = numpy.random.default_rng(0).poisson(2, (6000, 100))
try:
    model.set_params(max_iter=10**9, tol=0, verbose=True).fit(counts)
except KeyboardInterrupt:
    print(*model.set_params(verbose=False).predict(["tin"]))
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], text=True, **pipes) as process:
        try:
            next(line for line in process.stderr if "Fitting" in line)
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=120)[0] == "['tin']\n"
        finally:
            process.kill()


def test_any_change_of_the_source_invalidates_compiled_code(run_python, tmp_path):
    copy = tmp_path / "sklearn_keywords"
    shutil.copytree(PACKAGE, copy, ignore=shutil.ignore_patterns("__pycache__"))
    code = f"{RANK}; print(kw._graph.pagerank.rank_nodes.stats.cache_hits.total())"

    def cache_hits():
        return run_python(code, NUMBA_CACHE_DIR=str(tmp_path / "cache")).split()[-1]

    assert [cache_hits(), cache_hits()] == ["0", "1"]
    with (copy / "_text" / "arrays" / "keys.py").open("a") as file:
        file.write("# changed\n")
    assert [cache_hits(), cache_hits()] == ["0", "1"]


@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc"])
def test_an_emptied_cache_file_is_written_again(run_python, tmp_path, pattern):
    expected = run_python(RANK, NUMBA_CACHE_DIR=str(tmp_path))
    (file,) = tmp_path.rglob(pattern)
    file.write_bytes(b"")
    assert run_python(RANK, NUMBA_CACHE_DIR=str(tmp_path)) == expected
    assert file.stat().st_size


@pytest.mark.skipif(os.name == "nt", reason="Windows has no limit on a file's size")
def test_a_full_disk_only_stops_the_caching(run_python, tmp_path):
    limit = "import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (10, 10))"
    environment = {"NUMBA_CACHE_DIR": str(tmp_path), "PYTHONDONTWRITEBYTECODE": "1"}
    printed = run_python(f"import sklearn_keywords; {limit}; {RANK}", **environment)
    assert printed.startswith("[1. 1.]")
    assert not list(tmp_path.rglob("*.nbc"))


def test_the_kernels_give_the_same_without_the_compiler(run_python):
    code = """
from sample import KEYWORDS, TEXTS
import sklearn_keywords as kw
texts = [*TEXTS[4:8], "<p>The <b>iPhone</b> 15 of the U.S. Army</p>"]
texts.append("他读《我与地坛》，不推荐")
analyzer = kw.TextAnalyzer(user_dict=["solar panel", "储能电站"], stop_words=["rain"])
for model in kw.TextRankExtractor(analyzer=analyzer), kw.TfidfKeywordExtractor():
    print(model.fit_predict(texts), model.transform(texts).sum(axis=1).round(4))
    print([keyword.spans for keyword in model.extract(texts)[0]])
lda = kw.LDAKeywordExtractor(2, max_iter=4).fit([[9, 1, 0, 0], [0, 0, 1, 9]] * 2)
print(lda.top_words(1), round(lda.score([[9, 1, 0, 0]]), 2))
"""
    examples = str(Path(__file__).parents[2] / "docs" / "examples")
    compiled, interpreted = (
        run_python(code, PYTHONPATH=examples, NUMBA_DISABLE_JIT=flag) for flag in "01"
    )
    assert compiled == interpreted
