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
    blocked = copy / "kernels" / "__pycache__"
    blocked.touch()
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
    for module in list(sys.modules) if module.startswith("sklearn_keywords.kernels.")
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
