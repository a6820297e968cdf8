"""Keywords by a classifier that learns from gold keywords."""

from collections.abc import Collection, Sequence
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from sklearn.base import clone
from sklearn.utils import Tags

from . import _params as p
from . import _ranking
from ._analyzer import TextAnalyzer, fitted_settings, read_settings
from ._base import BaseExtractor
from ._docs import with_shared_docs
from ._gold_memory import GoldMemory, memory_keys, recall_out_of_fold
from ._input import InputError
from ._keyword import keyword_texts
from ._keyword_metrics import check_gold, comparable
from ._partitions import LocalPartitions, Partitions
from ._ranker_features import as_substring, surroundings
from ._ranking import Scored, WordWeights
from ._rules import SHARED_RULES
from ._saved import derived, public
from ._textrank import TextRankExtractor
from ._tfidf import TfidfKeywordExtractor
from .kernels import prior
from .kernels.jit import Array
from .text.batch import Batch, Ragged
from .text.keys import KeyTable, key_table
from .text.wordlists import WordList

# The classifier sees one candidate for so many words of a document, within limits,
# and never fewer than `top_k`.
_WORDS_FOR_A_CANDIDATE, _FEWEST, _MOST = 4, 40, 150
# The part of a final score that is the first extractor's. It steadies a classifier
# that has seen few documents.
_EXTRACTOR_SHARE = 0.1


def _are_named_extractors(value: Any) -> bool:
    if not isinstance(value, list | tuple) or not value:
        return False
    return all(
        isinstance(pair, list | tuple)
        and len(pair) == 2
        and isinstance(pair[0], str)
        and "__" not in pair[0]
        and pair[0] not in KeywordRanker._rules
        and isinstance(pair[1], BaseExtractor)
        and not isinstance(pair[1], KeywordRanker)
        for pair in value
    ) and len(dict(value)) == len(value)


def _default_extractors() -> list[tuple[str, BaseExtractor]]:
    return [("tfidf", TfidfKeywordExtractor()), ("textrank", TextRankExtractor())]


def _default_classifier() -> Any:
    from sklearn.ensemble import HistGradientBoostingClassifier

    return HistGradientBoostingClassifier(
        max_iter=120,
        learning_rate=0.08,
        max_leaf_nodes=15,
        min_samples_leaf=40,
        l2_regularization=30,
        max_features=0.2,
        early_stopping=False,
        random_state=0,
    )


class _Shortlist(NamedTuple):
    """Each document's best candidates, described for the classifier."""

    candidates: Ragged
    features: Array  # the first is the first extractor's score
    memory_keys: Array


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

    _overlap_scale: ClassVar = 0.3  # the classifier has learnt most of it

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
        self.analyzer = analyzer
        self.top_k = top_k
        self.overlap_penalty = overlap_penalty
        self.allowed_keywords = allowed_keywords
        self.min_df = min_df
        self.max_df = max_df
        self.max_features = max_features
        self.vocabulary = vocabulary
        self.norm = norm
        self.sparse_output = sparse_output
        self.n_jobs = n_jobs
        self.verbose = verbose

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

    def _fit(self, X: Any, y: Any, resume: bool = False) -> LocalPartitions:
        return super()._fit(X, check_gold(y))

    def _learn(self, corpus: Partitions, y: Any) -> None:
        assert isinstance(corpus, LocalPartitions)
        if len(y) != self._words["n_rows"]:
            raise InputError(f"y has {len(y)} rows, but X has {self._words['n_rows']}.")
        self.extractors_ = [
            (name, self._fit_extractor(name, extractor, corpus))
            for name, extractor in self.extractors or _default_extractors()
        ]
        lists = corpus.map(
            lambda batch: self._shortlist(batch, self._weigh(batch)), "Describing"
        )
        texts = [
            document
            for batch, (candidates, *_) in zip(corpus.parts, lists.parts, strict=True)
            for document in candidates.split(keyword_texts(batch, candidates))
        ]
        gold_sets = (set(map(comparable, keywords)) for keywords in y)
        is_gold = np.array(
            [
                comparable(text) in gold
                for own, gold in zip(texts, gold_sets, strict=True)
                for text in own
            ]
        )
        if is_gold.all() or not is_gold.any():
            raise ValueError(
                "KeywordRanker needs candidates that are gold keywords and "
                "candidates that are not, and found only one kind. Check that y "
                "holds keywords that occur in X."
            )
        keys = np.vstack([part.memory_keys for part in lists.parts])
        docs = np.arange(len(texts)).repeat([len(own) for own in texts])
        features = np.vstack([part.features for part in lists.parts])
        features = np.hstack([features, recall_out_of_fold(keys, is_gold, docs)])
        classifier = (
            _default_classifier() if self.classifier is None else clone(self.classifier)
        )
        self.classifier_ = classifier.fit(features, is_gold)
        self._memory = GoldMemory.of(keys, is_gold)._asdict()
        self._gold_rate = float(is_gold.mean())

    def _fit_extractor(
        self, name: str, extractor: BaseExtractor, corpus: Partitions
    ) -> BaseExtractor:
        own = extractor.analyzer
        if own is not None and read_settings(own) != fitted_settings(self.analyzer_):
            raise ValueError(
                f"The analyzer of the extractor {name!r} conflicts with the ranker's. "
                "Give the analyzer to KeywordRanker, and leave the extractors' at None."
            )
        fitted = extractor._staged()
        fitted.analyzer_ = self.analyzer_
        fitted._fit_corpus(corpus, None, strict=False)
        return fitted

    @derived
    def _memory_table(self) -> KeyTable:
        return key_table(self._memory["keys"])

    def _weigh(self, batch: Batch) -> WordWeights:
        """Return the first extractor's weights, and a row of saliences for each."""
        weights = [extractor._weigh(batch) for _, extractor in self.extractors_]
        return WordWeights(
            weights[0].weight, np.array([each.salience for each in weights])
        )

    def _shortlist(self, batch: Batch, weights: WordWeights) -> _Shortlist:
        extractors = [extractor for _, extractor in self.extractors_]
        pool = self._steering.candidates(batch, batch.possible_phrases)
        scored = Scored(
            pool, extractors[0]._steering.log_scores(batch, pool, weights.salience[0])
        )
        size = self.top_k and max(self.top_k, _MOST)
        candidates = _ranking.select(
            batch, scored, size, _ranking.overlap_penalties(0)
        ).candidates
        if self.top_k is not None:
            sizes = np.maximum(
                batch.tokens.sizes() // _WORDS_FOR_A_CANDIDATE, max(self.top_k, _FEWEST)
            )
            places = (
                np.arange(len(candidates.rows)) - candidates.ptr[candidates.owners()]
            )
            candidates = candidates.where(places < sizes[candidates.owners()])

        docs, columns = candidates.owners(), []
        traits = np.empty((len(docs), prior.N_TRAITS))
        for extractor, salience in zip(extractors, weights.salience, strict=True):
            scores = extractor._steering.log_scores(batch, candidates, salience, traits)
            order = np.lexsort((-scores, docs))
            ranks = order.argsort() - candidates.ptr[docs]
            best = scores[order[candidates.ptr[docs]]]
            columns += [scores - best, ranks, scores, traits[:, prior.SALIENCE].copy()]
        features = np.column_stack(
            [
                *columns,
                traits,
                *surroundings(batch, candidates),
                *as_substring(batch, candidates),
            ]
        )
        return _Shortlist(
            candidates, features.astype(np.float32), memory_keys(batch, candidates)
        )

    def _phrase_scores(self, batch: Batch, weights: WordWeights) -> Scored:
        candidates, features, keys = self._shortlist(batch, weights)
        if not len(features):
            return Scored(candidates, np.zeros(0))
        recalled = GoldMemory(**self._memory).recall(
            self._memory_table, keys, self._gold_rate
        )
        p_gold = self.classifier_.predict_proba(np.hstack([features, recalled]))[:, 1]
        return Scored(
            candidates, np.log(p_gold + 1e-9) + _EXTRACTOR_SHARE * features[:, 0]
        )
