"""What a corpus is about, and what sets its groups apart."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from sklearn_keywords._corpus.rows import column_cells, is_missing
from sklearn_keywords._reports.table import Table, fitted_extractor
from sklearn_keywords._reports.terms import Terms, distinct_terms
from sklearn_keywords._reports.uses import use_keys
from sklearn_keywords._reports.wholes import MOST_USES, Neighbours, grown, neighbours_of
from sklearn_keywords._text.arrays.batch import Batch
from sklearn_keywords._utils import params as p
from sklearn_keywords._utils.errors import InputError

# The prior of the log-odds weighs as much as this share of the corpus.
_PRIOR_SHARE = 0.1
_NO_GROUP = -1


@dataclass
class _Tally:
    """For each group and term, the documents that have it as a keyword."""

    documents: Counter[tuple[int, str]] = field(default_factory=Counter)
    #: The same, but the nth use among the same words counts 1 / n.
    votes: defaultdict[tuple[int, str], float] = field(
        default_factory=partial(defaultdict, float)
    )
    scores: defaultdict[str, float] = field(default_factory=partial(defaultdict, float))
    repeats: Counter[int] = field(default_factory=Counter)

    neighbours: defaultdict[str, list[Neighbours]] = field(
        default_factory=partial(defaultdict, list)
    )

    def add(
        self, group: int, term: str, score: float, use: int, around: Neighbours
    ) -> None:
        if len(self.neighbours[term]) < MOST_USES:
            self.neighbours[term].append(around)
        self.documents[group, term] += 1
        nth = 1
        if use:
            nth = self.repeats[use + group] = self.repeats[use + group] + 1
        self.votes[group, term] += 1 / nth
        self.scores[term] += score / nth

    def log_odds(self, n_groups: int) -> list[dict[str, float]]:
        """Return each term's z-score in each group against all other documents.

        These are log-odds with the corpus as their prior (Monroe et al., 2008). A rare
        term has a large variance, and one that all groups use has no odds.
        """
        totals: defaultdict[str, float] = defaultdict(float)
        sizes: defaultdict[int, float] = defaultdict(float)
        for (group, term), votes in self.votes.items():
            totals[term] += votes
            sizes[group] += votes
        own, total, size = (
            np.array(
                [
                    (votes, totals[term], sizes[group])
                    for (group, term), votes in self.votes.items()
                ],
                float,
            )
            .reshape(-1, 3)
            .T
        )
        prior = _PRIOR_SHARE * total + 0.5
        n = sum(totals.values())
        prior_size = _PRIOR_SHARE * n + 0.5 * len(totals) + 1
        inside = own + prior
        outside = total - own + prior
        odds = np.log(inside / (size + prior_size - inside)) - np.log(
            outside / (n - size + prior_size - outside)
        )
        scores = odds / np.sqrt(1 / inside + 1 / outside)
        by_group: list[dict[str, float]] = [{} for _ in range(n_groups)]
        for (group, term), score in zip(self.votes, scores.tolist(), strict=True):
            if group != _NO_GROUP and score > 0:
                by_group[group][term] = score
        return by_group


def _distinct_best(
    scores: dict[str, float], whole_of: Callable[[str], str], n: int
) -> Iterable[str]:
    best_first = sorted(scores, key=lambda term: (-scores[term], term))
    return islice(distinct_terms(best_first, whole_of), n)


def _groups(by: Any) -> tuple[list[Any], list[int]]:
    """Return the distinct labels in order, and the number of each document's."""
    labels = [
        each.item()
        if isinstance(each, np.generic) and each.dtype.kind in "biufU"
        else each
        for each in column_cells(by, "by", "labels")
    ]
    names = list(dict.fromkeys(label for label in labels if not is_missing(label)))
    with suppress(TypeError):  # labels of mixed types stay as they came
        names = sorted(names)
    numbers = {name: number for number, name in enumerate(names)}
    return names, [
        _NO_GROUP if is_missing(label) else numbers[label] for label in labels
    ]


def top_keywords(extractor: Any, X: Any, by: Any = None, n: int = 20) -> Table:
    """Return what a corpus is about or, with `by`, what sets each group apart.

    Both are worked out from each document's keywords. Wording that many documents
    repeat, such as a footer, counts little, and no term lies inside another of its
    list.

    Parameters
    ----------
    extractor : fitted extractor, or a pipeline or search that ends in one
        It decides each document's keywords.
    X : documents
        Anything that `predict` takes. It is read in chunks.
    by : array-like of shape (n_documents,), default=None
        A label for each document, in the order of `X`: a class, a month, a cluster or
        a topic. A document whose label is missing is in no group.
    n : int, default=20
        The most terms for the corpus, or for each group.

    Returns
    -------
    dict of columns
        `group` (with `by`), `rank`, `term`, `score`, and the `documents` of the group
        that have the term as a keyword. Without `by`, the score is the sum of the
        term's scores. With it, it is the z-score of the term's log-odds against all
        other documents: above 2 is seldom chance.

    See Also
    --------
    keyword_table : Each document's keywords.

    Examples
    --------
    >>> from sklearn_keywords import TextRankExtractor, top_keywords
    >>> texts = ["price, rice", "rice, price, tea", "price, coal", "coal, price"]
    >>> extractor = TextRankExtractor().fit(texts)
    >>> top_keywords(extractor, texts, by=["food", "food", "fuel", "fuel"], n=1)["term"]
    ['rice', 'coal']
    """
    p.check_values("top_keywords", {"n": p.integer(1)}, {"n": n})
    extractor, X = fitted_extractor(extractor, X)
    names, groups = ([None], None) if by is None else _groups(by)
    terms = Terms(extractor)
    tally = _Tally()
    n_documents = 0
    settings = extractor.analyzer_.settings_
    listed = {*settings.user_dict, *dict(settings.synonyms).values()}

    def describe(batch: Batch) -> tuple[int, Iterable[tuple[Any, ...]]]:
        ranked = extractor.rank(batch)
        keywords, scores = ranked.best
        listed.update(ranked.names)
        is_written = keywords.rows["count"] > 0
        neighbours = iter(neighbours_of(batch, keywords.where(is_written)))
        columns = (
            keywords.owners().tolist(),
            ranked.named(terms.of),
            scores.tolist(),
            use_keys(batch, keywords).tolist(),
            [next(neighbours) if each else Neighbours("", "") for each in is_written],
        )
        return len(batch), zip(*columns, strict=True)

    for size, rows in extractor.stream(X, describe):
        first = n_documents
        n_documents = n_documents + size
        if groups is None or n_documents <= len(groups):
            for doc, *keyword in rows:
                tally.add(0 if groups is None else groups[first + doc], *keyword)
    if groups is not None and len(groups) != n_documents:
        raise InputError(
            f"by has {len(groups)} labels, but X has {n_documents} documents."
        )

    def whole_of(term: str) -> str:
        is_fixed = term in listed or not may_grow
        return term if is_fixed else grown(term, tally.neighbours[term])

    may_grow = (
        settings.max_phrase_length > 1 and not extractor.scoring_.allowed_keywords
    )
    # A lone group has nothing to be set apart from.
    is_one_group = groups is None or set(groups) == {0}
    scored = [dict(tally.scores)] if is_one_group else tally.log_odds(len(names))
    best = [
        (names[group], rank, whole_of(term), scores[term], tally.documents[group, term])
        for group, scores in enumerate(scored)
        for rank, term in enumerate(_distinct_best(scores, whole_of, n), 1)
    ]
    columns: list[list[Any]] = [[row[i] for row in best] for i in range(5)]
    table = {
        "rank": np.array(columns[1], np.int64),
        "term": columns[2],
        "score": np.array(columns[3], float),
        "documents": np.array(columns[4], np.int64),
    }
    return table if by is None else {"group": columns[0]} | table
