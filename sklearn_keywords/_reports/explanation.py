"""Why each candidate of a text has its score."""

from typing import Any

import numpy as np

from sklearn_keywords._ranking.rankings import WeightedRanking, calibrated, choose
from sklearn_keywords._ranking.selection import Scored
from sklearn_keywords._ranking.views import Candidates
from sklearn_keywords._reports.table import Table, fitted_extractor
from sklearn_keywords._text.arrays.batch import Batch
from sklearn_keywords._text.arrays.keys import key_table
from sklearn_keywords._utils.errors import InputError
from sklearn_keywords._utils.typing import Array
from sklearn_keywords.base import BaseExtractor


def _parts(candidates: Candidates) -> dict[str, Array]:
    """Return the named terms that add up to each candidate's log score."""
    scoring = candidates.words.scoring
    parts = scoring.prior_parts(candidates.batch, candidates.records)
    for name, values in candidates.weighted_evidence().items():
        name = "own_score" if name == "score" else name
        parts[name] = parts.get(name, 0) + scoring.model_weight * values
    return parts


def _explain(extractor: BaseExtractor, overlap_penalty: float, batch: Batch) -> Table:
    words = extractor.words(batch)
    candidates = words.shortlist
    chosen, scored = choose(words, overlap_penalty, extractor.top_k)
    keys = candidates.records.rows["key"]
    rows = key_table(keys).find(chosen.candidates.rows["key"])
    log_scores = scored.scores.copy()
    log_scores[rows] = chosen.scores
    scores = calibrated(words, Scored(candidates.records, log_scores), scored).scores

    listed = extractor.rank(batch).best.candidates.rows["key"]
    ranks = key_table(listed).find(keys).astype(np.int64) + 1
    order = np.lexsort((-scores, ranks, ranks == 0))
    parts = _parts(candidates) | {"selection": log_scores - scored.scores}
    return {
        "keyword": [candidates.text[row] for row in order],
        "rank": ranks[order],
        "score": scores[order],
    } | {name: values[order] for name, values in parts.items()}


def explain_keywords(extractor: Any, text: Any) -> Table:
    """Return a row for each candidate of a text, with the parts of its score.

    Parameters
    ----------
    extractor : fitted extractor, or a pipeline or search that ends in one
        Its ranking may be any but "textbook", whose scores have no parts.
    text : str or list of tokens
        One document.

    Returns
    -------
    dict of columns
        `keyword`, `rank` (0 if it is not chosen) and `score`, with the keywords first.
        Each other column is a part of the log score: a trait, `word_classes`,
        `seed_words`, the model's evidence, and `selection` for what a keyword lost by
        repeating better ones. :doc:`/ranking` says what each means. A long text has
        rows only for its shortlist, and a tag that the text lacks has none.

    See Also
    --------
    keyword_table : The keywords of many documents.

    Examples
    --------
    >>> from sklearn_keywords import TextRankExtractor, explain_keywords
    >>> text = "Dust on solar panels. Rain washes the solar panels."
    >>> table = explain_keywords(TextRankExtractor().fit([text]), text)
    >>> table["keyword"][0], int(table["rank"][0]), bool(table["repeated"][0] > 0)
    ('solar panels', 1, True)
    """
    extractor, X = fitted_extractor(extractor, [text])
    ranking = extractor.ranking_
    if not isinstance(ranking, WeightedRanking):
        raise InputError(
            'With ranking="textbook", and for a matrix, a score is the model\'s own '
            "and has no parts to explain."
        )
    penalty = ranking.overlap_penalty
    (table,) = extractor.stream(X, lambda batch: _explain(extractor, penalty, batch))
    return dict(table)
