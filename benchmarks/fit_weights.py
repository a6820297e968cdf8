"""Fit the ranking's weights to gold keywords, and write each language's weights.json.

For each style, a prior is fitted without any model. Each model's traits and evidence
are then fitted together, starting from that prior. Last come the penalties of the
selection and the scale of the scores. inspec-test is never read.
"""

import json
from collections.abc import Iterator
from functools import cache, cached_property
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from common import Loader, header, main, row, sentence_encoder
from gold import FAMILIES, corpus_f1, places
from measures import form, nested_share
from sklearn.linear_model import LogisticRegression

import sklearn_keywords as kw
from sklearn_keywords._corpus.rows import make_batch
from sklearn_keywords._ranking.design import Name, as_vector, design_matrix, with_vector
from sklearn_keywords._ranking.fitting import Lists, fit_weights
from sklearn_keywords._ranking.keywords import keyword_texts
from sklearn_keywords._ranking.rankings import choose, log_totals
from sklearn_keywords._ranking.selection import PENALTIES, Scored, select
from sklearn_keywords._ranking.traits import PLACES, TRAITS
from sklearn_keywords._ranking.views import Candidates
from sklearn_keywords._ranking.weights import (
    OWN_SALIENCE,
    STYLES,
    RankingWeights,
    Sections,
    weights_for,
)
from sklearn_keywords._text.arrays import classes as c
from sklearn_keywords._text.languages.language import LANGUAGES, class_code
from sklearn_keywords._text.reader import get_reader
from sklearn_keywords._utils.ragged import Ragged


def evenly(total: float, *names: str) -> dict[str, float]:
    return dict.fromkeys(names, total / len(names))


def english(phrases: float, keywords: float, tags: float) -> dict[str, float]:
    shares = (
        evenly(phrases / 2, "inspec-train", "inspec-dev")
        | evenly(phrases / 2, "duc2001")
        | evenly(keywords, *FAMILIES["keywords"])
        | evenly(tags, *FAMILIES["tags"])
    )
    return {name: share for name, share in shares.items() if share}


#: For each language and style, the share of each corpus in the fit.
SHARES = {
    "en": {
        # News has one corpus with single words, and papers have several.
        "keywords": english(0.155, 0.56, 0.165) | {"kpcrowd": 0.19},
        "phrases": english(0.8, 0.1, 0) | {"semeval2010": 0.125},
        "tags": english(0, 0.1, 0.9),
    },
    "zh": {
        "keywords": evenly(0.72, "csl", "shence", "sohu")
        | evenly(0.28, "weibo", "tnews"),
        "phrases": {"csl": 0.6, "shence": 0.2, "sohu": 0.15, "weibo": 0.05},
        "tags": evenly(0.9, "shence", "sohu", "tnews") | {"weibo": 0.1},
    },
    "other": {
        "keywords": {"taln-fr": 0.4, "pt-news": 0.55, "pl-abstracts": 0.05},
        "phrases": {"taln-fr": 0.9, "pt-news": 0.1},
        "tags": {"taln-fr": 0.1, "pt-news": 0.9},
    },
}
MODELS = {
    "textrank": kw.TextRankExtractor,
    "tfidf": kw.TfidfKeywordExtractor,
    "topics": kw.LDAKeywordExtractor,
}
CORPUS_EVIDENCE = [
    *(
        "phrase_elsewhere",
        "word_elsewhere",
        "keyword_rate",
        "corpus_share",
        "new_words",
    ),
    *("word_reach", "phrase_reach", "chosen_reach", "burst", "word_burst"),
    *("string_reach", "string_free", "string_bound", "string_cohesion"),
]
EVIDENCE = {
    "textrank": ["walk"],
    "tfidf": ["salience", *CORPUS_EVIDENCE],
    "topics": ["salience", *CORPUS_EVIDENCE],
}
# The count traits can stand in for the walk, so gold keywords hardly tell its weight. A
# firm prior keeps it a part, and so keeps `damping` a real choice.
WALK = 0.45
WALK_PULL = 0.4
# Gold corpora hold too few asides and footers to learn from, and F1 does not see a
# missing subject. So these three are set.
ASIDE = -7.0
BOILERPLATE = -4.0
SUBJECT_BONUS = 1.5
# No Chinese corpus is labelled with every phrase, so that style gets a push.
CHINESE_PHRASE_BONUS = 0.8
#: The share of lists whose first five may hold one keyword inside another.
MOST_NESTED = {"en": 0.045, "zh": 0.075, "other": 0.1}
PULL = 0.01  # towards the starting weights
# Users' corpora are often tiny, so each corpus is also fitted in a few small samples.
SAMPLES = 6
SAMPLE_SIZE = 12
SHARE_OF_SAMPLES = 0.1

Shares: TypeAlias = dict["Gold", float]


def short_text_traits(code: str, style: str) -> dict[str, float]:
    """Return the weights that keep a short text's phrases whole.

    All the gold of short texts is tags, so a fit would cut those phrases up.
    """
    if style == "tags":
        return {}
    return {"short_unsure": -3.0} | ({} if code == "zh" else {"short_phrase": 0.25})


def trait_names(code: str, style: str) -> list[Name]:
    fixed = {"aside", *short_text_traits(code, style)}
    return [("traits", name) for name in TRAITS if name not in fixed]


def as_record(sections: Sections) -> RankingWeights:
    return RankingWeights(dict.fromkeys(SHARES, sections))


class Gold:
    """Documents as one batch, with their gold keywords."""

    def __init__(self, documents: Any, keywords: list[list[str]], k: int) -> None:
        self.documents = documents
        self.keywords = keywords
        self.k = k
        self.forms = [set(map(form, each or ())) for each in keywords]
        self.worth = np.array([2 / (k + len(each)) for each in self.forms])
        reader = get_reader(documents[0, 0].settings)
        self.batch = make_batch(reader, list(documents[:, 0]))

    def part(self, start: int, size: int) -> "Gold":
        rows = slice(start, start + size)
        return Gold(self.documents[rows], self.keywords[rows], self.k)

    @cached_property
    def samples(self) -> list["Gold"]:
        starts = np.linspace(0, len(self.keywords) - SAMPLE_SIZE, SAMPLES, dtype=int)
        return [self.part(start, SAMPLE_SIZE) for start in starts]

    def gains(self, records: Ragged) -> np.ndarray:
        """Return what each candidate adds to its document's F1."""
        pairs = zip(keyword_texts(self.batch, records), records.owners(), strict=True)
        is_gold = [form(text) in self.forms[doc] for text, doc in pairs]
        return np.array(is_gold) * self.worth[records.owners()]

    def shortlist(self, extractor: Any, sections: Sections) -> Candidates:
        extractor.set_params(vocabulary=["none"])  # so that no columns are learnt
        extractor.fit_with_weights(self.documents, as_record(sections))
        return extractor.words(self.batch).shortlist

    @cached_property
    def pool(self) -> Candidates:
        """Many candidates of each document, chosen by count and position alone."""
        crude = {"traits": {"count": 1, "position": -0.35, "phrase_repeated": 0.5}}
        return self.shortlist(kw.TextRankExtractor(top_k=70), crude)

    def lists(self, candidates: Candidates, names: list[Name], offsets: Any) -> Lists:
        records = candidates.records
        features = design_matrix(candidates, names)
        offsets = offsets + np.zeros(len(candidates))
        return Lists.of(features, offsets, self.gains(records), records.ptr)

    def step_lists(
        self, extractor: Any, sections: Sections, names: list[Name]
    ) -> Lists:
        """Return lists whose weights are the change from those in `sections`."""
        shortlist = self.shortlist(extractor, sections)
        return self.lists(shortlist, names, shortlist.log_score)


@cache
def read(load: Loader, name: str) -> Gold:
    documents = kw.TextAnalyzer().fit_transform(load(name).texts)
    return Gold(documents, load(name).keywords, places(name))


def rounded(sections: Sections) -> Sections:
    return {
        section: {name: round(w, 2) for name, w in weights.items() if abs(w) >= 0.005}
        for section, weights in sections.items()
    }


@cache
def prior_names(code: str, style: str) -> list[Name]:
    """List the traits, and each class in each place where the language allows it."""
    classes = LANGUAGES["en"].data["classes"] | LANGUAGES[code].data["classes"]
    return trait_names(code, style) + [
        ("places", f"{name}.{place}")
        for name, entry in classes.items()
        for place in entry.get("places", "").split()
        if class_code(name) != c.USER_WORD
    ]


@cache
def pool_lists(corpus: Gold, names: tuple[Name, ...]) -> Lists:
    is_aside = design_matrix(corpus.pool, [("traits", "aside")]).ravel()
    return corpus.lists(corpus.pool, list(names), ASIDE * is_aside)


def fit_prior(shares: Shares, code: str, style: str) -> Sections:
    start = starting_weights(code, style, "base")
    names = prior_names(code, style)
    lists = [
        pool_lists(corpus, tuple(names)).weighing(shares[corpus]) for corpus in shares
    ]
    weights = fit_weights(lists, as_vector(start, names), PULL * np.eye(len(names)))
    prior = with_vector({"traits": {"aside": ASIDE}}, names, weights)
    prior["traits"] |= short_text_traits(code, style)
    # No corpus has a user's words. They do as well as the best kind of noun.
    nouns = ["han_noun", "han_name"] if code == "zh" else ["noun", "name"]
    for place in PLACES:
        best = max(prior["places"][f"{noun}.{place}"] for noun in nouns)
        prior["places"][f"user_word.{place}"] = best
    return rounded(prior)


def with_samples(shares: Shares) -> Iterator[tuple[Gold, float]]:
    for corpus, share in shares.items():
        yield corpus, share * (1 - SHARE_OF_SAMPLES)
        for sample in corpus.samples:
            yield sample, share * SHARE_OF_SAMPLES / SAMPLES


def fit_model(
    shares: Shares, code: str, style: str, model: str, prior: Sections
) -> Sections:
    """Fit a model's traits, which stay near the `prior`, and its evidence."""
    start = starting_weights(code, style, model)
    names = trait_names(code, style) + [("evidence", name) for name in EVIDENCE[model]]
    fixed = {"walk": WALK} if model == "textrank" else {"boilerplate": BOILERPLATE}
    unset = prior["traits"] | dict.fromkeys(short_text_traits(code, style), 0.0)
    sections = prior | {"traits": unset, "evidence": start.get("evidence", {}) | fixed}
    mean = as_vector(sections, names)
    precision = np.diag([WALK_PULL if name == "walk" else PULL for _, name in names])
    corpora = list(shares.items() if model == "textrank" else with_samples(shares))
    # The shortlists and the evidence depend on the traits, so more rounds follow.
    for _ in range(3 if model == "textrank" else 2):
        lists = [
            corpus.step_lists(new_extractor(model), sections, names).weighing(share)
            for corpus, share in corpora
        ]
        current = as_vector(sections, names)
        step = fit_weights(lists, mean - current, precision)
        sections = with_vector(sections, names, current + step)
    sections["traits"] |= short_text_traits(code, style)
    return rounded(sections)


def new_extractor(model: str) -> Any:
    # Salience hardly depends on the last passes of a topic model.
    return MODELS[model](**{"max_iter": 10} if model == "topics" else {})


def fit_overlap(shares: Shares, code: str, sections: Sections) -> dict[str, float]:
    """Try each penalty in turn at a few values. None is 0, for the sake of readers."""
    shortlists = [each.shortlist(new_extractor("tfidf"), sections) for each in shares]

    def merit(overlap: dict[str, float]) -> float:
        weights = as_record(sections | {"overlap": overlap})
        rules = 10, weights.overlap, weights.subject_bonus, False
        figures = []
        for corpus, shortlist in zip(shares, shortlists, strict=True):
            scored = Scored(shortlist.records, shortlist.log_score)
            best = select(corpus.batch, scored, *rules).candidates
            gains = corpus.gains(best)[best.places() < corpus.k]
            texts = best.split(keyword_texts(corpus.batch, best))
            figures.append([gains.sum() / len(texts), nested_share(texts)])
        f1, nested = np.average(figures, axis=0, weights=list(shares.values()))
        return f1 - max(nested - MOST_NESTED[code], 0)

    overlap = dict.fromkeys(PENALTIES, -0.02)
    for name in reversed(PENALTIES):
        values = (-1, -1.5, -2, -2.5, -3) if name == "nested_in_head" else (-0.02, -0.1)
        overlap = max((overlap | {name: value} for value in values), key=merit)
    return overlap


def calibrate(shares: Shares, extractor: Any, sections: Sections) -> dict[str, float]:
    parts = []
    for corpus, share in shares.items():
        words = corpus.shortlist(extractor, sections).words
        best, among = choose(words, 1.0, 10)
        totals = log_totals(among)[best.candidates.owners()]
        weights = np.full(len(totals), 1e4 * share / len(totals))
        is_gold = corpus.gains(best.candidates) > 0
        parts.append((np.column_stack([best.scores, totals]), is_gold, weights))
    fitted = LogisticRegression().fit(*map(np.concatenate, zip(*parts, strict=True)))
    values = np.round([*fitted.coef_[0], *fitted.intercept_], 2).tolist()
    return dict(zip(["score", "total", "intercept"], values, strict=True))


def starting_weights(code: str, style: str, model: str) -> Sections:
    """The other languages have little gold, so they start from English."""
    return weights_for(LANGUAGES["en"].weights[style], model) if code == "other" else {}


def shares_of(load: Loader, code: str, style: str, without: str = "") -> Shares:
    # The three parts of Inspec are left out together.
    shares = {
        read(load, name): share
        for name, share in SHARES[code][style].items()
        if name != without and not name[:6] == without[:6] == "inspec"
    }
    return {corpus: share / sum(shares.values()) for corpus, share in shares.items()}


def fit_style(load: Loader, code: str, style: str) -> dict[str, Any]:
    shares = shares_of(load, code, style)
    prior = fit_prior(shares, code, style)
    fitted = {model: fit_model(shares, code, style, model, prior) for model in MODELS}
    if (code, style) == ("zh", "phrases"):
        for sections in (prior, *fitted.values()):
            pushed = sections["traits"].get("phrase", 0) + CHINESE_PHRASE_BONUS
            sections["traits"]["phrase"] = round(pushed, 2)
    shared = {"places": prior["places"], "selection": {"subject": SUBJECT_BONUS}}
    shared["overlap"] = fit_overlap(shares, code, fitted["tfidf"] | shared)
    fitted["base"] = prior | {"evidence": {"salience": OWN_SALIENCE}}
    models = {}
    for model, sections in fitted.items():
        extractor = kw.base.BaseExtractor() if model == "base" else new_extractor(model)
        models[model] = {
            "traits": sections["traits"],
            "evidence": sections["evidence"],
            "calibration": calibrate(shares, extractor, sections | shared),
        }
    likeness = LANGUAGES["en"].weights[style]["models"]["embedding"]["evidence"]
    models["embedding"] = with_likeness(models["tfidf"], likeness["likeness"])
    return shared | {"models": models}


def with_likeness(tfidf: Sections, likeness: float) -> Sections:
    """An encoder's weights are TF-IDF's, with its likeness in place of the salience."""
    evidence = {name: w for name, w in tfidf["evidence"].items() if name != "salience"}
    return tfidf | {"evidence": evidence | {"likeness": likeness}}


def save(code: str, weights: dict[str, Any]) -> None:
    path = Path(str(files(LANGUAGES[code].package) / "weights.json"))
    path.write_text(json.dumps(weights, indent=1) + "\n")
    vars(LANGUAGES[code])["weights"] = weights


def write(load: Loader) -> None:
    """Fit all but the encoder's weight, which stays as it is."""
    for code in SHARES:
        save(code, {style: fit_style(load, code, style) for style in STYLES})


def embedding(load: Loader) -> None:
    """Fit the encoder's weight on a part of each English corpus, for all languages."""
    extractor = kw.EmbeddingKeywordExtractor(sentence_encoder())
    for style in STYLES:
        sections = weights_for(LANGUAGES["en"].weights[style], "tfidf")
        sections = with_likeness(sections, 0)
        lists = [
            corpus.part(0, 40)
            .step_lists(extractor, sections, [("evidence", "likeness")])
            .weighing(share)
            for corpus, share in shares_of(load, "en", style).items()
        ]
        likeness = round(float(fit_weights(lists, np.zeros(1), PULL * np.eye(1))[0]), 2)
        for code in SHARES:
            models = LANGUAGES[code].weights[style]["models"]
            models["embedding"] = with_likeness(models["tfidf"], likeness)
            save(code, LANGUAGES[code].weights)


def left_out(load: Loader) -> None:
    """Score each corpus by weights that were fitted without it."""
    header("F1, fitted without", "style", "TextRank", "TF-IDF")
    for family, names in FAMILIES.items():
        code = {"Chinese": "zh", "other": "other"}.get(family, "en")
        for style in dict.fromkeys(
            ["keywords", family if code == "en" else "keywords"]
        ):
            figures = [score_left_out(load, code, style, name) for name in names]
            for name, scores in zip(names, figures, strict=True):
                row(name, style, *(f"{score:.1f}" for score in scores))
            row(family, style, *(f"**{x:.1f}**" for x in np.mean(figures, axis=0)))


def score_left_out(load: Loader, code: str, style: str, name: str) -> list[float]:
    shares = shares_of(load, code, style, without=name)
    prior = fit_prior(shares, code, style)
    documents = read(load, name).documents
    scores = []
    for model in ("textrank", "tfidf"):
        fitted = fit_model(shares, code, style, model, prior)
        weights = as_record(weights_for(LANGUAGES[code].weights[style], model) | fitted)
        extractor = MODELS[model]().fit_with_weights(documents, weights)
        scores.append(corpus_f1(load, name, extractor.predict(documents)))
    return scores


if __name__ == "__main__":
    main(__doc__, write, embedding, left_out)
