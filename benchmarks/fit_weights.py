"""Fit the ranking's weights to gold keywords, and write each language's weights.json.

The prior is fitted first, then each model's evidence on top of it, then the penalties
of the selection, then the scale of the scores. inspec-test is never read.
"""

import json
from copy import copy
from dataclasses import replace
from functools import cache, cached_property
from importlib.resources import files
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from common import Loader, header, main, row, sentence_encoder
from measures import nested_share
from sklearn.linear_model import LogisticRegression

import sklearn_keywords as kw
from sklearn_keywords._corpus.rows import make_batch
from sklearn_keywords._evaluation.keywords import comparable
from sklearn_keywords._ranking.fitting import Lists, fit_weights
from sklearn_keywords._ranking.keywords import keyword_texts
from sklearn_keywords._ranking.rankings import log_totals
from sklearn_keywords._ranking.selection import PENALTIES, Scored, select
from sklearn_keywords._ranking.traits import (
    N_TRAITS,
    PLACES,
    TRAITS,
    place_counts,
    trait_values,
)
from sklearn_keywords._ranking.views import Candidates
from sklearn_keywords._ranking.weights import (
    RankingWeights,
    weights_for,
)
from sklearn_keywords._text.arrays import classes as c
from sklearn_keywords._text.candidates.tallying import find_candidates
from sklearn_keywords._text.languages.language import LANGUAGES, class_code
from sklearn_keywords._text.reader import get_reader
from sklearn_keywords._utils.ragged import Ragged

#: Each group of corpora has an equal share of its language's fit.
GROUPS = {
    "en": [
        ["inspec-train", "inspec-dev"],
        ["duc2001"],
        ["semeval2010"],
        ["kdd"],
        ["kpcrowd"],
    ],
    "zh": [["csl"], ["shence"], ["sohu"]],
    "other": [["pt-news"], ["pl-abstracts"]],
}
MODELS = {
    "textrank": kw.TextRankExtractor,
    "tfidf": kw.TfidfKeywordExtractor,
    "topics": kw.LDAKeywordExtractor,
    "embedding": lambda **params: kw.EmbeddingKeywordExtractor(
        sentence_encoder(), **params
    ),
}
FAST_MODELS = "textrank", "tfidf", "topics"
CORPUS_EVIDENCE = [
    "phrase_elsewhere",
    "phrase_documents",
    "word_elsewhere",
    "keyword_rate",
    "corpus_share",
    "new_words",
    "count",
    "phrase",
]
EVIDENCE = {
    "textrank": ["walk"],
    "tfidf": ["salience", *CORPUS_EVIDENCE],
    "topics": ["salience", *CORPUS_EVIDENCE],
    "embedding": ["likeness", *CORPUS_EVIDENCE],
}
# Gold corpora hold no boilerplate to learn from, and F1 does not see repeats.
BOILERPLATE = -5.0
SUBJECT_BONUS = 1.5
NESTED_IN_HEAD = -3.0
# The walk's weight is set, not fitted: it is what makes damping a real choice.
WALK = {"en": 0.45, "zh": 0.25, "other": 0.25}
ASIDE = -6.0
MOST_NESTED = 0.15
PULL = 0.004  # towards the starting weights

CLASS_NAMES = {
    class_code(name): name
    for each in ("en", "zh")
    for name in LANGUAGES[each].data["classes"]
}
PLACE_NAMES = [
    f"{CLASS_NAMES.get(code)}.{place}"
    for code in range(c.N_CLASSES)
    for place in PLACES
]


class Gold:
    """A corpus as one batch, with each model fitted on it."""

    def __init__(self, load: Loader, name: str) -> None:
        self.texts, keywords = load(name)[:2]
        self.keywords = [set(map(comparable, each)) for each in keywords]
        self.documents = kw.TextAnalyzer().transform(self.texts)
        self.batch = make_batch(
            get_reader(self.documents[0, 0].settings), list(self.documents[:, 0])
        )

    def is_gold(self, records: Ragged) -> np.ndarray:
        texts = keyword_texts(self.batch, records)
        return np.array(
            [
                comparable(text) in self.keywords[doc]
                for text, doc in zip(texts, records.owners(), strict=True)
            ]
        )

    def lists(self, records: Ragged, features: Any, offsets: Any = 0.0) -> Lists:
        worth = (
            2 / (10 + np.array([len(each) for each in self.keywords])) / len(self.texts)
        )
        docs = records.owners()
        gains = self.is_gold(records) * worth[docs]
        return Lists.of(features, offsets + np.zeros(len(docs)), gains, records.ptr)

    @cached_property
    def prior_features(self) -> tuple[Ragged, np.ndarray]:
        """The traits and word classes of the more frequent or earlier candidates."""
        records = find_candidates(self.batch)
        crude = np.log(records.rows["count"]) - np.log1p(records.rows["token"] / 10) / 2
        records = Scored(records, crude).best(300).candidates
        places = place_counts(self.batch, records).toarray()
        return records, np.hstack([trait_values(self.batch, records), places])

    def with_walk(self, prior: np.ndarray, weight: float) -> Lists:
        """Return the prior's lists, with the gains of a walk that restarts by it."""
        records, features = self.prior_features
        textrank = kw.TextRankExtractor().fit(self.documents[:1])
        candidates = Candidates(textrank.words(self.batch), records)
        candidates.log_prior = features @ prior
        return self.lists(records, features, weight * candidates.scores["walk"])

    def candidates(self, model: str, weights: dict[str, Any]) -> Candidates:
        """Return the shortlists under these weights, as a fitted model sees them."""
        extractor = MODELS[model](vocabulary=["none"])
        extractor.fit_with_weights(self.documents, as_record(weights, model))
        return extractor.words(self.batch).shortlist


def as_record(weights: dict[str, Any], model: str) -> RankingWeights:
    return RankingWeights(dict.fromkeys(GROUPS, weights_for(weights, model)))


def named(names: list[str], weights: np.ndarray) -> dict[str, float]:
    return {
        name: round(float(w), 2)
        for name, w in zip(names, weights, strict=True)
        if abs(w) >= 0.005
    }


def fit(groups: list[list[Lists]], mean: np.ndarray, pull: float) -> np.ndarray:
    """Fit so that each group has an equal share."""
    shares = [
        lists.weighing(1 / len(group) / len(groups))
        for group in groups
        for lists in group
    ]
    return fit_weights(shares, mean, pull * np.eye(len(mean)))


def fit_prior(
    groups: list[list[Gold]], start: dict[str, Any], walk: float
) -> dict[str, Any]:
    """Fit the prior beside a walk of this weight, so that it leaves it its part."""

    names = [*TRAITS, *PLACE_NAMES]
    known = start.get("traits", {}) | start.get("places", {})
    mean = np.array([known.get(name, 0.0) for name in names])
    weights = mean
    for _ in range(3):  # the walk depends on the prior, and the prior on the walk
        lists = [[each.with_walk(weights, walk) for each in group] for group in groups]
        weights = fit(lists, mean, 10 * PULL if start else PULL)
    return {
        "traits": named(names[:N_TRAITS], weights[:N_TRAITS]) | {"aside": ASIDE},
        "places": named(names[N_TRAITS:], weights[N_TRAITS:]),
    }


def fit_evidence(
    model: str, corpora: list[list[Gold]], seen: dict[Gold, Candidates]
) -> dict[str, float]:
    def lists(corpus: Gold) -> Lists:
        candidates = seen[corpus]
        values = [
            candidates.salience if name == "salience" else candidates.scores[name]
            for name in names
        ]
        fixed = BOILERPLATE * candidates.scores.get("boilerplate", 0)
        return corpus.lists(
            candidates.records, np.column_stack(values), candidates.log_prior + fixed
        )

    names = EVIDENCE[model]
    pooled = [list(map(lists, group)) for group in corpora]
    weights = named(names, fit(pooled, np.zeros(len(names)), PULL))
    return weights | {"boilerplate": BOILERPLATE}


def choose(
    candidates: Candidates, model: str, weights: dict[str, Any]
) -> tuple[Scored, Scored]:
    """Return all log scores, and the keywords with their penalised ones."""
    record = as_record(weights, model)
    words = copy(candidates.words)
    words.scoring = replace(words.scoring, weights=record)
    again = Candidates(words, candidates.records)
    again.scores = candidates.scores
    scored = Scored(candidates.records, again.log_score)
    return scored, select(
        words.batch, scored, 10, record.overlap, record.subject_bonus, False
    )


def quality(
    seen: dict[Gold, Candidates], model: str, weights: dict[str, Any]
) -> np.ndarray:
    """Return each corpus's F1 at 10 and at 5, and its share of nested lists."""
    figures = []
    for corpus, candidates in seen.items():
        best = choose(candidates, model, weights)[1].candidates
        hits = corpus.is_gold(best)
        docs = best.owners()
        sizes = np.array([len(each) for each in corpus.keywords])
        f1 = [
            (2 * hits * (best.places() < k) / (k + sizes[docs])).sum() / len(sizes)
            for k in (10, 5)
        ]
        figures.append(
            [*f1, nested_share(best.split(keyword_texts(corpus.batch, best)))]
        )
    return np.array(figures)


def fit_overlap(
    seen: dict[Gold, Candidates], weights: dict[str, Any]
) -> dict[str, float]:
    """Try each penalty in turn at a few values. None is 0, for the sake of readers."""

    def merit(overlap: dict[str, float]) -> float:
        at_10, at_5, nested = quality(
            seen, "tfidf", weights | {"overlap": overlap}
        ).mean(axis=0)
        return at_10 + at_5 / 2 - max(nested - MOST_NESTED, 0)

    overlap = dict.fromkeys(PENALTIES, -0.05) | {"nested_in_head": NESTED_IN_HEAD}
    for name in reversed(PENALTIES):
        values = (
            (-0.6, -1, -1.4, -2, -3)
            if name == "nested_in_head"
            else (-0.05, -0.2, -0.5, -1)
        )
        overlap = max((overlap | {name: value} for value in values), key=merit)
    return overlap


def calibrate(
    seen: dict[Gold, Candidates], model: str, weights: dict[str, Any]
) -> dict[str, float]:
    parts = []
    for corpus, candidates in seen.items():
        scored, (best, scores) = choose(candidates, model, weights)
        features = np.column_stack([scores, log_totals(scored)[best.owners()]])
        parts.append(
            (features, corpus.is_gold(best), np.full(len(scores), 1e3 / len(scores)))
        )
    fitted = LogisticRegression().fit(*map(np.concatenate, zip(*parts, strict=True)))
    return named(
        ["score", "total", "intercept"], [*fitted.coef_[0], *fitted.intercept_]
    )


def fit_language(
    groups: list[list[Gold]], start: dict[str, Any], walk: float
) -> dict[str, Any]:
    weights = fit_prior(groups, start, walk) | {
        "overlap": {},
        "selection": {"subject": SUBJECT_BONUS},
        "evidence": {model: dict.fromkeys(EVIDENCE[model], 0) for model in FAST_MODELS},
        "calibration": {model: {} for model in FAST_MODELS},
    }
    corpora = list(chain.from_iterable(groups))
    seen = {
        model: {corpus: corpus.candidates(model, weights) for corpus in corpora}
        for model in FAST_MODELS
    }
    weights["evidence"] = {
        model: fit_evidence(model, groups, seen[model]) for model in FAST_MODELS[1:]
    } | {"textrank": {"walk": walk}}
    weights["overlap"] = fit_overlap(seen["tfidf"], weights)
    weights["calibration"] = {
        model: calibrate(seen[model], model, weights) for model in FAST_MODELS
    }
    return weights


@cache
def read(load: Loader, code: str) -> list[list[Gold]]:
    return [[Gold(load, name) for name in group] for group in GROUPS[code]]


def save(code: str, weights: dict[str, Any]) -> None:
    path = Path(str(files(LANGUAGES[code].package) / "weights.json"))
    path.write_text(json.dumps(weights, indent=1) + "\n")
    vars(LANGUAGES[code])["weights"] = weights


def write(load: Loader) -> None:
    """Fit all but the encoder's weight, which stays as it is."""
    for code in GROUPS:
        # The other languages have little gold, so they stay near English.
        start = LANGUAGES["en"].weights if code == "other" else {}
        weights = fit_language(read(load, code), start, WALK[code])
        evidence, calibration, places = (
            weights[name] for name in ("evidence", "calibration", "places")
        )
        evidence["base"] = {"salience": 0.6}
        calibration["base"] = calibration["tfidf"]
        for section in ("evidence", "calibration"):
            weights[section]["embedding"] = LANGUAGES[code].weights[section][
                "embedding"
            ]
        # No corpus has a user's words. They do as well as the best kind of noun.
        nouns = ["han_noun", "han_name"] if code == "zh" else ["noun", "name"]
        for place in PLACES:
            places[f"user_word.{place}"] = max(
                places.get(f"{noun}.{place}", 0) for noun in nouns
            )
        save(code, weights)
        print(code, *(weights[name] for name in ("traits", "evidence", "overlap")))


def embedding(load: Loader) -> None:
    """Fit the encoder's weight in English. Other languages take it, with TF-IDF's."""
    groups = [group[-1:] for group in read(load, "en")]
    english = LANGUAGES["en"].weights
    seen = {corpus: corpus.candidates("embedding", english) for (corpus,) in groups}
    fitted = english["evidence"]["embedding"] = fit_evidence("embedding", groups, seen)
    english["calibration"]["embedding"] = calibrate(seen, "embedding", english)
    for code in GROUPS:
        weights = LANGUAGES[code].weights
        if code != "en":
            own = {
                name: w
                for name, w in weights["evidence"]["tfidf"].items()
                if name != "salience"
            }
            weights["evidence"]["embedding"] = own | {"likeness": fitted["likeness"]}
            weights["calibration"]["embedding"] = weights["calibration"]["tfidf"]
        save(code, weights)
    print(fitted)


def left_out(load: Loader) -> None:
    header("F1@10, fitted without", "no model", *FAST_MODELS)
    for code, names in GROUPS.items():
        groups = read(load, code)
        start = LANGUAGES["en"].weights if code == "other" else {}
        for group, (*_, name) in zip(groups, names, strict=True):
            weights = fit_language(
                [each for each in groups if each is not group], start, WALK[code]
            )
            bare = weights | {"evidence": {"tfidf": {}}}
            runs = [("tfidf", bare), *((model, weights) for model in FAST_MODELS)]
            scores = [
                quality({group[-1]: group[-1].candidates(model, own)}, model, own)[0, 0]
                for model, own in runs
            ]
            row(name, *(f"{100 * score:.1f}" for score in scores))


if __name__ == "__main__":
    main(__doc__, write, embedding, left_out)
