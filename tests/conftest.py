import os
import subprocess
import sys
from functools import partial

import pytest
from helpers import Indifferent, Rake, SelfTaughtRanker
from hypothesis import HealthCheck, settings

import sklearn_keywords as kw
from sklearn_keywords import (
    LDAKeywordExtractor,
    PLSATransformer,
    TextRankExtractor,
    TfidfKeywordExtractor,
)

# HYPOTHESIS_PROFILE=long searches far longer, with new examples each time.
_common = {
    "deadline": None,
    "database": None,
    "suppress_health_check": list(HealthCheck),
}
settings.register_profile("quick", max_examples=40, derandomize=True, **_common)
settings.register_profile("long", max_examples=5000, **_common)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))

TOPIC_MODELS = {
    "plsa": PLSATransformer,
    "lda": LDAKeywordExtractor,
    "variational": partial(LDAKeywordExtractor, solver="variational"),
}
#: A line here puts a new extractor through every shared test.
EXTRACTORS = {
    "textrank": TextRankExtractor,
    "tfidf": TfidfKeywordExtractor,
    **TOPIC_MODELS,
    "embedding": partial(kw.EmbeddingKeywordExtractor, Indifferent()),
    "rake": Rake,
    "ranker": SelfTaughtRanker,
}


@pytest.fixture(params=EXTRACTORS)
def make(request):
    """Each extractor's constructor."""
    extractor = EXTRACTORS[request.param]
    for marker in request.node.iter_markers("needs"):
        if lacking := [name for name in marker.args if not offers(extractor(), name)]:
            pytest.skip(f"it has no {lacking[0]}")
    return extractor


def offers(extractor, name):
    return name in extractor.get_params() or callable(getattr(extractor, name, None))


@pytest.fixture(params=TOPIC_MODELS)
def make_topics(request):
    """Each topic model's constructor."""
    return TOPIC_MODELS[request.param]


@pytest.fixture
def run_python(tmp_path):
    """Run code in a new process, and return what it printed."""

    def run(code, **environment):
        result = subprocess.run(
            [sys.executable, "-c", code],
            cwd=tmp_path,
            env=os.environ | {"PYTHONUTF8": "1"} | environment,
            capture_output=True,
            encoding="utf-8",
        )
        assert (result.returncode, result.stderr) == (0, "")
        return result.stdout

    return run
