"""Keywords by a classifier that learns from gold keywords."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, ClassVar, Self

import numpy as np
from sklearn.base import clone
from sklearn.utils import Tags

from sklearn_keywords._corpus.partitions import Partitions
from sklearn_keywords._corpus.sources import Corpus
from sklearn_keywords._estimators.textrank import TextRankExtractor
from sklearn_keywords._estimators.tfidf import TfidfKeywordExtractor
from sklearn_keywords._evaluation.keywords import check_gold
from sklearn_keywords._interface.analyzer import TextAnalyzer
from sklearn_keywords._interface.docstrings import with_shared_docs
from sklearn_keywords._interface.rules import SHARED_RULES
from sklearn_keywords._interface.saved import default_parameters
from sklearn_keywords._ranking.models import ModelSpec
from sklearn_keywords._ranking.selection import Scored
from sklearn_keywords._ranking.shortlist import Shortlist
from sklearn_keywords._ranking.views import Candidates, Words
from sklearn_keywords._ranking.weights import RankingWeights, default_weights
from sklearn_keywords._supervised.examples import Examples
from sklearn_keywords._supervised.features import describe_candidates
from sklearn_keywords._supervised.gold_memory import Parts
from sklearn_keywords._text.arrays.batch import Batch
from sklearn_keywords._text.lists.wordlists import WordList
from sklearn_keywords._utils import params as p
from sklearn_keywords._utils.errors import InputError
from sklearn_keywords._utils.records import public
from sklearn_keywords._utils.typing import Array
from sklearn_keywords.base import BaseExtractor

# The part of a final score that is the first extractor's. It steadies a classifier
# that has seen few documents.
_EXTRACTOR_SHARE = 0.1
_OVERLAP_SHARE = 0.3  # the classifier has learnt most of it


def _are_named_extractors(value: Any) -> bool:
    if not isinstance(value, list | tuple) or not value:
        return False
    return all(
        isinstance(pair, list | tuple)
        and len(pair) == 2
        and isinstance(pair[0], str)
        and "__" not in pair[0]
        and pair[0] not in default_parameters(KeywordRanker)
        and isinstance(pair[1], BaseExtractor)
        and not isinstance(pair[1], KeywordRanker)
        for pair in value
    ) and len(dict(value)) == len(value)


@cache
def _ranking_weights() -> RankingWeights:
    """Return weights without a prior: the classifier has seen its traits."""
    return RankingWeights(
        {
            code: {
                "overlap": {
                    name: weight * (1 if name == "nested_in_head" else _OVERLAP_SHARE)
                    for name, weight in own["overlap"].items()
                },
                # Gold keywords seldom have enough asides to teach this.
                "traits": {"aside": own["traits"]["aside"]},
                "calibration": {"score": 1.0},
                "evidence": {"classifier": 1.0, "extractor": _EXTRACTOR_SHARE},
            }
            for code, own in default_weights("keywords", "base").by_language.items()
        }
    )


def _default_extractors() -> list[tuple[str, BaseExtractor]]:
    return [("tfidf", TfidfKeywordExtractor()), ("textrank", TextRankExtractor())]


def _default_classifier() -> Any:
    from sklearn.ensemble import HistGradientBoostingClassifier

    return HistGradientBoostingClassifier(
        max_iter=60,
        learning_rate=0.13,
        max_leaf_nodes=10,
        min_samples_leaf=40,
        l2_regularization=30,
        max_features=0.2,
        early_stopping=False,
        random_state=0,
    )


@public
@with_shared_docs
class KeywordRanker(BaseExtractor):
    """Learn from gold keywords which candidates to choose.

    It pays from about 50 labelled documents of the kind that it will see.
    `transform` weighs words as the first extractor does. Before a classifier, fit
    it first and wrap it in ``FrozenEstimator``. Read more in :doc:`/tuning`.

    Parameters
    ----------
    extractors : list of (str, extractor), default=None
        Whose scores the classifier sees; ``<name>__<parameter>`` sets their
        parameters. None is "tfidf" and "textrank" with their defaults.
    classifier : classifier with predict_proba, default=None
        None is a small ``HistGradientBoostingClassifier``.
    %(shared_parameters)s

    Attributes
    ----------
    extractors_ : list of (str, extractor)
        The fitted extractors.
    classifier_ : classifier
        The fitted classifier.
    %(shared_attributes)s

    See Also
    --------
    TfidfKeywordExtractor : Needs no gold keywords.

    Examples
    --------
    >>> from sklearn_keywords import KeywordRanker
    >>> texts = ["The price of crude oil rose.", "The price of rye bread fell."]
    >>> ranker = KeywordRanker(top_k=1).fit(texts, [["crude oil"], ["rye bread"]])
    >>> ranker.predict(["The price of green tea rose."]).tolist()
    [['green tea']]
    """

    _spec: ClassVar = ModelSpec(
        "base",
        ("classifier", "extractor"),
        "candidates",
        Shortlist(fewest=40, most=150, for_each_keyword=1),
    )
    _rules: ClassVar = SHARED_RULES | {
        "extractors": p.NONE
        | p.Rule(
            "a list of (name, extractor) with distinct names", _are_named_extractors
        ),
        "classifier": p.NONE
        | p.Rule(
            "a classifier with predict_proba", lambda v: hasattr(v, "predict_proba")
        ),
    }

    def __init__(
        self,
        extractors: Sequence[tuple[str, BaseExtractor]] | None = None,
        *,
        classifier: Any = None,
        analyzer: TextAnalyzer | None = None,
        top_k: int | None = 10,
        min_score: float | None = None,
        overlap_penalty: float = 1.0,
        allowed_keywords: WordList = None,
        min_df: float = 1,
        max_df: float = 1.0,
        max_features: int | None = None,
        vocabulary: Collection[str] | None = None,
        norm: str | None = "l2",
        sparse_output: bool = True,
        n_jobs: int | None = None,
        verbose: bool = False,
    ) -> None:
        self.extractors = extractors
        self.classifier = classifier
        super().__init__(
            analyzer=analyzer,
            top_k=top_k,
            min_score=min_score,
            overlap_penalty=overlap_penalty,
            allowed_keywords=allowed_keywords,
            min_df=min_df,
            max_df=max_df,
            max_features=max_features,
            vocabulary=vocabulary,
            norm=norm,
            sparse_output=sparse_output,
            n_jobs=n_jobs,
            verbose=verbose,
        )

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Return the parameters, and with `deep` those of the named extractors."""
        params = super().get_params(deep)
        if deep and _are_named_extractors(self.extractors):
            for name, extractor in self.extractors or ():
                params[name] = extractor
                params |= {
                    f"{name}__{key}": v for key, v in extractor.get_params().items()
                }
        return params

    def set_params(self, **params: Any) -> Self:
        """Set parameters; a nested one makes the default of a part that is None."""
        self.extractors = params.pop("extractors", self.extractors)
        heads = {name.partition("__")[0] for name in params}
        if heads - self._rules.keys():
            self.extractors = [
                (name, params.pop(name, extractor))
                for name, extractor in self.extractors or _default_extractors()
            ]
        nested = any(name.startswith("classifier__") for name in params)
        if nested and params.get("classifier", self.classifier) is None:
            params["classifier"] = _default_classifier()
        return super().set_params(**params)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags

    def weigh_cells(self, words: Words) -> Array:
        """Return the first extractor's cells."""
        first = self.extractors_[0][1]
        return np.asarray(first.weigh_cells(first.words(words.batch)))

    def score_candidates(self, candidates: Candidates) -> dict[str, Array]:
        """Return the classifier's log odds, and the first extractor's score."""
        keys = Parts.of(candidates.batch, candidates.records).keys()
        features = describe_candidates(
            self._views(candidates.batch), candidates.records
        )
        features |= self.gold_memory_.recall(keys)
        p_gold = self.classifier_.predict_proba(self._matrix_of(features))[:, 1]
        behind_best = features[f"{self.extractors_[0][0]}__behind_best"]
        return {
            "classifier": np.log((p_gold + 1e-9) / (1 - p_gold + 1e-9)),
            "extractor": behind_best,
        }

    def _matrix_of(self, features: dict[str, Array]) -> Array:
        return np.column_stack([features[name] for name in self.classifier_features_])

    def _views(self, batch: Batch) -> dict[str, Words]:
        return {name: extractor.words(batch) for name, extractor in self.extractors_}

    def _shortlist(self, batch: Batch) -> Scored:
        """Let the first extractor's prior choose, since the ranker has none."""
        first = self.extractors_[0][1].scoring_
        chooser = replace(
            first,
            allowed_keywords=self.scoring_.allowed_keywords,
            shortlist=self.scoring_.shortlist,
            worst_standing=self.scoring_.worst_standing,
        )
        records = chooser.shortlisted(batch, self.top_k).candidates
        return Scored(records, self.scoring_.log_prior(batch, records))

    def _default_weights(self) -> RankingWeights:
        return _ranking_weights()

    def _add(self, corpus: Corpus, y: Any, keeps_batches: bool) -> Partitions:
        gold = check_gold(y)
        corpus = corpus.in_memory()
        self.extractors_ = [
            (name, self._fit_extractor(name, extractor, corpus))
            for name, extractor in self.extractors or _default_extractors()
        ]
        return super()._add(corpus, gold, keeps_batches)

    def _keep(self, batch: Batch, shortlist: Scored | None) -> Examples:
        shortlist = shortlist or self._shortlist(batch)
        return Examples.of(self._views(batch), shortlist.candidates)

    def _learn(self, kept: Partitions, y: Any) -> None:
        if len(y) != self.word_counts_.n_rows:
            raise InputError(
                f"y has {len(y)} rows, but X has {self.word_counts_.n_rows}."
            )
        examples = kept.reduce(lambda examples: examples, Examples.merge)
        features, is_gold, self.gold_memory_ = examples.labelled(y)
        self.classifier_features_ = list(features)
        classifier = (
            _default_classifier() if self.classifier is None else clone(self.classifier)
        )
        self.classifier_ = classifier.fit(self._matrix_of(features), is_gold)

    def _fit_extractor(
        self, name: str, extractor: BaseExtractor, corpus: Corpus
    ) -> BaseExtractor:
        own = extractor.analyzer
        if own is not None and own.read_settings() != self.analyzer_.settings_._replace(
            learned_words=None, corpus_languages=()
        ):
            raise ValueError(
                f"The analyzer of the extractor {name!r} conflicts with the ranker's. "
                "Give the analyzer to KeywordRanker, and leave the extractors' at None."
            )
        fitted: BaseExtractor = clone(extractor).fit(corpus)
        return fitted
