"""Keywords by a classifier that learns from gold keywords."""

from collections.abc import Collection, Sequence
from copy import copy
from dataclasses import replace
from typing import Any, ClassVar, Self

import numpy as np
from sklearn.base import clone
from sklearn.utils import Tags

from sklearn_keywords._corpus.partitions import LocalPartitions, Partitions
from sklearn_keywords._corpus.sources import Corpus
from sklearn_keywords._estimators.textrank import TextRankExtractor
from sklearn_keywords._estimators.tfidf import TfidfKeywordExtractor
from sklearn_keywords._evaluation.gold import Gold, check_gold
from sklearn_keywords._interface.analyzer import TextAnalyzer
from sklearn_keywords._interface.docstrings import with_shared_docs
from sklearn_keywords._interface.rules import SHARED_RULES
from sklearn_keywords._interface.saved import default_parameters
from sklearn_keywords._ranking.models import ModelSpec
from sklearn_keywords._ranking.selection import Scored
from sklearn_keywords._ranking.shortlist import Shortlist
from sklearn_keywords._ranking.views import Candidates, Words
from sklearn_keywords._ranking.weights import RankingWeights
from sklearn_keywords._supervised.adaptation import adapted
from sklearn_keywords._supervised.blend import blended, calibrated_on, earned_share
from sklearn_keywords._supervised.examples import (
    Examples,
    default_classifier,
    log_odds,
    trained,
)
from sklearn_keywords._supervised.features import describe_candidates
from sklearn_keywords._supervised.gold_memory import Parts
from sklearn_keywords._supervised.labelled import Labelled, labelled_parts, sample
from sklearn_keywords._text.arrays.batch import Batch
from sklearn_keywords._text.lists.wordlists import WordList
from sklearn_keywords._utils import params as p
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.records import public
from sklearn_keywords._utils.typing import Array
from sklearn_keywords.base import BaseExtractor

# More labelled documents than these would cost time and teach little.
_MOST_DOCUMENTS_FOR_WEIGHTS = 1000
_MOST_DOCUMENTS_FOR_TREES = 5000
_HELD_OUT_EVERY = 3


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


def _default_extractors() -> list[tuple[str, BaseExtractor]]:
    return [("tfidf", TfidfKeywordExtractor()), ("textrank", TextRankExtractor())]


@public
@with_shared_docs
class KeywordRanker(BaseExtractor):
    """Learn from gold keywords which candidates to choose.

    It starts from the first extractor's weights, and moves them only as far as the
    labels warrant, so five labelled documents are enough. A classifier gains a say as
    they grow. Rows of `y` that are None leave their documents to the corpus statistics.
    `transform` weighs words as the first extractor does. Before a classifier, fit
    it first and wrap it in ``FrozenEstimator``. Read more in :doc:`/tagging`.

    Parameters
    ----------
    %(ranker_parameters)s
    %(shared_parameters)s

    Attributes
    ----------
    %(ranker_attributes)s
    %(shared_attributes)s

    See Also
    --------
    KeywordTagger : Also returns tags that the text lacks.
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
            params["classifier"] = default_classifier()
        return super().set_params(**params)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags

    def weigh_cells(self, words: Words) -> Array:
        """Return the first extractor's cells."""
        return np.asarray(self._first.weigh_cells(self._first.words(words.batch)))

    def score_candidates(self, candidates: Candidates) -> dict[str, Array]:
        """Return the classifier's log odds, and the first extractor's score."""
        features = self._describe(candidates.batch, candidates.records)
        evidence = {"extractor": features[self._first_score]}
        if self.classifier_ is not None:
            keys = Parts.of(candidates.batch, candidates.records).keys()
            matrix = self._matrix_of(features | self.gold_memory_.recall(keys))
            evidence["classifier"] = log_odds(self.classifier_, matrix)
        return evidence

    @property
    def _first(self) -> BaseExtractor:
        return self.extractors_[0][1]

    @property
    def _first_score(self) -> str:
        return f"{self.extractors_[0][0]}__behind_best"

    def _matrix_of(self, features: dict[str, Array]) -> Array:
        return np.column_stack([features[name] for name in self.classifier_features_])

    def _describe(
        self, batch: Batch, records: Ragged, numbers: Array | None = None
    ) -> dict[str, Array]:
        """Return the classifier's features. Training documents have `numbers`."""
        views = {name: extractor.words(batch) for name, extractor in self.extractors_}
        return describe_candidates(views, records)

    def _first_choice(self, batch: Batch) -> Candidates:
        """Let the first extractor choose the shortlist, since a ranker has no prior."""
        chooser = copy(self._first)
        chooser.top_k = self.top_k
        chooser.scoring_ = replace(
            chooser.scoring_,
            allowed_keywords=self.scoring_.allowed_keywords,
            shortlist=self.scoring_.shortlist,
            worst_standing=self.scoring_.worst_standing,
        )
        return chooser.words(batch).shortlist

    def _shortlist(self, batch: Batch) -> Scored:
        records = self._first_choice(batch).records
        return Scored(records, self.scoring_.log_prior(batch, records))

    def _add(self, corpus: Corpus, y: Any, keeps_batches: bool) -> Partitions:
        corpus = corpus.in_memory()
        assert isinstance(corpus.parts, LocalPartitions)
        batches = list(corpus.parts.parts)
        gold = self._check_gold(y, batches)
        self.extractors_ = [
            (name, self._fit_extractor(name, extractor, corpus))
            for name, extractor in self.extractors or _default_extractors()
        ]
        self._learn_from(labelled_parts(batches, gold))
        self._check_learnt()
        return super()._add(corpus, None, keeps_batches)

    def _check_gold(self, y: Any, batches: Sequence[Batch]) -> Gold:
        return check_gold(y)

    def _learn_from(self, labelled: list[Labelled]) -> None:
        examples = []
        for part in sample(labelled, _MOST_DOCUMENTS_FOR_WEIGHTS):
            candidates = self._first_choice(part.batch)
            examples.append((candidates, part.is_gold(candidates.records)))
        self._first.scoring_ = adapted(self._first.scoring_, examples)
        self.classifier_ = None
        self._set_weights(blended(self._first.scoring_.weights, share=0))
        shortlists = [
            (part, records)
            for part in sample(labelled, _MOST_DOCUMENTS_FOR_TREES)
            if len((records := self._first_choice(part.batch).records).rows)
        ]
        if shortlists:
            self._train(shortlists)

    def _train(self, shortlists: list[tuple[Labelled, Ragged]]) -> None:
        """Fit the classifier, and weigh it by how a twin does on held-out rows."""
        examples = Examples.merge(
            [
                Examples.of(part, rows, self._describe(part.batch, rows, part.numbers))
                for part, rows in shortlists
            ]
        )
        features = examples.all_features()
        is_gold = examples.is_gold
        self.gold_memory_ = examples.memory()
        self.classifier_features_ = list(features)
        matrix = self._matrix_of(features)
        self.classifier_ = trained(self.classifier, matrix, is_gold)

        order = np.random.default_rng(1).permutation(shortlists[-1][0].numbers[-1] + 1)
        is_held_document = order % _HELD_OUT_EVERY == 0
        is_held = is_held_document[examples.documents]
        rehearsal = trained(self.classifier, matrix[~is_held], is_gold[~is_held])
        evidence = np.column_stack(
            [log_odds(rehearsal, matrix[is_held]), features[self._first_score][is_held]]
        )
        share = earned_share(evidence, is_gold[is_held], int(is_gold.sum()))
        weights = blended(self._first.scoring_.weights, share)
        self._set_weights(weights)
        scores = evidence @ [share, 1 - share]
        held_out = []
        for part, records in shortlists:
            held = records.where(is_held_document[part.numbers[records.owners()]])
            own, scores = np.split(scores, [len(held.rows)])
            log_prior = self.scoring_.log_prior(part.batch, held)
            held_out.append((part, Scored(held, log_prior + own)))
        self._set_weights(calibrated_on(weights, held_out))

    def _set_weights(self, weights: RankingWeights) -> None:
        self.scoring_ = replace(self.scoring_, weights=weights)

    def _check_learnt(self) -> None:
        if self.classifier_ is None:
            raise ValueError(
                "KeywordRanker needs candidates that are gold keywords and "
                "candidates that are not, and found only one kind. Check that y holds "
                "keywords that occur in X; KeywordTagger also learns those that do not."
            )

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
