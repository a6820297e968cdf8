"""From format 1, of release 0.1.0, to format 2."""

import json
from importlib.resources import files
from typing import Any

import numpy as np

from sklearn_keywords._utils.records import State, flat
from sklearn_keywords._utils.typing import Array

_FORMAT_1_TRAITS = """word_count rarity count repeated phrase_count position title_only
    phrase extra_words word_size phrase_size inner_plural open_left open_right
    never_whole bound closed work long_count long_title long_phrase"""
_FORMAT_1_CONTEXT = """n_tokens length whole in_title first_place last_place spread
    share_of_rarest_word first_capitals last_capitals gap_before first_class last_class
    class_before class_after least_word_count most_word_count least_rarity most_rarity
    string_count hidden_count string_share string_place characters
    phrase_gold_rate first_gold_rate last_gold_rate before_gold_rate after_gold_rate
    phrase_gold first_gold last_gold phrase_seen first_seen last_seen"""


def _glossary(
    keys: Array, lengths: Any = 1, texts: Any = None, ranks: Any = 0
) -> State:
    """Format 1 lacks most spellings. A key without one is kept as it is."""
    zeros = np.zeros(len(keys), np.int32)
    return flat(
        "Glossary",
        keys=np.asarray(keys),
        lengths=(zeros + lengths).astype(np.int32),
        languages=zeros.astype(np.uint8),
        # An unknown spelling gives way to any that partial_fit meets.
        plainness=(zeros + (2**30 if texts is None else ranks)).astype(np.int32),
        spellings="\0" * len(keys) if texts is None else "\0".join([*texts, ""]),
    )


def _vocabulary(old: State) -> State:
    # Names are in lower case, so they cannot tell US from us. Only Chinese needs them.
    texts = [name if max(name, default="") >= "\u3400" else "" for name in old["names"]]
    glossary = _glossary(old["keys"], old["lengths"], texts)
    return flat(
        "Vocabulary",
        names=old["names"],
        glossary=glossary,
        punctuated=old["punctuated"],
    )


def _source(state: State) -> State:
    if "count_scale_" not in state:
        return flat("TextSource", settings=state["analyzer_"].settings_)
    numbered = [f"x{column}" for column in range(state["n_features_in_"])]
    words = np.array(state.get("feature_names_in_", numbered), object)
    return flat("MatrixSource", words=words, scale=state["count_scale_"])


def _ranking(state: State, fitted: State) -> State:
    file = files(__package__) / "format_1_weights.json"
    weights = json.loads(file.read_text(encoding="utf-8"))
    if "classifier_" in state:
        for own in weights.values():
            own["calibration"] = {"score": 1.0}
            own["traits"] = {}
            own["places"] = {}
            own["overlap"] = {name: 0.3 * v for name, v in own["overlap"].items()}
            own["evidence"] = {"classifier": 1.0, "extractor": 0.1}
    factors = "model_weight", "position_weight", "phrase_weight", "seed_weight"
    return flat(
        "Ranking",
        textbook=fitted.get("ranking") == "textbook",
        weights=flat("RankingWeights", by_language=weights),
        shortlists=False,
        overlap_penalty=float(fitted["overlap_penalty"]),
        **{name: float(fitted.get(name, 1)) for name in factors},
        **{
            name: flat("TermList", entries=fitted[name])
            if fitted.get(name) is not None
            else None
            for name in ("allowed_keywords", "seed_words")
        },
    )


def _columns(state: State, fitted: State, pruning: State) -> State:
    if fitted.get("output") == "topics":
        prefix = "ldakeywordextractor" if "solver" in fitted else "plsatransformer"
        return flat("TopicColumns", prefix=prefix, n_topics=int(fitted["n_components"]))
    if (old := state["_pending"]) is None:
        pending = None
    else:
        glossary = _glossary(old["keys"], old["lengths"], old["texts"], old["ranks"])
        pending = flat(
            "KeywordCounts",
            glossary=glossary,
            chosen=old["counts"],
            documents=old["counts"],
        )
    return flat(
        "KeywordColumns",
        vocabulary=_vocabulary(state["_columns"]),
        pending=pending,
        pruning=pruning,
        is_fixed=fitted["vocabulary"] is not None,
        takes_common_words=False,
    )


def _topics(state: State, fitted: State, pruning: State) -> State:
    n_topics = int(fitted["n_components"])
    settings = flat(
        "TopicSettings",
        solver=fitted.get("solver", "plsa"),
        n_topics=n_topics,
        alpha=fitted.get("doc_topic_prior", 0.1),
        beta=fitted.get("topic_word_prior", 0.05),
        max_iter=fitted["max_iter"],
        tol=fitted["tol"],
        pruning=pruning,
    )
    history = state.pop("log_likelihood_history_", state.pop("bound_history_", ()))
    topics = flat(
        "Topics",
        solver=settings["solver"],
        words=_vocabulary(state["_topic_words"]),
        components=state.pop("components_"),
        sizes=state.pop("topic_sizes_"),
        alpha=state.pop("doc_topic_prior_", np.full(n_topics, 0.1)),
        beta=state.pop("topic_word_prior_", 0.05),
        n_iter=state.pop("n_iter_"),
        history=np.asarray(history),
    )
    return {"topic_settings_": settings, "topics_": topics}


def _ranker(state: State) -> State:
    names = [name for name, _ in state["extractors_"]]
    scores = "behind_best", "rank", "score", "salience"
    old = state["_memory"]
    memory = flat(
        "GoldMemory",
        glossary=_glossary(old["keys"]),
        roles=np.zeros(len(old["keys"]), np.uint8),  # these keys hold theirs already
        seen=old["seen"],
        gold=old["gold"],
        gold_rate=state["_gold_rate"],
    )
    features = [
        *(f"{name}__{score}" for name in names for score in scores),
        f"{names[-1]}__salience",
        *_FORMAT_1_TRAITS.split(),
        *_FORMAT_1_CONTEXT.split(),
    ]
    return {"gold_memory_": memory, "classifier_features_": features}


def from_format_1(state: State) -> State:
    if "_settings" in state:  # a fitted TextAnalyzer
        state["learned_words_"] = []
        # Its columns are not stems, so it goes on reading other languages as English.
        state["settings_"] = flat(
            "Settings", **state.pop("_settings"), detects_languages=False
        )
    if "_fitted" not in state:
        return state
    fitted = state["_fitted"]
    words = dict(state["_words"])

    def chosen(kind: str, names: str) -> State:
        return flat(
            kind, **{name: np.asarray(fitted[name]).item() for name in names.split()}
        )

    pruning = chosen("Pruning", "min_df max_df max_features")
    state |= {
        "source_": _source(state),
        "word_counts_": flat(
            "WordCounts", glossary=_glossary(words.pop("keys")), **words
        ),
        "phrase_counts_": None,
        "ranking_": _ranking(state, fitted),
        "columns_": _columns(state, fitted, pruning),
    }
    if "damping" in fitted:
        state["walk_"] = chosen(
            "Walk", "window_size weighted directed damping max_iter tol"
        )
    if "use_idf" in fitted:
        state["weighting_"] = chosen("Weighting", "use_idf idf") | {
            "sublinear_scores": fitted["sublinear_tf"],
            "sublinear_cells": fitted["sublinear_tf"],
            "other_words": 1.0,
        }
    if "damping" in fitted or "components_" in state:
        use_idf = "damping" in fitted and fitted["ranking"] != "textbook"
        state["cell_formula_"] = flat(
            "CellFormula", tilts_counts=False, use_idf=use_idf
        )
    if "components_" in state:
        state |= _topics(state, fitted, pruning)
    if "classifier_" in state:
        state |= _ranker(state)
    outdated = """_fitted _words _columns _pending _derived _topic_words _memory
        _gold_rate n_documents_ topic_vocabulary_ count_scale_"""
    return {
        name: value for name, value in state.items() if name not in outdated.split()
    }
