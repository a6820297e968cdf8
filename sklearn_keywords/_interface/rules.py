"""The rules for parameters that several extractors share."""

import numpy as np

from sklearn_keywords._interface.analyzer import ANALYZER
from sklearn_keywords._ranking.weights import STYLES
from sklearn_keywords._utils import params as p

_DOCUMENT_FREQUENCY = p.integer(1) | p.Rule(
    "a float from 0 to 1", lambda v: isinstance(v, float | np.floating) and 0 <= v <= 1
)

#: These shape the output and take effect at once; all others do at the next fit.
OUTPUT_RULES = {
    "top_k": p.NONE | p.integer(1),
    "min_score": p.NONE | p.real(0),
    "norm": p.NONE | p.one_of("l1", "l2"),
    "sparse_output": p.BOOLEAN,
    "n_jobs": p.N_JOBS,
    "verbose": p.BOOLEAN | p.integer(0),
}
SHARED_RULES = OUTPUT_RULES | {
    "analyzer": ANALYZER,
    "allowed_keywords": p.WORD_LIST,
    "overlap_penalty": p.real(0, 100)
    | p.Rule("infinity", lambda v: isinstance(v, float) and v == np.inf),
    "min_df": _DOCUMENT_FREQUENCY,
    "max_df": _DOCUMENT_FREQUENCY,
    "max_features": p.NONE | p.integer(1),
    "vocabulary": p.NONE | p.STRINGS,
}
RANKING_RULES = SHARED_RULES | {
    "ranking": p.one_of(*STYLES, "textbook"),
    "model_weight": p.real(0, 10),
    "position_weight": p.real(0, 10),
    "phrase_weight": p.real(1e-3, 1e3),
    "seed_words": p.WORD_LIST,
    "seed_weight": p.real(1e-3, 1e3),
}
TOPIC_RULES = RANKING_RULES | {
    "n_components": p.integer(1, 2000) | p.one_of("auto"),
    "output": p.one_of("topics", "keywords"),
    "max_iter": p.integer(1),
    "tol": p.real(0),
    "random_state": p.NONE
    | p.integer(0, 2**32 - 1)
    | p.instance(np.random.RandomState, "a RandomState"),
}
